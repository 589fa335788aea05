"""The sliding puzzle's page."""

from functools import partial

from game.engine.geometry import Rect
from game.engine.input.events import Action, Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.theme import Look
from game.engine.ui.widget import Widget
from game.pod.rules.challenges import Result
from game.pod.rules.puzzle import Puzzle
from game.pod.rules.timekeeping import duration_text
from game.pod.system import System
from game.pod.ui.cells import DeviceControl
from game.pod.ui.choices import watching
from game.pod.ui.page import App
from game.pod.ui.play import DIRECTIONS, PlayPage
from game.pod.ui.theme import CAPTION, LARGE
from models_procedural.color import BLACK, CLEAR, WHITE, fade
from models_procedural.pod.photos import PHOTOS

BOARD = Rect(0, 190, 520, 520)  # five tiles across are each a target
PREVIEW = Rect(20, 22, 150, 150)
SLIDE_SECONDS = 0.12


def record_text(system: System, size: int) -> str:
    moves, seconds = (system.best(f"puzzle/{size}/{what}") for what in ("moves", "seconds"))
    if moves is None or seconds is None:
        return f"{size}×{size} 还没有纪录"
    return f"{size}×{size} 纪录：最少 {moves} 步，最快 {duration_text(seconds)}"


class _Tile(DeviceControl):
    clicks = focusable = False

    def __init__(self, page: "PuzzlePage", number: int) -> None:
        super().__init__(str(number + 1), name=f"tile.{number + 1}")
        self._page, self.number = page, number

    def on_press(self, gesture: Gesture) -> None:
        """It moves as the finger lands, which serves for a tap and for a swipe."""
        self._page.slide(self.number)

    def on_move(self, gesture: Gesture) -> None: ...

    def go_to(self, rect: Rect) -> None:
        if self.anchor and self.anchor[2:] != rect[:2]:
            dx, dy = self.anchor[2] - rect.x, self.anchor[3] - rect.y
            self.clock.cancel_all()
            self.clock.tween(
                SLIDE_SECONDS, lambda share: self.pose(dx * (1 - share), dy * (1 - share))
            )
        self.at(rect)

    def paint(self, pen: Canvas) -> None:
        system, puzzle, face = self._page.system, self._page.puzzle, self.bounds.inset(1.5)
        pixels, share = round(BOARD.w * pen.scale), 1 / puzzle.size
        row, column = divmod(self.number, puzzle.size)
        if texture := system.art.later(self, system.album.cropped, puzzle.photo, pixels, pixels):
            pen.image(
                texture, face, part=Rect(column * share, row * share, share, share), radius=10
            )
        rim = 0.9 if self.look is Look.HOVERED else 0.25
        pen.box(face, CLEAR, radius=10, border=2, border_color=fade(WHITE, rim))
        if system.settings.flag("pod.puzzle_numbers"):
            pen.circle((24, 24), 17, fade(BLACK, 0.55))
            pen.text(self.text, 24, 24, WHITE, size=CAPTION, align=CENTER)


class PuzzlePage(PlayPage):
    legend = (("方向键 / {up}{left}{down}{right}", "滑动拼块"), ("{pause}", "暂停"))

    def __init__(self, app: App, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._facts, self._frame = Drawing(self._paint_facts), Drawing(self._paint_frame)
        self._tiles = [_Tile(self, number) for number in range(puzzle.size**2 - 1)]
        self._whole = Drawing(self._paint_whole)
        board = Widget(self._frame, self._facts, *self._tiles, self._whole)
        title = app.system.album.info(puzzle.photo).title
        super().__init__(app, "photos.puzzle", title, board)
        for tile in self._tiles:
            watching(tile, self.system.settings, "pod.puzzle_numbers", tile.repaint)
        self._follow()

    def snapshot(self) -> object:
        return self.puzzle if self.puzzle.moves else None

    def describe(self) -> dict[str, object]:
        return super().describe() | {"tiles": self.puzzle.tiles, "moves": self.puzzle.moves}

    def result(self) -> Result:
        """A friend lacks the player's own pictures, and gets the same shuffle of another."""
        puzzle = self.puzzle
        picture = puzzle.photo if puzzle.photo in PHOTOS else next(iter(PHOTOS))
        return Result(f"puzzle/{picture}/{puzzle.size}", puzzle.seed, puzzle.moves)

    def renew(self) -> None:
        seed = self.puzzle.seed if self.challenged else self.system.new_seed()
        self.puzzle = Puzzle.shuffled(self.puzzle.photo, self.puzzle.size, seed)
        self._follow()

    def tick(self, dt: float) -> None:
        before = self.puzzle.seconds
        self.puzzle.seconds += dt * bool(self.puzzle.moves)  # the clock starts with the first move
        if int(before) != int(self.puzzle.seconds):
            self._facts.repaint()

    def slide(self, number: int) -> None:
        if self.playing and self.puzzle.slide(self.puzzle.tiles.index(number)):
            self._moved()

    def on_move_key(self, action: Action) -> bool:
        if action.id in DIRECTIONS and action.pressed and self.puzzle.push(*DIRECTIONS[action.id]):
            self._moved()
        return action.id in DIRECTIONS

    def _follow(self) -> None:
        side = BOARD.w / self.puzzle.size
        for tile in self._tiles:
            row, column = divmod(self.puzzle.tiles.index(tile.number), self.puzzle.size)
            tile.go_to(Rect(BOARD.x + column * side, BOARD.y + row * side, side, side))
        self._whole.visible = self.puzzle.solved
        self._facts.repaint()

    def _moved(self) -> None:
        system, puzzle = self.system, self.puzzle
        system.knock(500)
        self._follow()
        if not puzzle.solved:
            return
        system.chime("win")
        self._whole.clock.tween(0.5, self._whole.fade)
        system.submit(f"puzzle/{puzzle.photo}", puzzle.size)
        submit = partial(system.submit, better=min)
        record = submit(f"puzzle/{puzzle.size}/moves", puzzle.moves)
        record |= submit(f"puzzle/{puzzle.size}/seconds", int(puzzle.seconds))
        self.finish(
            "拼好了！", f"{puzzle.moves} 步", [("用时", duration_text(puzzle.seconds))], record
        )

    def _paint_frame(self, pen: Canvas, area: Rect) -> None:
        pen.box(BOARD.inset(0, -4), self.theme.panel)
        self.system.art.draw(
            pen, self._frame, PREVIEW, 14, self.system.album.cropped, self.puzzle.photo
        )

    def _paint_whole(self, pen: Canvas, area: Rect) -> None:
        self.system.art.draw(
            pen, self._whole, BOARD, 10, self.system.album.cropped, self.puzzle.photo
        )

    def _paint_facts(self, pen: Canvas, area: Rect) -> None:
        puzzle, muted = self.puzzle, self.theme.muted
        for x, what, fact in (
            (256, "步数", str(puzzle.moves)),
            (418, "用时", duration_text(puzzle.seconds)),
        ):
            pen.text(what, x, 66, muted, size=CAPTION, align=CENTER)
            pen.text(fact, x, 116, WHITE, size=LARGE, face=Face.BOLD, align=CENTER)
        record = record_text(self.system, puzzle.size)
        pen.text(record, area.w / 2, BOARD.bottom + 44, muted, size=CAPTION, align=CENTER)


def start_puzzle(app: App, name: str, size: int) -> None:
    app.open(PuzzlePage(app, Puzzle.shuffled(name, size, app.system.new_seed())))
