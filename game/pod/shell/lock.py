"""The lock screen and its slider."""

import math
from collections.abc import Callable

from game.engine.clock import overshoot
from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action, Gesture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.theme import Look
from game.pod.music.card import CARD_HEIGHT, PlayerCard
from game.pod.rules.timekeeping import date_text
from game.pod.shell.notices import NoticeList
from game.pod.shell.wallpaper import STATUS_AREA, Wallpaper, draw_frost, ink_on
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import DeviceControl
from game.pod.ui.clockface import draw_time
from game.pod.ui.page import DeviceScreen
from game.pod.ui.theme import SCREEN, SWIPE, TARGET, TITLE
from models_procedural.color import BLACK, WHITE, fade, mix, rgb

TRACK = Rect(28, 748, 464, 120)
KNOB = Rect(TRACK.x + 8, TRACK.y + 8, 124, TARGET)
NOTICES = Rect(0, 322, SCREEN.w, 416)
CARD = Rect(16, NOTICES.y - 6, SCREEN.w - 32, CARD_HEIGHT)
NOTICES_BELOW = Rect(0, CARD.bottom + 10, SCREEN.w, NOTICES.bottom - CARD.bottom - 10)
TRAVEL = TRACK.w - KNOB.w - 16
FAR_ENOUGH = 0.8  # of the travel
SWIPE_SECONDS = 0.3  # a swipe this quick carries on a little after the finger has gone
HINT = "滑动来解锁"
SHIMMER_SECONDS, SHIMMERS = 1.8, 2  # then the screen is still, and costs nothing


class _Knob(DeviceControl):
    clicks = focusable = False

    def wants_drag(self, gesture: Gesture) -> bool:
        return False

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        bottom = rgb("#c3c7d1" if self.look is Look.READY else "#e3e6ee")
        pen.box(area.moved(0, 3), fade(BLACK, 0.35), radius=26, blur=5)
        pen.box(area, WHITE, to=bottom, radius=26, border=1.5, border_color=WHITE)
        draw_symbol(pen, "arrow", area.center, 50, rgb("#5d6472"))


class LockScreen(DeviceScreen):
    legend = (("回车", "解锁"), ("↑ ↓", "选择通知"))

    def __init__(self, system: System, unlock: Callable[[], object]) -> None:
        self._system, self._unlock = system, unlock
        self._face, self._hint = Drawing(self._paint_face), Drawing(self._paint_hint)
        self._knob = _Knob(HINT, self._nudge, name="unlock").at(KNOB)
        self._notices = NoticeList(system).at(NOTICES)
        self._card = PlayerCard(system, opacity=0.62).at(CARD)
        wallpaper = Wallpaper(system, "lock_wallpaper")
        super().__init__(
            "lock", wallpaper, self._face, self._card, self._notices, self._hint, self._knob
        )
        self._slid = self._awake = 0.0
        self._shown: object = None

    def on_show(self) -> None:
        self.clock.cancel_all()
        self._awake = 0.0
        self._slide(0)
        self.set_focus(None)
        self._show_card(False)

    def _show_card(self, keep: bool) -> None:
        """Once there, the player's card stays, also through a pause."""
        player = self._system.services.music
        self._card.visible = bool(player.current and (keep or player.playing or player.position))
        self._notices.at(NOTICES_BELOW if self._card.visible else NOTICES)

    def step(self, dt: float) -> None:
        self._show_card(self._card.visible)
        self.dark = ink_on(self._system, "lock_wallpaper", STATUS_AREA)[0] == WHITE
        now = self._system.now()
        if self._shown != (shown := (now.date(), now.hour, now.minute)):
            self._shown = shown
            self._face.repaint()
            self._notices.refresh_ages()
        if self._awake < SHIMMERS * SHIMMER_SECONDS and not self._system.calm:
            self._awake += dt
            self._hint.repaint()

    def _slide(self, distance: float) -> None:
        self._slid = distance
        self._knob.pose(dx=distance)
        self._hint.fade(clamp(1 - distance / 110, 0, 1))

    def _glide(self, to: float, then: Callable[[], object] | None = None) -> None:
        start = self._slid
        self.clock.cancel_all()

        def move(share: float) -> None:
            # Past either end, the knob bounces back into the track.
            self._slide(to + (start - to) * abs(1 - share))

        self.clock.tween(0.3, move, overshoot, then)

    def _nudge(self) -> None:
        self._awake = 0.0
        self.clock.tween(0.4, lambda share: self._slide(44 * math.sin(math.pi * share)))

    def _open(self) -> None:
        self.clock.cancel_all()
        self._slide(TRAVEL)
        self._unlock()

    def rebound(self, share: float) -> None:
        """The knob's bounce off the far end, while this screen fades."""
        self._knob.pose(dx=TRAVEL - 16 * math.sin(math.pi * share))

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_press(self, gesture: Gesture) -> None:
        self.clock.cancel_all()

    def on_move(self, gesture: Gesture) -> None:
        if gesture.dragging:
            self._slide(clamp(gesture.offset[0], 0, TRAVEL))

    def on_release(self, gesture: Gesture) -> None:
        flicked = self._slid >= SWIPE and 0 < gesture.seconds < SWIPE_SECONDS
        carried = self._slid + 0.15 * gesture.velocity[0] * flicked
        if carried >= FAR_ENOUGH * TRAVEL and not gesture.cancelled:
            self._open()
        else:
            self._awake = 0.0
            self._glide(0)

    def on_action(self, action: Action) -> bool:
        if action.id == "ui.accept" and action.pressed:
            self._open()
        return action.id == "ui.accept" or super().on_action(action)

    def _paint_face(self, pen: Canvas, area: Rect) -> None:
        system, middle = self._system, SCREEN.w / 2
        now = system.now()
        ink, shadow = ink_on(system, "lock_wallpaper")
        draw_time(pen, system, now, middle, 176, 132, ink)
        pen.text(date_text(now), middle, 276, ink, size=TITLE, align=CENTER, shadow=shadow)
        draw_frost(pen, system, "lock_wallpaper", TRACK, 32)
        pen.box(
            TRACK.inset(2),
            fade(BLACK, 0.5),
            to=fade(BLACK, 0.1 if ink_on(system, "lock_wallpaper", TRACK)[0] == WHITE else 0.45),
            radius=30,
        )

    def _paint_hint(self, pen: Canvas, area: Rect) -> None:
        sweeping = self._awake < SHIMMERS * SHIMMER_SECONDS and not self._system.calm
        light = self._awake % SHIMMER_SECONDS / SHIMMER_SECONDS * 10 - 3
        for place, char in enumerate(HINT):
            glow = math.exp(-((place - light) ** 2) / 1.5) if sweeping else 0.75
            ink = mix(fade(WHITE, 0.5), WHITE, 1 if self._system.theme().contrast else glow)
            pen.text(char, KNOB.right + 66 + 38 * place, TRACK.center[1], ink, size=36)
        pen.texts = [HINT]
