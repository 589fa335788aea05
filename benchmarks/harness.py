"""What every benchmark shares: the real game in a real window, and ways to time it."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import psutil
from panda3d.core import TransparencyAttrib
from PIL import Image

from game.app import App, Launch
from game.engine.clock import STEP
from game.engine.paths import ROOT, Folders
from game.engine.rendering.graphics import make_texture
from game.engine.saves.storage import open_profile
from game.engine.script import Script
from game.engine.settings import Settings
from game.engine.ui.controls.display import Drawing

SIZE = (1280, 720)
PROGRAM = (sys.executable, str(ROOT / "main.py"), "--size", "1280x720")


def report(
    measure: str, ours: float, unit: str, reference: float, of: str, limit: float | None = None
) -> None:
    """Print one figure as a ratio to its reference, with the highest ratio allowed, if any."""
    ratio = ours / reference
    line = f"{measure:<44}{ours:9.2f} {unit:<3} = {ratio:5.2f} × {of} ({reference:.4g} {unit})"
    if limit is not None:
        line += f"; limit {limit:g}: {'met' if ratio <= limit else 'MISSED'}"
    print(line, flush=True)


class Session:
    """The program inside this process, on scripted time. A process can hold only one."""

    def __init__(self, app: App) -> None:
        self.app, self._script = app, Script(app)

    def do(self, *lines: str) -> None:
        self._script.run(lines)

    def frame_times(self, count: int, before: Callable[[int], object] | None = None) -> list[float]:
        """CPU milliseconds, over all threads, of each of `count` drawn frames."""
        times = []
        for number in range(count):
            start = time.process_time()
            if before:
                before(number)
            self.app.step(STEP)
            self.app.window.draw()
            times.append(1000 * (time.process_time() - start))
        return times

    def frame_cost(self, count: int = 120, before: Callable[[int], object] | None = None) -> float:
        return float(np.mean(self.frame_times(count, before)))

    def report_against_floor(
        self, measure: str, count: int, before: Callable[[int], object] | None = None
    ) -> None:
        """The floor is taken on both sides of the frames, since a shared machine's speed drifts."""
        floor = self.floor_2d()
        cost = self.frame_cost(count, before)
        report(measure, cost, "ms", (floor + self.floor_2d()) / 2, "the 2D floor", 1.5)

    def floor_2d(self) -> float:
        """The cost of a frame that is one window-sized texture, sampled linearly."""
        desktop = self.app.desktop
        pixels = np.random.default_rng(0).integers(0, 256, (*SIZE[::-1], 3), np.uint8)
        texture = make_texture(Image.fromarray(pixels))
        desktop.stage.visible = False
        card = desktop.overlay.add(
            Drawing(lambda pen, area: pen.image(texture, area.moved(0.5, 0)))
        )
        card.node.set_transparency(TransparencyAttrib.M_none)
        self.frame_cost(10)
        cost = self.frame_cost(40)
        card.destroy()
        desktop.stage.visible = True
        return cost


@contextmanager
def session(
    play: str | None, *assignments: str, seed: int = 1, scripted: bool = True
) -> Iterator[Session]:
    with (
        tempfile.TemporaryDirectory() as name,
        closing(open_profile(Path(name) / "profile.db")) as profile,
    ):
        settings = Settings(profile)
        for assignment in ("display.vsync=off", *assignments):
            settings.override(assignment)
        launch = Launch(Folders(Path(name), Path(name)), play, seed, SIZE, scripted=scripted)
        with closing(App(launch, profile, settings)) as app:
            yield Session(app)


def cpu_seconds(process: psutil.Process) -> float:
    """Of a process and all that it has started."""
    family = (process, *process.children(recursive=True))
    return float(sum(sum(member.cpu_times()[:2]) for member in family))


def peak_megabytes(process: psutil.Process) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def idle_share(play: str, *keys: str, seconds: float = 6) -> float:
    """The per cent of a core that the program uses in real time, left alone after those keys."""
    with (
        tempfile.TemporaryDirectory() as folder,
        psutil.Popen([*PROGRAM, "--data-dir", folder, "--play", play]) as program,
    ):
        find = ["xdotool", "search", "--sync", "--all", "--onlyvisible", "--pid", str(program.pid)]
        subprocess.run([*find, "--name", "", "windowfocus", "sleep", "4"], check=True)
        for key in keys:
            subprocess.run(["xdotool", "key", key, "sleep", "1"], check=True)
        time.sleep(4)
        start = cpu_seconds(program)
        time.sleep(seconds)
        share = 100 * (cpu_seconds(program) - start) / seconds
        program.terminate()
    return share
