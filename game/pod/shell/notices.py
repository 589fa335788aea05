"""Notices as the player sees them: a banner over any app, and a list on the lock screen."""

from collections.abc import Callable
from functools import partial

from game.engine.achievements import Achievement
from game.engine.geometry import Rect
from game.engine.input.events import Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layout import Column
from game.engine.ui.widget import Size, Widget
from game.pod.rules.notices import Notice, age_text
from game.pod.system import System
from game.pod.ui.cells import DeviceControl, Inset
from game.pod.ui.swipe import SwipeRow
from game.pod.ui.theme import CAPTION, SCREEN, STATUS_BAR, TARGET
from models_procedural.color import BLACK, CLEAR, WHITE, fade

CARD_HEIGHT = TARGET
BANNER = Rect(12, STATUS_BAR + 2, SCREEN.w - 24, CARD_HEIGHT)
BANNER_SECONDS, SLIDE_SECONDS = 3.5, 0.25
DAILY_GAME = "words"


class _Card(DeviceControl):
    opacity = 0.9

    def __init__(self, system: System, notice: Notice, name: str) -> None:
        super().__init__(notice.title, partial(system.open_notice, notice), name=name)
        self._system, self.notice = system, notice

    def measure(self, room: float) -> Size:
        return room, CARD_HEIGHT

    def paint(self, pen: Canvas) -> None:
        theme, area, system, notice = self.theme, self.bounds, self._system, self.notice
        paper = fade(theme.shaded(theme.panel, self.look), 1 if theme.contrast else self.opacity)
        theme.draw_card(pen, area, paper, 24)
        pen.box(area, CLEAR, radius=24, border=1.5, border_color=fade(BLACK, 0.14))  # on white
        system.art.draw_icon(
            pen, notice.app, system.choice("icons") == "glossy", Rect(16, 20, 64, 64)
        )
        age, right = age_text(system.now().timestamp() - notice.posted), area.w - 20
        pen.text(age, right, 34, theme.muted, size=CAPTION, align=RIGHT)
        room = right - 104 - pen.text_width(age, CAPTION)
        pen.text(notice.title, 96, 33, theme.ink, face=Face.BOLD, width=room)
        pen.text(notice.text, 96, 70, theme.ink, size=CAPTION, width=right - 96)
        if self.ringed:
            theme.draw_focus(pen, area, 24)


class Banner(_Card):
    """It goes by itself, or at a swipe. Over a game in play, presses pass through it."""

    focusable = False  # it has its key
    opacity = 1

    def __init__(self, system: System, notice: Notice, *, solid: bool) -> None:
        super().__init__(system, notice, "banner")
        self.solid = self.is_control = solid
        self.at(BANNER)
        self.clock.tween(SLIDE_SECONDS, self._show)
        self.clock.after(BANNER_SECONDS, self._retire)

    def _show(self, share: float) -> None:
        if self._system.calm:
            self.fade(share)
        else:
            self.pose(dy=-BANNER.bottom * (1 - share))

    def _retire(self) -> None:
        self.solid = self.is_control = False
        self.clock.cancel_all()
        self.clock.tween(SLIDE_SECONDS, lambda share: self._show(1 - share), then=self.destroy)

    def wants_drag(self, gesture: Gesture) -> bool:
        return True

    def on_release(self, gesture: Gesture) -> None:
        if gesture.dragging:
            self._retire()
        else:
            super().on_release(gesture)

    def paint(self, pen: Canvas) -> None:
        pen.box(self.bounds.moved(0, 5), fade(BLACK, 0.35), radius=24, blur=10, hollow=True)
        super().paint(pen)


class _NoticeRow(SwipeRow):
    either_way = False  # to the right unlocks

    def __init__(self, system: System, notice: Notice) -> None:
        card = _Card(system, notice, f"notice.{notice.app}")
        super().__init__(card, partial(system.dismiss, notice.app, notice.link), "清除")


class _Clear(DeviceControl):
    def paint(self, pen: Canvas) -> None:
        face = Rect.around(self.bounds.w / 2, 28, 170, 46)
        pen.box(face, self.theme.shaded(fade(BLACK, 0.55), self.look), radius=23)
        pen.text(self.text, *face.center, WHITE, size=CAPTION, align=CENTER)
        if self.ringed:
            self.theme.draw_focus(pen, face.inset(-4), 27)


class NoticeList(Widget):
    def __init__(self, system: System) -> None:
        self._system, self._column = system, Column(gap=8)
        super().__init__(Inset(ScrollView(self._column)))
        self._listed: list[Notice] | None = None

    def step(self, dt: float) -> None:
        system, notices = self._system, self._system.notice_board.notices
        if notices != self._listed:
            self._listed = notices
            cards = [_NoticeRow(system, each) for each in notices]
            clear = _Clear("全部清除", system.dismiss, name="clear").sized(height=TARGET)
            self._column.replace(*cards, *[clear][: len(cards)])

    def refresh_ages(self) -> None:
        for card in self._column.walk():
            card.repaint()


class Announcer:
    """Announces each day's puzzle, and every game's achievements, wherever they were earned."""

    def __init__(self, system: System) -> None:
        self._system = system

    def listen(self) -> Callable[[], None]:
        """Returns the way to stop."""
        services = self._system.services
        for listing in services.catalog:
            for achievement in services.journal[listing.id].achievements:
                self._announce(listing.id, achievement)
        return services.journal.watch(self._announce)

    def _announce(self, game: str, achievement: Achievement) -> None:
        system, key = self._system, f"{game}/{achievement.id}"
        if achievement.earned and key not in system.notice_board.told:
            system.notice_board.told.add(key)
            text = f"{system.services.listing(game).title}：{achievement.how}"
            system.notify("challenge", key, f"成就“{achievement.title}”", text)

    def step(self) -> None:
        system, today = self._system, self._system.now().date().isoformat()
        if system.services.journal[DAILY_GAME].last_daily == today:
            system.dismiss(DAILY_GAME, "daily")
        elif system.notice_board.daily != today:
            system.notice_board.daily = today
            title = system.services.listing(DAILY_GAME).title
            system.notify(DAILY_GAME, "daily", title, "今天的每日挑战出好题了。")
