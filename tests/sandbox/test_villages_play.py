"""Finding a village and trading there, in the real program."""

import math
import re

import pytest

from game.sandbox.world.features.villages.residents import feet
from tests.sandbox.worlds import terrain
from tests.targets import LANDSCAPE, check_views

SEED = 9
PAD = ("dpad_up", "face_a")
DEGREES_A_PIXEL = 0.12


def command(line):
    return "key /", f"type {line}", "key enter", "wait 0.1"


@pytest.fixture
def customer(launch):
    """A player with charcoal to sell, who faces the host across the teahouse's counter."""
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=48", seed=SEED)
    state = player.do("tap 新建世界", "tap 创建", "wait 0.5", *command("locate village"))
    name, x, y = re.search(r"（(\w+)）在 (-?\d+) (-?\d+)", "".join(state["texts"])).groups()
    (village,) = terrain(SEED, 128, "home").atlas.within(int(x), int(y), 1)
    work = next(each.work for each in village.households if each.trade == "host")
    door = village.ways[work][-1]
    dx, dy = (
        (there - here) / math.dist(work, door)
        for here, there in zip(work[:2], door[:2], strict=True)
    )
    x, y, z = feet(work)
    turn = -math.degrees(math.atan2(dx, -dy)) / DEGREES_A_PIXEL
    lines = *command("give charcoal 30"), *command(f"tp {x + 2.4 * dx} {y + 2.4 * dy} {z}")
    state = player.do(*lines, f"look {round(turn)} 80", "wait 1.3")
    assert state["game"]["place"] == name
    return player


def test_trading_by_mouse_and_keys(customer):
    assert customer.do("key mouse3", "wait 0.2")["screen"] == "sandbox.trading"
    x, y = customer.center("sell.charcoal")
    state = customer.do(f"mouse {x} {y}", "key mouse1", "wait 0.1")
    assert state["game"]["inventory"] == {"charcoal": 18, "coin": 3}
    customer.do(*["key arrow_left"] * 2, *["key arrow_up"] * 4)
    state = customer.do("key arrow_down", "key arrow_left", "key enter", "wait 0.1")
    assert state["game"]["inventory"] == {"charcoal": 18, "tea": 1}
    up, accept = (("pad " + c + " 1", "wait 0.05", "pad " + c + " 0", "wait 0.05") for c in PAD)
    customer.do(*["key arrow_down"] * 3, "key arrow_right", *up * 9, "key arrow_down")
    assert len(customer.do(*accept)["game"]["errands"]) == 1
    assert customer.do("key escape", "wait 0.2")["screen"] == "sandbox.play"


def test_the_journal_lists_an_errand_leads_to_it_and_drops_it(customer):
    customer.touch((640, 360))
    (errand,) = customer.touch("errand.offered")["game"]["errands"]
    state = customer.do("tap close", "key g", "key page_up", "wait 0.1")
    assert any(text.startswith("谢礼") for text in state["texts"])
    markers = customer.touch("errand.follow")["game"]["markers"]
    assert [each["position"] for each in markers if each["followed"]] == [errand["goal"]]
    state = customer.do("key g", "key page_up", "wait 0.1", "tap errand.drop", "tap confirm")
    assert state["game"]["errands"] == []


def test_trading_by_touch(customer):
    assert customer.touch((640, 360))["screen"] == "sandbox.trading"
    assert check_views(customer, LANDSCAPE) == []
    assert any("还缺 3 文" in text for text in customer.touch("buy.tea")["texts"])
    customer.touch("sell.charcoal")
    assert customer.touch("buy.tea")["game"]["inventory"] == {"charcoal": 18, "tea": 1}
    (errand,) = customer.touch("errand.offered")["game"]["errands"]
    assert errand["goal"] in [each["position"] for each in customer.do()["game"]["markers"]]
    assert customer.touch("errand.drop")["game"]["errands"] == [errand]
    assert customer.touch("errand.drop")["game"]["errands"] == []
    assert customer.touch("close")["screen"] == "sandbox.play"
