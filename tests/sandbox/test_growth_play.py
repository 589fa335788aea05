"""Alchemy, talismans, fishing and gunpowder in the real program, by each device."""

STOCK = ("reed", "yam", "salt", "coal", "paper", "cinnabar", "gold_ingot")


def command(*lines):
    return [step for line in lines for step in ("key /", f"type {line}", "key enter", "wait 0.05")]


def keys(names):
    return [f"key {name if name in ('enter', 'k') else f'arrow_{name}'}" for name in names.split()]


def pad(names):
    special = {"enter": "face_a", "k": "ltrigger"}
    buttons = (special.get(name, f"dpad_{name}") for name in names.split())
    return [
        step for b in buttons for step in (f"pad {b} 1", "wait 0.05", f"pad {b} 0", "wait 0.05")
    ]


# The first arrow only shows the focus.
HERBS, WRITE = "down down right enter left enter up enter enter", "right right enter enter"
# To use what is aimed at, to fill and light the furnace, to fan it, and to write a talisman.
DEVICES = [
    *((press("k"), press(HERBS), press("enter"), press(WRITE)) for press in (keys, pad)),
    (
        ["touch 1 down 640 360", "wait 0.05", "touch 1 up 640 360"],
        ["tap herb.reed", "tap herb.yam", "tap herb.salt", "tap fire"],
        ["tap fire"],
        ["tap talisman.fortune", "tap inscribe"],
    ),
]


def test_each_device_refines_writes_casts_and_throws(launch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32")
    player.do("tap 新建世界", "tap 和平", "tap 创建", "wait 0.3", *command("tp 0.5 0.5 110"))
    player.do(*command("fill -12 -12 108 12 12 109 stone", "fill -9 -9 110 9 12 116 air"))
    player.do(*command("tp 0.5 0.5 110", "give fishing_rod", "give firecracker 9"))
    game = player.do(*command(*(f"give {item} 9" for item in STOCK)))["game"]
    player.do(f"look {round(game['heading'] / 0.12)} 20", *command("fill -4 3 109 4 11 109 water"))
    for left, (use, light, fan, write) in zip((8, 7, 6), DEVICES, strict=True):
        player.do(*command("fill 0 2 111 0 2 111 pill_furnace"), *use, "wait 0.2", *light)
        game = player.do("wait 2", *fan, "wait 2", *fan, "wait 2", *fan, "wait 4.2")["game"]
        assert game["formulas"] == ["gill_pill"] and game["inventory"]["reed"] == left
        player.do("tap close", *command("fill 0 2 111 0 2 111 talisman_desk"), *use, "wait 0.2")
        assert player.do(*write, "wait 0.1")["game"]["inventory"]["gold_ingot"] == left
        player.do("tap erase", "tap confirm", "tap close", *command("fill 0 2 111 0 2 111 air"))
        assert player.do(*use, "wait 1.2")["game"]["fishing"] in ("waiting", "nibbling")
        assert player.do(*use, "wait 0.3")["game"]["fishing"] is None
        game = player.do("key 2", *use, "wait 0.3", "key 1")["game"]
        assert game["inventory"]["firecracker"] == left


def test_each_device_lands_a_fish_and_lights_a_keg(launch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32")
    player.do("tap 新建世界", "tap 和平", "tap 创建", "wait 0.3", *command("tp 0.5 0.5 110"))
    player.do(*command("fill -12 -12 108 12 12 109 stone", "tp 0.5 0.5 110", "effect luck 600"))
    game = player.do(*command("give fishing_rod", "give tinder"))["game"]
    player.do(f"look {round(game['heading'] / 0.12)} 20", *command("fill -4 3 109 4 11 109 water"))
    for caught, (use, *_) in enumerate(DEVICES, 1):
        game = player.do(*use, "wait 0.2")["game"]
        while game["fishing"]:
            game = player.do(*use * (game["fishing"] in ("biting", "resting")), "wait 0.4")["game"]
        assert sum(game["inventory"].values()) == 2 + caught
    player.do(*command("mode creative"), "key 2")
    for use, *_ in DEVICES:
        player.do(*command("fill -2 -2 109 2 2 109 bedrock", "tp 0.5 0.5 110"))
        player.do(*command("fill 0 2 111 0 2 111 powder_keg"), *use, "wait 3.8")
        counted = player.do(*command("count -6 -6 108 6 6 111"))["game"]["counted"]
        assert "powder_keg" not in counted
