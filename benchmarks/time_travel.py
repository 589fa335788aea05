"""Whether land keeps up with the flying sword, the fastest ride, over land that is new."""

import time

from benchmarks.harness import Session, report
from benchmarks.sandbox_scenes import apart, realm_of, world
from game.sandbox.common.inventory import Stack
from game.sandbox.game import SandboxGame
from game.sandbox.voxels.tiles import Tile

SECONDS, SEED = 12, 1
VIEWS = (96, 192)
AHEAD = 32  # blocks


def take_off(run: Session, game: SandboxGame) -> None:
    """Over the highest peaks, so that nothing but missing land can slow it."""
    actor = game.actor
    actor.character.mode = "creative"
    actor.character.held.set(Stack("flying_sword"))
    actor.teleport((*actor.body.position[:2], realm_of(game).land.height + 20))
    actor.turn_to(0, 0)
    run.do("wait 0.1", "key mouse3", "down control", "down w", "wait 3", "frames 3")
    assert actor.motion.ride


def cost(view: int) -> float:
    """CPU seconds, over all threads, to make, light and mesh what a second of flight uncovers."""
    with world(SEED, view) as (run, game):
        take_off(run, game)
        start = time.process_time()
        run.do(*["wait 0.25"] * (4 * SECONDS))
        return (time.process_time() - start) / SECONDS


def pace(view: int) -> tuple[float, float, int, int]:
    """In real time: its speed, its top speed, frames with a hole below or ahead, and all frames."""
    with world(SEED, view) as (run, game):
        take_off(run, game)
        assert game.play and game.actor.motion.ride
        body, streamer = game.actor.body, game.play.scene.streamer
        frames, holes, start = [1 / 60], 0, body.y
        while sum(frames) < SECONDS:
            began = time.perf_counter()
            run.app.step(frames[-1])
            run.app.window.draw()
            frames.append(min(0.1, time.perf_counter() - began))
            shown: list[Tile] = [*streamer.shown]
            holes += any(all(t.distance(body.x, body.y + dy) for t in shown) for dy in (0, AHEAD))
        top = game.actor.motion.ride.kind.speed
        return (body.y - start) / sum(frames[:-1]), top, holes, len(frames) - 1


def main() -> None:
    for view in VIEWS:
        report(f"A second on the sword, view {view}", apart(cost, view), "s", 1, "one core", 1)
        speed, top, holes, frames = apart(pace, view)
        report("    a block of it, in real time", 1000 / speed, "ms", 1000 / top, "top speed", 1.05)
        print(f"    {holes} of {frames} frames with a hole below or {AHEAD} blocks ahead")


if __name__ == "__main__":
    main()
