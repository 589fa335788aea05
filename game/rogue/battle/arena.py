"""The foe's side of the screen: its figure, its health, its next attack and its rule."""

from typing import NamedTuple

from game.engine.geometry import Point, Rect
from game.engine.text.fonts import Face
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.controls.display import LiveDrawing
from game.engine.ui.widget import Widget
from game.rogue import look, wording
from game.rogue.figure import FoeFigure
from game.rogue.rules import battle, state
from game.rogue.rules.content import Content, Form
from game.rogue.rules.state import Fight, Run
from game.tetromino.ruleset import RuleSet
from models_procedural.color import BLACK, CLEAR, WHITE, Color, fade, mix, rgb

IMMINENT = 3  # beats
POINTING_SECONDS = 3
HEALTH_HEIGHT, INTENT_HEIGHT, RULE_HEIGHT = 70, 62, 112


class Health(NamedTuple):
    name: str
    place: str
    color: Color
    health: int
    full: int
    forms: int


class Intent(NamedTuple):
    attack: str
    power: int
    beats: int
    wait: int
    rage: int


class Rule(NamedTuple):
    form: Form
    status: str
    wish: str
    color: Color
    lit: bool


class Arena(Widget):
    """`unshown` is damage that is still being counted up, which the bar has yet to lose."""

    def __init__(self, run: Run, content: Content) -> None:
        super().__init__()
        self._run, self._content = run, content
        self.unshown = 0
        self.running = True  # the figure rests beneath an overlay, so that a still screen is still
        self._fight: Fight | None = None
        self._wound_up, self._rule_lit_until = False, 0.0
        self._stand = _Stand(self)
        self._health = LiveDrawing(self._read_health, _paint_health)
        self._intent = LiveDrawing(self._read_intent, _paint_intent)
        self._rule = LiveDrawing(self._read_rule, lambda *args: _paint_rule(content.rules, *args))
        for part in (self._stand, self._health, self._intent, self._rule):
            self.add(part)
        self.meet()

    def meet(self) -> None:
        """Show the run's present foe, if it is a new one."""
        if self._fight is not (fight := self._run.fight):
            self._fight, self.unshown, self._wound_up = fight, 0, False
            self.figure = FoeFigure(fight.foe, elite=fight.elite)
            self._stand.replace(self.figure)
            self._stand.visible = bool(fight.health)
            self.figure.set_phase(fight.form)

    @property
    def heart(self) -> Point:
        """Where blows land, in its parent's units."""
        return self._stand.rect.moved(*self.rect[:2]).center

    @property
    def foot(self) -> Point:
        """Where numbers show, clear of its face."""
        return self.heart[0], self.heart[1] + 0.36 * self._stand.rect.h

    def on_resize(self) -> None:
        area = self.bounds
        if area.w > 1.5 * area.h:  # portrait: the figure stands beside the words
            stand, left = Rect(0, 0, area.h, area.h), area.h + 8
            tops = (0.0, HEALTH_HEIGHT + 1.0, area.h - RULE_HEIGHT)
        else:
            side = min(area.w, area.h - HEALTH_HEIGHT - INTENT_HEIGHT - RULE_HEIGHT + 28)
            stand, left = Rect((area.w - side) / 2, HEALTH_HEIGHT - 10, side, side), 0
            below = min(stand.bottom, area.h - INTENT_HEIGHT - RULE_HEIGHT - 4)
            tops = (0.0, below, below + INTENT_HEIGHT + 4)
        self._stand.at(stand.inset(10))
        self._health.at(Rect(left, tops[0], area.w - left, HEALTH_HEIGHT))
        self._intent.at(Rect(left, tops[1], area.w - left, INTENT_HEIGHT))
        self._rule.at(Rect(left, tops[2], area.w - left, RULE_HEIGHT))

    def step(self, dt: float) -> None:
        fight = self._run.fight
        imminent = bool(fight.health and fight.power) and fight.beats <= IMMINENT
        if imminent != self._wound_up:
            self._wound_up = imminent
            self.figure.wind_up(imminent)

    def point_out_rule(self) -> None:
        self._rule_lit_until = self.clock.time + POINTING_SECONDS

    def _read_health(self) -> Health:
        fight, foe = self._run.fight, self._content.foes[self._run.fight.foe]
        rank = "首领 · " if state.is_boss(self._run, self._content) else "精英 · " * fight.elite
        place = wording.place(self._content, self._run.stage - (not fight.health and not fight.due))
        health = min(fight.full_health, fight.health + self.unshown)
        color = rgb(foe.tint)
        return Health(rank + foe.name, place, color, health, fight.full_health, len(foe.forms))

    def _read_intent(self) -> Intent | None:
        run, content = self._run, self._content
        if not run.fight.health:
            return None
        wait, attack = round(state.stat(run, content, "wait")), state.next_move(run, content).attack
        return Intent(
            attack, run.fight.power, state.beats_left(run), wait, state.rage(run, content)
        )

    def _read_rule(self) -> Rule:
        run, content = self._run, self._content
        color = rgb(content.foes[run.fight.foe].tint)
        status, lit = wording.rule_status(run, content), self.clock.time < self._rule_lit_until
        return Rule(state.form(run, content), status, run.fight.wish, color, lit)


class _Stand(Widget):
    def __init__(self, arena: Arena) -> None:
        super().__init__()
        self._arena = arena

    def advance(self, dt: float) -> None:
        if self._arena.running:
            super().advance(dt)


def _paint_health(pen: Canvas, area: Rect, health: Health) -> None:
    color = mix(health.color, WHITE, 0.45)
    pen.text(health.name, 2, 16, color, size=26, face=Face.BOLD)
    room = area.w - 14 - pen.text_width(health.name, 26, Face.BOLD)
    place = health.place if pen.text_width(health.place, 16) <= room else ""
    pen.text(place, area.w - 2, 18, look.MUTED, size=16, align=RIGHT)
    bar = Rect(0, 33, area.w, 14)
    pen.box(bar, fade(BLACK, 0.7), radius=6, border=1.2, border_color=fade(look.RED, 0.6))
    if health.health:
        filled = bar.inset(2)._replace(w=max(4, (bar.w - 4) * health.health / health.full))
        pen.box(filled, rgb("#f0506a"), to=rgb("#9c1836"), radius=4)
    for mark in range(1, health.forms):
        pen.box(Rect(bar.w * mark / health.forms - 1.5, bar.y, 3, bar.h), look.GOLD)
    figures = f"{wording.number(health.health)} / {wording.number(health.full)}"
    pen.text("气血", 2, bar.bottom + 12, look.MUTED, size=16)
    pen.text(figures, area.w - 2, bar.bottom + 12, WHITE, size=16, face=Face.BOLD, align=RIGHT)


def _paint_intent(pen: Canvas, area: Rect, intent: Intent | None) -> None:
    if not intent:
        return
    name, effect = wording.ATTACKS[intent.attack]
    color = look.RED if intent.beats <= IMMINENT or intent.rage > 0 else look.ORANGE
    color = color if intent.power else look.GREEN
    pen.box(area, fade(look.NIGHT, 0.82), radius=12, border=1.5, border_color=fade(color, 0.8))
    look.draw_icon(pen, f"attack_{intent.attack}", (29, area.h / 2), 44, color)
    amounts = battle.HASTE_PIECES * intent.power, round(100 * battle.MEND_SHARE * intent.power)
    words = effect.format(intent.power, *amounts) if intent.power else f"{name}已被化解"
    pen.text(words, 56, 20, look.INK, size=20, face=Face.BOLD)
    mood = "怒！" if intent.rage > 0 else "将怒" if intent.rage > -2 else ""
    pen.text(mood, area.w - 10, 20, look.RED, size=17, face=Face.BOLD, align=RIGHT)
    beats = f"{intent.beats} 步后"
    pen.text(beats, area.w - 10, 46, color, size=17, face=Face.BOLD, align=RIGHT)
    bar = Rect(56, 42, area.w - 76 - pen.text_width("00 步后", 17, Face.BOLD), 8)
    look.draw_bar(pen, bar, 1 - intent.beats / intent.wait, color)


def _paint_rule(rules: RuleSet, pen: Canvas, area: Rect, rule: Rule) -> None:
    lines = look.wrapped(pen, rule.form.text, area.w - 24, 17)
    plate = area._replace(h=min(area.h, 44 + 24 * len(lines)))
    pen.box(plate, fade(look.NIGHT, 0.6), radius=12)
    width, rim = (3, look.GOLD) if rule.lit else (1, fade(rule.color, 0.4))
    pen.box(plate, CLEAR, radius=12, border=width, border_color=rim)
    pen.text(rule.form.title, 12, 19, mix(rule.color, WHITE, 0.3), size=19, face=Face.BOLD)
    pen.text(rule.status, area.w - 12, 19, look.GOLD, size=17, face=Face.BOLD, align=RIGHT)
    if rule.wish:
        pen.text("它想要", area.w - 84, 19, look.GOLD, size=17, face=Face.BOLD, align=RIGHT)
        look.draw_shape(pen, rules, rule.wish, (area.w - 44, 20), 14)
    for number, line in enumerate(lines):
        pen.text(line, 12, 46 + 24 * number, look.INK, size=17)
