"""The least that any program on our libraries does: one card in a window, drawn once, in silence.

It then prints its peak memory in megabytes. No launch and no peak of ours can be under its own.
"""

import gc
import importlib
from pathlib import Path


def main() -> None:
    gc.disable()
    importlib.import_module("numpy")
    from direct.showbase.ShowBase import ShowBase
    from panda3d.core import CardMaker, load_prc_file_data

    settings = (Path(__file__).parents[1] / "config" / "engine.prc").read_text("utf-8")
    load_prc_file_data("floor", f"{settings}\nwin-size 1280 720")
    load_prc_file_data("silent", "audio-library-name null")
    base = ShowBase()
    base.render2d.attach_new_node(CardMaker("card").generate())
    base.graphicsEngine.render_frame()
    status = Path("/proc/self/status").read_text()
    print(int(status.partition("VmHWM:")[2].split()[0]) // 1024, flush=True)


if __name__ == "__main__":
    main()
