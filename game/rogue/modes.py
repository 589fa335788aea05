"""The two modes, as the screen sees them. The classic one knows nothing of upgrades."""

import datetime
from typing import NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from game.rogue import wording
from game.rogue.look import CYAN, GREEN, clock_text
from game.rogue.rules import codes, offers, records, state
from game.rogue.rules import run as rogue
from game.rogue.rules.content import Content
from game.rogue.rules.records import Records, Result
from game.rogue.rules.state import Run
from game.tetromino import plain
from game.tetromino.controls import Controls
from game.tetromino.play import Event, Play
from game.tetromino.ruleset import RuleSet
from models_procedural.color import Color, rgb

TITLES = {"classic": "经典模式", "rogue": "Rogue 模式", "sprint": "竞速"}
CLASSIC_TINTS = ("#6f9bff", "#46d3e6", "#46e0a6", "#ffa257", "#a678ff", "#f06fe0")
DEEP_STAGE, DEEP_LEVEL = 4, 8  # from where the later music plays


class Gauge(NamedTuple):
    """What one of the classic mode's panels says."""

    caption: str
    aside: str
    headline: str
    color: Color
    share: float | None = None
    note: str = ""
    footnote: str = ""


class Playfield(Protocol):
    """All that a well needs in order to be drawn."""

    rules: RuleSet
    play: Play


class Mode(Playfield, Protocol):
    id: str

    @property
    def saved(self) -> Struct: ...

    def press(self, controls: Controls, action: str) -> list[Event]: ...

    def advance(self, controls: Controls, dt: float) -> list[Event]: ...

    def mood(self) -> tuple[Color, str]:
        """The backdrop's tint, and the music."""

    def result(self, today: datetime.date) -> Result: ...

    def summary(self) -> list[tuple[str, str]]: ...

    def measure_feats(self, kept: Records) -> None: ...

    def describe(self) -> dict[str, object]: ...


class ClassicGame(Struct):
    play: Play
    seconds: float = 0.0


class Classic:
    id = "classic"

    def __init__(self, rules: RuleSet, game: ClassicGame) -> None:
        self.rules, self.saved, self.play = replace(rules, skill=None), game, game.play

    def press(self, controls: Controls, action: str) -> list[Event]:
        return plain.press(self.play, self.rules, controls, action)

    def advance(self, controls: Controls, dt: float) -> list[Event]:
        self.saved.seconds += dt
        return plain.advance(self.play, self.rules, controls, dt)

    def time_gauge(self) -> Gauge:
        time = clock_text(self.saved.seconds)
        return Gauge(TITLES[self.id], "", time, CYAN, None, "没有终点，越来越快")

    def level_gauge(self) -> Gauge:
        level, every = plain.level(self.play, self.rules), self.rules.scoring.lines_per_level
        done, pace = self.play.lines % every, 1 / plain.interval(self.play, self.rules)
        notes = f"得分 ×{level}", f"每秒下落 {pace:.1f} 格"
        return Gauge("等级", f"再消 {every - done} 行", f"Lv.{level}", GREEN, done / every, *notes)

    def mood(self) -> tuple[Color, str]:
        level = plain.level(self.play, self.rules)
        tint = CLASSIC_TINTS[(level - 1) % len(CLASSIC_TINTS)]
        return rgb(tint), "depths" if level >= DEEP_LEVEL else "descent"

    def result(self, today: datetime.date) -> Result:
        level = plain.level(self.play, self.rules)
        return Result(self.play.score, self.play.lines, level, self.saved.seconds, today)

    def summary(self) -> list[tuple[str, str]]:
        level, time = plain.level(self.play, self.rules), clock_text(self.saved.seconds)
        return [("等级", str(level)), ("消行", str(self.play.lines)), ("用时", time)]

    def measure_feats(self, kept: Records) -> None:
        records.reach(kept, {"classic_lines": self.play.lines})

    def describe(self) -> dict[str, object]:
        return plain.describe(self.play, self.rules)


class Rogue:
    id = "rogue"

    def __init__(self, content: Content, run: Run) -> None:
        self.content, self.rules, self.play = content, content.rules, run.play
        self.saved = self.run = run
        self.code = codes.encode(content, run.setup) if run.setup.seed else ""  # none in 0.1.0

    def press(self, controls: Controls, action: str) -> list[Event]:
        return rogue.press(self.run, self.content, controls, action)

    def advance(self, controls: Controls, dt: float) -> list[Event]:
        return rogue.advance(self.run, self.content, controls, dt)

    def mood(self) -> tuple[Color, str]:
        run = self.run
        tint = rgb(self.content.foes[run.fight.foe].tint)
        if run.roads or run.visit:
            return tint, "road"
        usual = "depths" if run.stage >= DEEP_STAGE else "descent"
        return tint, run.fight.foe if state.is_boss(run, self.content) else usual

    def result(self, today: datetime.date) -> Result:
        run, play = self.run, self.play
        return Result(play.score, play.lines, run.level, run.seconds, today, run.won, run.number)

    def summary(self) -> list[tuple[str, str]]:
        run, stages = self.run, len(self.content.tuning.stages)
        return [
            ("到达", wording.place(self.content, stages - 1 if run.celebrating else run.stage)),
            ("用时", clock_text(run.seconds)),
            ("等级", wording.number(run.level)),
            ("消行", wording.number(run.play.lines)),
            ("最高连击", wording.number(run.tally.get("combo", 0))),
            ("最强一击", wording.number(run.tally.get("hit", 0))),
        ]

    def measure_feats(self, kept: Records) -> None:
        records.watch_run(kept, self.run, self.content)

    def describe(self) -> dict[str, object]:
        run, content, fight = self.run, self.content, self.run.fight
        foe: dict[str, object] | None = None
        if fight.health:
            foe = {"id": fight.foe, "health": fight.health, "full_health": fight.full_health}
            foe |= {"elite": fight.elite, "form": fight.form + 1, "power": fight.power}
            foe |= {"attack": state.next_move(run, content).attack, "beats": state.beats_left(run)}
        return plain.describe(self.play, self.rules) | {
            "level": run.level,
            "exp": run.exp,
            "stage": run.stage + 1,
            "upgrades": run.owned,
            "offer": run.offer,
            "picks": offers.owed(run),
            "rerolls": run.rerolls,
            "banishes": run.banishes,
            "slots": state.slots(run, content),
            "coins": run.coins,
            "shields": run.shields,
            "held": run.play.held,
            "next": run.play.queue[: state.previews(run, content)],
            "foe": foe,
            "boss": foe if state.is_boss(run, content) else None,
            "roads": [{"kind": way.kind, "foe": way.foe} for way in run.roads],
            "stop": run.visit and run.visit.stop,
            "character": run.setup.character,
            "difficulty": run.setup.difficulty,
            "code": self.code,
            "won": run.won,
        }
