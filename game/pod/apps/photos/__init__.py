"""照片: the gallery, and a viewer from which any picture becomes a puzzle."""

from functools import partial

from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action, Gesture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.control import Button
from game.engine.ui.display import Label
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.theme import Look, Tone
from game.engine.ui.widget import Size, Widget
from game.pod.apps.photos.board import PuzzlePage, record_text
from game.pod.rules.puzzle import Puzzle
from game.pod.system import System
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import Cell, DeviceControl, Group, Sheet, caption, padded
from game.pod.ui.choices import setting_segments, watching
from game.pod.ui.page import App, BarButton, NavBar, Page
from game.pod.ui.theme import CAPTION, GREEN, SCREEN, SWIPE
from models_procedural.color import BLACK, WHITE, fade
from models_procedural.pod.photos import PHOTOS, photo

NAMES = list(PHOTOS)
SIZES = (3, 4, 5)
PITCH = SCREEN.w + 24  # from one picture to the next in the viewer


def _start_puzzle(app: App, name: str, size: int) -> None:
    app.open(PuzzlePage(app, Puzzle.shuffled(name, size, app.system.chance)))


class _Thumbnail(DeviceControl):
    def __init__(self, app: App, name: str) -> None:
        super().__init__(
            PHOTOS[name][0], lambda: app.open(_Viewer(app, name)), name=f"photo.{name}"
        )
        self._system, self._photo = app.system, name
        self.offer({f"拼 {size}×{size}": partial(_start_puzzle, app, name, size) for size in SIZES})

    def measure(self, room: float) -> Size:
        return room, room

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        self._system.art.draw(pen, self, area, 12, photo, self._photo)
        if self.look is not Look.READY:
            pen.box(area, fade(BLACK if self.look is Look.PRESSED else WHITE, 0.2), radius=12)
        if self._system.best(f"puzzle/{self._photo}"):
            pen.circle((area.w - 22, area.h - 22), 15, GREEN, border=2, border_color=WHITE)
            draw_symbol(pen, "check", (area.w - 22, area.h - 22), 14, WHITE)
        if self.ringed:
            self.theme.draw_focus(pen, area, 12)


class _Gallery(Page):
    def __init__(self, app: App) -> None:
        self._sheet = Sheet()
        super().__init__(app, "photos", NavBar("照片"), self._sheet)

    def on_show(self) -> None:
        saved, cards = self.system.load("photos.puzzle", Puzzle), []
        if saved and saved.photo in PHOTOS:
            resume = partial(self._resume, saved)
            title, moves = f"继续拼“{PHOTOS[saved.photo][0]}”", f"{saved.moves} 步"
            cards.append(Group(Cell(title, resume, name="continue", value=moves)))
        solved = sum(bool(self.system.best(f"puzzle/{name}")) for name in NAMES)
        self._sheet.fill(
            *cards,
            Grid(3, *(_Thumbnail(self.app, name) for name in NAMES), gap=6),
            caption(f"{len(NAMES)} 张照片，已拼好 {solved} 张"),
        )

    def _resume(self, puzzle: Puzzle) -> None:
        self.app.open(PuzzlePage(self.app, puzzle))


class _Slide(Widget):
    def __init__(self, system: System, name: str) -> None:
        super().__init__()
        self._system, self._photo = system, name

    def paint(self, pen: Canvas) -> None:
        self._system.art.draw(pen, self, self.bounds, 0, photo, self._photo)


class _Viewer(Page):
    dark = True
    legend = (("A / D", "上一张、下一张"),)

    def __init__(self, app: App, name: str) -> None:
        self._index, self._strip = NAMES.index(name), Widget()
        self._record = Label(size=CAPTION, muted=True, align=CENTER, wraps=False)
        play = Button("开始拼图", self._play, name="puzzle", tone=Tone.PRIMARY)
        turn = Row(
            BarButton("上一张", partial(self._turn, -1), name="previous", symbol="back").sized(
                96, 96
            ),
            play.growing(),
            BarButton("下一张", partial(self._turn, 1), name="next", symbol="next").sized(96, 96),
        )
        sizes = padded(setting_segments(app.system.settings, "pod.puzzle"))
        frame = Widget(self._strip).sized(height=SCREEN.w)
        body = Column(
            frame,
            Widget().sized(height=10),
            sizes,
            self._record,
            Widget().sized(height=14),
            turn,
            gap=0,
        )
        super().__init__(app, "photos.view", NavBar(""), body)
        watching(self, self.system.settings, "pod.puzzle", self.on_show)
        self._shift = 0.0
        self._lay_out()
        self.set_focus(play)

    def on_show(self) -> None:
        self._record.text = record_text(self.system, int(self.system.choice("puzzle")[0]))

    def _lay_out(self) -> None:
        self.bar.retitle(PHOTOS[NAMES[self._index]][0])
        self._strip.replace(
            *(
                _Slide(self.system, NAMES[(self._index + side) % len(NAMES)]).at(
                    Rect(side * PITCH, 0, SCREEN.w, SCREEN.w)
                )
                for side in (0, -1, 1)
            )
        )

    def _drag_to(self, shift: float) -> None:
        self._shift = shift
        self._strip.pose(dx=shift)

    def _turn(self, by: int) -> None:
        self._index = (self._index + by) % len(NAMES)
        start = 0 if self.system.calm else clamp(self._shift + by * PITCH, -PITCH, PITCH)
        self._lay_out()
        self.clock.cancel_all()
        self.clock.tween(0.3, lambda share: self._drag_to(start * (1 - share)))

    def _play(self) -> None:
        _start_puzzle(self.app, NAMES[self._index], int(self.system.choice("puzzle")[0]))

    def on_move(self, gesture: Gesture) -> None:
        if gesture.dragging:
            self._drag_to(gesture.offset[0])

    def on_release(self, gesture: Gesture) -> None:
        if self._shift:
            self._turn((self._shift <= -SWIPE) - (self._shift >= SWIPE))

    def on_action(self, action: Action) -> bool:
        # Once the arrows are moving a focus ring, they keep to that.
        steering = max(
            self.desktop.input.keys.strength(self.system.services.keymaps["ui"], f"ui.{side}")
            for side in ("left", "right")
        )
        if action.id not in ("left", "right") or (steering and self.desktop.shows_focus):
            return super().on_action(action)
        if not action.released:
            self._turn(1 if action.id == "right" else -1)
        return True


class PhotosApp(App):
    def start(self) -> None:
        self.open(_Gallery(self))
