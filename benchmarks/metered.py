"""Runs the checkout in the current folder, with three more script commands for `time_card`.

It imports nothing else of this checkout's, so it serves an older one too.
"""

import json
import re
import runpy
import sys
import time
from pathlib import Path
from typing import Any

DRAWS = re.compile(rb"\(spam\): draw_(?:tri|line|point)")
BUFFERS = re.compile(rb"copying (\d+) bytes into")
TEXTURES = re.compile(rb"texture object[^\n]*?(\d+) x (\d+) x (\d+)")


def _meter(_: Any) -> None:
    """Prints the CPU milliseconds so far."""
    spent = {"all": 1000 * time.process_time(), "main": 1000 * time.thread_time()}
    print(json.dumps(spent), flush=True)


def _unwaiting(script: Any, state: str) -> None:
    """While `on`, a step does not first wait for the threads: real play never does."""
    if state == "on":
        script._host.settle = lambda: None
    else:
        del script._host.settle


def _count(script: Any, frames: str) -> None:
    """Draws so many frames, and prints what Panda's own log says that it gave the driver."""
    from panda3d.core import Notify, NS_spam, StringStream, load_prc_file_data

    load_prc_file_data("counting", "gl-debug-buffers true")
    notify, stream = Notify.ptr(), StringStream()
    category = notify.get_category(":display:gsg:glgsg")
    usual_stream, usual_severity = notify.get_ostream_ptr(), category.get_severity()
    notify.set_ostream_ptr(stream, False)
    category.set_severity(NS_spam)
    draws = size = 0
    for _ in range(int(frames)):
        script.do_frames("1")
        log, stream.data = stream.data, b""
        draws += len(DRAWS.findall(log))
        size += sum(map(int, BUFFERS.findall(log)))
        size += sum(4 * int(w) * int(h) * int(d) for w, h, d in TEXTURES.findall(log))
    category.set_severity(usual_severity)
    notify.set_ostream_ptr(usual_stream, False)
    print(json.dumps({"draws": draws, "bytes": size}), flush=True)


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    from game.engine.script import Script

    Script.do_meter, Script.do_count = _meter, _count  # type: ignore[attr-defined]
    Script.do_unwaiting = _unwaiting  # type: ignore[attr-defined]
    runpy.run_path("main.py", run_name="__main__")
