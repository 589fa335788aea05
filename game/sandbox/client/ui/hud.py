"""What is always over the world: the hotbar, vitals, the goal, and passing words."""

import math
from collections.abc import Callable

from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Label, Live
from game.engine.ui.layout import Row
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.effects import EffectChips
from game.sandbox.client.ui.fishing import FishingPrompt
from game.sandbox.client.ui.icons import SLOT, draw_item, draw_stack, sign
from game.sandbox.client.ui.raid import RaidBanner
from game.sandbox.common.player import FULL, FULL_BREATH, HOTBAR, armour_points
from game.sandbox.content.goals import Goal
from game.sandbox.protocol.commands import Select
from game.sandbox.protocol.messages import message
from models_procedural.color import BLACK, CLEAR, WHITE, fade, rgb

GLASS = rgb("#101822", 0.6)
SIGNS = {
    "health": "heart #ee4a4a",
    "hunger": "rice #5f8cc8 #f0e8d4",
    "armour": "shield #c5ccd6",
    "breath": "bubble #7fc4f0",
}
SIGN_STEP = 9
CAPTION_SECONDS = 1.6
PHASE_NAMES = ("星雨", "掠地", "月蚀")
ADVICE = {
    "meteors": "流星要落下了，离开红圈",
    "turn": "它要冲过来了",
    "charge": "往旁边闪，离开红道",
    "waves": "月潮涌到脚边时，跳起来",
    "land": "它累了，正在落地",
    "rest": "趁现在，上去打！",
}


class _HotbarSlot(Control, Live):
    focusable = clicks = False
    hold_seconds = 0.7

    def __init__(self, client: Client, place: int) -> None:
        super().__init__("", name=f"hotbar.{place + 1}")
        self._client, self._place = client, place
        self.sized(SLOT, SLOT)

    def showing(self) -> object:
        stack = self._client.status.bag[self._place]
        self.text = self._client.items[stack.item].name if stack else ""
        return stack, self._client.status.selected == self._place

    def on_press(self, gesture: Gesture) -> None:
        self._client.send(Select(self._place))

    def paint(self, pen: Canvas) -> None:
        area, chosen = self.bounds, self._client.status.selected == self._place
        pen.box(area, GLASS, border=1, border_color=fade(self.theme.ink, 0.22))
        if chosen:
            pen.box(area.inset(-1), fade(WHITE, 0.12), border=2, border_color=self.theme.accent)
        if stack := self._client.status.bag[self._place]:
            draw_stack(pen, self._client.content, stack, area)


class _Vitals(Live):
    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def showing(self) -> dict[str, int]:
        """Halves of a sign."""
        player = self._client.status
        breath = 2 * math.ceil(10 * player.breath / FULL_BREATH) * (player.breath < FULL_BREATH)
        levels = (
            math.ceil(player.health),
            math.ceil(player.hunger),
            armour_points(self._client.status.worn, self._client.items),
            breath,
        )
        return {} if player.creative else dict(zip(SIGNS, levels, strict=True))

    def paint(self, pen: Canvas) -> None:
        for number, (name, halves) in enumerate(self.showing().items()):
            row, mirrored = divmod(number, 2)
            picture = sign(SIGNS[name])
            for place in range(round(FULL / 2)) if halves or not row else ():
                x = self.bounds.w - 4 - SIGN_STEP * place if mirrored else 5 + SIGN_STEP * place
                cell, filled = (
                    Rect(x - 8, self.bounds.h - 13 - 10 * row, 16, 16),
                    halves - 2 * place,
                )
                if filled < 2 and name != "breath":
                    pen.image(picture, cell, tint=(0.1, 0.1, 0.13, 0.62))
                if filled > 0:
                    part = Rect(0.5 * mirrored, 0, 0.5, 1) if filled == 1 else Rect(0, 0, 1, 1)
                    pen.image(
                        picture, Rect(cell.x + 16 * part.x, cell.y, 16 * part.w, 16), part=part
                    )


class _Crosshair(Live):
    """It turns red on a creature, and grows a bar while something is held down."""

    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def showing(self) -> tuple[str, int]:
        aim = self._client.aim
        share = min(1, aim.used / aim.use_seconds) if aim.use_seconds else aim.dug
        return self._client.words(aim.target) if aim.target else "", round(16 * share)

    def paint(self, pen: Canvas) -> None:
        name, progress = self.showing()
        ink = rgb("#ffb09a") if name else fade(WHITE, 0.92)
        for color, rim in ((fade(BLACK, 0.35), 0.5), (ink, 0)):
            for x, y, w, h in (
                (-5, -0.5, 3, 1),
                (2, -0.5, 3, 1),
                (-0.5, -5, 1, 3),
                (-0.5, 2, 1, 3),
            ):
                pen.box(Rect(x, y, w, h).inset(-rim), color)
        if progress:
            pen.box(Rect(-8.5, 9.5, 17, 3), GLASS)
            pen.box(Rect(-8, 10, progress, 2), self.theme.accent)
        pen.text(name, 0, -16, WHITE, align=CENTER, shadow=BLACK)


class _Goal(Live):
    def __init__(self, client: Client, wanted: Callable[[], bool]) -> None:
        super().__init__()
        self._client, self._wanted = client, wanted

    def showing(self) -> Goal | None:
        client = self._client
        if client.status.creative or client.guardian.fighting or not self._wanted():
            return None
        goals = client.content.goals.items()
        return next((goal for key, goal in goals if key not in client.progress.goals), None)

    def paint(self, pen: Canvas) -> None:
        if goal := self.showing():
            width = 36 + max(pen.text_width(goal.hint), pen.text_width(f"目标：{goal.title}"))
            pen.box(Rect(0, 0, width, 33), GLASS)
            pen.box(Rect(0, 0, 1.5, 33), self.theme.accent)
            draw_item(pen, self._client.content, goal.icon, (16, 16.5))
            pen.text(f"目标：{goal.title}", 30, 9.5, self.theme.accent)
            pen.text(goal.hint, 30, 23.5, self.theme.ink)


class _GuardianBar(Live):
    """One length for each phase, and a word on what to do now."""

    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def showing(self) -> object:
        return self._client.guardian

    def paint(self, pen: Canvas) -> None:
        guardian, middle, length = (
            self._client.guardian,
            self.bounds.w / 2,
            self.bounds.w / len(PHASE_NAMES),
        )
        if not guardian.fighting:
            return
        title = f"{self._client.words(message('dragon'))} · {PHASE_NAMES[guardian.phase]}"
        pen.text(title, middle, 7, WHITE, align=CENTER, shadow=BLACK)
        top, bottom = ("#ffe890", "#e8a030") if guardian.move == "rest" else ("#ff7a88", "#a83068")
        for number, share in enumerate(guardian.bars):
            slot = Rect(number * length + 1, 16, length - 2, 8)
            pen.box(slot, GLASS, border=1, border_color=rgb("#f0cc70", 0.8))
            fill = slot.inset(1.5)
            pen.box(fill._replace(w=fill.w * share), rgb(top), to=rgb(bottom))
        if advice := ADVICE.get(guardian.move):
            pen.box(Rect.around(middle, 35, pen.text_width(advice) + 12, 16), GLASS)
            pen.text(advice, middle, 35, self.theme.accent, align=CENTER)


class _Sting(Widget):
    """The screen's edges redden when the player is hurt."""

    def paint(self, pen: Canvas) -> None:
        red, area, depth = rgb("#d02018", 0.55), self.bounds, self.bounds.h / 4
        pen.box(area._replace(h=depth), red, to=fade(red, 0))
        pen.box(area._replace(y=area.h - depth, h=depth), fade(red, 0), to=red)
        pen.box(area, CLEAR, border=2, border_color=red)


def hotbar_rect(over: Widget) -> Rect:
    """Where the hotbar lies in a widget that fills the screen."""
    side, area = max(SLOT, over.finger), over.bounds
    width = HOTBAR * (side + 1) - 1
    return Rect((area.w - width) / 2, area.h - side - 4, width, side)


class Hud(Widget):
    def __init__(self, client: Client, shows_goal: Callable[[], bool]) -> None:
        self._client, self._vitals = client, _Vitals(client)
        self._sting, self._caption = _Sting(), Label(align=CENTER, shadow=BLACK)
        self.readout = Label(shadow=BLACK)
        hotbar = Row(*(_HotbarSlot(client, place) for place in range(HOTBAR)), gap=1)
        super().__init__(
            self._sting,
            _Crosshair(client).sized(0.01, 0.01).anchored(0.5, 0.5),
            self._vitals,
            hotbar.anchored(0.5, 1, 0, -4),
            self._caption,
            _Goal(client, shows_goal).sized(320, 33).anchored(0, 0, 6, 6),
            _GuardianBar(client).sized(270, 42).anchored(0.5, 0, 0, 6),
            RaidBanner(client).sized(190, 33).anchored(1, 0, -104, 6),
            EffectChips(client).sized(1, 1).anchored(0, 0, 6, 44),
            FishingPrompt(client).sized(0.01, 0.01).anchored(0.5, 0.5, 0, -76),
            self.readout.anchored(0, 0, 6, 44),
        )
        self._sting.visible = False
        self._held = self._held_item()
        self._caption_left = self._sting_left = 0.0

    def on_resize(self) -> None:
        hotbar = hotbar_rect(self)
        self._vitals.at(hotbar._replace(y=hotbar.y - 22, h=20))
        self._caption.anchored(0.5, 1, 0, -hotbar.h - 28)

    def _held_item(self) -> str:
        return stack.item if (stack := self._client.status.held) else ""

    def say(self, text: str) -> None:
        self._caption.text, self._caption_left = text, CAPTION_SECONDS + 0.12 * len(text)

    def sting(self) -> None:
        self._sting_left = 0.45

    def step(self, dt: float) -> None:
        if (held := self._held_item()) != self._held:
            self._held = held
            if held and self._caption_left < CAPTION_SECONDS + 0.6:  # news outranks a name
                self.say(self._client.items[held].name)
        self._caption_left -= dt
        self._sting_left -= dt
        for widget, left in ((self._caption, self._caption_left), (self._sting, self._sting_left)):
            widget.visible = left > 0
            if left > 0:
                widget.fade(min(1.0, left / 0.45))
