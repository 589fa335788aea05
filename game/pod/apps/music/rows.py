"""The rows of the music app's lists. Only those in view exist, and each is one painting."""

import math
from collections.abc import Callable, Sequence

from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action, Button, Gesture
from game.engine.text.emoji import clusters
from game.engine.text.fonts import Face
from game.engine.text.wrap import shorten
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.layout import Row
from game.engine.ui.widget import Widget
from game.pod.music.controls import draw_glyph
from game.pod.music.library import PROBLEMS
from game.pod.rules.music.catalogue import SongInfo, time_text
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import DeviceControl, padded
from game.pod.ui.theme import CAPTION, GAP, LONG_PRESS, TARGET
from models_procedural.color import BLACK, WHITE, fade

Command = Callable[[], object]
RowMaker = Callable[[], Widget]

COVER = Rect(GAP, 12, TARGET - 24, TARGET - 24)
END_SHARE = 0.4
TEXT_LEFT = COVER.right + GAP


def _both_ends(pen: Canvas, text: str, room: float) -> str:
    """Too long a title loses its middle: those of a symphony's movements differ only at the end."""
    if pen.text_width(text) <= room:
        return text
    end = ""
    for cluster in list(clusters(text))[::-1]:
        if pen.text_width(cluster + end) > END_SHARE * room:
            break
        end = cluster + end
    return shorten(text, room - pen.text_width(end), pen.text_width) + end


class RowList(ListView):
    def __init__(self) -> None:
        self._makers: Sequence[RowMaker] = ()
        super().__init__(0, TARGET, lambda index: self._makers[index]())

    def show(self, makers: Sequence[RowMaker]) -> None:
        """Show other rows, at the same offset. The keyboard stays on the control of its name."""
        screen = next((each.screen for each in self.lineage() if each.is_screen), None)
        focus = screen and screen.focus
        name = focus.name if focus and self in focus.lineage() else None
        self._makers = makers
        self.reload(len(makers))
        if screen and name:
            self.desktop.refresh()
            screen.set_focus(next((each for each in self.walk() if each.name == name), None))

    def jump_to(self, index: int) -> None:
        """Bring a row to the top, and the keyboard with it."""
        self.desktop.refresh()
        self.scroll_to(index * self.cell_size(self.bounds.w)[1])
        rows = sorted(self._rows.items(), key=lambda pair: abs(pair[0] - index - 0.1))
        self.screen.set_focus(next((w for _, row in rows for w in row.walk() if w.focusable), None))

    def turn(self, pages: float) -> None:
        """Scroll by that many pages, and take the keyboard along. The end leads back to the top."""
        height = self.cell_size(self.bounds.w)[1]
        at_end, first = self.offset >= self.limit, round(self.offset / height)
        row = 0 if pages == math.inf and at_end else first + pages * max(1, self.bounds.h // height)
        self.desktop.shows_focus = True
        self.jump_to(int(clamp(row, 0, max(0, len(self._makers) - 1))))

    def on_action(self, action: Action) -> bool:
        return False  # its page turns it, wherever the keyboard is


class _Trailing(DeviceControl):
    def __init__(self, text: str, symbol: str, command: Command, name: str) -> None:
        super().__init__(text, command, name=name)
        self._symbol = symbol

    def paint(self, pen: Canvas) -> None:
        self.theme.draw_touch(pen, self.bounds.inset(8), self.look, self.ringed)
        draw_symbol(pen, self._symbol, self.bounds.center, 34, self.theme.accent)


class ListRow(DeviceControl):
    """A picture, a title over a note, and perhaps a value or a symbol at the right.

    A long press, the right mouse button and the menu key call `menu`.
    """

    def __init__(
        self,
        system: System,
        text: str,
        note: str,
        command: Command,
        *,
        name: str,
        cover: SongInfo | None = None,
        icon: str = "note",
        value: str = "",
        symbol: str = "",
        menu: Command | None = None,
    ) -> None:
        super().__init__(text, command, name=name)
        self.system, self.note, self._cover, self._icon = system, note, cover, icon
        self._value, self.symbol, self._menu = value, symbol, menu
        self.hold_seconds = LONG_PRESS if menu else None
        self.round = self.dimmed = self.marked = False

    def on_hold(self, gesture: Gesture) -> None:
        if self._menu:
            self._menu()

    def on_release(self, gesture: Gesture) -> None:
        if gesture.button is Button.RIGHT and self._menu:
            self.set_pressed(False)
            if not (gesture.cancelled or gesture.held or gesture.dragging):
                self._menu()
        elif gesture.dragging:  # a swipe is no tap, even one that stays on the row
            self.set_pressed(False)
        else:
            super().on_release(gesture)

    def on_action(self, action: Action) -> bool:
        if action.id == "menu" and self._menu:
            if action.pressed:
                self._menu()
            return True
        return super().on_action(action)

    def paint_picture(self, pen: Canvas) -> None:
        if self._cover:
            self.system.covers.draw(pen, self, self._cover, COVER, 40 if self.round else 10)
        else:
            pen.box(COVER, self.theme.panel, radius=10)
            ink = self.theme.muted if self.dimmed else self.theme.accent
            if self._icon == "heart":
                draw_glyph(pen, self.system, "heart", COVER.center, 38, self.theme.danger)
            else:
                draw_symbol(pen, self._icon, COVER.center, 34, ink)

    def paint(self, pen: Canvas) -> None:
        theme, area, middle = self.theme, self.bounds, self.bounds.h / 2
        theme.draw_touch(pen, area.inset(4, 2), self.look, self.ringed)
        pen.box(Rect(TEXT_LEFT, area.h - 1 / self.scale, 520, 1 / self.scale), theme.outline)
        right = area.w - 8
        if self.symbol:
            ink = theme.muted if self.symbol == "next" else theme.accent
            draw_symbol(pen, self.symbol, (right - 24, middle), 22, ink)
            right -= 52
        self.paint_picture(pen)
        if self._value:
            pen.text(self._value, right, middle, theme.muted, size=CAPTION, align=RIGHT)
            right -= pen.text_width(self._value, CAPTION) + 12
        ink = theme.accent if self.marked else theme.muted if self.dimmed else theme.ink
        room, top = right - TEXT_LEFT, middle - 17 * bool(self.note)
        pen.text(_both_ends(pen, self.text, room), TEXT_LEFT, top, ink, width=room)
        pen.texts[-1:] = [self.text]
        pen.text(self.note, TEXT_LEFT, middle + 19, theme.muted, size=CAPTION, width=room)


class SongRow(ListRow):
    """With a `number`, that stands in place of its cover. The current song is marked."""

    def __init__(
        self,
        system: System,
        song: SongInfo,
        command: Command,
        *,
        name: str = "",
        note: str = "",
        number: str = "",
        value: str = "",
        symbol: str = "",
        menu: Command | None = None,
    ) -> None:
        note = PROBLEMS[song.problem][0] if song.problem else note
        note = "在云盘上，播放时才下载" if song.in_cloud and not song.problem else note
        super().__init__(
            system,
            song.title,
            note or f"{song.credit} · {time_text(song.seconds)}",
            command,
            name=name or f"track.{song.id}",
            cover=None if song.problem else song,
            icon="info",
            value=value,
            symbol=symbol,
            menu=menu,
        )
        self._id, self._number, self._player = song.id, number, system.services.music
        self.dimmed, self.marked = bool(song.problem), self._player.current == song.id

    def step(self, dt: float) -> None:
        if self.marked != (self._player.current == self._id):
            self.marked = not self.marked
            self.repaint()

    def paint_picture(self, pen: Canvas) -> None:
        if not self._number:
            super().paint_picture(pen)
        elif not self.marked:
            pen.text(self._number, *COVER.center, self.theme.muted, align=CENTER)
        if self.marked:
            pen.box(COVER, fade(BLACK, 0.5), radius=10)
            x, y = COVER.center
            for offset, height in ((-14, 20), (0, 34), (14, 26)):
                ink = self.theme.accent if self._number else WHITE
                pen.box(Rect(x + offset - 4, y + 17 - height, 8, height), ink, radius=3)


def with_button(row: Widget, text: str, symbol: str, command: Command, name: str) -> Widget:
    both = Row(row.growing(), _Trailing(text, symbol, command, name), gap=0)
    both.name = row.name
    return both


class PillButton(DeviceControl):
    def __init__(self, text: str, symbol: str, command: Command, name: str) -> None:
        super().__init__(text, command, name=name)
        self._symbol = symbol
        self.growing()

    def paint(self, pen: Canvas) -> None:
        theme, area = self.theme, self.bounds
        face = area.inset(0, 16)
        theme.draw_card(pen, face, theme.shaded(theme.sunken, self.look))
        if self.ringed:
            theme.draw_focus(pen, face)
        x, y = (area.w - pen.text_width(self.text, face=Face.BOLD) - 42) / 2, area.h / 2
        draw_symbol(pen, self._symbol, (x + 14, y), 26, theme.accent)
        pen.text(self.text, x + 42, y, theme.accent, face=Face.BOLD)


def buttons_row(*buttons: PillButton) -> Widget:
    return padded(Row(*buttons, gap=12), GAP)


def note_row(text: str) -> Widget:
    return padded(Label(text, size=CAPTION, muted=True, align=CENTER))
