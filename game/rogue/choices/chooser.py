"""What every choice shares: a heading, tiles, buttons, and the board and the build beside them."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.clock import linear, overshoot
from game.engine.geometry import Rect, clamp
from game.engine.input.events import Action, Phase
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, LiveDrawing, Picture
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.layout import Row
from game.engine.ui.widget import Widget
from game.rogue import look, wording
from game.rogue.battle import build, status
from game.rogue.choices.tiles import Tile, TileFace
from game.rogue.modes import Rogue
from game.rogue.rules import state
from game.tetromino.board import COLUMNS, EMPTY, ROWS
from models_procedural.color import BLACK, Color, fade, mix
from models_procedural.rogue import sounds
from models_procedural.rogue.sky import sky

ARRIVAL_SECONDS = 0.4
FAREWELL_SECONDS = 0.25
STEERING = {"left": -1, "right": 1}
# Each part's place in the wide and in the portrait layout.
PLACES: dict[str, tuple[look.Box, look.Box]] = {
    "heading": ((326, 10, 938, 112), (10, 8, 700, 122)),
    "board": ((16, 16, 294, 376), (16, 136, 294, 316)),
    "build": ((16, 402, 294, 302), (320, 136, 384, 316)),
    "tiles": ((330, 132, 930, 466), (24, 468, 672, 690)),
    "buttons": ((330, 618, 930, 82), (24, 1176, 672, 86)),
}
GAP = 18
RIM = 12  # around tiles that scroll, for their glow and the bar


class Chooser(look.MenuScreen):
    """`changed` follows each choice at once, so that it is saved; `done`, the last farewell.

    It stays out of sight for `delay` seconds, while the blow that led to it is seen.
    Enlarged, the tiles take all the room and may scroll, and 局面 shows the board and the build.
    """

    squeezes_for_text = False

    def __init__(
        self,
        name: str,
        mode: Rogue,
        delay: float,
        changed: Callable[[], object],
        done: Callable[[], object],
        pause: Callable[[], object],
    ) -> None:
        self.run, self.content = mode.run, mode.content
        self.changed, self.done, self._pause = changed, done, pause
        self.tiles: list[Tile] = []
        self.ready = False
        self._words: tuple[str, str, Color] = ("", "", look.GOLD)
        self._backdrop = Picture(sky)
        self._backdrop.node.set_color_scale(mix(mode.mood()[0], BLACK, 0.25))
        read_build = partial(build.read_build, self.run, self.content)
        self._parts: dict[str, Widget] = {
            "heading": Drawing(self._paint_heading),
            "board": LiveDrawing(self._read_board, self._paint_board),
            "build": LiveDrawing(read_build, partial(build.paint_build, self.content)),
            "buttons": Row(),
        }
        self._rack, self._peeking = ScrollView(Widget()), False
        self._peek = Button("局面", self._toggle_peek, name="peek")
        self._rack.visible = False
        self._sheet = Widget(self._backdrop, *self._parts.values(), self._rack, self._peek)
        super().__init__(name, self._sheet, back=self.go_back)
        self._delay = delay
        self.refresh()

    def refresh(self) -> None:
        """Call `present` with what there is to choose now."""
        raise NotImplementedError

    def aside(self) -> Widget:
        """What stands where there are no buttons."""
        return Widget()

    def go_back(self) -> None:
        (self._toggle_peek if self._peeking else self._pause)()

    def button(self, text: str, command: Callable[[], object], name: str) -> Button:
        return Button(text, lambda: self.ready and command(), name=name)

    def tile(self, face: TileFace, command: Callable[[], object], name: str) -> Tile:
        return Tile(face, lambda: self.ready and command(), lambda: self.ready, name)

    def say(self, title: str, note: str, color: Color = look.GOLD) -> None:
        self._words = title, note, color
        self._parts["heading"].repaint()

    def present(
        self,
        tiles: Sequence[Tile],
        buttons: Sequence[Button],
        default: Widget,
        *,
        deal: bool = True,
    ) -> None:
        """Enter takes the `default`. Tiles that are not dealt are simply there."""
        for old in self.tiles:
            old.destroy()
        if self._peeking:
            self._toggle_peek()
        self.tiles = [self._sheet.add(tile) for tile in tiles]
        self._rack.scroll_to(0)
        pause = Button("暂停", self._pause, name="pause")
        others: Sequence[Widget] = buttons or [self.aside()]
        self._parts["buttons"].replace(*(each.growing() for each in others), pause)
        self.set_focus(default)
        self._place_tiles()
        delay, self._delay, self.ready = self._delay, 0, not deal
        if deal:
            seconds = delay + ARRIVAL_SECONDS
            arrive = partial(self._arrive, seconds, bool(delay))
            self.clock.tween(seconds, arrive, linear, self._unlock)

    def _arrive(self, seconds: float, darkened: bool, share: float) -> None:
        """Colour scale brings it out of the dark, which unlike fading needs no blending."""
        share = 1 - (1 - share) * seconds / ARRIVAL_SECONDS
        (self._sheet.node.show if share >= 0 else self._sheet.node.hide)()
        light = clamp(2 * share, 0, 1) if darkened else 1
        self._sheet.node.set_color_scale(light, light, light, 1)
        calm = not self.parent or self.desktop.services.settings.flag("display.reduce_motion")
        for index, tile in enumerate(self.tiles):
            arrived = clamp(1.5 * share - 0.5 * index / len(self.tiles), 0, 1)
            tile.pose(dy=0 if calm else 60 * (1 - overshoot(arrived)))
            (tile.node.show if arrived else tile.node.hide)()

    def _unlock(self) -> None:
        self.ready = True
        if self.focus:
            self.focus.repaint()

    def farewell(self, chosen: Widget | None, then: Callable[[], object]) -> None:
        self.ready = False
        self.changed()
        self.desktop.services.audio.play(sounds.pick)

        def leave(share: float) -> None:
            for tile in self.tiles:
                tile.pose(zoom=1 + (0.05 if tile is chosen else -0.05) * share)
                shade = 1 if tile is chosen else 1 - 0.8 * share
                tile.node.set_color_scale(shade, shade, shade, 1)

        self.clock.tween(FAREWELL_SECONDS, leave, then=then)

    def _toggle_peek(self) -> None:
        self._peeking = not self._peeking
        self._peek.text = "返回" if self._peeking else "局面"
        self.on_resize()

    def _spots(self) -> dict[str, Rect]:
        if not self.enlarged:
            return {name: self.spot(*boxes) for name, boxes in PLACES.items()}
        page, row = self.page.inset(RIM, 6), max(54, self.finger)
        head = 116 if self.tall else 90
        tiles = Rect(page.x, page.y + head + 4, page.w, page.h - head - row - 4 - RIM)
        board = tiles._replace(h=316) if self.tall else tiles._replace(w=294)
        build = tiles._replace(y=board.bottom + RIM, h=tiles.h - board.h - RIM)
        if not self.tall:
            build = tiles._replace(x=board.right + RIM, w=tiles.w - board.w - RIM)
        self._peek.at(Rect(page.right - 76, page.y, 76, row))
        heading, buttons = page._replace(h=head), page._replace(y=page.bottom - row, h=row)
        return dict(zip(PLACES, (heading, board, build, tiles, buttons), strict=True))

    def on_resize(self) -> None:
        spots, panes = self._spots(), []
        for name, part in self._parts.items():
            part.at(spots[name])
        self._peek.visible, self._rack.visible = self.enlarged, self.enlarged and not self._peeking
        for name in ("board", "build"):
            self._parts[name].visible = not self._rack.visible
            if not self._rack.visible:
                panes.append(Rect(*(round(n * self.scale) for n in spots[name])))
        self._backdrop.show(partial(sky, panels=panes, unit=self.scale))
        self._place_tiles()

    def _place_tiles(self) -> None:
        area, holder = self._spots()["tiles"], self._sheet
        if self.enlarged:
            self._rack.at(area.inset(-RIM, -RIM / 2))
            area, holder = area._replace(x=RIM, y=RIM / 2), self._rack.content
        rects = self.lay_out(area)
        for tile, rect in zip(self.tiles, rects, strict=True):
            holder.add(tile).at(rect)
        self._rack.content.sized(height=max((rect.bottom for rect in rects), default=0) + RIM / 2)
        for pause in self._parts["buttons"].children[-1:]:
            pause.sized(76 if self.enlarged else 130)

    def lay_out(self, area: Rect) -> list[Rect]:
        """Tiles as wide as each of three would be, in a row; in portrait, in a column."""
        return self.line_up(area, len(self.tiles), across=not self.tall)

    def line_up(self, area: Rect, count: int, *, across: bool) -> list[Rect]:
        pitch = ((area.w if across else area.h) + GAP) / max(3, count)
        starts = [(index + max(0, 3 - count) / 2) * pitch for index in range(count)]
        if across:
            return [Rect(area.x + start, area.y, pitch - GAP, area.h) for start in starts]
        return [Rect(area.x, area.y + start, area.w, pitch - GAP) for start in starts]

    def on_key(self, key: str, phase: Phase) -> bool:
        numbered = len(key) == 1 and "1" <= key <= str(min(9, len(self.tiles)))
        if numbered and phase is Phase.PRESS and self.ready:
            self.set_focus(tile := self.tiles[int(key) - 1])
            tile.activate()
        return numbered

    def on_action(self, action: Action) -> bool:
        if action.id == "pause":
            if action.pressed:
                self._pause()
            return True
        self.desktop.shows_focus = True  # the lit tile is the focus, so one arrow moves it
        if action.id in STEERING and isinstance(focus := self.focus, Tile):
            if action.pressed:
                index = self.tiles.index(focus) + STEERING[action.id]
                self.set_focus(tile := self.tiles[index % len(self.tiles)])
                if self.enlarged:
                    self._rack.reveal(tile)
                self.desktop.services.audio.play(sounds.move)
            return True
        return super().on_action(action)

    def _paint_heading(self, pen: Canvas, area: Rect) -> None:
        (title, note, color), x = self._words, area.w / 2
        size, y = (36, 26.0) if self.enlarged else (44, 36.0)
        half = pen.text_width(title, size, Face.BOLD) / 2 + 26
        for side in (-1, 1) if area.w > 600 else ():
            start = x + side * (half + 18)
            pen.line((start, y + 2), (start + side * 102, y + 2), 2, fade(color, 0.5))
            pen.box(Rect.around(x + side * half, y + 2, 11, 11), color, angle=45)
        pen.text(title, x, y, color, size=size, face=Face.BOLD, align=CENTER)
        lines = look.wrapped(pen, note, area.w - 20, 19)
        middle, pitch = ((area.h + 54) / 2, 21) if self.enlarged else (92, 26)
        for number, line in enumerate(lines):
            y = middle + pitch * (number - (len(lines) - 1) / 2)
            pen.text(line, x, y, look.INK, size=19, align=CENTER)

    def _read_board(self) -> tuple[object, ...]:
        run = self.run
        return tuple(run.play.board), run.coins, run.shields, tuple(run.play.queue), run.play.held

    def _paint_board(self, pen: Canvas, area: Rect, shown: tuple[object, ...]) -> None:
        run, content = self.run, self.content
        cell = int((area.h - 24) / ROWS * pen.scale) / pen.scale
        well = Rect(pen.snap(14), pen.snap((area.h - ROWS * cell) / 2), COLUMNS * cell, ROWS * cell)
        pen.box(
            well.inset(-3), fade(BLACK, 0.6), radius=5, border=1.5, border_color=look.THEME.outline
        )
        for y, row in enumerate(run.play.board):
            for x, mark in enumerate(row):
                if mark != EMPTY:
                    look.draw_block(
                        pen, mark, Rect(well.x + x * cell, well.y + y * cell, cell, cell)
                    )
        left = well.right + 12
        middle = (left + area.w - 6) / 2
        level = wording.level(run.level)
        pen.text(level, left, 30, look.GREEN, size=22 if len(level) < 7 else 16, face=Face.BOLD)
        status.paint_amount(pen, "coin", run.coins, (left, 68), look.GOLD)
        status.paint_amount(pen, "shield", run.shields, (left, 102), look.CYAN)
        pen.text("下一个", middle, 146, look.MUTED, size=16, align=CENTER)
        shown_kinds = run.play.queue[: min(3, state.previews(run, content))]
        for index, kind in enumerate(shown_kinds):
            look.draw_shape(pen, content.rules, kind, (middle, 186 + 46 * index), 16)
