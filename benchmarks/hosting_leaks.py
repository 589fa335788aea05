"""Goes round all the games, inside the sandbox and out, and counts what is left alive."""

import gc
import json
import sys
import tempfile
import threading
from collections import Counter
from contextlib import closing
from pathlib import Path

import psutil
from panda3d.core import RenderState, TransformState, VirtualFileSystem

from game.app import App, Launch
from game.engine.paths import Folders
from game.engine.saves.storage import open_profile
from game.engine.script import Script
from game.engine.settings import Settings
from game.engine.sound.audio import MOUNT
from game.engine.system import memory
from game.engine.ui.widget import Widget

CHANGES_A_ROUND = 18
WARM_ROUNDS = 2  # fonts, icons and sound effects are made once and kept
SETTINGS = ("view_distance=32", "difficulty=peaceful", "weather=clear")
USE = ("key mouse3", "wait 0.3")
FURNISH = (
    *("tap sandbox", "tap 新建世界", "tap 创建", "wait 0.3"),
    *(
        line
        for item in ("handheld", "pod", "arcade", "puzzle_board")
        for line in ("key /", f"type give {item}", "key enter")
    ),
    *("look 0 250", "key 3", *USE, "look 750 0", "key 4", *USE, "look -750 -800"),
    *("key escape", "tap hub"),
)
# Each of the four, from looking at the sky; and how to look back there.
RAISE = {
    "handheld": (("key 1", *USE), ()),
    "pod": (("key 2", *USE), ()),
    "rogue": (("look 0 800", *USE), ("look 0 -800",)),
    "words": (("look 750 800", *USE), ("look -750 -800",)),
}
ROUND = (
    *(line for game in RAISE for line in (f"tap {game}", "frames 1", "tap 返回大厅")),
    "tap resume.sandbox",
    *(line for up, back in RAISE.values() for line in (*up, "frames 1", "tap 收起", *back)),
    *("key escape", "tap hub"),
)


def census(app: App, script: Script) -> dict[str, float]:
    script.run(("wait 8",))
    for _ in range(3):
        memory.release()
        TransformState.clear_cache()
        RenderState.clear_cache()
        for _ in range(20):
            TransformState.garbage_collect()
            RenderState.garbage_collect()
        script.run(("frames 1",))
    output, files = app.window.output, VirtualFileSystem.get_global_ptr()
    alive = Counter(isinstance(each, Widget) for each in gc.get_objects())
    return {
        "nodes": app.desktop.node.count_num_descendants(),
        "widgets": alive[True],
        "tasks": len(app.base.taskMgr.getAllTasks()),
        "threads": sum(
            not each.name.startswith(("job", "backup")) for each in threading.enumerate()
        ),
        "buffers": output.get_engine().get_num_windows() + output.get_num_display_regions(),
        "textures": output.get_gsg().get_prepared_objects().get_num_prepared_textures(),
        "sounds": len(files.scan_directory(MOUNT)),
        "megabytes": round(psutil.Process().memory_info().rss / 2**20, 1),
    }


def main(rounds: int) -> None:
    """Prints the counts before and after, as JSON."""
    with (
        tempfile.TemporaryDirectory() as name,
        closing(open_profile(Path(name) / "profile.db")) as profile,
    ):
        settings = Settings(profile)
        for assignment in SETTINGS:
            settings.override(f"sandbox.{assignment}")
        launch = Launch(Folders(Path(name), Path(name)), seed=1, headless=True, scripted=True)
        with closing(App(launch, profile, settings)) as app:
            script = Script(app)
            script.run(("date 2030-01-01T12:00:00", *FURNISH, *ROUND * WARM_ROUNDS))
            before = census(app, script)
            script.run(ROUND * rounds)
            print(json.dumps([before, census(app, script)]))


if __name__ == "__main__":
    main(int(sys.argv[1]))
