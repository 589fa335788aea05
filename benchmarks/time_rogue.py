"""Rogue: how soon a key shows, moving frames against the 2D floor, and still screens.

The balance of its upgrades is measured by `python -m benchmarks.rogue_balance`.
"""

import random
import time
from functools import partial

from benchmarks.harness import Session, idle_share, report, session
from benchmarks.rogue_bot import plan
from benchmarks.time_handheld import frames_until_shown
from game.rogue.game import RogueGame
from game.rogue.modes import Rogue
from game.rogue.rules import offers
from game.tetromino.board import push_up

WELL = (480, 36, 800, 676)  # window pixels
KEY_FRAMES = 6  # ten keys a second, with no pause for thought
BUILD = ("blast", "salvage", "sweeper", "hold", "gambler", "wave", "quake", "dam", "freeze")


def time_play(game: Session, rogue: RogueGame, mode: Rogue, name: str) -> None:
    keys: list[str] = []
    mind = random.Random(1)

    def press(frame: int) -> None:
        if frame % KEY_FRAMES == 0 and mode.play.piece:
            keys[:] = keys or plan(mode.run, mode.content, mind)
            rogue.press(action := keys.pop(0))
            rogue.release(action)

    game.report_against_floor(name, 400, press)


def main() -> None:
    for screen, keys in (("menu", ()), ("pause", ("Right", "Return", "p"))):
        report(f"still {screen}", idle_share("rogue", *keys), "%", 5, "the limit", 1)
    with session(None) as game:
        desktop = game.app.desktop
        desktop.stage.children[0].visible = False
        start = time.process_time()
        rogue = desktop.stage.add(RogueGame(game.app.services, lambda: None))
        rogue.start()
        desktop.refresh()
        report("opening", time.process_time() - start, "s", 0.5, "the limit", 1)
        game.do("tap rogue", "wait 3", "frames 5")
        assert rogue.match
        mode = rogue.match.mode
        assert isinstance(mode, Rogue)
        report("key to picture", frames_until_shown(game, "a", WELL), "fr", 1, "a frame", 1)
        mode.run.level = 1000  # so that no pick interrupts
        play = partial(time_play, game, rogue, mode)
        play("moving frame, early run")
        for key in (*BUILD, *["preview_plus_one"] * 4):
            offers.grant(mode.run, mode.content, key)
        for row in range(9):
            push_up(mode.play.board, [row // 3])
        play("moving frame, high stack and ten upgrades")
        game.do("touch 1 down 5 5", "touch 1 up 5 5")
        play("moving frame, with on-screen keys")
        mode.run.picks = 1
        game.do("key space", "wait 0.05")
        game.report_against_floor("moving frame, cards arriving", 60)


if __name__ == "__main__":
    main()
