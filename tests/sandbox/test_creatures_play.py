import pytest


def command(line):
    return "key /", f"type {line}", "key enter"


def nearest(state, kind):
    return next(each for each in state["game"]["creatures"] if each["kind"] == kind)


@pytest.mark.parametrize("touch", [False, True], ids=["keys", "touch"])
def test_shearing_striking_and_shooting_through_the_real_input(launch, touch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32", size="800x480")
    gifts = (line for item in ("shears", "bow", "arrow 2") for line in command(f"give {item}"))
    player.do("tap 新建世界", "tap 创建", *command("tp ~ ~ 100"), *command("mode creative"))
    player.do(*command("fill ~-3 ~-3 90 ~3 ~9 90 planks"), "wait 1.5", *command("mode survival"))
    player.do(*gifts, "look 0 170", *command("summon sheep"))

    def press(key, seconds=0.05):
        lines = f"down {key}", f"wait {seconds}", f"up {key}", "wait 0.3"
        return player.touch((402, 240), seconds) if touch else player.do(*lines)

    assert nearest(press("mouse3"), "sheep")["aimed_at"]
    assert player.do("wait 0.6", "tap hotbar.4" if touch else "key 4")["game"]["held"] is None
    assert nearest(press("mouse1"), "sheep")["health"] == 7
    player.do("key 2", "look 0 -110", *command("summon suanni"))
    state = press("mouse3", 1.3)
    player.do("set sandbox.difficulty=easy")  # the arrow has roused it
    assert nearest(state, "suanni")["health"] == 40
    assert state["game"]["inventory"]["arrow"] == 1
    player.do(*command("give red_packet"), "look 0 -300")
    next(slot for slot in "456" if player.do(f"key {slot}")["game"]["held"] == "red_packet")
    assert press("mouse3", 1.2)["game"]["inventory"]["coin"] >= 8
    state = player.do("key f5", "frames 2", "key escape", "tap quit", "tap 继续游戏", "wait 0.1")
    assert nearest(state, "suanni")["health"] == 40
