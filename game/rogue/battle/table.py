"""The table of a Rogue run, and how each event of a fight looks and sounds."""

import math
from collections.abc import Callable, Mapping
from functools import partial

from game.engine.clock import linear
from game.engine.geometry import Point, Rect
from game.engine.input.events import Action
from game.engine.services import Services
from game.engine.sound.audio import Maker
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing, LiveDrawing
from game.engine.ui.widget import Widget
from game.rogue import look, panels, wording
from game.rogue.battle import build, status
from game.rogue.battle.arena import Arena
from game.rogue.battle.curtain import Curtain
from game.rogue.battle.hazards import hazards
from game.rogue.battle.tally import Strike, Tally, add_step
from game.rogue.effects import Effects
from game.rogue.modes import Rogue
from game.rogue.praise import SIZES, praise
from game.rogue.rules import state
from game.rogue.rules.state import RunEvent
from game.rogue.table import Places, Table
from game.rogue.touch import Change
from game.rogue.well import BOMB
from game.tetromino.board import COLUMNS, EMPTY_ROW
from game.tetromino.play import Event, Spin, What
from models_procedural.color import WHITE, Color, fade, mix, rgb
from models_procedural.rogue import battle_sounds, sounds
from models_procedural.rogue.blocks import ROCK, color_of

PLACES: Places = {
    "well": ((480, 36, 320, 640), (180, 292, 360, 720)),
    "status": ((20, 32, 302, 120), (556, 720, 148, 190)),
    "tally": ((20, 162, 438, 116), (16, 1042, 688, 84)),
    "build": ((20, 288, 438, 194), (16, 418, 140, 598)),
    "queue": ((820, 32, 112, 420), (556, 288, 148, 420)),
    "held": ((334, 32, 124, 120), (16, 288, 140, 120)),
    "legend": ((20, 476, 290, 230), (0, 0, 0, 0)),
    "pause": ((334, 598, 124, 82), (556, 922, 148, 94)),
    "notices": ((20, 406, 438, 76), (260, 214, 450, 38)),
}
ARENA = (946, 24, 322, 672), (946, 12, 322, 474), (12, 6, 696, 246)  # by keys, by touch, portrait
ROOMY_NOTICES = (946, 598, 322, 114)  # where the keys on screen would be
BOSS_BURSTS, ENDING_SECONDS = 6, 3.0
BOLT_SECONDS, TRANSFORM_SECONDS = 0.22, 2.2
SOUNDS: dict[str, Maker] = {
    RunEvent.BLASTED: sounds.blast, RunEvent.ROSE: sounds.rumble, RunEvent.ROCK: sounds.rumble,
    RunEvent.SHOVED: sounds.rumble, RunEvent.EATEN: battle_sounds.growl,
    RunEvent.EARNED: battle_sounds.coin, RunEvent.BLUNTED: battle_sounds.parry,
    RunEvent.SHIELDED: battle_sounds.parry, RunEvent.TRANSFORMED: sounds.alarm,
    RunEvent.HEALED: sounds.bust, RunEvent.FILLED: sounds.proc,
}  # fmt: skip
SHAKES: dict[str, float] = {
    RunEvent.BLASTED: 13, RunEvent.ROSE: 4, RunEvent.ROCK: 5, RunEvent.SWEPT: 5,
    RunEvent.SHOVED: 8, RunEvent.TRANSFORMED: 12,
}  # fmt: skip
# What flies at the foe: each build throws its own thing.
BOLTS = {
    "": "classic", "blast": "blast", "combo": "afterglow", "four": "sheath", "spin": "taiji",
    "stone": "attack_rocks", "fate": "coin",
}  # fmt: skip


class BattleTable(Table):
    places = PLACES
    worded = False  # what a clear was worth is told beside the well

    def __init__(
        self,
        services: Services,
        mode: Rogue,
        best: int,
        change: Change,
        act: Callable[[Action], bool],
        controller: Widget,
    ) -> None:
        self._run, self._content, self._audio = mode.run, mode.content, services.audio
        self._arena, self._flights = Arena(mode.run, mode.content), Effects()
        self._tally = Tally(mode.content, self._count_step, self._throw)
        self._build = LiveDrawing(self._read_build, partial(build.paint_build, mode.content))
        self._status = LiveDrawing(
            lambda: status.read_status(mode.run, mode.content), status.paint_status
        )
        self._strike, self._title = Strike(""), ""
        self._damage: Widget | None = None
        self._cramped: bool | None = None
        super().__init__(services, mode, best, change, act, controller)
        for layer in hazards(mode.run, mode.content):
            self.well.add(layer)
        for layer in (self._arena, self._flights, self.notices):
            self.scene.add(layer)

    def _read_build(self) -> build.Build:
        return build.read_build(self._run, self._content)

    def make_panels(self) -> Mapping[str, Widget]:
        run, content = self._run, self._content

        def queue() -> panels.Queue:
            kinds = tuple(run.play.queue[: state.previews(run, content)])
            return panels.Queue(kinds, state.MOST_PREVIEWS)

        def held() -> panels.Held:
            return panels.Held(self.can_hold(), run.play.held, not run.play.hold_used)

        return {
            "status": self._status,
            "tally": self._tally,
            "build": self._build,
            "queue": LiveDrawing(queue, partial(panels.paint_queue, content.rules)),
            "held": LiveDrawing(held, partial(panels.paint_held, content.rules)),
        }

    def can_hold(self) -> bool:
        return "hold" in self._run.owned

    def on_resize(self) -> None:
        super().on_resize()
        self._flights.at(self.bounds)
        self._place_arena()

    def _place_arena(self) -> None:
        self._cramped = self.touch.wanted_keys
        self._arena.at(self.spot(ARENA[self._cramped], ARENA[2]))
        if not (self._cramped or self.tall):
            self.notices.at(self.spot(ROOMY_NOTICES, ROOMY_NOTICES))
        else:
            self.notices.at(self.spot(*PLACES["notices"]))

    def step(self, dt: float) -> None:
        super().step(dt)
        self._arena.running = not self.at_rest
        if self._cramped not in (None, self.touch.wanted_keys):
            self._place_arena()

    def meet_foe(self, count_seconds: float = 0) -> None:
        """A fight begins, or goes on. A new boss is named during the count before it."""
        run, content = self._run, self._content
        self._arena.meet()
        self._tally.clear()
        self.lift_curtain()
        self.well.stack.fade(1)  # a finale has made it vanish
        self._arena.point_out_rule()
        boss, foe = state.is_boss(run, content), content.foes[run.fight.foe]
        self._audio.play(sounds.alarm if boss else sounds.pick)
        if boss and count_seconds:
            rank, form = "最终首领" if foe.rank == "finale" else "首领", foe.forms[0]
            text = f"{form.title}：{form.text}"
            self.effects.add(Curtain(rank, foe.name, text, rgb(foe.tint), count_seconds))

    def lift_curtain(self) -> None:
        for curtain in [each for each in self.effects.children if isinstance(each, Curtain)]:
            curtain.destroy()

    def _fell_boss(self) -> None:
        """It goes down in a string of bursts. After a finale the stack does too, from the top."""
        run, foe = self._run, self._content.foes[self._run.fight.foe]
        for number in range(BOSS_BURSTS):
            self._flights.clock.after(0.16 * number, partial(self._burst_foe, number))
        if not run.celebrating:
            return
        rows = [(y, row) for y, row in enumerate(run.play.board) if row != EMPTY_ROW]
        for number, (y, row) in enumerate(rows):
            shatter = partial(self.feedback.shatter, Event(RunEvent.SWEPT, rows=(y,), marks=row))
            self._flights.clock.after(0.9 * number / len(rows), shatter)
        self.well.stack.clock.tween(1, lambda share: self.well.stack.fade(1 - share), linear)
        hero = run.setup.character

        def tell_ending() -> None:
            caption = self._content.characters[hero].name + "降伏了"
            self.effects.add(
                Curtain(caption, foe.name, foe.ending, look.GOLD, ENDING_SECONDS, hero)
            )

        self._flights.clock.after(1, tell_ending)

    def _burst_foe(self, number: int) -> None:
        (x, y), angle = self._arena.heart, 2.4 * number
        color = (look.GOLD, rgb(self._content.foes[self._run.fight.foe].tint))[number % 2]
        self._flights.burst((x + 70 * math.cos(angle), y + 70 * math.sin(angle)), color, 36, 640)
        self.feedback.shake(9)
        self._audio.play(battle_sounds.hit, True)

    def show(self, events: list[Event]) -> None:
        super().show(events)
        for event in events:
            if event.what in SOUNDS:
                self._audio.play(SOUNDS[event.what])
            if event.what in SHAKES:
                self.feedback.shake(SHAKES[event.what])
            self._follow_strike(event)
            self._show_on_board(event)
            self._show_foe(event)
            self._show_gain(event)

    def _follow_strike(self, event: Event) -> None:
        match event.what:
            case What.CLEARED | What.LOCKED:
                size = [SIZES[min(4, len(event.rows))]] * (event.spin is Spin.NONE)
                combo = self._run.play.combo
                self._title = " ".join([*size, *praise(event), *[f"{combo} 连击"] * (combo > 1)])
            case RunEvent.OPENED:
                card = self._content.upgrades.get(event.marks)
                self._strike = Strike(card.name if card else self._title)
                add_step(self._strike, event)
            case RunEvent.ADDED | RunEvent.MULTIPLIED:
                add_step(self._strike, event)
            case What.SCORED:
                self._strike.damage = event.amount
            case RunEvent.STRUCK:
                self._strike.lost, self._strike.row = event.amount, min(event.rows, default=None)
                self._arena.unshown += event.amount
                self._tally.count(self._strike)

    def _show_on_board(self, event: Event) -> None:
        effects, side = self.effects, self.effects.bounds.w / COLUMNS
        match event.what:
            case RunEvent.SWEPT:
                effects.glint([(x, y) for y in event.rows for x in range(COLUMNS)], look.GREEN, 0.3)
                self.feedback.shatter(event)
            case RunEvent.BLASTED:
                centre, *hit = event.cells
                effects.shock(centre, side * (event.amount + 1.6), BOMB)
                effects.sparks([(centre, BOMB)], 50, 620)
                effects.sparks(list(zip(hit, map(color_of, event.marks), strict=True)), 5, 420)
            case RunEvent.EATEN:
                effects.glint(event.cells, look.RED, 0.4)
                effects.sparks(
                    list(zip(event.cells, map(color_of, event.marks), strict=True)), 5, 300
                )
            case RunEvent.FILLED:
                effects.glint(event.cells, look.GREEN, 0.5)
            case RunEvent.ROCK:
                effects.trail(event.cells, 9, ROCK)
                effects.shock(event.cells[0], 36, color_of(ROCK))
            case RunEvent.ROSE if not effects.calm:
                stack = self.well.stack
                stack.clock.tween(0.14, lambda share: stack.pose(dy=side * (1 - share)))

    def _show_foe(self, event: Event) -> None:
        arena = self._arena
        match event.what:
            case RunEvent.ATTACKED if event.amount:
                arena.figure.attack()
                self._audio.play(battle_sounds.growl)
            case RunEvent.BLUNTED:
                words = f"化解 {event.amount} 点" if self._run.fight.power else "破招！"
                self.notices.post("thorns", words, look.GREEN)
            case RunEvent.SHIELDED:
                self.notices.post("shield", f"护盾挡下 {event.amount} 点", look.CYAN)
            case RunEvent.HEALED:
                self._pop(f"+{wording.short(event.amount)}", arena.foot, 30, look.GREEN)
            case RunEvent.TRANSFORMED:
                arena.figure.set_phase(event.amount)
                arena.point_out_rule()
                title = state.form(self._run, self._content).title
                self.notices.post("foe", f"变身 · {title}", look.RED, TRANSFORM_SECONDS)
                for number in range(2):
                    self._burst_foe(number)
            case RunEvent.ACTED if event.marks in self._content.foes:
                title = state.form(self._run, self._content).title
                self.notices.post("foe", title, rgb(self._content.foes[event.marks].tint))

    def _show_gain(self, event: Event) -> None:
        panel = self._status.rect
        match event.what:
            case RunEvent.ACTED if card := self._content.upgrades.get(event.marks):
                self._pulse(event.marks)
                self._audio.play(sounds.proc)
                if card.cry:
                    self.notices.post(event.marks, f"{card.name} · {card.cry}", look.color_of(card))
            case RunEvent.GAINED if event.amount:
                at = (panel.center[0], panel.y + 62)
                self._pop(f"+{wording.short(event.amount)} 经验", at, 19, look.GREEN, rise=12)
            case What.LEVELLED:
                self.notices.post("exp_multiplier", f"升级！Lv.{event.amount}", look.GREEN)

    def _count_step(self, key: str) -> None:
        """The number on the foe goes when the next is counted, so that the two never disagree."""
        if self._damage:
            self._damage.destroy()
        self._pulse(key)

    def _pulse(self, key: str) -> None:
        tile = build.find_tile(self._build.bounds, self._read_build(), key)
        if not tile:
            return
        color = look.color_of(self._content.upgrades[key])

        def paint(pen: Canvas, area: Rect) -> None:
            radius = area.w * 0.22
            pen.box(area, fade(color, 0.45), radius=radius, border=3, border_color=WHITE)

        self._flights.fleeting(paint, 0.45, pop=1.35).at(tile.moved(*self._build.rect[:2]))

    def _throw(self, strike: Strike) -> None:
        """A strike that has been counted flies from the well to the foe."""
        school = state.main_build(self._run, self._content)
        color = look.CATEGORIES[school][1] if school else look.CYAN
        well, end = self.effects.rect, self._arena.heart
        start = (well.center[0], well.y + self.effects.centre((0, strike.row or 10))[1])
        side = 64 if strike.lost > 0.04 * self._run.fight.full_health else 42

        def paint(pen: Canvas, area: Rect) -> None:
            pen.circle(area.center, 0.42 * side, fade(color, 0.6), blur=0.2 * side)
            look.draw_icon(pen, BOLTS[school], area.center, side, mix(color, WHITE, 0.5))

        if self._flights.calm or not strike.damage:
            self._hit(strike, color)
            return
        bolt = self._flights.add(Drawing(paint)).at(Rect.around(*start, side, side))

        def fly(share: float) -> None:
            arc = -70 * math.sin(math.pi * share)
            dx, dy = (end[0] - start[0]) * share, (end[1] - start[1]) * share + arc
            bolt.pose(dx, dy, angle=540 * share if school in ("spin", "fate", "blast") else 0)

        def arrive() -> None:
            bolt.destroy()
            self._hit(strike, color)

        self._flights.clock.tween(BOLT_SECONDS, fly, linear, arrive)

    def _hit(self, strike: Strike, color: Color) -> None:
        arena, fight = self._arena, self._run.fight
        arena.unshown = max(0, arena.unshown - strike.lost)
        if not strike.damage:
            self._audio.play(sounds.bust)
            self._damage = self._pop("落空", arena.foot, 30, look.MUTED)
            return
        strength = min(1, 8 * strike.damage / fight.full_health)
        self._audio.play(battle_sounds.hit, strength > 0.5)
        self._flights.burst(arena.heart, color, round(8 + 30 * strength), 260 + 400 * strength)
        self._damage = self._pop(
            wording.number(strike.damage), arena.foot, 44 if strength > 0.5 else 30, look.GOLD
        )
        if fight.health or arena.unshown:
            arena.figure.hurt(strength)
        elif strike.lost:
            arena.figure.die()
            self._audio.play(battle_sounds.slain)
            if state.is_boss(self._run, self._content):
                self._fell_boss()

    def _pop(self, text: str, at: Point, size: float, color: Color, rise: float = 22) -> Widget:
        def paint(pen: Canvas, area: Rect) -> None:
            plate = Rect.around(
                *area.center, pen.text_width(text, size, Face.BOLD) + 10, 1.1 * size
            )
            pen.box(plate.inset(-8, -2), fade(look.NIGHT, 0.9), radius=size, blur=2)
            pen.text(text, *area.center, color, size=size, face=Face.BOLD, align=CENTER)

        return self._flights.fleeting(paint, 0.9, hold=0.6, rise=rise, pop=1.4).at(
            Rect.around(*at, 2, 2)
        )
