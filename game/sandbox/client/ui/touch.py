"""The controls under the thumbs. They appear with the first finger, and already answer to it."""

import math
from collections.abc import Callable
from functools import cached_property, partial

from game.engine.game import Game
from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Gesture
from game.engine.input.keymap import Keymap
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Control, HeldKey
from game.engine.ui.controls.display import Live
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.hud import hotbar_rect, off_hand_rect
from game.sandbox.client.ui.icons import sign
from game.sandbox.client.ui.legends import key_name
from game.sandbox.client.ui.theme import BRASS, CINNABAR, GOLD, draw_plaque
from game.sandbox.protocol.views import CreatureView
from models_procedural.color import BLACK, WHITE, fade

THROW = 34  # units of the stick's travel
SPRINT_THROW = 1.45  # of that
DEAD_ZONE = 0.12
JUMP, SNEAK, STICK_ZONE = 52, 36, (196, 190)  # units, unless a finger needs more
NARROWEST_ZONE = 130
DANGER = 10  # blocks
FULL_HEIGHT = 360  # of the screen; an enlarged interface does not enlarge the thumbs' keys


def _draw_key(pen: Canvas, control: Control, symbol: str, lit: bool) -> None:
    area, theme = control.bounds, control.theme
    if lit or control.look is Look.PRESSED:
        pen.box(area, fade(CINNABAR, 0.85), radius=area.w / 2, border=1.5, border_color=GOLD)
    else:
        draw_plaque(pen, area, theme, radius=area.w / 2)
    size = 16 * max(1, (area.w + 4) * pen.scale // 24 / pen.scale if area.w > 30 else 1)
    pen.image(sign(f"{symbol} #f4ecd8"), Rect.around(*area.center, size, size))


class CornerButton(Control, Live):
    """Shown to mouse and finger alike; for the mouse or a gamepad it names its action's key."""

    focusable = False

    def __init__(
        self, text: str, symbol: str, command: Callable[[], object], action: str = ""
    ) -> None:
        super().__init__(text, command, name=symbol)
        self._symbol, self._action = symbol, action
        self.lit = False
        self.sized(24, 24)

    @cached_property
    def keymap(self) -> Keymap:
        return super().keymap

    def showing(self) -> tuple[str, bool]:
        key = key_name(self, self._action) if self._action else ""
        return key.removesuffix("键") if len(key) > 2 else key, self.lit  # 菜单键 is too wide

    def paint(self, pen: Canvas) -> None:
        _draw_key(pen, self, self._symbol, self.lit)
        area, caption = self.bounds, self.showing()[0]
        left = self.from_window((0, 0))[0]
        right = left + self.screen.bounds.w
        half = pen.text_width(caption) / 2 + 1  # a long one stays within the window
        x = clamp(area.w / 2, left + half, right - half)
        pen.text(caption, x, area.h + 7, fade(WHITE, 0.85), align=CENTER, shadow=BLACK)


class _ThumbKey(HeldKey):
    def __init__(self, game: Game, text: str, action: str, symbol: str) -> None:
        super().__init__(text, partial(self._send, game, action), name=action)
        self._symbol, self.lit = symbol, False
        self.drag: Callable[[Gesture], object] | None = None

    def on_move(self, gesture: Gesture) -> None:
        if self.drag:
            self.drag(gesture)

    @staticmethod
    def _send(game: Game, action: str, down: bool) -> None:
        (game.press if down else game.release)(action)

    def covers(self, point: Point) -> bool:
        return self.desktop.input.finger and super().covers(point)

    def paint(self, pen: Canvas) -> None:
        _draw_key(pen, self, self._symbol, self.lit)


class Joystick(Widget):
    """It centres itself wherever the thumb lands in its corner."""

    solid = is_control = True
    text = "摇杆"

    def __init__(self) -> None:
        super().__init__(name="joystick")
        self.size = 1.0  # of its usual size
        self._thumb: Gesture | None = None
        self._middle: Point | None = None
        self._push: Point = (0, 0)  # in throws

    @property
    def steering(self) -> tuple[float, float, bool]:
        """Forward, right, and whether it is pushed far enough to sprint."""
        (right, down), length = self._push, math.hypot(*self._push)
        share = (length > DEAD_ZONE) / max(1, length)
        return -down * share, right * share, length >= SPRINT_THROW

    def covers(self, point: Point) -> bool:
        return self.desktop.input.finger and super().covers(point)

    def on_press(self, gesture: Gesture) -> None:
        if self._thumb is None:
            self._thumb, self._middle = gesture, gesture.position
            self.repaint()

    def on_move(self, gesture: Gesture) -> None:
        if gesture is self._thumb:
            throw = THROW * self.size
            self._push = gesture.offset[0] / throw, gesture.offset[1] / throw
            self.repaint()

    def on_release(self, gesture: Gesture) -> None:
        if gesture is self._thumb:
            self._thumb, self._middle, self._push = None, None, (0, 0)
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        size, throw = self.size, THROW * self.size
        x, y = self._middle or (min(80, self.bounds.w / 2), self.bounds.h - 72 * size)
        forward, right, sprints = self.steering
        rim = self.theme.accent if sprints else fade(BRASS, 0.75)
        dish = fade(self.theme.glass, 0.6)
        pen.circle((x, y), throw + 8 * size, dish, border=1 + sprints, border_color=rim)
        x, y = x + throw * right, y - throw * forward  # the knob is a brass coin
        pen.circle((x, y), 17 * size, fade(BRASS, 0.8), border=2, border_color=fade(GOLD, 0.9))
        hole = Rect.around(x, y, 11 * size, 11 * size)
        pen.box(hole, self.theme.glass, border=1, border_color=fade(GOLD, 0.9))


class TouchControls(Widget):
    def __init__(self, game: Game) -> None:
        self.joystick = Joystick()
        self._jump = _ThumbKey(game, "跳跃", "jump", "jump")
        self._sneak = _ThumbKey(game, "潜行", "sneak", "sneak")
        self._drop = _ThumbKey(game, "丢弃", "drop", "toss")
        self._attack = _ThumbKey(game, "攻击", "attack", "strike")
        self._guard = _ThumbKey(game, "格挡", "guard", "guard")
        self._dodge = _ThumbKey(game, "闪避", "dodge", "dodge")
        self._use = _ThumbKey(game, "使用", "use", "use")
        self.fighting = False
        self._turn = _ThumbKey(game, "转动", "split", "turn_piece")
        arms = self._attack, self._guard, self._dodge, self._use, self._turn
        super().__init__(self.joystick, self._jump, self._sneak, self._drop, *arms)
        for each in arms:
            each.visible = False
        self.node.hide()

    def on_resize(self) -> None:
        """Each thumb's controls lie beside the hotbar if there is room, and else above it."""
        area, hotbar = self.bounds, hotbar_rect(self)
        grown = max(min(1, area.h / FULL_HEIGHT), self.finger / SNEAK)
        drop = Rect(hotbar.right + 6, hotbar.y, hotbar.h, hotbar.h)
        jump, sneak = JUMP * grown, SNEAK * grown
        if beside_hotbar := (left := area.w - 38 - jump - sneak) > drop.right + 4:
            self._sneak.at(Rect(left, area.h - 24 - sneak, sneak, sneak))
            self._jump.at(key := Rect(area.w - 26 - jump, area.h - 52 - jump, jump, jump))
            self._dodge.at(Rect.around(key.center[0], key.y - 10 - sneak / 2, sneak, sneak))
            attack = Rect(key.x - 10 - jump, area.h - 34 - sneak - jump, jump, jump)
            guard = Rect(attack.right - sneak, attack.y - 10 - sneak, sneak, sneak)
        else:  # one above the other, well away from 丢弃
            key = Rect(area.w - 12 - jump, hotbar.y - 12 - jump, jump, jump)
            self._jump.at(key)
            self._sneak.at(Rect.around(key.center[0], key.y - 10 - sneak / 2, sneak, sneak))
            attack = Rect(key.x - 8 - jump, hotbar.y - 12 - hotbar.h - jump, jump, jump)
            guard = Rect(attack.right - sneak, attack.y - 8 - sneak, sneak, sneak)
            self._dodge.at(Rect(attack.x - 8 - sneak, attack.bottom - sneak, sneak, sneak))
        self._attack.at(attack)
        self._use.at(
            Rect(attack.x - 8 - sneak, attack.y - 6, sneak, sneak)
            if beside_hotbar
            else Rect(attack.x - 8 - sneak, attack.y - 8 - sneak, sneak, sneak)
        )
        self._guard.at(guard)
        self._turn.at(guard)
        self._drop.at(drop)
        size = self.joystick.size = min(1, grown)
        beside = hotbar.x > NARROWEST_ZONE * size
        width = min(
            STICK_ZONE[0], min(hotbar.x, off_hand_rect(self).x) - 4 if beside else area.w / 3
        )
        bottom = area.h if beside else hotbar.y - 4
        height = min(STICK_ZONE[1] * size, bottom - 44)
        self.joystick.at(Rect(0, bottom - height, width, height))

    def look_while_jumping(self, drag: Callable[[Gesture], object]) -> None:
        """So that nothing needs a third finger, which Windows 11 takes for its own gestures."""
        self._jump.drag = self._attack.drag = self._guard.drag = self._use.drag = drag

    def show_arms(self, client: Client, *, always: bool) -> None:
        """The keys for fighting show with a weapon in hand or an enemy near.

        Whoever aims by the crosshair `always` has one to dig with, and one to use things.
        """
        if not self.desktop.input.finger:
            return
        kinds, here = client.content.creatures, client.body.position
        about = (each for each in client.entities(CreatureView) if kinds[each.kind].hostile)
        threatened = any(math.dist(each.position, here) < DANGER for each in about)
        armed, asleep = bool(client.item.weapon), bool(client.aim.bed)
        fighting = (armed or threatened or client.fighting_boss) and not asleep
        self.fighting = self._dodge.visible = fighting
        self._attack.visible, self._use.visible = fighting or always, always
        self._guard.visible = fighting and (armed or bool(client.off_item.guard))
        by_hand = client.workbench.tool == "hand"  # a tool has keys of its own
        self._turn.visible = client.aim.turnable and by_hand and not self._guard.visible

    def show_sneaking(self, sneaking: bool) -> None:
        if sneaking != self._sneak.lit:
            self._sneak.lit = sneaking
            self._sneak.repaint()

    def step(self, dt: float) -> None:
        self.node.node().set_overall_hidden(not self.desktop.input.finger)
