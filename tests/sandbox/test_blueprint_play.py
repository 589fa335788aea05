"""Blueprints in the real game: by mouse and keys, by touch alone, and by gamepad."""

import numpy as np
from PIL import Image

from tests.sandbox.test_blueprint_files import SCENE, sponge

START = ("tap 新建世界", "tap 创建", "wait 0.5")
OPTIONS = ("--play", "sandbox", "--set", "sandbox.view_distance=32")
WALL = sponge((3, 2, 1), {"other:oak_planks": 0}, [0] * 6)


def console(line):
    return "key /", f"type {line}", "key enter", "wait 0.2"


def stage(game):
    """A floor in the sky, looking north."""
    game.do(*console("tp 0.5 0.5 101"), *console("fill -6 -3 99 6 9 99 stone"))
    state = game.do(*console("tp 0.5 0.5 100"), *console("give planks 9"), "wait 0.5")["game"]
    turn = (state["heading"] + 180) % 360 - 180
    return game.do(f"look {turn / 0.12} {(state['pitch'] + 18) / 0.12}")


def with_file(game, name, data):
    (folder := game.data_dir / "blueprints").mkdir(exist_ok=True)
    (folder / name).write_bytes(data)


def counted(game, box):
    return game.do(*console(f"count {box}"))["game"]["counted"]


def test_by_mouse_and_keys(launch, tmp_path):
    game = launch(*OPTIONS, size="844x390")
    game.do(*START)
    stage(game)
    with_file(game, "My Wall.schem", WALL)
    game.do(*console("mode creative"), *console("paste my wall.schem 0 5 100"))
    assert counted(game, "0 5 100 2 5 101") == {"planks": 6}
    game.do(*console("undo"))
    assert counted(game, "0 5 100 2 5 101") == {"air": 6}
    assert "没有“../profile.db”" in "".join(game.do(*console("paste ../profile.db 0 0 9"))["texts"])

    (scene := tmp_path / "scene.vox").write_bytes(SCENE)
    (broken := tmp_path / "broken.vox").write_bytes(SCENE[:50])
    state = game.do("tap close", f"drop {broken}|{scene}", "wait 0.3")
    assert "损坏" in "".join(state["texts"])
    game.do("tap close", "wait 0.3", "tap match.#ff0000", "tap search", "type gold_block")
    game.do("wait 0.1", "tap block.gold_block", "wait 0.3", "tap confirm", "wait 0.3")
    assert "→ 金块" in game.do(f"drop {scene}", "wait 0.3")["texts"]  # the choice is remembered
    game.do("tap close")
    game.do("tap blueprint.blueprint.schem", "tap rename", "type 金条", "key enter", "wait 0.3")
    game.do("tap search", "type 金条", "wait 0.1")
    assert "My Wall" not in game.do()["texts"]
    game.do("tap 金条", "tap export", "tap glb", "tap save", "wait 0.3")
    assert (game.data_dir / "方寸-金条.glb").read_bytes().startswith(b"glTF")
    game.do("tap close", "tap close", "tap close", *console("paste 金条 -6 0 105"))
    assert counted(game, "-6 0 105 6 7 108")["gold_block"] == 2

    game.do("key n", "wait 0.2", "tap 金条", "tap delete", "tap confirm", "wait 0.3")
    assert [file.name for file in (game.data_dir / "blueprints").iterdir()] == ["My Wall.schem"]
    low, last = game.do("tap save_selection", "look 300 100", "wait 0.1")["game"]["selection"]
    assert low != last  # its outline follows the aim
    game.do("key n", "wait 0.2", "tap save_selection")
    game.do("wait 0.2", "type 地板", "key enter", "wait 0.3")
    assert "地板" in game.do()["texts"]


def test_a_ghost_by_touch_and_by_gamepad(launch, tmp_path):
    game = launch(*OPTIONS, size="844x390")
    game.do(*START)
    stage(game)
    with_file(game, "wall.schem", WALL)
    game.do(f"shot {tmp_path}/before.png")
    for control in ("暂停", "blueprints", "blueprint.wall.schem", "ghost", "near", "near", "done"):
        state = game.touch(control)
    (site,) = state["game"]["sites"]
    assert (site["low"], site["needed"]) == ([-1, 3, 100], {"planks": 6})
    game.do(f"shot {tmp_path}/ghost.png")
    before, ghost = (
        np.asarray(Image.open(tmp_path / name), int)[130:180, 400:440]
        for name in ("before.png", "ghost.png")
    )
    assert np.abs(ghost - before).mean() > 12
    state = game.touch((422, 195))
    assert state["game"]["sites"][0]["needed"] == {"planks": 5}
    assert "有 8 / 需 5" in game.touch("site")["texts"]

    def press(*buttons):
        lines = [x for b in buttons for x in (f"pad {b} 1", "wait 0.1", f"pad {b} 0", "wait 0.3")]
        return game.do(*lines)

    assert press("face_a")["screen"] == "sandbox.site_mover"
    assert press("dpad_down", "dpad_left", "face_a", "face_b")["game"]["sites"][0]["size"] == [
        1,
        3,
        2,
    ]
    assert press("ltrigger")["game"]["inventory"]["planks"] == 7
