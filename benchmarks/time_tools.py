"""Edits of a million blocks: how long they take, and the longest that the world holds a frame."""

import time
from collections.abc import Callable

from benchmarks.harness import report
from game.sandbox.common.clock import STEP
from game.sandbox.protocol.commands import SetMode
from game.sandbox.protocol.tools import AnyToolCommand, Copy, Draw, Fill, LayRoof, Paste, Undo
from game.sandbox.world.features.tools.editor import Editor
from tests.sandbox.worlds import Seat, new_store, open_world, settle


def _held(work: Callable[[], object]) -> float:
    start = time.thread_time()
    work()
    return time.thread_time() - start


def _time(seat: Seat, name: str, command: AnyToolCommand) -> None:
    """CPU time of all threads, and of the main one in its worst frame, the next save included."""
    world, editor, start = seat.world, seat.realm.system(Editor), time.process_time()
    frames = [_held(lambda: seat.send(command))]
    while editor.busy:
        time.sleep(STEP)
        frames.append(_held(lambda: (world.advance(STEP), world.take_events(seat.actor))))
    frames.append(_held(world.save))
    report(f"{name}, all of it", time.process_time() - start, "s", 2, "the aim", 1)
    report(f"{name}, worst frame", 1000 * max(frames), "ms", 100, "the aim", 1)
    world.load(wait=True)


def main() -> None:
    seat = open_world(store=new_store(height=384, land="continents"))
    settle(seat, 96)
    seat.send(SetMode("creative"))
    x, y, z = seat.actor.body.cell
    box = (x + 2, y - 50, z - 40), (x + 101, y + 49, z + 59)
    far = (x + 5000, y, z - 40), (x + 5099, y + 99, z + 59)
    walls = (x, y, z + 70), (x + 63, y + 31, z + 70)
    commands: dict[str, AnyToolCommand] = {
        "copy a million": Copy(box),
        "fill a million": Fill(box, "bricks"),
        "undo that": Undo(),
        "paste a million, turned": Paste((x - 104, y - 50, z - 30), 1, air=True),
        "replace in a million": Fill(box, "planks", "replace", "stone"),
        "fill a million, not loaded": Fill(far, "glass"),
        "a sphere of a million": Draw("sphere", (x, y, z + 130), (x + 62, y, z + 130), "marble"),
        "a roof of 64 by 32": LayRoof(walls, "hip_gable", "roof_tiles_roof", "planks"),
    }
    for name, command in commands.items():
        _time(seat, name, command)
    seat.close()


main()
