"""Traps, puzzles, inscriptions, maps and rumours, in the continents."""

import itertools

import numpy as np
import pytest

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.protocol.events import Sound
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.villages.puzzles import PITCHES
from tests.sandbox.worlds import (
    FLOOR,
    content,
    fill,
    flat_world,
    new_store,
    notices,
    open_world,
    run,
    settle,
    words,
)


@pytest.fixture(scope="module")
def world():
    seat = open_world(store=new_store(1, land="continents", height=384, difficulty="peaceful"))
    yield seat
    seat.close()


@pytest.fixture
def seat(world):
    world.actor.close_window()
    world.actor.character.markers.clear()
    return world


def around(seat, kind):
    return seat.realm.terrain.atlas.around(kind, *seat.realm.terrain.spawn()[:2], 4096)


def go(seat, cell, view=32):
    seat.say(f"tp {cell[0] + 0.5} {cell[1] + 0.5} {cell[2]}")
    settle(seat, view)
    run(seat, 0.1)


def cells_of(structure, block):
    numbers = [n for n, state in content().blocks.states.items() if state.id == block]
    site, found = structure.site, np.argwhere(np.isin(structure.states, numbers)).tolist()
    return [(site.x + x, site.y + y, structure.floor + z) for z, y, x in found]


def read(seat, cell):
    assert seat.use_block(cell)
    return words(seat.actor.window.view().text)


def solve(seat, puzzle):
    """From what a player is told and shown, never from the answer."""
    land, riddle, pieces = seat.realm.land, read(seat, puzzle.stone), puzzle.pieces

    def turn(cell, face):
        while land.get(*cell).props["face"] != face:
            seat.use_block(cell)

    if puzzle.riddle == "lamps":
        dark = np.array([1 - land.get(*cell).props["lit"] for cell in pieces])
        ways = map(np.array, itertools.product((0, 1), repeat=len(pieces)))
        presses = next(w for w in ways if (np.convolve(w, [1, 1, 1], "same") % 2 == dark).all())
        for cell in itertools.compress(pieces, presses):
            seat.use_block(cell)
    elif puzzle.riddle == "bells":
        seat.actor.events.clear()
        seat.use_block(pieces[-1])
        run(seat, 5)
        heard = [e.rate for e in seat.actor.events if isinstance(e, Sound) and e.of == "编钟"]
        tune = [pieces[PITCHES.index(rate)] for rate in heard]
        for cell in (*tune[:-1], tune[-2]):
            seat.use_block(cell)
        assert land.get(*puzzle.door[0]).is_a("seals") and "敲错了" in notices(seat)[-1]
        seat.use_block(pieces[-1])
        for cell in tune:
            seat.use_block(cell)
    elif puzzle.riddle == "square":
        (x, y, z), span = np.median(pieces, axis=0).astype(int).tolist(), range(-2, 3)
        near = [(x + dx, y + dy, z) for dy in span for dx in span]
        board = [cell for cell in near if land.get(*cell).id.startswith("number_")]
        given = [(n, land.get(*c).props["face"]) for n, c in enumerate(board) if c not in pieces]
        luo_shu = np.array([[3, 8, 1], [2, 4, 6], [7, 0, 5]])
        squares = (np.rot90(s, n).ravel() for s in (luo_shu, luo_shu.T) for n in range(4))
        (square,) = (s for s in squares if all(s[n] == face for n, face in given))
        for cell, face in zip(board, square, strict=True):
            turn(cell, face)
    else:
        element, verb = riddle.split("“")[1][0], riddle[3]
        assert land.get(*pieces[0][:2], pieces[0][2] + 1).id == "candle"
        for cell in pieces:
            turn(cell, "木火土金水".index(element))
            element = riddle.split("：")[1].split(element + verb)[1][0]


def test_a_tombs_riddles_say_enough_to_open_its_vault(seat):
    unseen = {"lamps", "bells", "square", "feeding", "mastering"}
    for tomb in itertools.islice(around(seat, "tomb"), 12):
        if not unseen & (riddles := {puzzle.riddle for puzzle in tomb.puzzles}):
            continue
        unseen -= riddles
        (coffer,) = cells_of(tomb, "sealed_coffer")
        go(seat, (*tomb.site.middle, coffer[2] - 1), 48)
        for left, puzzle in zip((3, 2, 1), tomb.puzzles, strict=True):
            seat.use_block(coffer)
            assert f"还有 {left} 道" in notices(seat)[-1]
            solve(seat, puzzle)
            assert {seat.realm.land.get(*cell).id for cell in puzzle.door} == {"air"}
        seat.use_block(coffer)
        assert totals(seat.actor.window.view().contents)["lair_map"] == 1
    assert not unseen


def test_vents_smoke_before_they_burn_and_leave_a_safe_spot(seat):
    tomb, me = next(around(seat, "tomb")), seat.actor.character
    vents = tomb.marked("vent_0")
    go(seat, np.mean(vents, axis=0).astype(int).tolist())
    run(seat, 6)
    assert me.health == 20
    go(seat, vents[0])
    run(seat, 6)
    assert 0 < me.health < 20


def test_a_loose_tile_looses_darts_and_a_cracked_one_gives_way():
    seat = flat_world()
    fill(seat, (4, 0, FLOOR + 1), (4, 0, FLOOR + 1), "dart_hole")
    run(seat, 1)
    assert seat.actor.character.health == 20
    fill(seat, (0, 0, FLOOR - 1), (0, 0, FLOOR - 1), "trap_tile")
    run(seat, 0.5)
    assert seat.actor.character.health == 16
    seat = flat_world()
    fill(seat, (0, 0, FLOOR - 3), (0, 0, FLOOR - 2), "air")
    fill(seat, (0, 0, FLOOR - 1), (0, 0, FLOOR - 1), "crumbling_tile")
    run(seat, 1.5)
    assert seat.actor.body.cell[2] == FLOOR - 3


def test_a_map_marks_a_real_place_and_the_next_map_another(seat):
    go(seat, seat.realm.terrain.spawn())
    me, use = seat.actor.character, seat.realm.rules.uses["read_map"]
    me.held.set(Stack("temple_map", 2))
    for temple in itertools.islice(around(seat, "temple"), 2):
        use.act(seat.realm, seat.actor, 1)
        assert (me.markers[-1].x, me.markers[-1].y) == temple.arrival[:2]
        assert temple.name in notices(seat)[-1] and me.followed == me.markers[-1].id
    assert not me.held.stack


def test_a_map_is_kept_where_there_is_no_such_place():
    seat = flat_world()
    seat.actor.character.held.set(Stack("temple_map"))
    seat.realm.rules.uses["read_map"].act(seat.realm, seat.actor, 1)
    assert seat.actor.character.held.stack and not seat.actor.character.markers


def test_a_monk_tells_of_a_place_once_and_a_stele_can_be_read(seat):
    temple = next(around(seat, "temple"))
    go(seat, temple.households[0].work)
    run(seat, 1.2)
    living = seat.realm.system(Wildlife).near(seat.actor.body.position, 40)
    monk = next(each for each in living if each.memory.get("trade") == "monk")
    said = []
    for _ in range(2):
        monk.use(seat.actor)
        said.append(words(seat.actor.window.view().speech))
    (marker,) = seat.actor.character.markers
    assert marker.subject in said[0] and marker.subject not in said[1]
    stele = min(cells_of(temple, "stele"), key=lambda cell: -cell[2])
    lore = [text for key, text in content().messages.items() if key.startswith("lore_temple")]
    assert read(seat, stele).startswith(tuple(lore))


def test_a_waymark_names_both_villages(seat):
    x, y, _ = seat.realm.terrain.spawn()
    pieces = seat.realm.terrain.atlas.routes["road"].within(x - 512, y - 512, 1024)
    road = next(piece for piece in pieces if cells_of(piece, "waymark"))
    (cell, *_) = cells_of(road, "waymark")
    go(seat, (*cell[:2], cell[2] + 1))
    assert [line.split("：")[0] for line in read(seat, cell).split("\n")] == road.name.split("至")
    assert len(seat.actor.character.markers) == 2


def test_every_place_that_is_told_of_exists_and_the_trail_reaches_the_deep():
    kinds, reached = content().structures, ["village"]
    for kind in reached:
        reached += [each for each in kinds[kind].leads if each not in reached]
    assert {"palace", "lair", "long_wall", "grottoes"} <= set(reached)
    maps = {key for key, item in content().items.items() if item.use == "read_map"}
    assert maps == {kind.map for kind in kinds.values()} - {""}


def test_locate_knows_every_kind_by_id_and_by_name(seat):
    go(seat, seat.realm.terrain.spawn())
    for key, kind in content().structures.items():
        answer = seat.say(f"locate {key}")
        assert answer.startswith(f"最近的{kind.name}")
        assert seat.say(f"locate {kind.name}") == answer
