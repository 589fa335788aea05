"""What is always over the world: the hotbar, vitals, and passing words."""

import math

from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control
from game.engine.ui.controls.display import Label, Live
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.effects import EffectChips
from game.sandbox.client.ui.fighting import BossBar, Omen, Signs, Slumber
from game.sandbox.client.ui.fishing import FishingPrompt
from game.sandbox.client.ui.icons import SLOT, draw_stack, sign
from game.sandbox.client.ui.raid import RaidBanner
from game.sandbox.client.ui.theme import CINNABAR, draw_plaque
from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import FULL, FULL_BREATH, HOTBAR, armour_points
from game.sandbox.protocol.commands import Select, SwapHands
from models_procedural.color import BLACK, CLEAR, WHITE, fade, rgb

SIGNS = {
    "health": "heart #ee4a4a",
    "hunger": "rice #5f8cc8 #f0e8d4",
    "armour": "shield #c5ccd6",
    "breath": "bubble #7fc4f0",
}
SIGN_STEP = 9
CAPTION_SECONDS = 1.6
STICK_ROOM = 136
NOTES_TOP = 44  # the readout and the effects lie no higher


class _OfStatus(Live):
    """What it shows changes only with the player's status."""

    _client: Client
    _status: object = None

    def step(self, dt: float) -> None:
        if self._client.status is not self._status:
            self._status = self._client.status
            super().step(dt)


class _HotbarSlot(_OfStatus, Control):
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
        draw_plaque(pen, area, self.theme)
        if chosen:
            pen.box(area.inset(-1), fade(CINNABAR, 0.6), border=2, border_color=self.theme.accent)
        if stack := self._client.status.bag[self._place]:
            draw_stack(pen, self._client.content, stack, area)


class _OffHand(Control, Live):
    """A tap changes what it holds."""

    focusable = clicks = False

    def __init__(self, client: Client) -> None:
        super().__init__("副手", lambda: client.send(SwapHands()), name="off_hand")
        self._client = client

    @property
    def useful(self) -> bool:
        """Empty, it shows only while the main hand has a light or a shield to give it."""
        item = self._client.item
        return bool(self.showing() or (item.off_hand and (item.guard or any(item.light))))

    def showing(self) -> Stack | None:
        return self._client.status.off_hand

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        draw_plaque(pen, area, self.theme)
        if stack := self.showing():
            draw_stack(pen, self._client.content, stack, area)
        else:
            pen.text("副手", *area.center, fade(self.theme.ink, 0.6), align=CENTER)


class _Vitals(_OfStatus):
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
        named = None if self._client.fighting_boss else aim.target  # a boss has its bar
        return self._client.words(named) if named else "", round(16 * share)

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
            pen.box(Rect(-8.5, 9.5, 17, 3), self.theme.glass)
            pen.box(Rect(-8, 10, progress, 2), self.theme.accent)
        pen.text(name, 0, -16, WHITE, align=CENTER, shadow=BLACK)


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


def off_hand_rect(over: Widget) -> Rect:
    """Left of the hotbar; where the thumb's stick needs that room, at its right, above 丢弃."""
    hotbar = hotbar_rect(over)
    if hotbar.x > STICK_ROOM + hotbar.h:
        return Rect(hotbar.x - 6 - hotbar.h, hotbar.y, hotbar.h, hotbar.h)
    left = min(hotbar.right + 6, over.bounds.w - hotbar.h)
    return Rect(left, hotbar.y - 6 - hotbar.h, hotbar.h, hotbar.h)


class Hud(Widget):
    def __init__(self, client: Client) -> None:
        self._client, self._vitals = client, _Vitals(client)
        self._sting, self._caption = _Sting(), Label(align=CENTER, shadow=BLACK)
        self.signs, self._off_hand = Signs(client), _OffHand(client)
        self.crosshair = _Crosshair(client)
        self._aim = Widget(self.crosshair, self.signs, Omen(client))
        self._bedside = Widget()
        self.readout = Label(shadow=BLACK)
        self._notes = Column(self.readout, EffectChips(client).sized(1, 1), gap=2, align=0)
        hotbar = Row(*(_HotbarSlot(client, place) for place in range(HOTBAR)), gap=1)
        super().__init__(
            self._sting,
            self._aim.sized(0.01, 0.01).anchored(0.5, 0.5),
            self._off_hand,
            self._vitals,
            hotbar.anchored(0.5, 1, 0, -4),
            self._bedside,
            self._caption,
            BossBar(client).sized(270, 46).anchored(0.5, 0, 0, 6),
            RaidBanner(client).sized(190, 33).anchored(1, 0, -104, 6),
            FishingPrompt(client).sized(0.01, 0.01).anchored(0.5, 0.5, 0, -76),
            self._notes.anchored(0, 0, 6, NOTES_TOP),
        )
        self._sting.visible = False
        self._held = self._held_item()
        self._status: object = None
        self._caption_left = self._sting_left = 0.0

    def on_resize(self) -> None:
        hotbar = hotbar_rect(self)
        self._off_hand.at(off_hand_rect(self))
        self._vitals.at(hotbar._replace(y=hotbar.y - 22, h=20))
        self._caption.anchored(0.5, 1, 0, -hotbar.h - 28)

    def keep_below(self, bottom: float) -> None:
        """Leave the top left corner to others, as far down as this."""
        self._notes.anchored(0, 0, 6, max(NOTES_TOP, bottom + 2))

    def _held_item(self) -> str:
        return stack.item if (stack := self._client.status.held) else ""

    def say(self, text: str) -> None:
        self._caption.text, self._caption_left = text, CAPTION_SECONDS + 0.12 * len(text)

    def sting(self) -> None:
        self._sting_left = 0.45

    def _follow_sleep(self) -> None:
        if (asleep := bool(self._client.aim.bed)) != bool(self._bedside.children):
            self._bedside.replace(*([Slumber(self._client)] if asleep else []))
            self._aim.visible = not asleep

    def _follow_hands(self) -> None:
        self._off_hand.visible = self._off_hand.useful
        if (held := self._held_item()) != self._held:
            self._held = held
            if held and self._caption_left < CAPTION_SECONDS + 0.6:  # news outranks a name
                self.say(self._client.items[held].name)

    def step(self, dt: float) -> None:
        if self._client.status is not self._status:
            self._status = self._client.status
            self._follow_hands()
        self._follow_sleep()
        self._caption_left -= dt
        self._sting_left -= dt
        for widget, left in ((self._caption, self._caption_left), (self._sting, self._sting_left)):
            widget.visible = left > 0
            if left > 0:
                widget.fade(min(1.0, left / 0.45))
