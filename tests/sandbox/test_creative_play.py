"""The catalogue in the real game, by mouse and keys, by touch, and by gamepad."""

from tests.player import Player

NEW = ("tap 新建世界", "tap 创造", "tap 平地", "tap 创建", "wait 0.3")
OPTIONS = ("--play", "sandbox", "--set", "sandbox.view_distance=32")


def tiles(state):
    return [c["name"] for c in state["controls"] if c["name"].startswith("item.")]


def hotbar(state):
    return [item and f"item.{item}" for item in state["game"]["hotbar"]]


def carried(state):
    return sum(state["game"]["inventory"].values())


def pad(*buttons):
    return [
        line for b in buttons for line in (f"pad {b} 1", "wait 0.05", f"pad {b} 0", "wait 0.05")
    ]


def test_by_mouse_keys_and_gamepad(tmp_path):
    with Player(*OPTIONS, data_dir=tmp_path) as player:

        def over(name):
            return "mouse {} {}".format(*player.center(name)), "wait 0.05"

        def drag(start, end):
            first, last = over(start), over(end)
            return player.do(*first, "down mouse1", "mouse 500 300", *last, "up mouse1")

        a, b, c, d, *_ = tiles(player.do(*NEW, "key e", "wait 0.1"))
        player.do(*over(a), "key 3")
        drag(b, "slot.6")
        player.do(*over(c), "down shift", "key mouse1", "up shift")
        state = player.do(*over(d), "key mouse1", "wait 0.1", "key mouse1")
        assert hotbar(state)[:6] == [c, d, a, None, None, b] and carried(state) == 256
        assert carried(player.do(*over(a), "key mouse2")) == 320
        assert carried(player.do("tap bin")) == 256
        assert hotbar(drag("slot.1", d))[0] is None
        state = player.do(*over("slot.2"), "key delete", "tap shelf.hotbars", "tap save.2")
        saved = hotbar(state)
        assert saved[:3] == [None, None, a]
        assert carried(player.do("tap bin", "tap confirm")) == 0
        state = player.do("key /", "type gzt", "wait 0.1", "key enter")
        assert state["game"]["held"] == "workbench"
        player.do("key escape", "key escape", "tap 保存并退出")

        state = player.do(*NEW, *pad("face_y"))
        assert state["focus"]["name"] == a and any("LB" in text for text in state["texts"])
        state = player.do(*pad("rshoulder", "dpad_down", "face_a"))
        assert hotbar(state) == saved
        state = player.do(*pad("rshoulder", "dpad_right", "rshoulder"))
        second, third = tiles(state)[1:3]
        state = player.do(*pad("dpad_right", "face_a"))
        assert f"item.{state['game']['held']}" == second and hotbar(state) == saved  # it was there
        state = player.do(*pad("dpad_right", "face_a"))
        assert state["game"]["flight_speed"] == 1.25 and hotbar(state)[0] == third
        assert player.do(*pad("face_b"), "key ]")["game"]["flight_speed"] == 1.5


def test_by_touch_in_the_smallest_window(tmp_path):
    with Player(*OPTIONS, data_dir=tmp_path, size="844x390") as player:
        player.do(*NEW)
        a, b, *_ = tiles(state := player.touch("bag"))
        assert not state["stranded"] and not state["cut"]
        assert all(min(c.get("whole", c["rect"])[2:]) >= 44 for c in state["controls"])
        player.touch(a)
        assert hotbar(player.drag(b, "slot.5"))[:5] == [a, None, None, None, b]
        assert hotbar(player.drag("slot.1", "bin"))[0] is None
        x, y = player.center(b)
        state = player.drag((x, y + 200), (x, y))
        assert a not in tiles(state) and carried(state) == 64
        for name in ("shelf.world", "time.noon", "hold", "tab.rain", "close"):
            state = player.touch(name)
        assert state["game"]["time_held"] and state["game"]["weather"] == "rain"
        player.touch("pipette")
        after = player.touch((422, 300))["game"]
        assert after["held"] == "grass" and after["time"] == state["game"]["time"]
