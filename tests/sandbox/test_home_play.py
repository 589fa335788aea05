"""Chests, machines and pets in the real program: by keys, by touch and by gamepad."""

import pytest

from tests.sandbox.test_villages_play import command
from tests.sandbox.workshop import FARM, SORTER
from tests.targets import LANDSCAPE, check_views

CENTRE = (640, 360)


class Hands:
    def __init__(self, player, kind):
        self.player, self.kind = player, kind

    def use(self):
        if self.kind == "touch":
            return self.player.touch(CENTRE)
        press = ["key mouse3"] if self.kind == "keys" else self.pad("ltrigger")
        return self.player.do(*press, "wait 0.3")

    def pad(self, control):
        return f"pad {control} 1", "wait 0.05", f"pad {control} 0", "wait 0.05"

    def press(self, name):
        """A gamepad goes to the top right corner, and from there to the left."""
        if self.kind != "pad":
            return (
                self.player.touch(name) if self.kind == "touch" else self.player.do(f"tap {name}")
            )
        lefts = {"close": 0, "store_all": 1, "take_all": 2}[name]
        moves = ["dpad_up"] * 9 + ["dpad_right"] * 18 + ["dpad_up"] * 9 + ["dpad_left"] * lefts
        return self.player.do(*(line for move in (*moves, "face_a") for line in self.pad(move)))


@pytest.mark.parametrize("kind", ["keys", "touch", "pad"])
def test_a_double_chest_is_filled_and_emptied_and_a_cat_is_won(launch, kind):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32")
    hands = Hands(player, kind)
    player.do("tap 新建世界", "tap 创建", "wait 0.5")
    x, y, _ = map(int, player.do()["game"]["position"])
    heading = player.do()["game"]["heading"]
    for line in (
        f"fill {x - 4} {y - 4} 110 {x + 4} {y + 4} 110 planks",
        "give chest 2",
        "give stone 640",
    ):
        player.do(*command(line))
    player.do(f"look {round(heading / 0.12)} 330")
    for across in (0.5, 1.5):
        player.do(*command(f"tp {x + across} {y + 0.5} 111"), "wait 0.3")
        hands.use()
    state = hands.use()
    assert state["screen"] == "sandbox.chest" and "chest.54" in [
        c["name"] for c in state["controls"]
    ]
    assert hands.press("store_all")["game"]["inventory"] == {"stone": 512}
    if kind == "touch":
        assert check_views(player, LANDSCAPE) == []
    assert hands.press("take_all")["game"]["inventory"] == {"stone": 640}
    hands.press("close")
    player.do(
        *command(f"tp {x - 2.5} {y + 0.5} 111"), "key 1", "down control", "key q", "up control"
    )
    player.do(*command(f"tp {x + 3.5} {y - 2.5} 111"), *command("give raw_fish 3"))
    player.do(*command(f"summon cat {x + 3.5} {y - 0.9} 111"))
    for _ in range(3):
        state = hands.use()
    assert state["screen"] == "sandbox.pet" and len(state["game"]["pets"]) == 1
    if kind == "pad":
        state = player.do(*hands.pad("face_b"), "wait 0.2")
        assert state["screen"] == "sandbox.play"
        assert hands.use()["game"]["pets"][0]["order"] == "sit"
        return
    if kind == "touch":
        assert check_views(player, LANDSCAPE) == []
    hands.press("rename")
    player.do(*["key backspace"] * 4, "type 花卷", "key enter", "wait 0.3")
    (pet,) = hands.press("guard")["game"]["pets"]
    assert (pet["name"], pet["order"]) == ("花卷", "guard")


def test_the_guide_s_farm_and_sorter_work_in_the_game(launch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32")
    game = player.do("tap 新建世界", "tap 创建", "wait 0.5")["game"]
    (x, y, _), z = map(int, game["position"]), 110
    player.do(*command(f"fill {x - 8} {y - 6} {z - 2} {x + 6} {y + 4} {z - 1} planks"))
    for name, dx, dy, dz in (*FARM, *((n, a - 5, b, c) for n, a, b, c in SORTER)):
        player.states(*command("fill" + f" {x + dx} {y + dy} {z + dz}" * 2 + f" {name}"))
    player.do(f"look {round(game['heading'] / 0.12)} {round(game['pitch'] / 0.12)}")

    def visit(dx, dz, *lines):
        """From a block on which that one is at eye level, to the north."""
        for up, block in ((-2, "planks"), (-1, "air")):
            player.do(*command("fill" + f" {x + dx} {y - 3} {z + dz + up}" * 2 + f" {block}"))
        player.do(*command(f"tp {x + dx + 0.5} {y - 2.5} {z + dz - 1}"), "wait 0.2", "key mouse3")
        return player.do("wait 0.2", *lines, "tap close")["game"]["inventory"]

    player.do(*command("give coal 9"), *command("give jade 5"))
    visit(-5, 1, "tap slot.1", "tap machine.1")
    visit(-6, 3, "tap slot.2", "tap chest.1")
    state = player.do("wait 3", *command(f"count {x} {y} {z} {x + 5} {y + 4} {z + 4}"))["game"]
    assert state["counted"]["wheat_shoots"] == 10 and state["machines"]["turning"] == 3
    assert visit(-3, 2, "tap take_all") == {"jade": 5}
    assert visit(-5, 0, "tap take_all") == {"jade": 5, "coal": 8}
    assert visit(3, 2, "tap take_all")["wheat"] == 10  # its sorter has no sample yet
