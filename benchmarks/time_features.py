"""One script for each feature, in the source and the Linux program, by mouse and by touch.

Each step is timed in CPU over all threads, from its first input until its result is drawn, and is
the first of its kind in that launch. A mouse drops files on the window; a finger browses for them.
"""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.built import built_program
from benchmarks.harness import PROGRAM
from benchmarks.launches import fill_caches
from benchmarks.song_files import id3, picture, tone, write
from benchmarks.time_blueprints import town
from benchmarks.time_words import long_list
from game.sandbox.client.blueprints.library import encode
from game.sandbox.content.loading import load_content
from game.sandbox.voxels.clips import Clip

SEED, PATIENCE = 27, 200  # the second is in tenths of a second of the game's time
EDITS, TOWNS, SONGS, WORDS = (10, 100), (16, 160), (20, 2000), (30, 5000)
UNLOCK = ("touch 1 down 545 570", "touch 1 move 660 570", "touch 1 move 780 570")

State = dict[str, Any]


class Step(NamedTuple):
    name: str  # none for what is not timed
    lines: Sequence[str]
    done: Callable[[State], object] = bool


def _taps(*labels: str) -> list[str]:
    return [f"tap {label}" for label in labels]


def _offers(control: str) -> Callable[[State], bool]:
    return lambda state: any(control in (c["name"], c["text"]) for c in state["controls"])


def _has(key: str, value: object) -> Callable[[State], bool]:
    return lambda state: state["game"].get(key) == value


def sandbox(touch: bool, inputs: Path) -> Iterator[Step]:
    pause = ["tap 暂停" if touch else "key escape"]
    library = [*pause, "tap blueprints"] if touch else ["key n"]

    def console(line: str) -> list[str]:
        if touch:
            return [*pause, "tap console", f"type {line}", "tap run"]
        return ["key /", f"type {line}", "key enter"]

    def new_world(view: int) -> Step:
        lines = [f"set sandbox.view_distance={view}", *_taps("new_world", "创造", "create")]
        return Step(f"A new world, all built to {view}", lines, _has("mode", "creative"))

    yield new_world(64)
    yield Step("", console("tp -8 -8 ~"))
    for side in EDITS:
        box, cells = f"0 0 80 {side - 1} {side - 1} {79 + side}", f"{side**3:,} blocks"
        yield Step(f"Fill {cells}", console(f"fill {box} bricks"), _has("undos", 1))
        yield Step(f"Undo {cells}", ["tap undo" if touch else "key z"], _has("redos", 1))
    for count, side in enumerate(TOWNS, 1):
        name, cells = f"town{side}", f"{side**3 // 2:,} cells"
        bring = _taps("import", f"{name}.schem") if touch else [f"drop {inputs / name}.schem"]
        yield Step("", library, _offers("import"))
        yield Step(f"Import {cells}", bring, _offers("confirm"))
        yield Step(f"Keep {cells}", ["tap confirm"], _offers(name))
        yield Step("", ["tap close"])
        yield Step(f"Paste {cells}", console(f"paste {name} 0 0 120"), _has("undos", count))
    yield Step("Save and leave", [*pause, "tap quit"], _offers("new_world"))
    yield new_world(256)


def pod(touch: bool, inputs: Path) -> Iterator[Step]:
    yield Step("", [*UNLOCK, "touch 1 up 780 570"] if touch else ["key enter"], _offers("music"))
    yield Step("Open the music app", ["wait 0.5", "tap music"], _has("app", "music"))
    total = 4  # its own songs
    for count in SONGS:
        name, total = f"songs{count}", total + count
        browse = _taps("folders", "add_folder", *["up"] * (count != SONGS[0]), name, "pick", "back")
        bring = browse if touch else [f"drop {inputs / name}"]
        yield Step(f"Scan {count:,} songs", bring, _has("songs", total))


def words(touch: bool, inputs: Path) -> Iterator[Step]:
    for count in WORDS:
        name = f"words{count}.csv"
        yield Step("", ["tap 编辑"])
        bring = _taps("导入", name) if touch else [f"drop {inputs / name}"]
        yield Step(f"Import {count:,} words", bring, _offers("存为新词表"))
        yield Step(f"Keep {count:,} words", ["tap 存为新词表"], _offers("应用更改"))
        yield Step("", ["wait 4", "tap 应用更改"], _offers("编辑"))


def rogue(touch: bool, _: Path) -> Iterator[Step]:
    yield Step("Start a run of Rogue", _taps("rogue", "出发"), _has("phase", "playing"))
    drop = ["tap 直落" if touch else "key space", "frames 10"]
    yield Step(
        "Drop six pieces, in 60 frames",
        ["wait 1", *drop * 6],
        lambda state: sum(cell != "." for row in state["game"]["board"] for cell in row) >= 24,
    )


def _write_inputs(folder: Path) -> None:
    content, entries = load_content(), long_list()
    for side in TOWNS:
        clip = Clip.of(town(content, side), content.blocks)
        write(folder / f"town{side}.schem", encode(clip, content.blocks, f"town{side}"))
    for count in WORDS:
        rows = (f"{each.word},{each.emoji},{each.meaning}\n" for each in entries[:count])
        write(folder / f"words{count}.csv", "".join(rows).encode())
    cover = picture("teal", 300)
    for count in SONGS:
        for n in range(count):
            tag = id3(cover=cover, title=f"歌 {n}", album=f"专辑 {n // 10}", artist=f"人 {n % 97}")
            write(folder / f"songs{count}" / f"{n}.mp3", tag + tone(".mp3", 2))


def _play(
    program: Sequence[str], game: Callable[[bool, Path], Iterator[Step]], touch: bool, inputs: Path
) -> dict[str, float]:
    """CPU milliseconds, by step."""
    costs, pipe = {}, subprocess.PIPE
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(inputs, folder, dirs_exist_ok=True)  # where the file browser starts
        command = [*program, "--play", game.__name__, "--seed", str(SEED), "--script", "-"]
        command += ["--data-dir", folder, "--set", "sandbox.quality=medium"]
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
            clock = ~process.pid << 3 | 2  # Linux's id for that process's CPU clock

            def do(*lines: str) -> State:
                assert process.stdin and process.stdout
                print(*lines, "state", sep="\n", file=process.stdin, flush=True)
                state: State = json.loads(process.stdout.readline())
                return state

            do(*["touch 1 down 5 5", "touch 1 up 5 5"] * touch, "frames 1")
            for step in game(touch, Path(folder)):
                start = time.clock_gettime(clock)
                state = do(*step.lines)
                for _ in range(PATIENCE):
                    if step.done(state):
                        break
                    state = do("wait 0.1")
                else:
                    raise RuntimeError(f"{step.lines} led only to {state['texts']}")
                do("frames 1")
                costs[step.name] = 1000 * (time.clock_gettime(clock) - start)
    return {name: cost for name, cost in costs.items() if name}


def main() -> None:
    with built_program(__doc__) as binary, tempfile.TemporaryDirectory() as folder:
        _write_inputs(inputs := Path(folder))
        for program in (PROGRAM, binary):
            fill_caches(program)
        print(f"{'CPU ms':<32}{'by mouse: source, built':>32}{'by touch: source, built':>32}")
        for game in (sandbox, pod, words, rogue):
            ways = [
                [_play(program, game, touch, inputs) for program in (PROGRAM, binary)]
                for touch in (False, True)
            ]
            for name in ways[0][0]:
                pairs = ((source[name], built[name]) for source, built in ways)
                cells = (f"{a:15.0f}{b:8.0f} = {b / a:4.2f} ×" for a, b in pairs)
                print(f"{name:<32}", *cells, sep="", flush=True)


if __name__ == "__main__":
    main()
