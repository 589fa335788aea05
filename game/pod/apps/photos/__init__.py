"""照片: the gallery, and the way in for the player's own files."""

from functools import partial
from pathlib import Path

from PIL import Image

from game.engine.errors import PlayerError
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.dialog import alert
from game.engine.ui.display import Label
from game.engine.ui.files import FileBrowser
from game.engine.ui.layout import Column, Grid
from game.engine.ui.scroll import ListView
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.apps.photos.board import PuzzlePage, start_puzzle
from game.pod.apps.photos.viewer import Viewer
from game.pod.rules import pictures
from game.pod.rules.challenges import Result
from game.pod.rules.puzzle import Puzzle
from game.pod.ui.art import draw_symbol
from game.pod.ui.cells import Cell, DeviceControl, Group, Inset, padded
from game.pod.ui.frost import Frost
from game.pod.ui.page import App, AppPage, Bar, BarButton, NavBar
from game.pod.ui.play import ArenaApp
from game.pod.ui.theme import CAPTION, GAP, GREEN
from models_procedural.color import BLACK, WHITE, fade

SIZES = (3, 4, 5)
COLUMNS, SIDE, SPACE = 3, 158.7, 6


class _Thumbnail(DeviceControl):
    def __init__(self, app: App, name: str) -> None:
        title = app.system.album.info(name).title
        super().__init__(title, lambda: app.open(Viewer(app, name)), name=f"photo.{name}")
        self._system, self._photo = app.system, name
        self.sized(height=SIDE)
        self.offer({f"拼 {size}×{size}": partial(start_puzzle, app, name, size) for size in SIZES})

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
        self._import = BarButton("导入", self._choose_file, name="import")
        body = Column(Widget(), self._unfinished, Inset(self._rows).growing(), gap=12)
        footer = Bar(self._count).sized(height=64)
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
        return Grid(COLUMNS, *(_Thumbnail(self.app, name) for name in names), gap=SPACE)

    def _choose_file(self) -> None:
        self.push(FileBrowser(self, "导入照片", pictures.SUFFIXES, self._read))

    def _read(self, path: Path) -> None:
        def read() -> Image.Image | PlayerError:
            try:
                self.system.album.check_room()
                return pictures.read_picture(path)
            except PlayerError as refusal:
                return refusal

        self._import.text, self._import.enabled = "导入中", False
        self.system.services.jobs.run(read, partial(self._arrive, pictures.title_of(path)))

    def _arrive(self, title: str, picture: Image.Image | PlayerError) -> None:
        if not self.alive:
            return
        self._import.text, self._import.enabled = "导入", True
        try:
            if isinstance(picture, PlayerError):
                raise picture
            self.system.album.add(title, picture)
        except PlayerError as refusal:
            alert(self.app.page, "无法导入", f"{refusal}\n{pictures.LIMITS}")
            return
        self.on_show()
        self._rows.scroll_to(0)


class PhotosApp(ArenaApp):
    def start(self) -> None:
        self.open(_Gallery(self))

    def take_on(self, result: Result) -> None:
        name, size = result.options
        self.open(PuzzlePage(self, Puzzle.shuffled(name, int(size), result.seed)))

    def follow(self, link: str) -> None:
        """To a picture by its name, or to a challenge."""
        if link in self.system.album.names:
            self.unwind()
            self.open(Viewer(self, link))
        else:
            super().follow(link)
