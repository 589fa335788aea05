"""The HUD's parts for a fight: the crosshair's signs, a boss's bar, and the veil of sleep."""

import math
from typing import NamedTuple

from game.engine.geometry import Rect, clamp
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label, Live
from game.engine.ui.layout import Column
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.common.areas import covers
from game.sandbox.common.guests import one_line
from game.sandbox.protocol.commands import Attack
from game.sandbox.protocol.events import Event, Guarded, Landed
from game.sandbox.protocol.messages import message
from game.sandbox.protocol.views import AttackView, ZoneView
from models_procedural.color import BLACK, WHITE, fade, rgb

DRAGON_PHASES = ("星雨", "掠地", "月蚀")
GOLD, STEEL, ALARM = rgb("#ffd870"), rgb("#9fd0f0"), rgb("#ff6a58")
CALLS = {"parried": ("弹反！", GOLD), "broken": ("破防！", ALARM)}
CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
CLOSING = 45  # units a second
MARK_SECONDS, CALL_SECONDS = 0.18, 0.8


class Signs(Live):
    """Round the crosshair: the next blow's readiness, the combo, the guard, and a hit."""

    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client
        self._force, self._outcome = 0.0, ""
        self._mark = self._call = 0.0  # seconds left

    def on_event(self, event: Event) -> None:
        if isinstance(event, Landed):
            self._force, self._mark = event.force, MARK_SECONDS
        elif isinstance(event, Guarded) and event.outcome in CALLS:
            self._outcome, self._call = event.outcome, CALL_SECONDS

    def step(self, dt: float) -> None:
        self._mark, self._call = self._mark - dt, self._call - dt
        super().step(dt)

    def showing(self) -> tuple[int, int, int | None, bool, float, str]:
        aim = self._client.aim
        stamina = round(24 * aim.stamina) if aim.guarding or aim.stamina < 1 else None
        passing = self._force * (self._mark > 0), self._outcome * (self._call > 0)
        return round(16 * aim.readiness), aim.combo, stamina, aim.riposte, *passing

    def paint(self, pen: Canvas) -> None:
        ready, combo, stamina, riposte, force, outcome = self.showing()
        if ready < 16 or combo or riposte:
            pen.box(Rect(-8.5, 9.5, 17, 3), self.theme.glass)
            pen.box(Rect(-8, 10, ready, 2), GOLD if ready == 16 else fade(WHITE, 0.75))
        for beat in range(combo):
            pen.circle((5 * beat - 2.5 * (combo - 1), 16), 1.6, GOLD)
        if stamina is not None:
            pen.box(Rect(-12.5, 20.5, 25, 3), self.theme.glass)
            pen.box(Rect(-12, 21, stamina, 2), STEEL if stamina > 7 else ALARM)
        ink = GOLD if force > 1 else fade(WHITE, 1 if force == 1 else 0.4)
        for x, y in CORNERS if force else ():
            for away in range(4, 9 if force > 1 else 7):
                pen.box(Rect.around(x * away, y * away, 1.3, 1.3), ink)
        if outcome:
            pen.text(CALLS[outcome][0], 0, 34, CALLS[outcome][1], align=CENTER, shadow=BLACK)


class Omen(Live):
    """Corners that close on the crosshair as a boss's blow nears, if the floor is out of view."""

    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def showing(self) -> tuple[int, bool] | None:
        """How far off the corners are, and whether the blow can be blocked."""
        client, here = self._client, self._client.body.position
        coming = [
            (zone.warning - zone.age, zone.blockable)
            for zone in client.entities(ZoneView)
            if covers(zone.shape, zone.position, zone.heading, zone.reach, zone.width, here)
        ]
        coming += [
            (each.seconds - each.age, False)
            for each in client.entities(AttackView)
            if each.kind == "meteor" and math.dist(each.position, here) < each.width
        ]
        if not coming:
            return None
        seconds, blockable = min(coming, key=lambda each: (each[0] < 0, each[0]))
        return round(9 + CLOSING * clamp(seconds - client.since_tick, 0, 1.2)), blockable

    def paint(self, pen: Canvas) -> None:
        if not (shown := self.showing()):
            return
        away, ink = shown[0], GOLD if shown[1] else ALARM
        for color, rim in ((fade(BLACK, 0.6), 1), (ink, 0)):
            for x, y in CORNERS:
                pen.box(Rect.around(x * (away - 3), y * away, 8, 2).inset(-rim), color)
                pen.box(Rect.around(x * away, y * (away - 3), 2, 8).inset(-rim), color)


class _Fight(NamedTuple):
    title: str
    bars: tuple[float, ...]
    advice: str
    poise: float | None


class BossBar(Live):
    """One length for each phase, its poise beneath, and a word on what to do now."""

    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def showing(self) -> _Fight | None:
        client, boss, dragon = self._client, self._client.boss, self._client.guardian
        if boss.kind:
            kind = client.content.tables.bosses[boss.kind]
            title = f"{kind.name} · {kind.phases[boss.phase]}"
            return _Fight(title, boss.bars, boss.advice, boss.poise)
        if dragon.fighting:
            title = f"{client.words(message('dragon'))} · {DRAGON_PHASES[dragon.phase]}"
            return _Fight(title, dragon.bars, dragon.move, None)
        return None

    def paint(self, pen: Canvas) -> None:
        if not (fight := self.showing()):
            return
        middle, length = self.bounds.w / 2, self.bounds.w / len(fight.bars)
        pen.text(fight.title, middle, 7, WHITE, align=CENTER, shadow=BLACK)
        exposed = fight.advice in ("rest", "opening")
        top, bottom = ("#ffe890", "#e8a030") if exposed else ("#ff7a88", "#a83068")
        for number, share in enumerate(fight.bars):
            slot = Rect(number * length + 1, 16, length - 2, 8)
            pen.box(slot, self.theme.glass, border=1, border_color=rgb("#f0cc70", 0.8))
            fill = slot.inset(1.5)
            pen.box(fill._replace(w=fill.w * share), rgb(top), to=rgb(bottom))
        if fight.poise is not None:
            pen.box(Rect.around(middle, 26, length * fight.poise, 2), STEEL)
        if (key := f"advice_{fight.advice}") in self._client.content.messages:
            advice = self._client.words(message(key))
            pen.box(Rect.around(middle, 37, pen.text_width(advice) + 12, 16), self.theme.glass)
            pen.text(advice, middle, 37, self.theme.accent, align=CENTER)


def _awaited(client: Client) -> str:
    here = (each for each in client.company.others if each.realm == client.realm)
    names = "、".join(one_line(each.persona.name) for each in here if each.awaited)
    return names and f"还在等 {names} 躺下"


class Slumber(Widget):
    """Heavy lids, the hour, and a way to get up."""

    def __init__(self, client: Client) -> None:
        hour = Label(lambda: client.sky.clock, size=24, align=CENTER, shadow=BLACK)
        hint = Label("动一下就起床", align=CENTER, shadow=BLACK)
        rise = Button("起床", lambda: client.send(Attack()), name="get_up")
        awaited = Label(lambda: _awaited(client), align=CENTER, shadow=BLACK)
        column = Column(hour, hint, rise.sized(110), awaited)
        super().__init__(column.sized(220).anchored(0.5, 0.12))

    def paint(self, pen: Canvas) -> None:
        area, dark = self.bounds, rgb("#060812", 0.92)
        pen.box(area._replace(h=area.h / 2), dark, to=fade(dark, 0.15))
        pen.box(area._replace(y=area.h / 2, h=area.h / 2), fade(dark, 0.15), to=dark)
