"""Challenge codes, notices and the weather."""

import math
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.errors import PlayerError
from game.engine.surroundings import Forecast
from game.pod.rules import weather
from game.pod.rules.challenges import SEEDS, ChallengeLog, Result, code_of, read_code
from game.pod.rules.notices import MOST_NOTICES, Notice, NoticeBoard
from game.pod.rules.snake import Snake

COURSES = ["snake/fast/3", "puzzle/lake/4"]
CODE = "CA3X-TOJP-JJ6D-FXYI"


@given(st.sampled_from(COURSES), st.integers(0, SEEDS - 1), st.integers(0, 4_000_000))
def test_a_code_is_read_as_people_pass_it_on(course, seed, score):
    code = code_of(result := Result(course, seed, score))
    wide = "".join(chr(ord(char) + 0xFEE0) for char in code)
    misread = code.replace("O", "0").replace("I", "1").replace("B", "8")
    for text in (code.lower(), wide, misread, f"\ufeff Try 4x4，1,230 分：{code}\r\nOK?"):
        assert read_code(text, COURSES) == result


def test_one_wrong_character_is_always_refused():
    assert read_code(CODE, ["snake/normal/3"]).score == 0
    for place in range(len(CODE)):
        for char in set("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") - {CODE[place]}:
            if CODE[place] != "-":
                with pytest.raises(PlayerError, match="抄错"):
                    read_code(CODE[:place] + char + CODE[place + 1 :], ["snake/normal/3"])


@pytest.mark.parametrize(
    ("text", "reason"), [("", "16 位"), ("A" * 2001, "2000"), (CODE, "另一个版本")], ids=range(3)
)
def test_a_refused_code_says_why(text, reason):
    with pytest.raises(PlayerError, match=reason):
        read_code(text, COURSES)


def test_fewer_moves_win_a_puzzle_but_only_on_the_same_shuffle():
    book = ChallengeLog()
    book.accept(Result("puzzle/lake/4", 7, 90))
    assert book.enter(Result("puzzle/lake/4", 8, 10)) is None
    verdicts = [book.enter(Result("puzzle/lake/4", 7, n)).verdict for n in (99, 90, 80, 200)]
    assert verdicts == ["还差一点", "打平", "赢了", "赢了"]


def test_a_seed_lays_the_same_food_wherever_the_snakes_have_been():
    snakes = [Snake.new("fast", 3, 5), Snake.new("fast", 3, 5)]
    snakes[1].step()
    for snake in snakes:
        snake.food = (snake.body[0][0] + 1, snake.body[0][1])
        snake.step()
    assert snakes[0].food == snakes[1].food


def test_a_notice_replaces_its_like_and_the_oldest_fall_off():
    board = NoticeBoard()
    for number in (*range(40), 39):
        board.post(Notice("clock", str(number), "", "", 0))
    assert [int(each.link) for each in board.notices] == list(range(39, 39 - MOST_NOTICES, -1))


def test_the_towns_forecast_comes_true_and_follows_the_seasons():
    days = [datetime(2030, 1, 1, 13) + timedelta(days=n) for n in range(0, 365, 9)]
    reports = {day: weather.of_town(day) for day in days}
    for day, report in reports.items():
        assert report.ahead[2][1:] == weather.of_town(day + timedelta(hours=6)).now[1:]
        assert "虚构" in report.source
    skies = {(day.month, each.spell.sky) for day, r in reports.items() for each in r.days}
    assert {sky for _, sky in skies} >= {"clear", "cloudy", "overcast", "rain", "storm"}
    assert all(month in (11, 12, 1, 2, 3) for month, sky in skies if sky == "snow")


def test_a_worlds_forecast_says_what_falls_there():
    storm = Forecast("家", "雪原", 3, "06:45", False, "clear", "storm", 95, "08:40", "snow")
    assert weather.of_world(storm).summary == "约 2 分钟后转雪"
    assert weather.of_world(storm._replace(falls="nothing")).summary == "约 2 分钟后转阴"
    assert weather.of_world(storm._replace(changes_in=math.inf)).summary == "天气不会变化"
