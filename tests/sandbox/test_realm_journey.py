"""From an open field to the ending and home again, through the real program."""

import pytest

from game.sandbox.voxels.body import middle
from game.sandbox.worldgen.moonway import CENSER
from tests.sandbox.pilgrim import Pilgrim, TouchPilgrim

SMALL = ("--set", "sandbox.view_distance=32", "--set", "sandbox.quality=low")


@pytest.mark.slow
@pytest.mark.parametrize(("bot_kind", "walks_home"), [(Pilgrim, True), (TouchPilgrim, False)])
def test_a_bot_builds_the_gate_beats_the_guardian_and_comes_home(launch, bot_kind, walks_home):
    bot = bot_kind(launch("--play", "sandbox", *SMALL))
    bot.build_gate()
    (gate,) = bot.game["gates"]
    assert gate["open"]
    assert "gate_stone" not in bot.game["inventory"]

    bot.pass_gate()
    assert bot.game["realm"] == "starsea"
    x, y, z = middle(CENSER)
    bot.walk_to((x - 3, y, z))
    bot.hold("moon_incense")
    bot.face((x, y, z))
    bot.use()
    assert "蚀月龙 · 星雨" in bot.state["texts"]

    bot.fight()
    assert bot.game["health"] > 0
    assert {(1, "meteors"), (2, "charge"), (3, "waves")} <= bot.moves
    assert bot.game["inventory"]["dragon_pearl"] == 1

    bot.do("wait 7")
    assert bot.state["screen"] == "sandbox.ending"
    assert not bot.state["controls"]  # a late blow cannot press anything
    for _ in range(9):  # each tap brings the next line
        bot.player.touch((900, 300))
    bot.do("tap 留在星海" if walks_home else "tap 回家", "wait 0.2")
    if walks_home:
        bot.walk_to((x - 10, y + 3, z))
        bot.walk_to((x - 12, y, z))
        bot.walk_to((0, y, z))
        bot.pass_gate()
    assert (bot.state["screen"], bot.game["realm"]) == ("sandbox.play", "home")
    assert bot.away(middle(gate["sill"])) < 3.6  # two blocks before it, and the rest of a stride
    assert bot.game["gates"] == [gate]
    bot.player.quit()
