"""Rogue: how soon a key shows, moving frames against the 2D floor, and still screens.

Its balance is measured by `python -m benchmarks.rogue_balance`.
"""

import time
from functools import partial

from benchmarks.harness import Session, idle_share, report, session
from benchmarks.rogue_bot import Bot
from benchmarks.time_handheld import frames_until_shown
from game.rogue.battle.table import BattleTable
from game.rogue.game import RogueGame
from game.rogue.modes import Rogue
from game.rogue.rules import battle, offers
from game.rogue.rules.state import Turn
from game.tetromino.board import empty_board, push_up

WELL = (480, 36, 800, 676)  # window pixels
KEY_FRAMES = 6  # ten keys a second, with no pause for thought
BUILD = ("blast", "salvage", "powder", "bounty", "drumroll", "score_multiplier", "hold", "drill")
TURNS: tuple[list[str], ...] = ([], ["turn"], ["turn_half"], ["turn_back"])


def keys_for(bot: Bot, mode: Rogue) -> list[str]:
    hold, place = bot.plan(mode.run)
    if not place:
        return ["drop"]
    shift = place.piece.x - mode.rules.spawn[0]
    moves = ["right" if shift > 0 else "left"] * abs(shift)
    return ["hold"] * hold + TURNS[place.piece.turn] + moves + ["drop"]


def time_fight(
    game: Session, rogue: RogueGame, mode: Rogue, name: str, foe: str, rock: int
) -> None:
    assert rogue.match and isinstance(rogue.match.table, BattleTable)
    run, bot = mode.run, Bot(mode.content, "random", 1, 1)
    run.play.board[:] = empty_board()
    for row in range(rock):
        push_up(run.play.board, [row // 3])
    battle.begin(Turn(run, mode.content), foe)
    run.fight.health = run.fight.full_health = 10**6
    rogue.match.table.meet_foe()
    game.do("wait 0.4", "frames 2")
    keys: list[str] = []

    def press(frame: int) -> None:
        if frame % KEY_FRAMES == 0 and mode.play.piece:
            keys[:] = keys or keys_for(bot, mode)
            rogue.press(action := keys.pop(0))
            rogue.release(action)

    game.report_against_floor(name, 400, press)
    assert rogue.describe()["phase"] == "playing"


def main() -> None:
    stills = {"menu": (), "pause": ("Right", "Return", "Return", "p")}
    for screen, keys in stills.items():
        report(f"still {screen}", idle_share("rogue", *keys), "%", 5, "the limit", 1)
    with session(None) as game:
        desktop = game.app.desktop
        desktop.stage.children[0].visible = False
        start = time.process_time()
        rogue = desktop.stage.add(RogueGame(game.app.services, lambda: None))
        rogue.start()
        desktop.refresh()
        report("opening", time.process_time() - start, "s", 0.5, "the limit", 1)
        game.do("tap rogue", "key enter", "wait 3", "frames 5")
        assert rogue.match
        mode = rogue.match.mode
        assert isinstance(mode, Rogue)
        report("key to picture", frames_until_shown(game, "a", WELL), "fr", 1, "a frame", 1)
        mode.run.level = 1000  # so that no pick interrupts
        fight = partial(time_fight, game, rogue, mode)
        fight("moving frame, first foe", "water_ghost", 0)
        for key in (*BUILD, *["preview_plus_one"] * 4):
            offers.grant(mode.run, mode.content, key)
        fight("moving frame, boss, high stack, full build", "dragon", 8)
        fight("moving frame, in the dark", "lantern", 8)
        game.do("touch 1 down 5 5", "touch 1 up 5 5")
        fight("moving frame, finale, on-screen keys", "zhulong", 8)
        mode.run.picks = 1
        game.do("key space", "wait 0.05")
        game.report_against_floor("moving frame, cards arriving", 60)


if __name__ == "__main__":
    main()
