"""Albums as a row of covers to flip through."""

import math

from panda3d.core import LMatrix4f

from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action, Gesture
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.display import Drawing
from game.engine.ui.layout import Row
from game.engine.ui.widget import Widget
from game.pod.apps.music.page import MusicNavigator, MusicPage
from game.pod.apps.music.rows import PillButton, buttons_row
from game.pod.rules.music.catalogue import SongGroup
from game.pod.system import System
from game.pod.ui.cells import DeviceControl, device_theme_of
from game.pod.ui.choices import SliderRow
from game.pod.ui.page import EDGE, NavBar
from game.pod.ui.theme import CAPTION, GAP, SCREEN, TARGET, TITLE
from models_procedural.color import BLACK, fade

SIDE = 270
MIRROR = 0.3  # of a cover, in its reflection
REACH = 3  # covers drawn either side of the middle one
FIRST_GAP, PITCH = 178, 40  # from the middle cover to its neighbour; between the others
TURN, DEPTH, EYE = math.radians(66), 170, 620
DRAG = 130  # units of a finger's travel for each cover
SPRING, CARRY = 11.0, 0.25  # how fast it settles; seconds of a flick's speed that it goes on for
STEPS = {"ui.left": -1, "ui.right": 1, "ui.page_up": -10, "ui.page_down": 10}


def _projection(offset: float) -> LMatrix4f:
    """Turns a flat cover about its upright axis, and sets it back. The last column is the depth."""
    away, side = min(abs(offset), 1), math.copysign(1, offset)
    angle, distance = TURN * away * side, 1 + DEPTH * away / EYE
    x = side * (FIRST_GAP * away + PITCH * max(abs(offset) - 1, 0))
    slope = -math.sin(angle) / EYE
    return LMatrix4f(
        *(math.cos(angle) + x * slope, 0, 0, slope),
        *(0, 1, 0, 0),
        *(0, 0, 1, 0),
        *(x * distance, 0, 0, distance),
    )


class _Sleeve(Widget):
    """Painted once, about its own middle; after that only its matrix changes."""

    def __init__(self, system: System, album: SongGroup) -> None:
        super().__init__()
        self._system, self._album, self._offset = system, album, 0.0

    def paint(self, pen: Canvas) -> None:
        face = Rect.around(0, 0, SIDE, SIDE)
        mirror = Rect(face.x, face.bottom + 3, SIDE, MIRROR * SIDE)
        covers = self._system.covers
        if texture := covers.texture(self, self._album.songs[0], max(1, round(SIDE * pen.scale))):
            pen.image(texture, face, radius=3)
            pen.image(texture, mirror, part=Rect(0, 1, 1, -MIRROR))
            pen.box(mirror.inset(-2, -1), fade(BLACK, 0.6), to=BLACK)
        else:
            pen.box(face, device_theme_of(self).panel, radius=3)
        self.turn_to(self._offset)

    def turn_to(self, offset: float) -> None:
        self._offset = offset
        if self._art:
            self._art.set_mat(_projection(offset))
            light = 1 - 0.3 * min(abs(offset), 1) - 0.17 * max(abs(offset) - 1, 0)
            self._art.set_color_scale(light, light, light, 1)


class _Flow(DeviceControl):
    """`position` runs through the albums; it is whole when one of them is in the middle."""

    clicks = False

    def __init__(self, page: "CoverFlowPage") -> None:
        self._shelf = Widget().at(Rect(SCREEN.w / 2, 36 + SIDE / 2, 1, 1))
        super().__init__("", page.open_album, self._shelf, name="flow")
        self._page, self._sleeves = page, dict[int, _Sleeve]()
        self.position = self.goal = 0.0
        self._held = False

    @property
    def moving(self) -> bool:
        return self.position != self.goal and not self._held

    def reset(self, album: int) -> None:
        self._sleeves.clear()
        self._shelf.replace()
        self.goal = album
        self._show(album)

    def go_to(self, album: float) -> None:
        self.goal = clamp(round(album), 0, len(self._page.albums) - 1)
        far = 2 * REACH
        self._show(
            self.goal
            if self._page.system.calm
            else clamp(self.position, self.goal - far, self.goal + far)
        )

    def _show(self, place: float) -> None:
        self.position, albums = place, self._page.albums
        wanted = range(max(0, round(place) - REACH), min(len(albums), round(place) + REACH + 1))
        for number in [number for number in self._sleeves if number not in wanted]:
            self._sleeves.pop(number).destroy()
        for number in sorted(wanted, key=lambda number: -abs(number - place)):
            if number not in self._sleeves:
                self._sleeves[number] = self._shelf.add(_Sleeve(self._page.system, albums[number]))
            self._sleeves[number].node.reparent_to(self._shelf.node)  # the nearest is drawn last
            self._sleeves[number].turn_to(number - place)
        self._page.show_choice(round(clamp(place, 0, len(albums) - 1)))

    def step(self, dt: float) -> None:
        if self.moving:
            left = (self.position - self.goal) * math.exp(-SPRING * dt)
            self._show(self.goal + (left if abs(left) > 0.004 else 0))

    def wants_drag(self, gesture: Gesture) -> bool:
        return gesture.start[0] >= EDGE or gesture.offset[0] < 0

    def on_press(self, gesture: Gesture) -> None:
        self._held = True

    def on_move(self, gesture: Gesture) -> None:
        if gesture.dragging:
            last = len(self._page.albums) - 1
            self._show(clamp(self.position - gesture.delta[0] / DRAG, -0.3, last + 0.3))

    def on_release(self, gesture: Gesture) -> None:
        self._held = False
        if gesture.dragging:
            self.go_to(self.position - CARRY * gesture.velocity[0] / DRAG)

    def on_tap(self, gesture: Gesture) -> None:
        across = gesture.position[0] - SCREEN.w / 2
        if abs(across) <= SIDE / 2:
            self.activate()
        else:
            self.go_to(self.goal + math.copysign(1, across))

    def on_wheel(self, notches: int) -> bool:
        self.go_to(self.goal + notches)
        return True

    def on_action(self, action: Action) -> bool:
        if action.id in STEPS and not action.released:
            self.go_to(self.goal + STEPS[action.id])
        return action.id in STEPS or super().on_action(action)

    def paint(self, pen: Canvas) -> None:
        if self.ringed:
            self.theme.draw_focus(pen, self.bounds.inset(6))


class CoverFlowPage(MusicPage):
    legend = (("← →", "翻封面"), ("回车", "打开专辑"), ("PgUp PgDn", "翻十张"))

    def __init__(self, app: MusicNavigator) -> None:
        self.albums: list[SongGroup] = []
        self._chosen = -1
        self._flow = _Flow(self).at(Rect(0, 0, SCREEN.w, 400))
        self._caption = Drawing(self._paint_caption).at(Rect(0, 372, SCREEN.w, 84))
        self._scrubbing = Row().at(Rect(GAP, 460, SCREEN.w - 2 * GAP, 120))
        buttons = buttons_row(
            PillButton("播放", "play", self._play, "play_all"),
            PillButton("曲目", "list", self.open_album, "tracks"),
        ).at(Rect(0, 584, SCREEN.w, TARGET))
        body = Widget(self._flow, self._caption, self._scrubbing, buttons)
        super().__init__(app, "music.covers", NavBar("封面浏览"), body)
        self.set_focus(self._flow)

    def version(self) -> object:
        return self.library.catalogue

    def refresh(self) -> None:
        """It stays at its album, or else opens at that of the current song."""
        song = self.albums[self._chosen].songs[0].id if self.albums else self.player.current
        self.albums, self._chosen = self.library.catalogue.albums, -1
        count = len(self.albums)
        self._scrubber = SliderRow(
            0,
            (0, max(1, count - 1)),
            1,
            self._flow.go_to,
            name="scrub",
            describe=lambda n: f"{n + 1:g} / {count}",
        )
        self._scrubber.visible = count > 1
        self._scrubbing.replace(self._scrubber.growing())
        holding = (
            n for n, album in enumerate(self.albums) if any(s.id == song for s in album.songs)
        )
        self._flow.reset(next(holding, 0))

    def show_choice(self, album: int) -> None:
        if album != self._chosen:
            self._chosen = self._scrubber.value = album
            self._flow.text = self.albums[album].title
            self._scrubber.repaint()
            self._caption.repaint()

    def describe(self) -> dict[str, object]:
        return {"album": self.albums[self._chosen].title}

    def open_album(self) -> None:
        self.music.show_album(self.albums[self._chosen])

    def _play(self) -> None:
        songs = self.albums[self._chosen].songs
        self.player.set_shuffled(False)
        self.music.listen(songs, songs[0])

    def _paint_caption(self, pen: Canvas, area: Rect) -> None:
        theme, album, middle = self.theme, self.albums[self._chosen], area.w / 2
        pen.text(
            album.title, middle, 22, theme.ink, size=TITLE, face=Face.BOLD, align=CENTER, width=470
        )
        pen.text(album.credit, middle, 62, theme.muted, size=CAPTION, align=CENTER, width=470)
