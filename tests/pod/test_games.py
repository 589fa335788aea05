"""The rules of the puzzle, snake, the brick breaker and the rhythm game."""

import itertools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.content import load_config
from game.pod.rules import bricks
from game.pod.rules.puzzle import Puzzle
from game.pod.rules.rhythm import LANES, Performance, chart
from game.pod.rules.snake import Snake
from models_procedural.pod.songs import Song, render
from models_procedural.synth import RATE

SONGS = load_config("pod/songs.toml", dict[str, Song])
LEVELS = load_config("pod/bricks.toml", dict[str, list[bricks.Level]])["levels"]
HEADINGS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


@given(st.integers(3, 5), st.integers())
def test_a_shuffle_is_solvable_and_unsolved(size, seed):
    puzzle = Puzzle.shuffled("lake", size, seed)
    inversions = sum(a > b for a, b in itertools.combinations(puzzle.tiles, 2))
    gap_distance = sum(size - 1 - part for part in divmod(puzzle.gap, size))
    assert inversions % 2 == gap_distance % 2
    assert not puzzle.solved


def test_a_row_slides_together_and_a_diagonal_does_not():
    puzzle = Puzzle("lake", 3, list(range(9)))
    assert not puzzle.slide(4)
    assert puzzle.slide(6)
    assert (puzzle.tiles[6:], puzzle.moves) == ([8, 6, 7], 2)


@given(st.lists(st.sampled_from(HEADINGS), max_size=5))
def test_quick_turns_never_reverse_the_snake(turns):
    snake = Snake.new("fast", 3, 1)
    for heading in turns:
        snake.turn(heading)
    for _ in range(3):
        neck = snake.body[1]
        snake.step()
        assert not snake.over
        assert snake.body[0] != neck


def test_the_snake_grows_and_dies_at_the_wall():
    snake = Snake.new("normal", 10, 1)
    snake.food = (5, 8)
    assert snake.step() == ["eat"]
    assert (len(snake.body), snake.score) == (11, 10)
    assert snake.advance(5)[-1] == "lose"


def test_a_steady_hand_clears_all_ten_levels():
    game, rng = bricks.Breaker().begin(0, LEVELS), random.Random(1)
    for _ in range(40_000):
        game.serve()
        game.steer(max(game.balls, key=lambda ball: ball.y).x + rng.uniform(-25, 25))
        game.advance(0.04, LEVELS, rng)
        assert all(0 < ball.x < bricks.WIDTH and ball.y > 0 for ball in game.balls)
        if game.over:
            break
    assert (game.won, game.level) == (True, 9)


@pytest.mark.parametrize("song", SONGS.values(), ids=SONGS)
def test_songs_are_long_and_their_charts_grow_harder(song):
    charts = [chart(song, level) for level in ("easy", "medium", "hard")]
    assert song.seconds >= 90
    assert 60 < len(charts[0]) < 0.8 * len(charts[1]) < 0.8 * len(charts[2])
    for notes in charts:
        assert {note.lane for note in notes} == set(range(LANES))
        assert len({(note.time, note.lane) for note in notes}) == len(notes)


def test_notes_fall_where_the_music_has_an_onset():
    song = SONGS["river"]
    sound, span = render(song), RATE // 25
    assert len(sound) / RATE >= 90
    starts = [round(note.time * RATE) for note in chart(song, "medium")]
    rises = [np.std(sound[at : at + span]) / np.std(sound[at - span : at]) for at in starts]
    assert np.percentile(rises, 10) > 1.1


def performance():
    return Performance("morning", "hard", chart(SONGS["morning"], "hard"))


@pytest.mark.parametrize(
    ("late", "verdict"),
    [(0.04, "perfect"), (-0.08, "great"), (0.13, "good"), (-0.2, "miss"), (-0.3, None)],
)
def test_a_tap_is_judged_after_the_latency(late, verdict):
    run = performance()
    run.advance(run.notes[0].time + 0.2 + late, None, 0.2)
    assert run.tap(run.notes[0].lane, 0.2) == verdict


def test_notes_follow_a_coarse_and_drifting_sound_clock():
    run = performance()
    for frame in range(1, 3000):
        heard = frame / 60 * 1.01
        run.advance(1 / 60, heard // 0.02 * 0.02, 0)
    assert run.time == pytest.approx(heard, abs=0.02)


def test_a_pause_costs_no_note():
    run = performance()
    for note in run.notes:
        run.rewind()
        run.advance(note.time - run.time, None, 0)
        assert run.tap(note.lane, 0) == "perfect"
    assert (run.grade, run.best_combo) == ("S", len(run.notes))
