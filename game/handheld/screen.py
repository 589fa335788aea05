"""The screen: the device on its desk, with its leaflet or a second set of keys beside it."""

from collections.abc import Callable
from functools import partial

from game.engine.game import Game
from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, RIGHT, Canvas
from game.engine.ui.controls.display import Drawing, Picture
from game.engine.ui.layer import Layer, Screen
from game.engine.ui.widget import Size
from game.handheld.device import Device
from game.handheld.keys import TURN_SIDE, Change, Cross, Key
from game.handheld.paper import CREAM, PAPER, PAPER_INK, RED_INK
from game.handheld.touch_panel import TouchPanel
from models_procedural.color import Color
from models_procedural.handheld import plan
from models_procedural.handheld.desk import LEAFLET, desk, leaflet_places

THUMB_SIZE, THUMB_ZOOM = 200, 1.4
SCORING = (
    ("消除 1 行", "100"), ("消除 2 行", "300"), ("消除 3 行", "600"), ("消除 4 行", "1000"),
    ("连续消除", "每次 ×1.2"), ("连消上限", "×3"), ("用过下落键", "×1.5"),
    ("每消 10 行", "升 1 级"), ("按一次加速", "本局快 1 级"),
)  # fmt: skip


class DeskScreen(Screen):
    navigable = False

    def __init__(self, game: Game, change: Change, act: Callable[[Action], bool]) -> None:
        self._act = act
        self.device = Device(change, game.leave, game.leave_label, TouchPanel(change))
        self._desk = Picture(desk)
        self._desk.visible = not game.held_up
        self._leaflets = (Drawing(self._print_keys), Drawing(self._print_scoring))
        cross, turn = Cross(change, "edge."), Key("turn", change, "edge.")
        size = (THUMB_SIZE, THUMB_SIZE)
        self._thumbs = (
            Layer(size, cross),
            Layer(size, turn.sized(TURN_SIDE, TURN_SIDE).anchored(0.5, 0.5)),
        )
        side = THUMB_SIZE * THUMB_ZOOM
        for across, thumb in enumerate(self._thumbs):
            thumb.sized(side, side).anchored(across, 1, dy=-24).visible = False
        parts = (self._desk, *self._leaflets, *self._thumbs, self.device)
        super().__init__("menu", *parts, theme=PAPER)
        self._case = plan.UPRIGHT
        keys = (*self.device.walk(), *cross.children, turn)
        self.keys = [key for key in keys if isinstance(key, Key)]

    def reprint(self) -> None:
        self._leaflets[0].repaint()

    def show_muted(self, muted: bool) -> None:
        key = next(key for key in self.keys if key.action == "sound")
        key.struck = muted
        key.repaint()

    def logical_size(self, offered: Rect) -> Size:
        """The case is upright, unless its keys would be too small and a sideways one's larger."""
        assert self.parent
        upright, sideways = (
            min(offered.w / case.size[0], offered.h / case.size[1])
            for case in (plan.UPRIGHT, plan.SIDEWAYS)
        )
        cramped = upright * plan.SMALL_PITCH < self.parent.finger and sideways > upright
        self._case = plan.SIDEWAYS if cramped else plan.UPRIGHT
        return self._case.size

    def on_resize(self) -> None:
        self.device.house_in(self._case)
        self._desk.show(partial(desk, case=self._case))
        places = leaflet_places(self.bounds.w, self._case)
        for index, leaflet in enumerate(self._leaflets):
            leaflet.visible = bool(places) and self._desk.visible
            if places:
                leaflet.at(Rect(*places[index]))

    def step(self, dt: float) -> None:
        room = (self.bounds.w - self._case.size[0]) / 2 >= THUMB_SIZE * THUMB_ZOOM
        for thumb in self._thumbs:
            thumb.visible = room and self.desktop.input.finger and self.active

    def on_action(self, action: Action) -> bool:
        if action.id == "ui.accept":
            action = Action("turn", action.phase)
        for key in self.keys:
            if key.action == action.id:
                key.set_pressed(not action.released)
        return self._act(action)

    def _print_keys(self, pen: Canvas, area: Rect) -> None:
        keymap = self.keymap
        rows = [(binding.label, keymap.label(name)) for name, binding in keymap.defaults.items()]
        _print_table(pen, "操作说明", rows, PAPER_INK)

    def _print_scoring(self, pen: Canvas, area: Rect) -> None:
        _print_table(pen, "计分方法", list(SCORING), RED_INK)


def _print_table(pen: Canvas, title: str, rows: list[tuple[str, str]], ink: Color) -> None:
    width = LEAFLET[0]
    pen.text(title, width / 2, 40, CREAM, size=25, align=CENTER)
    for number, (what, value) in enumerate(rows):
        y = 101 + 41 * number
        pen.text(what, 28, y, PAPER_INK, size=18, face=Face.SANS)
        pen.text(value, width - 28, y, ink, size=18, align=RIGHT, width=width / 2)
