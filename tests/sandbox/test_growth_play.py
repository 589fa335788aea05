"""Alchemy, talismans and fishing in the real program, by each device."""




def command(*lines):
    return [step for line in lines for step in ("key /", f"type {line}", "key enter", "wait 0.05")]


def pad(button, value=1):
    return [f"pad {button} {value}", "wait 0.05", f"pad {button} 0", "wait 0.05"]


USE = {
    "keys": ["key k", "wait 0.1"],
    "pad": pad("ltrigger"),
    "touch": ["touch 1 down 640 360", "wait 0.05", "touch 1 up 640 360", "wait 0.1"],
}


def choose(player, device, name):
    """By a tap, or by moving the focus round to it."""
    if device == "touch":
        return player.do(f"tap {name}")
    for _ in range(60):
        if (focus := player.app.desktop.active_screen.focus) and focus.name == name:
            return player.do(*(pad("face_a") if device == "pad" else ["key enter"]), "wait 0.05")
        player.do("key tab")
    raise AssertionError(f"the focus never reaches {name}")


def test_each_device_refines_writes_and_casts(launch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32")
    player.do("tap 新建世界", "tap 和平", "tap 创建", "wait 0.3", *command("tp 0.5 0.5 300"))
    stock = (f"give {item} 9" for item in ("reed", "yam", "salt", "coal", "paper", "cinnabar", "gold_ingot"))
    player.do(*command("fill -12 -12 298 12 12 299 stone", "tp 0.5 0.5 300", "give fishing_rod", *stock))
    player.do(f"look {round(player.do()['game']['heading'] / 0.12)} 0")
    for device, use in USE.items():
        player.do(*command("fill 0 2 301 0 2 301 pill_furnace"), "look 0 20", *use)
        for name in ("herb.reed", "herb.yam", "herb.salt", "fire", "fire"):
            choose(player, device, name)
        assert player.do("wait 4", "tap fire", "wait 6.2")["game"]["formulas"] == ["gill_pill"]
        player.do("tap close", *command("fill 0 2 301 0 2 301 talisman_desk"), *use)
        assert any("招财符" in text for text in choose(player, device, "talisman.fortune")["texts"])
        if device == "keys":
            assert choose(player, device, "inscribe")["game"]["inventory"]["gold_ingot"] == 8
        player.do("tap close", "look 0 -20", *command("fill 0 2 301 0 2 301 air", "fill -4 3 299 4 11 299 water"))
        assert player.do(*use, "wait 1.2")["game"]["fishing"] in ("waiting", "nibbling")
        assert player.do(*use)["game"]["fishing"] is None
    assert player.do()["game"]["inventory"]["gill_pill"] >= 3
