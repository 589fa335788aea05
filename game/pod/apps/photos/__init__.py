"""照片: the gallery, and the way in for the player's own files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.scroll import ListView
from game.engine.ui.dialogs.dialog import alert, toast
from game.engine.ui.dialogs.files import MultiFileBrowser
from game.engine.ui.layout import Column, Grid
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.album import GALLERY
from game.pod.apps.photos.puzzle import PuzzlePage, start_puzzle
from game.pod.apps.photos.viewer import Viewer
from game.pod.rules import pictures
from game.pod.rules.challenges import Result
from game.pod.rules.puzzle import Puzzle
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import Cell, DeviceControl, Group, Inset, padded
from game.pod.ui.frost import Frost
from game.pod.ui.page import App, AppPage, Bar, BarButton, NavBar
from game.pod.ui.play import ArenaApp
from game.pod.ui.swipe import offer_undo
from game.pod.ui.theme import CAPTION, GAP, GREEN
from models_procedural.color import BLACK, WHITE, fade

SIZES = (3, 4, 5)
COLUMNS, SIDE, SPACE = 3, 158.7, 6


class _Thumbnail(DeviceControl):
    def __init__(self, app: App, name: str, delete: Callable[[], object] | None) -> None:
        title = app.system.album.info(name).title
        super().__init__(title, lambda: app.open(Viewer(app, name)), name=f"photo.{name}")
        self._system, self._photo, self._delete = app.system, name, delete
        self.sized(height=SIDE)
        puzzles = {f"拼 {size}×{size}": partial(start_puzzle, app, name, size) for size in SIZES}
        self.offer({**puzzles, **({"删除": delete} if delete else {})})

    def on_action(self, action: Action) -> bool:
        if action.id == "remove" and action.pressed and self._delete:
            self._delete()
            return True
        return super().on_action(action)

    def paint(self, pen: Canvas) -> None:
        area = self.bounds
        self._system.art.draw(pen, self, area, 12, self._system.album.cropped, self._photo)
        if self.look is not Look.READY:
            pen.box(area, fade(BLACK if self.look is Look.PRESSED else WHITE, 0.2), radius=12)
        if self._system.best(f"puzzle/{self._photo}"):
            pen.circle((area.w - 22, area.h - 22), 15, GREEN, border=2, border_color=WHITE)
            draw_symbol(pen, "check", (area.w - 22, area.h - 22), 14, WHITE)
        if self.ringed:
            self.theme.draw_focus(pen, area, 12)


class _Gallery(AppPage):
    def __init__(self, app: App) -> None:
        self._names: list[str] = []
        self._rows, self._unfinished = ListView(0, SIDE + SPACE, self._row), Widget()
        self._count = Label(size=CAPTION, muted=True, align=CENTER)
        self._import = BarButton("导入", self._choose_files, name="import")
        body = Column(Widget(), self._unfinished, Inset(self._rows).growing(), gap=12)
        self._progress = Drawing(self._paint_progress)
        self._share = 0.0
        footer = Bar(self._count, self._progress).sized(height=64)
        super().__init__(app, "photos", NavBar("照片", self._import), body, footer)
        self.frost = self.add(Frost(self._rows.content))

    def describe(self) -> dict[str, object]:
        return {"photos": self.system.album.own}

    def on_show(self) -> None:
        album, saved = self.system.album, self.system.load("photos.puzzle", Puzzle)
        self._names = album.names
        self._unfinished.visible = bool(saved and saved.photo in self._names)
        if saved:
            cell = Cell(
                f"继续拼“{album.info(saved.photo).title}”",
                lambda: self.app.open(PuzzlePage(self.app, saved)),
                name="continue",
                value=f"{saved.moves} 步",
            )
            self._unfinished.replace(padded(Group(cell), GAP))
        self._rows.reload(-(-len(self._names) // COLUMNS))
        solved = sum(bool(self.system.best(f"puzzle/{name}")) for name in self._names)
        self._count.text = f"{len(self._names)} 张照片，已拼好 {solved} 张"

    def _row(self, index: int) -> Widget:
        names = self._names[COLUMNS * index : COLUMNS * (index + 1)]
        return Grid(COLUMNS, *map(self._thumbnail, names), gap=SPACE)

    def _thumbnail(self, name: str) -> Widget:
        own = name in self.system.album.own
        return _Thumbnail(self.app, name, partial(self._delete, name) if own else None)

    def _delete(self, name: str) -> None:
        def undo() -> None:
            restore()
            self.on_show()

        title, restore = self.system.album.info(name).title, self.system.album.remove(name)
        self.on_show()
        offer_undo(self, f"已删除“{title}”", undo)

    def _choose_files(self) -> None:
        importer = self.system.photo_importer
        if importer.busy:
            importer.stop()
            return
        browser = MultiFileBrowser(
            self,
            "导入照片",
            pictures.SUFFIXES,
            importer.start,
            purpose="pod.photos",
            thumbnailer=lambda path, side: pictures.read_picture(path, 2 * side),
        )
        self.push(browser)

    def on_drop(self, files: Sequence[Path]) -> bool:
        self.system.photo_importer.start(files)
        return True

    def step(self, dt: float) -> None:
        """Follow an import, which also goes on behind other apps."""
        importer = self.system.photo_importer
        if not (report := importer.report):
            return
        if len(self._names) != len(self.system.album.names):
            self.on_show()
        self._import.text = "停止" if importer.busy else "导入"
        if self._share != (share := importer.busy * (report.done + 0.5) / max(1, report.total)):
            self._share = share
            self._progress.repaint()
        if importer.busy:
            self._count.text = f"正在导入第 {report.done + 1} 张，共 {report.total} 张"
            return
        importer.report = None
        self.on_show()
        self._rows.scroll_to(0)
        if report.problems:
            alert(self, report.summary if report.added else "无法导入", report.problems)
        else:
            toast(self, report.summary if report.total else "这个文件夹里没有照片")

    def _paint_progress(self, pen: Canvas, area: Rect) -> None:
        pen.box(Rect(0, 0, area.w * self._share, 5), self.theme.accent)


class PhotosApp(ArenaApp):
    def start(self) -> None:
        self.open(_Gallery(self))

    def take_on(self, result: Result) -> None:
        name, size = result.options
        self.open(PuzzlePage(self, Puzzle.shuffled(name, int(size), result.seed)))

    def follow(self, link: str) -> None:
        """To a picture by its name, to the gallery, or to a challenge."""
        if link == GALLERY:
            self.unwind()
        elif link in self.system.album.names:
            self.unwind()
            self.open(Viewer(self, link))
        else:
            super().follow(link)
