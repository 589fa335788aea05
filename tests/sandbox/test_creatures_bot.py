import pytest

from tests.sandbox.bot import Bot, make_an_iron_pick


@pytest.mark.slow
def test_a_bot_plays_from_an_empty_hand_to_an_iron_pick_unhurt(launch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32", size="800x480")
    assert player.do("tap 新建世界", "tap 创建")["game"]["inventory"] == {}
    bot = Bot(player, seed=1)
    make_an_iron_pick(bot)
    assert bot.count("iron_pick") == 1
    assert (bot.game["mode"], bot.game["health"]) == ("survival", 20)
