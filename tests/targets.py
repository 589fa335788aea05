"""Checks that whatever is on screen can be tapped and read, in small and dense windows too.

    python -m tests.targets tests/scripts/rogue_screens.txt --shots /tmp/shots

plays a script, tries each new screen in every view, and prints what is wrong.
"""

import argparse
import itertools
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.player import Player

FINGER = 44  # logical pixels
OVERLAP = 2  # pixels that neighbours may share through rounding


class View(NamedTuple):
    width: int
    height: int
    density: float = 1  # the display's scale
    ui_scale: int = 100

    def __str__(self):
        return f"{self.width}x{self.height}@{self.density:g}-{self.ui_scale}"

    @property
    def lines(self):
        return self.lines_from(())

    def lines_from(self, size):
        """The script lines that lead here from a window of that size."""
        lines = [f"set display.density={self.density}", f"set display.ui_scale={self.ui_scale}"]
        moved = tuple(size) != self[:2]
        return [*lines, f"resize {self.width} {self.height}" if moved else "wait 0.02"]


HOME = View(1280, 720)  # the scripts are written for it
VIEWS = (View(844, 390), View(480, 854), View(1280, 720, 1.5), View(1280, 720, 1, 150))
LANDSCAPE = tuple(view for view in VIEWS if view.width > view.height)
ALL_VIEWS = (
    *VIEWS,
    View(844, 390, 1, 150),
    View(1024, 768),
    View(1055, 488, 1.25),
    View(1688, 780, 2),
    View(1920, 1080, 2),
    View(960, 1708, 2),
)


def faults(state, density=1):
    """What is wrong with a state, as sentences that each begin with a kind and a name."""
    keys = [each for each in state["controls"] if each["name"].startswith("key.")]
    # The raised keyboard covers some of the screen, and may push some out of the window.
    found = [] if keys else [f"stranded {name}" for name in state["stranded"]]
    captions = {each["text"] for each in state["controls"]}
    found += [f"cut {text}" for text in state["cut"] if text in captions]
    for control in state["controls"]:
        found += [f"spills {text}" for text in control.get("spills", ())]
        _, top, width, height = control.get("whole", control["rect"])
        if min(width, height) < int(FINGER * density) and not (keys and top == 0):
            found.append(f"small {control['name']} {width / density:.0f}x{height / density:.0f}")
    for one, other in itertools.combinations(state["controls"], 2):
        if (one in keys) == (other in keys) and _collide(one["rect"], other["rect"]):
            found.append(f"overlap {one['name']} and {other['name']}")
    return found


def _collide(one, other):
    """A control wholly inside another, such as a row's own button, is no collision."""
    shared = [
        min(one[axis] + one[axis + 2], other[axis] + other[axis + 2]) - max(one[axis], other[axis])
        for axis in (0, 1)
    ]
    nested = any(shared[0] >= w - 1 and shared[1] >= h - 1 for _, _, w, h in (one, other))
    return min(shared) > OVERLAP and not nested


def check_views(player, views=VIEWS, shots=None):
    """The faults of the present screen in each view. It leaves the window at 1280×720."""
    state = player.do()
    found = [f"{state['screen']} {HOME}: {fault}" for fault in faults(state)]
    for view in views:
        shot = [f"shot {shots}-{view}.png"] if shots else []
        state = player.do(*view.lines_from(state["size"]), *shot)
        found += [f"{state['screen']} {view}: {fault}" for fault in faults(state, view.density)]
    player.do(*HOME.lines_from(state["size"]))
    return found


def walk(player, lines, views=VIEWS, shots=None, seen=None):
    """Play script lines, and check each screen that has a kind of control not met before."""
    found, held, seen, in_world = [], set(), set() if seen is None else seen, False
    for number, line in enumerate(lines, 1):
        command, *words = line.split() or ["#"]
        if command == "touch":
            (held.add if words[1] in ("down", "move") else held.discard)(words[0])
        if held or command not in ("tap", "wait"):  # after these, transitions are over
            player.states(*[line] * (command not in ("state", "shot")))
            continue
        state = player.do(line)
        screen = state["screen"]
        in_world = screen == "sandbox.play" or (in_world and screen not in ("hub", "sandbox.menu"))
        kinds = {(screen, _kind(control["name"])) for control in state["controls"]}
        if kinds - seen and tuple(state["size"]) == HOME[:2]:
            seen |= kinds
            # Turning the window upright would pause the sandbox.
            tried = [view for view in views if view.width > view.height or not in_world]
            found += check_views(player, tried, shots and Path(shots) / f"{number:03}-{screen}")
    return list(dict.fromkeys(found))


def _kind(name):
    """`slot.3` is of a kind with `slot.4`, and names that are not ids are all of one kind."""
    return match[0] if (match := re.match(r"[a-z_]+", name)) else ""


def arguments_of(script):
    """From a first comment such as `Run with --play pod`; None if it needs more than that."""
    head = "".join(script.read_text("utf-8").splitlines()[:3])
    options = " ".join(re.findall(r"--play \w+|--set [\w.]+=\w+", head)).split()
    return [*options, "--set", "sandbox.view_distance=32"] if "Run with" in head else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", type=Path)
    parser.add_argument("--shots", help="a folder for a picture of each screen in each view")
    parser.add_argument("--all", action="store_true", help="try more views than the test does")
    options, arguments = parser.parse_known_args()
    arguments = [*(arguments_of(options.script) or ()), *arguments]
    lines = options.script.read_text("utf-8").splitlines()
    with tempfile.TemporaryDirectory() as data, Player(*arguments, data_dir=data) as player:
        found = walk(player, lines, ALL_VIEWS if options.all else VIEWS, options.shots)
    grouped = {}
    for place, _, fault in (each.partition(": ") for each in found):
        grouped.setdefault(place, []).append(fault)
    for place, problems in grouped.items():
        print(f"{place}: {'; '.join(problems)}")
    raise SystemExit(bool(found))


if __name__ == "__main__":
    main()
