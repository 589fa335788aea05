"""The journal, the recipe book and both ways of aiming by touch, in the real program."""

from tests.sandbox.test_growth_play import command, keys, pad
from tests.targets import LANDSCAPE, check_views

CENTRE, LEFT, RIGHT = (422, 195), (280, 195), (564, 195)  # at 844×390


def arena(launch, size):
    """On a stone floor, facing north and level."""
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32", size=size)
    player.do("tap 新建世界", "tap 和平", "tap 创建", "wait 0.3", *command("tp 0.5 0.5 110"))
    player.do(*command("fill -12 -12 108 12 12 109 stone", "fill -9 -9 110 9 12 116 air"))
    face_north(player)
    return player


def face_north(player):
    game = player.do(*command("tp 0.5 0.5 110"))["game"]
    player.do(f"look {game['heading'] / 0.12:.0f} {game['pitch'] / 0.12:.0f}")


def press(player, target):
    """Keys put the thumbs' controls away, so a finger first brings them back."""
    player.do("touch 2 down 422 60", "touch 2 cancel 422 60", "wait 0.02")
    return player.touch(target)


def counted(player, box, block):
    return player.do(*command(f"count {box}"))["game"]["counted"].get(block, 0)


def test_each_device_pins_skips_and_follows_a_hint_to_its_recipe(launch):
    player = arena(launch, "1280x720")
    state = player.do("key g", "wait 0.1", *keys("down"), "key page_down", "key page_up")
    assert state["screen"] == "sandbox.goals" and "砍一棵树" in state["texts"]
    state = player.do("wait 0.1", *keys("down left enter enter"), "key g", "wait 2.5")
    assert state["game"]["goals"]["pinned"] == "planks" and "追踪：做出木板" in state["texts"]

    for seconds, screen in ((0.1, "sandbox.map"), (1, "sandbox.goals")):
        state = player.do("pad back 1", f"wait {seconds}", "pad back 0", "wait 0.1")
        assert state["screen"] == screen
        state = player.do("pad back 1", "wait 0.6", "pad back 0", "wait 0.1")
        assert state["screen"] == "sandbox.play"
    assert any(text.startswith("手札 按住 ") for text in state["texts"])

    shoulder = "pad rshoulder 1", "wait 0.05", "pad rshoulder 0", "wait 0.1"
    assert "五岳归来，还有下一座山" in player.do("key escape", "tap goals", *shoulder)["texts"]
    assert player.do(*pad("enter enter"))["game"]["goals"]["pinned"] == "wander"
    assert player.do(*pad("enter"), "key g", "tap resume")["game"]["goals"]["pinned"] is None

    player.do(*command("give log 3"), "touch 1 down 640 100", "touch 1 up 640 100", "wait 3")
    player.do("tap journal")
    assert check_views(player, LANDSCAPE) == []
    player.do(
        "resize 1280 720",
        "wait 0.1",
        "tap goal.meal",
        "tap skip",
        "tap goal.planks",
        "tap look_up.planks",
    )
    before = [each["name"] for each in player.do()["controls"] if "recipe." in each["name"]]
    state = player.do("tap craft", "wait 0.1")
    assert state["game"]["inventory"]["planks"] == 4
    assert state["game"]["goals"]["skipped"] == ["meal"]
    assert [each["name"] for each in state["controls"] if "recipe." in each["name"]] == before
    state = player.do("tap use.stick", "tap previous_page", "tap makeable")
    tiles = {each["name"] for each in state["controls"] if "recipe." in each["name"]}
    assert "recipe.workbench" in tiles and "recipe.wooden_pick" not in tiles
    assert "木板 ×4" in state["texts"]


def test_a_finger_places_and_digs_where_it_lands(launch):
    player = arena(launch, "844x390")
    player.do(*command("fill -4 3 110 4 3 113 dirt", "give planks 4"))
    player.touch(LEFT)
    assert counted(player, "-1 2 111 -1 2 111", "planks") == 1
    state = player.do("touch 1 down 564 195", "wait 1.3")
    player.do("touch 1 move 422 195", "wait 1.2", "touch 1 up 422 195")
    assert counted(player, "0 3 111 1 3 111", "air") == 2
    assert player.do()["game"]["heading"] == state["game"]["heading"]  # the aim moved, not the view
    player.do(
        *command("fill -4 3 110 4 3 113 dirt", "fill -1 2 111 -1 2 111 air"), "key f5", "wait 0.1"
    )
    player.touch((340, 195))  # from behind, through the camera and not the eye
    player.do("key f5", "key f5")
    assert counted(player, "-2 2 111 -1 2 111", "planks") == 1
    game = player.drag(RIGHT, CENTRE)["game"]
    assert game["inventory"]["planks"] == 2 and 30 < game["heading"] < 90


def test_fighting_riding_and_fishing_work_by_finger_and_by_crosshair(launch):
    player = arena(launch, "844x390")
    player.do(*command("give iron_sword", "give fishing_rod", "give raft 2"))
    for mode in ("finger", "crosshair"):
        by_finger = mode == "finger"
        player.do(f"set sandbox.touch_aim={mode}")
        use = (360, 195) if by_finger else "use"
        player.do(*command("tp 0.5 0.5 110", "fill -6 2 109 6 11 109 water"), "key 2")
        press(player, use)
        assert player.do("wait 1.2")["game"]["fishing"] in ("waiting", "nibbling"), mode
        assert press(player, use)["game"]["fishing"] is None
        player.do("key 3" if by_finger else "key 4", "look 0 100")
        press(player, use)
        player.do("key 9")
        assert press(player, use)["game"]["riding"] == "raft", mode
        game = player.do("touch 1 down 80 320", "touch 1 move 80 280", "wait 0.8")["game"]
        assert max(each["speed"] for each in game["vehicles"]) > 1
        player.do("touch 1 up 80 280")
        assert press(player, "sneak")["game"]["riding"] is None
        face_north(player)
    for mode, kind, aside, blow in (
        ("finger", "pig", 1, (300, 240)),
        ("crosshair", "sheep", 0, "attack"),
    ):
        player.do(f"set sandbox.touch_aim={mode}", "key 1", *command("tp 0.5 -8.5 110"))
        before = player.do(*command(f"summon {kind} {0.5 - aside} -6.1 110"), "look 0 170")
        healths = [
            next(each["health"] for each in state["game"]["creatures"] if each["kind"] == kind)
            for state in (before, press(player, blow))
        ]
        assert healths[1] < healths[0], mode
        face_north(player)


def test_a_goal_is_searched_for_and_crowded_pins_keep_their_labels_apart(launch):
    player = arena(launch, "1280x720")
    state = player.do("key g", "tap search", "type yujian", "wait 0.1", "tap found.flying_sword")
    assert "goal.riding_cloud" in [each["name"] for each in state["controls"]]
    assert player.do("tap pin")["game"]["goals"]["pinned"] == "flying_sword"
    player.do("tap close", "key m")
    for across in (700, 732, 764):
        player.do(
            f"mouse {across} 200",
            "key mouse1",
            "wait 0.3",
            "tap marker_name",
            "type 很长的一个名字",
            "tap save",
        )
    state = player.do("wait 0.3")
    assert len(state["game"]["markers"]) == 3 and state["texts"].count("很长的一个名字") == 2


def test_initials_on_the_screen_s_keyboard_search_at_once(launch):
    player = arena(launch, "844x390")
    for window, keys_tapped, first in (
        ("bag", "gzt", "recipe.workbench"),
        ("journal", "yjfx", "found.flying_sword"),
    ):
        press(player, window)
        for name in ("search", *(f"key.{letter}" for letter in keys_tapped)):
            state = player.touch(name)
        names = [each["name"] for each in state["controls"]]
        assert next(name for name in names if name.startswith(first[:6])) == first
        player.touch("close")
