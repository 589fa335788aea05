"""The map screen: explored land on paper, with markers."""

import math
from collections.abc import Callable

import numpy as np
from panda3d.core import SamplerState, Texture
from PIL import Image

from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Action, Gesture, Phase
from game.engine.rendering.graphics import make_texture
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label, Panel
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import ICON, sign
from game.sandbox.client.ui.legends import key_name
from game.sandbox.client.ui.markers import MarkerDialog, Pin, pins
from game.sandbox.common.bounds import WORLD_EDGE
from game.sandbox.common.markers import NOTHING
from game.sandbox.protocol.commands import FetchSheet, OpenMap
from game.sandbox.protocol.views import SHEET
from game.sandbox.voxels.chunks import Key
from models_procedural.color import WHITE, fade, rgb
from models_procedural.sandbox.figure import LOOKS

PAPER, INK = rgb("#c8b58c"), rgb("#4a3826")
FARTHEST, USUAL, NEAREST = 0.25, 1.5, 6.0  # units to a block
GRID = 64  # blocks
PAN_SPEED = 320  # units a second
SHEETS_A_STEP = 8
KEPT_SHEETS = 600
PIN_REACH = 14  # units from a pin within which a tap means it
FRIEND = -99  # as a pin's id: it waits at the edge, and cannot be followed
LANDMARK = "mark_place #f0b24a #8f6238"
PANS = {
    "left": (-1, 0), "right": (1, 0), "forward": (0, 1), "back": (0, -1),
    "look_left": (-1, 0), "look_right": (1, 0), "look_up": (0, 1), "look_down": (0, -1),
}  # fmt: skip
ZOOM_KEYS = {"=": 2.0, "-": 0.5, "pad:rshoulder": 2.0, "pad:lshoulder": 0.5}


def _relief(cells: bytes) -> Texture:
    """Lit from the north-west."""
    sheet = np.frombuffer(cells, np.uint8).reshape(SHEET, SHEET, 4)
    heights = sheet[..., 3].astype(np.float32)
    padded = np.pad(heights, 1, "edge")
    slope = sum(
        np.where(other > 1, heights - other, 0) for other in (padded[1:-1, :-2], padded[2:, 1:-1])
    )
    pixels = sheet.copy()
    pixels[..., :3] = np.minimum(
        sheet[..., :3] * (1 + 0.06 * np.clip(slope, -5, 4))[..., None], 255
    )
    pixels[heights == 0, :3] = [round(255 * part) for part in PAPER[:3]]
    pixels[..., 3] = 255 * (heights > 0)
    texture = make_texture(Image.fromarray(pixels[::-1]), smooth=False)
    texture.set_minfilter(SamplerState.FT_linear)
    return texture


class _Paper(Widget):
    solid = clips = True

    def __init__(self, client: Client, chose: Callable[[Pin], object]) -> None:
        super().__init__()
        self._client, self._chose, self._markers = client, chose, client.markers
        self._company = client.company
        self._drawn: list[tuple[Point, Pin]] = []
        self._labels: list[tuple[bool, Rect, str]] = []  # with whether its pin is followed
        self.middle: Point = (client.body.x, client.body.y)
        self.span = USUAL
        self._textures: dict[Key, Texture | None] = {}
        self._missing: list[Key] = []
        self._asked: set[Key] = set()
        self._fingers: dict[int, Point] = {}
        self._pointer: Point | None = None

    def look_at(self, x: float, y: float) -> None:
        self.middle = clamp(x, -WORLD_EDGE, WORLD_EDGE), clamp(y, -WORLD_EDGE, WORLD_EDGE)
        self.repaint()

    def pan(self, right: float, up: float) -> None:
        self.look_at(self.middle[0] + right / self.span, self.middle[1] + up / self.span)

    def magnify(self, factor: float, about: Point | None = None) -> None:
        x, y = about or self.bounds.center
        right, up = x - self.bounds.w / 2, self.bounds.h / 2 - y
        self.pan(right, up)
        self.span = clamp(self.span * factor, FARTHEST, NEAREST)
        self.pan(-right, -up)

    def _spot(self, x: float, y: float) -> Point:
        across, down = self.bounds.center
        return across + (x - self.middle[0]) * self.span, down - (y - self.middle[1]) * self.span

    def _in_view(self, axis: int, size: int) -> range:
        reach = self.bounds[2 + axis] / 2 / self.span
        middle = self.middle[axis]
        return range(int((middle - reach) // size), int((middle + reach) // size) + 1)

    def pin_at(self, point: Point) -> Pin:
        """The one drawn there, or else a new one."""
        near = [(math.dist(at, point), -abs(pin.id), pin) for at, pin in self._drawn]
        if near and min(near)[0] < PIN_REACH:
            return min(near)[2]
        (x, y), (across, down) = self.middle, self.bounds.center
        return Pin("", "", x + (point[0] - across) / self.span, y - (point[1] - down) / self.span)

    def on_tap(self, gesture: Gesture) -> None:
        if len(self._fingers) <= 1:
            self._chose(self.pin_at(gesture.position))

    def step(self, dt: float) -> None:
        if (self._markers, self._company) != (self._client.markers, self._client.company):
            self._markers, self._company = self._client.markers, self._client.company
            self.repaint()
        if len(self._textures) > KEPT_SHEETS + 2 * len(self._sheets_in_view()):
            self._textures = {
                k: self._textures.get(k) for k in self._textures.keys() & self._sheets_in_view()
            }
        sheets, drawn = self._client.sheets, 0
        while self._missing and drawn < SHEETS_A_STEP:
            if (key := self._missing.pop()) not in self._asked:
                self._asked.add(key)
                self._client.send(FetchSheet(key))
            drawn += sheets.get(key) is not None
        for key in self._asked & sheets.keys():
            self._asked.remove(key)
            self._textures[key] = _relief(cells) if (cells := sheets.pop(key)) else None
            if cells:
                self.repaint()

    @property
    def moving(self) -> bool:
        return bool(self._missing or self._asked)

    def _sheets_in_view(self) -> list[Key]:
        return [(x, y) for x in self._in_view(0, SHEET) for y in self._in_view(1, SHEET)]

    def paint(self, pen: Canvas) -> None:
        area, keys, side = self.bounds, self._sheets_in_view(), SHEET * self.span
        pen.box(area, PAPER)
        grid = GRID if self.span > 0.6 else 4 * GRID
        for x in self._in_view(0, grid):
            pen.box(Rect(self._spot(x * grid, 0)[0], 0, 0.5, area.h), fade(INK, 0.16))
        for y in self._in_view(1, grid):
            pen.box(Rect(0, self._spot(0, y * grid)[1], area.w, 0.5), fade(INK, 0.16))
        self._missing = [key for key in keys if key not in self._textures]
        self._missing.sort(
            key=lambda key: -math.dist(self.middle, (key[0] * SHEET, key[1] * SHEET))
        )
        for column, row in keys:
            if texture := self._textures.get((column, row)):
                across, down = self._spot(column * SHEET, (row + 1) * SHEET)
                left, top = pen.snap(across), pen.snap(down)
                pen.image(
                    texture,
                    Rect(left, top, pen.snap(across + side) - left, pen.snap(down + side) - top),
                )
        self._paint_scale(pen)
        self._labels = []
        landmarks = (Pin(name, LANDMARK, x, y) for name, x, y in self._client.landmarks.places)
        spots = (
            (self._paint_marker(pen, pin, 0), pin) for pin in (*landmarks, *pins(self._client))
        )
        self._drawn = [(spot, pin) for spot, pin in spots if spot]
        for each in (other for other in self._company.others if other.realm == self._client.realm):
            picture = f"mark_player {LOOKS[each.persona.look].robe}"
            self._paint_marker(pen, Pin(each.persona.name, picture, each.x, each.y, FRIEND), 0)
        self._paint_labels(pen)
        for size in ((13, 1), (1, 13)):
            pen.box(Rect.around(*area.center, *size), fade(INK, 0.8))
        body, heading = self._client.body, self._client.motion.heading
        self._paint_marker(pen, Pin("", "mark_player #3f86f0", body.x, body.y), -heading)

    def _paint_scale(self, pen: Canvas) -> None:
        blocks = 2 ** math.ceil(math.log2(40 / self.span))
        bar = Rect(12, self.bounds.h - 12, blocks * self.span, 2)
        pen.box(Rect(6, bar.y - 17, bar.w + 12, 24), fade(PAPER, 0.85))
        for rect in (bar, Rect(bar.x, bar.y - 3, 1, 3), Rect(bar.right - 1, bar.y - 3, 1, 3)):
            pen.box(rect, INK)
        pen.text(f"{blocks} 格", bar.center[0], bar.y - 8, INK, align=CENTER)

    def _paint_marker(self, pen: Canvas, marker: Pin, angle: float) -> Point | None:
        """Where it is drawn. Out of view, the player and what matters most wait at the edge."""
        area, label = self.bounds.inset(16, 24), marker.label
        (x, y), (middle_x, middle_y) = self._spot(marker.x, marker.y), area.center
        beyond = max(abs(x - middle_x) / (area.w / 2), abs(y - middle_y) / (area.h / 2))
        followed = marker.id != NOTHING and marker.id == self._markers.followed
        if beyond > 1 and label and not (followed or marker.id < NOTHING):
            return None
        if beyond > 1:
            x, y = middle_x + (x - middle_x) / beyond, middle_y + (y - middle_y) / beyond
            away = math.dist((marker.x, marker.y), self._client.body.position[:2])
            label = label and f"{label} {away:.0f} 格"
        spot = Rect(pen.snap(x - ICON / 2), pen.snap(y - ICON / 2), ICON, ICON)
        if followed:
            pen.circle(spot.center, 11, fade(WHITE, 0.35), border=1.5, border_color=WHITE)
        pen.image(sign(marker.picture), spot, angle=angle)
        if label:
            width = pen.text_width(label) + 6
            x = clamp(x, width / 2, self.bounds.w - width / 2)
            self._labels.append((followed, Rect.around(x, y + 15, width, 14), label))
        return spot.center

    def _paint_labels(self, pen: Canvas) -> None:
        """One with no room under its pin goes over it, or else waits for a closer look."""
        taken: list[Rect] = []
        for _, below, label in sorted(self._labels, key=lambda each: not each[0]):
            places = sorted((below, below.moved(0, -30)), key=self._pins_under)
            if free := next((r for r in places if not any(map(r.overlap, taken))), None):
                taken.append(free)
                pen.box(free, fade(self.theme.outline, 0.7))
                pen.text(label, *free.center, WHITE, align=CENTER)

    def _pins_under(self, label: Rect) -> int:
        return sum(label.inset(-4).contains(*spot) for spot, _ in self._drawn)

    def on_hover(self, point: Point | None) -> None:
        self._pointer = point

    def on_wheel(self, notches: int) -> bool:
        self.magnify(1.26**-notches, self._pointer)
        return True

    def on_press(self, gesture: Gesture) -> None:
        self._fingers[id(gesture)] = gesture.position

    def on_move(self, gesture: Gesture) -> None:
        before, now = self._fingers[id(gesture)], gesture.position
        self._fingers[id(gesture)] = now
        others = [at for finger, at in self._fingers.items() if finger != id(gesture)]
        if not others:
            self.pan(before[0] - now[0], now[1] - before[1])
        elif (gap := math.dist(before, others[0])) > 1:
            self.magnify(math.dist(now, others[0]) / gap, others[0])

    def on_release(self, gesture: Gesture) -> None:
        self._fingers.pop(id(gesture), None)


class MapScreen(Screen):
    navigable = False

    def __init__(self, client: Client) -> None:
        client.send(OpenMap())
        self._client = client
        paper = self._paper = _Paper(client, self._edit)
        self._where = Label(muted=True, wraps=False)
        self._held: set[str] = set()
        self._stop = 0
        tools = Row(
            Label("地图", size=18),
            self._where.growing(),
            Button("－", lambda: paper.magnify(0.5), name="zoom_out"),
            Button("＋", lambda: paper.magnify(2), name="zoom_in"),
            Button("标记", self._mark, name="mark"),
            Button("下个标记", self._next_stop, name="marker"),
            Button("关闭", self.destroy, name="close", tone=Tone.PRIMARY),
            padding=4,
        )
        compass = Drawing(_paint_compass).sized(20, 30).anchored(1, 0, -6, 6)
        bar = Panel(tools, padding=2)
        column = Column(bar, Widget(paper, compass).growing(), gap=0)
        super().__init__("map", column, back=self.destroy)

    def _edit(self, pin: Pin) -> None:
        self._held.clear()
        self.push(MarkerDialog(self._client, pin))

    def _mark(self) -> None:
        self._edit(self._paper.pin_at(self._paper.bounds.center))

    def _next_stop(self) -> None:
        """Back to the player first, if the map has been moved."""
        stops = [self._client.body.position[:2], *((pin.x, pin.y) for pin in pins(self._client))]
        resting = self._stop < len(stops) and self._paper.middle == stops[self._stop]
        self._stop = (self._stop + 1) % len(stops) if resting else 0
        self._paper.look_at(*stops[self._stop])

    def step(self, dt: float) -> None:
        for right, up in (PANS[name] for name in self._held):
            self._paper.pan(right * PAN_SPEED * dt, up * PAN_SPEED * dt)
        place = "中心 {}, {}".format(*map(math.floor, self._paper.middle))
        accept = "A " if self.desktop.input.keys.on_pad else "空格"
        hint = f"　{accept}换标记，{key_name(self, 'inventory')} 做标记"
        keys = "" if self.desktop.input.finger else hint
        self._where.text = place + keys

    def on_key(self, key: str, phase: Phase) -> bool:
        if key in ZOOM_KEYS:
            self._paper.magnify(ZOOM_KEYS[key])
        return key in ZOOM_KEYS

    def on_action(self, action: Action) -> bool:
        commands = {"map": self.destroy, "ui.accept": self._next_stop, "inventory": self._mark}
        if action.id in PANS:
            (self._held.discard if action.released else self._held.add)(action.id)
        elif action.id in commands and action.pressed:
            commands[action.id]()
        return action.id in (*PANS, *commands) or super().on_action(action)


def _paint_compass(pen: Canvas, area: Rect) -> None:
    pen.box(area, fade(PAPER, 0.85))
    pen.text("北", area.w / 2, 8, INK, align=CENTER)
    for row in range(5):
        pen.box(Rect(area.w / 2 - 1 - row, 16 + 2 * row, 2 + 2 * row, 2), rgb("#c2493d"))
