"""One picture at a time: enlarge it, make a puzzle or a wallpaper of it, save it or delete it."""

import math
from collections.abc import Callable
from functools import partial

from panda3d.core import Texture
from PIL import Image

from game.engine.errors import PlayerError
from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Action, Gesture
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import Dialog, confirm
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.pod.apps.photos.puzzle import record_text, start_puzzle
from game.pod.apps.photos.wallpaper import WallpaperPage
from game.pod.rules.framing import Framing
from game.pod.system import System
from game.pod.ui.choices import setting_segments, watching
from game.pod.ui.page import EDGE, App, AppPage, Bar, BarButton, NavBar, Tool
from game.pod.ui.pinch import PinchSurface
from game.pod.ui.sharing import save_picture
from game.pod.ui.swipe import offer_undo
from game.pod.ui.theme import CAPTION, SCREEN, SWIPE, TAB_BAR, TARGET

FRAME = Rect(0, 0, SCREEN.w, 592)
PITCH = SCREEN.w + 24  # from one picture to the next
TAP_ZOOM, DOUBLE_TAP_SECONDS = 2.5, 0.35


class _Slide(Widget):
    def __init__(self, system: System, name: str) -> None:
        super().__init__()
        info = system.album.info(name)
        self._system, self._photo = system, name
        self.framing = Framing(FRAME, max(1, info.width) / max(1, info.height))
        self._sharp: Texture | None = None
        self._asked = False

    def follow(self) -> None:
        """The picture's full detail is fetched when it is first enlarged, and goes with it."""
        self.pose(*self.framing.shift, self.framing.zoom)
        if self.framing.zoom > 1 and not self._asked:
            self._asked = True
            self._system.services.jobs.run(
                partial(self._system.album.whole, self._photo), self._sharpen
            )

    def _sharpen(self, image: Image.Image) -> None:
        if self.alive:
            self._sharp = make_texture(image, mipmap=True)
            self.repaint()

    def paint(self, pen: Canvas) -> None:
        if self._sharp:
            pen.image(self._sharp, self.framing.fitted)
        else:
            self._system.art.draw(
                pen, self, self.framing.fitted, 0, self._system.album.cropped, self._photo
            )


class _Frame(PinchSurface):
    """A drag moves an enlarged picture, and otherwise brings the next one."""

    def __init__(self, system: System, turn: Callable[[int], object]) -> None:
        self._system, self._turn, self._strip = system, turn, Widget()
        super().__init__(self._strip)
        self.sized(height=FRAME.h)
        self._shift, self._tapped = 0.0, -math.inf

    @property
    def framing(self) -> Framing:
        return self._slide.framing

    def show(self, names: list[str], by: int) -> None:
        """The picture, the one before and the one after; it has come from `by` places away."""
        slides = [_Slide(self._system, name) for name in names]
        self._slide = slides[0]
        places = (FRAME.moved(side * PITCH, 0) for side in (0, -1, 1))
        self._strip.replace(*(slide.at(place) for slide, place in zip(slides, places, strict=True)))
        start = 0 if self._system.calm else clamp(self._shift + by * PITCH, -PITCH, PITCH)
        self.clock.cancel_all()
        self.clock.tween(0.3 * bool(start), lambda share: self._drag_to(start * (1 - share)))

    def _drag_to(self, shift: float) -> None:
        self._shift = shift
        self._strip.pose(dx=shift)

    def magnify(self, factor: float, about: Point) -> None:
        self._drag_to(0)
        self.framing.magnify(factor, about)
        self._slide.follow()

    def pan(self, dx: float, dy: float) -> None:
        if self.framing.zoom > 1 or self.pinched:
            self.framing.pan(dx, dy)
            self._slide.follow()
        else:
            self._drag_to(self._shift + dx)

    def toggle_zoom(self, about: Point = FRAME.center) -> None:
        start = self.framing.zoom
        goal = 1 if start > 1 else TAP_ZOOM

        def move(share: float) -> None:
            self.magnify((start + (goal - start) * share - 1e-9) / self.framing.zoom, about)

        self.clock.cancel_all()
        self.clock.tween(0 if self._system.calm else 0.25, move)

    def wants_drag(self, gesture: Gesture) -> bool:
        """A swipe in from the edge is the page's way back."""
        inwards = gesture.start[0] < EDGE and gesture.offset[0] > abs(gesture.offset[1])
        return not inwards or self.pinched or self.framing.zoom > 1

    def on_release(self, gesture: Gesture) -> None:
        super().on_release(gesture)
        if gesture.dragging and self._shift:
            self._turn((self._shift <= -SWIPE) - (self._shift >= SWIPE))

    def on_tap(self, gesture: Gesture) -> None:
        last, self._tapped = self._tapped, self.clock.time
        if self._tapped - last < DOUBLE_TAP_SECONDS and not self.pinched:
            self._tapped = -math.inf
            self.toggle_zoom(gesture.position)

    def step(self, dt: float) -> None:
        if self.framing.zoom > 1:
            self.pan_by_keys(dt)


class Viewer(AppPage):
    dark = True
    legend = (
        ("{pan_left} / {pan_right}", "上一张、下一张"),
        ("{zoom_in} / {zoom_out}", "放大、缩小"),
        ("{pan_up}{pan_left}{pan_down}{pan_right}", "放大后移动"),
    )

    def __init__(self, app: App, name: str) -> None:
        self._album, self._photo = app.system.album, name
        self._frame = _Frame(app.system, self._turn)
        self._place = Label(size=CAPTION, muted=True, align=CENTER)
        turn = Row(
            BarButton("上一张", partial(self._turn, -1), name="previous", symbol="back").sized(
                TARGET
            ),
            self._place.growing(),
            BarButton("下一张", partial(self._turn, 1), name="next", symbol="next").sized(TARGET),
        )
        self._zoom = Tool("放大", "zoom", self._frame.toggle_zoom, "zoom")
        self._delete = Tool("删除", "bin", self._ask_delete, "delete")
        puzzle = Tool("拼图", "grid", self._ask_size, "puzzle")
        wallpaper = Tool("壁纸", "device", self._ask_wallpaper, "wallpaper")
        export = Tool("导出", "send", self._export, "export")
        tools = Bar(Row(puzzle, wallpaper, self._zoom, export, self._delete, gap=0))
        body = Column(self._frame, turn.growing(), gap=0)
        super().__init__(app, "photos.view", NavBar(""), body, tools.sized(height=TAB_BAR))
        self._turn(0)
        self.set_focus(puzzle)

    def describe(self) -> dict[str, object]:
        info, framing = self._album.info(self._photo), self._frame.framing
        view = {"zoom": round(framing.zoom, 2), "shift": [round(n) for n in framing.shift]}
        return {"photo": self._photo, "size": [info.width, info.height]} | view

    def _turn(self, by: int) -> None:
        names = self._album.names
        index = (names.index(self._photo) + by) % len(names)
        self._photo, self._place.text = names[index], f"{index + 1} / {len(names)}"
        self.bar.retitle(self._album.info(self._photo).title)
        self._delete.enabled = self._photo in self._album.own
        self._frame.show([names[(index + side) % len(names)] for side in (0, -1, 1)], by)

    def step(self, dt: float) -> None:
        enlarged = self._frame.framing.zoom > 1
        self._zoom.symbol, self._zoom.text = ("unzoom", "还原") if enlarged else ("zoom", "放大")

    def _ask_size(self) -> None:
        system, record = self.system, Label(size=CAPTION, muted=True, align=CENTER)

        def follow() -> None:
            record.text = record_text(system, int(system.choice("puzzle")[0]))

        def start() -> None:
            dialog.destroy()
            start_puzzle(self.app, self._photo, int(system.choice("puzzle")[0]))

        follow()
        body = Column(setting_segments(system.settings, "pod.puzzle"), record, gap=0)
        play = Button("开始拼图", start, name="start", tone=Tone.PRIMARY)
        dialog = self.push(Dialog("打乱成拼图", body, play, cancel="取消", name="photos.size"))
        watching(dialog, system.settings, "pod.puzzle", follow)

    def _ask_wallpaper(self) -> None:
        def place() -> None:
            self.app.open(WallpaperPage(self.app, self._photo))

        try:
            self._album.check_wallpaper(self._photo)
        except PlayerError as doubt:
            anyway = Button("仍然使用", lambda: dialog.close_then(place), name="confirm")
            body = Label(str(doubt), muted=True)
            dialog: Dialog = self.push(
                Dialog("这张太小了", body, anyway, cancel="取消", name="alert")
            )
        else:
            place()

    def _export(self) -> None:
        save_picture(self, self.bar.title, partial(self._album.whole, self._photo))

    def _ask_delete(self) -> None:
        name, title = self._photo, self.bar.title

        def delete() -> None:
            names = self._album.names
            self._photo = names[names.index(name) + 1]
            offer_undo(self, f"已删除“{title}”", partial(undo, self._album.remove(name)))
            self._turn(0)

        def undo(restore: Callable[[], None]) -> None:
            restore()
            self._photo = name
            self._turn(0)

        confirm(self, "删除这张照片？", "导入时用的原文件不受影响。", "删除", delete)

    def on_action(self, action: Action) -> bool:
        if action.id == "remove" and action.pressed:
            self._delete.activate()
            return True
        # Once the arrows are moving a focus ring, they keep to that.
        turns = {"ui.page_up": -1, "ui.page_down": 1}
        turns |= {} if self.desktop.shows_focus else {"ui.left": -1, "ui.right": 1}
        turns |= {} if self._frame.framing.zoom > 1 else {"pan_left": -1, "pan_right": 1}
        if action.id in turns and not action.released:
            self._turn(turns[action.id])
        return action.id in turns or self._frame.zoom_by_key(action) or super().on_action(action)
