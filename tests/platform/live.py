"""The workbench, driven by scripts or, in a real window, by real events."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.player import ROOT, Player

WORKBENCH = (sys.executable, "-m", "tests.platform.workbench")
FAULTS = (sys.executable, "-m", "tests.platform.faults")


def eventually(check, seconds=20):
    """What `check` returns, once that is true."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Bench(Player):
    def __init__(self, *arguments, data_dir, env=None, command=WORKBENCH, play="words"):
        self.data_dir, self.env = Path(data_dir), os.environ | (env or {})
        self._errors = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, "--play", play, "--data-dir", data_dir, "--seed", "1", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            env=self.env,
            cwd=ROOT,
        )

    def game(self, *lines):
        return self.do(*lines)["game"]

    def until(self, check):
        """The first state of which `check` is true."""
        deadline = time.monotonic() + 20
        while not check(state := self.do()):
            assert time.monotonic() < deadline, str(state)
            time.sleep(0.03)
        return state

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        run = subprocess.run(command, env=self.env, capture_output=True, check=True, timeout=30)
        return run.stdout.decode().strip()

    def front(self):
        """Wait for the window, put it in the screen's corner, and give it the keys."""
        self.do()
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--class", "fangcun")
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)
        return self

    def click(self, label):
        self.xdotool("mousemove", *map(round, self.center(label)), "click", 1)

    def close(self):
        self.process.terminate()
        assert self.process.wait(30) == 0, self.errors()
