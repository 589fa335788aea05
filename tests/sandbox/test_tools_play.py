"""A house from the builders' tools, by mouse, by finger and by gamepad."""

START = ("tap 新建世界", "tap 创造", "tap 创建", "wait 0.5")


def console(line):
    return "key /", f"type {line}", "key enter", "wait 0.1"


def counted(player, block):
    return player.do(*console("count -20 -20 100 20 30 127"))["game"]["counted"].get(block, 0)


def press(*controls):
    return [
        line for c in controls for line in (f"pad {c} 1", "wait 0.05", f"pad {c} 0", "wait 0.1")
    ]


def test_by_mouse_finger_and_gamepad(launch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=48", size="844x390")
    player.do(*START, *console("fill -20 -20 99 20 30 99 stone"), *console("tp 0.5 -6 108"))
    player.do("key space", "key space", *console("give bricks"), "look 0 350")
    bricks = next(c for c in player.do()["controls"] if c["text"] == "青砖")
    player.do(f"key {bricks['name'][-1]}")

    game = player.do(
        *("key x", "tap 选区", "key mouse1", "look 200 -80", "wait 0.05", "key mouse1"),
        *("key mouse3", "tap bottom.less", "tap top.more", "tap top.more", "tap 围墙"),
    )["game"]
    (x0, y0, z0), (x1, y1, z1) = game["selection"]
    walls = 3 * 2 * (x1 - x0 + y1 - y0)
    assert (z0, z1, counted(player, "bricks")) == (100, 102, walls)
    player.do("key mouse3", "tap 盖顶", "tap 悬山", "tap 盖在选区上", "wait 0.1")
    assert counted(player, "roof_tiles_roof") == (x1 - x0 + 5) * (y1 - y0 + 5)
    player.do("key z", "wait 0.1", "key escape")
    assert (counted(player, "roof_tiles_roof"), player.do()["game"]["tool"]) == (0, "hand")

    for target in ("tools", "tool.select", "copy", (250, 200), "turn", "grow", "confirm"):
        player.touch(target)
    assert walls < counted(player, "bricks") <= 2 * walls
    player.touch("undo")
    assert counted(player, "bricks") == walls

    state = player.do(*press("dpad_right", "dpad_left", "dpad_left", "face_a", "face_b"))
    assert (state["screen"], state["game"]["tool"]) == ("sandbox.play", "sphere")
    player.do(*press("rtrigger"), "pad right_x -1", "wait 0.2", "pad right_x 0", *press("rtrigger"))
    assert counted(player, "bricks") > walls + 10
    state = player.do(*press("dpad_right", "dpad_down", "lshoulder", "face_b", "ltrigger"))
    assert state["focus"]["name"] == "material" and "LB 撤销" in state["texts"]
    assert "Z" not in player.do(*press("face_b"))["texts"]  # the hints name no keyboard's keys
    assert counted(player, "bricks") == walls


def test_the_toolbox_leaves_the_work_in_view_and_its_keys_repeat(launch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32", size="1280x720")
    player.do("tap 新建世界", "tap 创造", "tap 平地", "tap 创建", "wait 0.5", "look 0 150")
    player.do("key x", "tap 选区", "key mouse1", "look 150 -40", "wait 0.05", "key mouse1")
    low, (x, y, z) = player.do("wait 0.05", *["key =", "wait 0.05"] * 4)["game"]["selection"]
    assert z == low[2] + 4  # the top stays lit, though it has risen past the crosshair

    state = player.do("key mouse3", "wait 0.1")
    rects = {each["name"]: each["rect"] for each in state["controls"]}
    assert max(rects[name][0] + rects[name][2] for name in ("close", "clear")) < 540
    assert not state["cut"]
    at = "{} {}".format(*(part + 20 for part in rects["top.more"][:2]))
    held = player.do(f"touch 1 down {at}", "wait 1", f"touch 1 up {at}", "wait 1")
    assert held["game"]["selection"][1] == [x, y, z + 8]
    assert f"歇山\u3000{x - low[0] + 1}×{y - low[1] + 1}\u3000出檐 2" in player.do(
        "tap 盖顶", "wait 0.1"
    )["texts"]  # fmt: skip

    player.do("tap 地形", "tap 好了", "touch 1 down 700 420", "wait 1.5", "touch 1 up 700 420")
    assert player.do("wait 0.1")["game"]["undos"] == 1
