"""What is pinned on the map, the dialog that edits a pin, and the pointer to the followed one."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.engine.geometry import Rect, clamp
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label, Live
from game.engine.ui.controls.field import TextField
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size, Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import ICON, sign
from game.sandbox.common.markers import COLORS, DEATH, HOME, LONGEST_NAME, NOTHING, Marker
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.commands import (
    AddMarker,
    EditMarker,
    FollowMarker,
    RemoveMarker,
    ShareMarker,
)
from game.sandbox.protocol.messages import message
from models_procedural.color import BLACK, WHITE, rgb

COLOR_NAMES = ("朱红", "藤黄", "竹青", "天青", "靛蓝", "黛紫", "月白")
IN_VIEW = 50  # degrees to each side, beyond which the pointer waits at the edge
SWEEP = 0.33  # of the screen's width, to each side


class Pin(NamedTuple):
    label: str
    picture: str
    x: float
    y: float
    id: int = NOTHING  # by which it can be followed


def _label(client: Client, marker: Marker) -> str:
    if marker.name or marker.title not in client.content.messages:
        return marker.name or f"标记 {marker.id}"
    return client.words(message(marker.title, marker.subject))


def pins(client: Client) -> Iterator[Pin]:
    """Those in this realm that can be followed."""
    player = client.status
    if client.realm == HOME_REALM:
        yield Pin("家", "mark_home #d8493a #f0e4c0", *player.home[:2], HOME)
    if player.last_death and player.last_death[0] == client.realm:
        yield Pin("倒下的地方", "mark_death #e8e4dc", *player.last_death[1][:2], DEATH)
    for each in client.markers.all:
        if each.realm == client.realm:
            picture = f"mark_pin {COLORS[each.color]}"
            yield Pin(_label(client, each), picture, each.x, each.y, each.id)


class _Swatch(Control, Live):
    def __init__(self, color: int, chosen: Callable[[], int], choose: Callable[[], None]) -> None:
        super().__init__(COLOR_NAMES[color], choose, name=f"color.{color}")
        self._color, self._chosen = color, chosen

    def measure(self, room: float) -> Size:
        return self.theme.control_height, self.theme.control_height

    def showing(self) -> bool:
        return self._chosen() == self._color

    def paint(self, pen: Canvas) -> None:
        area, chosen = self.bounds, self.showing()
        color, rim = rgb(COLORS[self._color]), WHITE if chosen else BLACK
        pen.box(area.inset(1 if chosen else 4), color, border=1 + chosen, border_color=rim)
        if self.ringed:
            self.theme.draw_focus(pen, area)


class MarkerDialog(Dialog):
    """For a pin with no id, it makes a new marker there."""

    def __init__(self, client: Client, pin: Pin) -> None:
        self._client, self._pin = client, pin
        self._marker = next((each for each in client.markers.all if each.id == pin.id), None)
        self._color = self._marker.color if self._marker else len(client.markers.all) % len(COLORS)
        self._followed = pin.id != NOTHING and client.markers.followed == pin.id
        away = math.dist((pin.x, pin.y), client.body.position[:2])
        where = f"{math.floor(pin.x)}, {math.floor(pin.y)}　离你 {away:.0f} 格"
        body = Column(Label(where, muted=True, align=CENTER))
        follow = partial(self._finish, not self._followed)
        buttons = [Button("不再追踪" if self._followed else "追踪", follow, name="follow")]
        save = partial(self._finish, self._followed)
        name = self._marker.name if self._marker else pin.label[:LONGEST_NAME]
        self._name: TextField | None = None
        if pin.id >= NOTHING:
            hint = pin.label or "起个名字"
            self._name = body.add(
                TextField(name, name="marker_name", hint=hint, limit=LONGEST_NAME, submit=save)
            )
            swatches = (
                _Swatch(number, lambda: self._color, partial(setattr, self, "_color", number))
                for number in range(len(COLORS))
            )
            body.add(Row(*(each.growing() for each in swatches), gap=1))
            buttons.append(Button("保存", save, name="save", tone=Tone.PRIMARY))
        if client.company.others:
            body.add(Button("让大家都看到", self._share, name="share"))
        if self._marker:
            buttons.insert(0, Button("删除", self._remove, name="remove", tone=Tone.DANGER))
        title = pin.label if pin.id else "新标记"
        super().__init__(title, body, *buttons, cancel="取消", name="marker")

    def _finish(self, follow: bool) -> None:
        pin, send, name = self._pin, self._client.send, self._name.value if self._name else ""
        if pin.id == NOTHING:
            send(AddMarker(pin.x, pin.y, name, self._color, follow))
        elif self._marker:
            send(EditMarker(pin.id, name, self._color))
        if pin.id != NOTHING and follow != self._followed:
            send(FollowMarker(pin.id if follow else NOTHING))
        self.destroy()

    def _share(self) -> None:
        self._client.send(ShareMarker(self._pin.x, self._pin.y))
        self.destroy()

    def _remove(self) -> None:
        self._client.send(RemoveMarker(self._pin.id))
        self.destroy()


class _Flag(Live):
    shown_as: tuple[str, str, int] = ("", "", 0)  # its picture, its words and the side it waits at

    def showing(self) -> object:
        return self.shown_as

    def paint(self, pen: Canvas) -> None:
        picture, words, side = self.shown_as
        if picture:
            pen.image(sign(picture), Rect.around(0, 0, ICON, ICON))
            pen.text(words, 0, 14, WHITE, align=CENTER, shadow=BLACK)
        if side:
            arrow = Rect.around(15 * side, 0, ICON, ICON)
            pen.image(sign("mark_player #f4ecd8"), arrow, angle=90 * side)


class Waypoint(Widget):
    """The followed pin hangs over the view, in the direction where it lies."""

    def __init__(self, client: Client) -> None:
        self._client, self._flag, self._across = client, _Flag(), 0.0
        super().__init__(self._flag.sized(0.01, 0.01).anchored(0.5, 0.28))

    def step(self, dt: float) -> None:
        client, followed = self._client, self._client.markers.followed
        pin = (
            next((each for each in pins(client) if each.id == followed), None) if followed else None
        )
        if not pin:
            self._flag.shown_as = "", "", 0
            return
        dx, dy = pin.x - client.body.x, pin.y - client.body.y
        right = (client.motion.heading - math.degrees(math.atan2(-dx, dy)) + 180) % 360 - 180
        side = (right > IN_VIEW) - (right < -IN_VIEW)
        self._flag.shown_as = pin.picture, f"{pin.label} {math.hypot(dx, dy):.0f} 格", side
        if (across := clamp(right / IN_VIEW, -1, 1) * SWEEP * self.bounds.w) != self._across:
            self._across = across
            self._flag.pose(dx=across)
