"""The two modes, as the screen sees them. The classic one knows nothing of upgrades."""

import datetime
from typing import NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from game.rogue.look import CYAN, GOLD, GREEN, RED, clock_text
from game.rogue.rules import records, state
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
DEEP_STAGE, DEEP_LEVEL = 5, 8  # from where the later music plays


class Gauge(NamedTuple):
    """What one of the three panels says."""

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

    def gauges(self) -> tuple[Gauge, Gauge]:
        """Progress, and growth."""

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

    def gauges(self) -> tuple[Gauge, Gauge]:
        level, every = plain.level(self.play, self.rules), self.rules.scoring.lines_per_level
        done, pace = self.play.lines % every, 1 / plain.interval(self.play, self.rules)
        time = Gauge(
            TITLES[self.id], "", clock_text(self.saved.seconds), CYAN, None, "没有终点，越来越快"
        )
        notes = f"得分 ×{level}", f"每秒下落 {pace:.1f} 格"
        return time, Gauge(
            "等级", f"再消 {every - done} 行", f"Lv.{level}", GREEN, done / every, *notes
        )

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

    def press(self, controls: Controls, action: str) -> list[Event]:
        return rogue.press(self.run, self.content, controls, action)

    def advance(self, controls: Controls, dt: float) -> list[Event]:
        return rogue.advance(self.run, self.content, controls, dt)

    def gauges(self) -> tuple[Gauge, Gauge]:
        run, content = self.run, self.content
        stage, needed = state.stage(run, content), state.exp_needed(run, content)
        passed = min(stage.seconds, int(run.stage_seconds))
        place = "无尽模式" if run.won else f"第 {run.stage + 1} / {len(content.tuning.stages)} 关"
        progress = Gauge(
            place + " · 首领" * bool(stage.boss),
            clock_text(stage.seconds - passed),
            stage.name,
            RED if stage.boss else CYAN,
            passed / stage.seconds,
            stage.rule,
        )
        growth = Gauge(
            "等级",
            f"经验 {run.exp} / {needed}",
            f"Lv.{run.level}",
            GOLD if run.picks else GREEN,
            run.exp / needed,
            f"得分 ×{1 + state.stat(run, content, 'score'):.2f}",
            f"经验 ×{1 + state.stat(run, content, 'exp'):.2f}",
        )
        return progress, growth

    def mood(self) -> tuple[Color, str]:
        stage = state.stage(self.run, self.content)
        usual = "depths" if self.run.stage >= DEEP_STAGE else "descent"
        return rgb(stage.tint), "nian" if stage.boss else usual

    def result(self, today: datetime.date) -> Result:
        run = self.run
        return Result(run.play.score, run.play.lines, run.level, run.seconds, today, run.won)

    def summary(self) -> list[tuple[str, str]]:
        run, tally = self.run, self.run.tally
        return [
            ("到达", state.stage(run, self.content).name),
            ("用时", clock_text(run.seconds)),
            ("等级", str(run.level)),
            ("消行", str(run.play.lines)),
            *(
                (word, str(tally.get(key, 0)))
                for key, word in (("combo", "最高连击"), ("fours", "四消"))
            ),
        ]

    def measure_feats(self, kept: Records) -> None:
        records.watch_run(kept, self.run, self.content)

    def describe(self) -> dict[str, object]:
        run = self.run
        return plain.describe(self.play, self.rules) | {
            "level": run.level,
            "exp": run.exp,
            "stage": run.stage + 1,
            "upgrades": run.owned,
            "offer": run.offer,
            "rerolls": run.rerolls,
            "held": run.held,
            "next": run.play.queue[: state.previews(run, self.content)],
        }
