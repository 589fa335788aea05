"""Edits of a million blocks in the whole program, until the picture has caught up with them."""

import time

from benchmarks.harness import Session, report
from benchmarks.sandbox_scenes import realm_of, world
from game.engine.clock import STEP
from game.sandbox.game import SandboxGame
from game.sandbox.protocol.tools import AnyToolCommand, Copy, Fill, Paste, Undo
from game.sandbox.voxels.clips import Region
from game.sandbox.voxels.tiles import Tile
from game.sandbox.world.features.tools.editor import Editor

SECONDS, MILLISECONDS = 2, 100


def _time(run: Session, game: SandboxGame, name: str, command: AnyToolCommand, box: Region) -> None:
    """Frames are the main thread's CPU time, drawing included; the rest is time on the clock."""
    assert game.play
    client, streamer = game.play.client, game.play.scene.streamer
    editor, frames, percents = realm_of(game).system(Editor), list[float](), set[int | None]()

    def frame() -> None:
        began, held = time.perf_counter(), time.thread_time()
        run.frame_times(1)
        frames.append(1000 * (time.thread_time() - held))
        percents.add(client.tools.percent)
        time.sleep(max(0.0, began + STEP - time.perf_counter()))

    start = time.perf_counter()
    client.send(command)
    frame()
    while editor.job:
        frame()
    done, tiles = time.perf_counter(), {Tile(0, x >> 1, y >> 1) for x, y in box.chunks()}
    old = {tile: built for tile, built in streamer.shown.items() if tile in tiles}
    while any(streamer.shown.get(tile) is built for tile, built in old.items()):
        frame()
    drawn = time.perf_counter()
    while editor.busy:  # fences join, and water begins to flow
        frame()
    steps = len(percents - {None})
    report(f"{name}: done, in {steps} steps of progress", done - start, "s", SECONDS, "the aim", 1)
    report(f"{name}: near land redrawn", drawn - start, "s", SECONDS, "the aim", 1)
    report(f"{name}: worst frame", max(frames), "ms", MILLISECONDS, "the aim", 1)


def main() -> None:
    with world(1, 192, scripted=False) as (run, game):
        game.actor.character.mode = "creative"
        run.do("wait 1", "frames 5")
        x, y, z = game.actor.body.cell
        box = (x - 50, y + 8, z - 40), (x + 49, y + 107, z + 59)
        region = Region.between(*box)
        assert game.play
        game.play.client.send(Copy(box))
        run.do("wait 0.5", "key escape", "frames 5")
        _time(run, game, "Fill", Fill(box, "bricks"), region)
        _time(run, game, "Undo", Undo(), region)
        _time(run, game, "Paste, turned", Paste((x - 50, y + 8, z - 20), 1, air=True), region)
        _time(run, game, "Undo again", Undo(), region)


if __name__ == "__main__":
    main()
