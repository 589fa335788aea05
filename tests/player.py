"""Plays the real program from a test, line by line, through `--script -`."""

import functools
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SCRIPTS = ROOT / "tests" / "scripts"
# FANGCUN_COMMAND points the same tests at a built binary.
COMMAND = shlex.split(os.environ.get("FANGCUN_COMMAND", "")) or [
    sys.executable,
    str(ROOT / "main.py"),
]

# Quick to make, and it never changes, so scripts can rely on what stands where.
SMALL_LAND = ("--set", "sandbox.land=classic", "--set", "sandbox.height=128")
LOOPBACK = ("--set", "sandbox.network=loopback")
NEW_LAND = ("--set", "sandbox.land=continents", "--set", "sandbox.height=384")


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@functools.cache
def opengl_failure():
    with tempfile.TemporaryDirectory() as folder:
        command = [*COMMAND, "--headless", "--data-dir", folder, "--script", "-"]
        run = subprocess.run(command, input="", capture_output=True, encoding="utf-8")
    return run.stderr.strip() if "OpenGL 3.2" in run.stderr else None


class Player:
    def __init__(self, *arguments, data_dir, seed=1, size="1280x720", env=None, command=COMMAND):
        self.data_dir = Path(data_dir)
        self._errors = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        fixed = [
            "--headless",
            "--data-dir",
            data_dir,
            "--seed",
            seed,
            "--size",
            size,
            *SMALL_LAND,
            *LOOPBACK,
        ]
        self.process = subprocess.Popen(
            [*command, *map(str, [*fixed, *arguments]), "--script", "-"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            env=os.environ | (env or {}),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self._errors.close()

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def do(self, *lines):
        """Run script lines, and return the state after them."""
        return self.states(*lines, "state")[-1]

    def states(self, *lines):
        """Run script lines, and return what each `state` among them printed."""
        found = []
        for line in lines:
            self.process.stdin.write(line + "\n")
            if line.strip() == "state":
                self.process.stdin.flush()
                answer = self.process.stdout.readline()
                assert answer, self.errors()
                found.append(json.loads(answer))
        return found

    def run(self, name):
        """Run a file of tests/scripts/, and return its states."""
        return self.states(*(SCRIPTS / name).read_text("utf-8").splitlines())

    def center(self, label):
        """The middle of the control with that name or text, in window pixels."""
        controls = self.do()["controls"]
        rects = [each["rect"] for each in controls if label in (each["name"], each["text"])]
        assert rects, f"no {label} among {[each['name'] for each in controls]}"
        x, y, width, height = rects[0]
        return x + width / 2, y + height / 2

    def touch(self, target, seconds=0.05):
        """Tap a control or a point with a finger."""
        x, y = self.center(target) if isinstance(target, str) else target
        return self.do(
            f"touch 1 down {x} {y}", f"wait {seconds}", f"touch 1 up {x} {y}", "wait 0.3"
        )

    def drag(self, start, end, steps=8):
        """Drag a finger between two controls or points, and come to rest before letting go."""
        (x, y), (to_x, to_y) = (self.center(p) if isinstance(p, str) else p for p in (start, end))
        lines = [f"touch 1 down {x} {y}"]
        for step in range(1, steps + 1):
            share = step / steps
            lines += [
                f"touch 1 move {x + (to_x - x) * share} {y + (to_y - y) * share}",
                "wait 0.02",
            ]
        return self.do(*lines, "wait 0.15", f"touch 1 up {to_x} {to_y}", "wait 0.3")

    def quit(self):
        """End the script, as closing the window does."""
        self.process.stdin.close()
        code = self.process.wait(60)
        self.process.stdin = None
        assert code == 0, self.errors()
