"""When the keyboard rises, how the game makes room for it, and how real keys work it."""

import math
from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.input.events import Phase
from game.engine.input.keymap import PAD, SHARED
from game.engine.text import pinyin
from game.engine.ui.dialog import Dialog
from game.engine.ui.editable import Editable
from game.engine.ui.focus import DIRECTIONS, neighbour
from game.engine.ui.keyboard.board import HEIGHT, Board
from game.engine.ui.keyboard.keys import SLATE, Key
from game.engine.ui.widget import Widget

RISE_SECONDS = 0.14
SMALLEST_ZOOM = 0.85  # keys stay 44 pixels high
LARGEST_SHARE = 0.55  # of the window's height
CLEARANCE = 36  # units between the field and the keyboard: the typed pinyin shows there


class KeyboardDock(Widget):
    """Lies over the whole window, and follows `desktop.editor`."""

    def __init__(self) -> None:
        self._call = Key("屏幕键盘", self._request, name="show", icon="keyboard")
        super().__init__(self._call.anchored(1, 1, -4, -4))
        self.themed(SLATE)
        self._call.visible = False
        self._board: Board | None = None
        self._editor: Editable | None = None
        self._dialog: Dialog | None = None  # the one that is being held above the keyboard
        self._aimed: Key | None = None
        self._aim_point = (0.0, 0.0)
        self._up = self._wanted = self._requested = self._gamepad = False
        self._risen = self._lift = 0.0

    def fit(self, rect: Rect, outer_scale: float) -> tuple[Rect, float]:
        zoom = max(SMALLEST_ZOOM, min(rect.h / 720, rect.w / 680))
        return rect, max(0.1, min(zoom, LARGEST_SHARE * rect.h / HEIGHT, rect.w / 540))

    def on_resize(self) -> None:
        if self._board:
            self._board.sized(self.bounds.w, HEIGHT)

    def summon(self) -> None:
        self._wanted = True

    def _request(self) -> None:
        self._wanted, self._requested = True, not self.desktop.input.finger

    def _dismiss(self) -> None:
        self._wanted = self._requested = False

    def step(self, dt: float) -> None:
        desktop = self.desktop
        if down := desktop.input.keys.down:
            self._gamepad = any(key.startswith(PAD) for key in down)
        editor = desktop.editor if isinstance(desktop.editor, Editable) else None
        if editor and not (editor.screen.focus is editor and editor.screen.active):
            editor = desktop.editor = None  # it was hidden, and so got no step to say so
        # Nothing may move under a finger that is on its way to a button.
        changing = editor is not self._editor or self._wanted != self._up
        if changing and desktop.input.pointers.pressing and (self._editor or self).alive:
            return
        if editor is not self._editor:
            self._lower()
            self._editor = editor
            self._wanted = desktop.input.finger or self._gamepad or self._requested
            if editor:
                editor.assistant = self
        if editor and self._wanted:
            if not self._up:
                self._raise(editor)
            self._make_room(editor)
        else:
            self._lower()
        self._call.visible = bool(editor) and not self._up
        if self._board and not self._board.editor.alive:  # it would keep a closed world in memory
            self._board.destroy()
            self._board = self._aimed = None

    def _raise(self, editor: Editable) -> None:
        if not self._board:
            self._board = self.add(Board(editor, self._dismiss).anchored(0.5, 1))
            self.on_resize()
            self.desktop.services.jobs.run(pinyin.table, lambda _: None)
        self._up = self._board.visible = True
        self._board.bar.numbered = self._requested
        self._board.open(editor)
        self._aim((0, 0) if self._gamepad else None)
        still = self.desktop.services.settings.flag("display.reduce_motion")
        # On the stage's clock, where a script's `tap` looks for movement to wait for.
        self.desktop.stage.clock.tween(0 if still else RISE_SECONDS, self._slide)

    def _slide(self, share: float) -> None:
        self._risen = share
        if self._board:
            self._board.pose(dy=(1 - share) * HEIGHT)

    def _lower(self) -> None:
        if not (self._up and self._board):
            return
        self._up = self._board.visible = False
        self._lift_stage(0)
        if self._editor and self._editor.alive:
            self._editor.keep_above(None)
        if self._dialog and self._dialog.alive:
            self._dialog.anchor = None
            self._dialog.sized()
        self._dialog = None

    def _make_room(self, editor: Editable) -> None:
        """A dialog shrinks into the room that is left. Anything else is slid up."""
        edge = self.rect.h - HEIGHT * self.zoom
        dialog = editor.screen
        if isinstance(dialog, Dialog) and dialog.parent:
            whole = dialog.parent.bounds
            height = dialog.parent.from_window((0, edge - self._lift))[1]
            room = whole._replace(h=round(min(whole.h, max(height, whole.h / 3))))
            if (dialog.width, dialog.height) != room[2:]:
                self._dialog = dialog.at(room)
                self.desktop.refresh()
                for ancestor in editor.lineage():
                    ancestor.reveal(editor)
        needed = editor.needed_rect().moved(0, self._lift)
        clearance = 0 if self._dialog else CLEARANCE * self.zoom
        lift = max(0, min(needed.bottom + clearance - edge, needed.y, self.rect.h - edge))
        self._lift_stage(round(lift * self._risen))
        editor.keep_above(edge - clearance)

    def _lift_stage(self, pixels: float) -> None:
        if pixels != self._lift:
            self._lift = pixels
            self.desktop.stage.pose(dy=-pixels)

    def take_text(self, text: str) -> bool:
        """Called up by hand, the keyboard also turns what real keys type into Chinese."""
        board = self._board
        if not (board and self._up and self._requested and len(text) == 1):
            return False
        if board.bar.letters and text in "123456789":
            board.bar.choose(int(text) - 1)
        elif board.bar.letters and text in "-=":
            board.bar.turn(1 if text == "=" else -1)
        elif board.chinese and text in ",.?!:;":
            board.type("，。？！：；"[",.?!:;".index(text)])
        else:
            board.type(text)
        return True

    def take_key(self, key: str, phase: Phase) -> bool:
        if key.startswith(PAD):
            return self._take_pad(key, phase)
        board = self._board
        if not (board and self._up):
            return False
        if not self._requested:
            self._dismiss()  # the player has turned to the real keyboard
            return False
        spelling: dict[str, Callable[[], None]] = {
            "backspace": board.backspace,
            "enter": board.enter,
            "escape": partial(board.bar.spell, ""),
        }
        if taken := bool(board.bar.letters) and key in spelling:
            spelling[key]()
        return taken

    def _take_pad(self, key: str, phase: Phase) -> bool:
        self._gamepad, board = True, self._board
        action = next(iter(self.desktop.services.keymaps[SHARED].actions(key)), "")
        if not (board and self._up):
            self._wanted |= action == "ui.accept"
            return action == "ui.accept"
        shortcuts: dict[str, Callable[[], None]] = {
            "pad:face_x": board.backspace,
            "pad:face_y": partial(board.type, " "),
            "pad:lshoulder": partial(board.bar.nudge, -1),
            "pad:rshoulder": partial(board.bar.nudge, 1),
        }
        if action in DIRECTIONS:
            self._aim(DIRECTIONS[action])
        elif key in shortcuts:
            shortcuts[key]()
        elif phase is not Phase.PRESS:
            pass
        elif action == "ui.accept":
            self._aim((0, 0))
            if self._aimed:
                self._aimed.activate()
                self._aim((0, 0))
        elif action == "ui.back":
            self._dismiss()
        elif key == "pad:start":
            board.enter()
        return True

    def _aim(self, direction: tuple[int, int] | None) -> None:
        """Move the gamepad's ring. If its key has gone, the one that took its place gets it."""
        old, self._aimed = self._aimed, None
        if old and old.alive:
            old.aim(False)
        if direction is None or not (self._board and self._up):
            return
        self.desktop.refresh()
        keys = [widget for widget in self._board.walk() if isinstance(widget, Key)]
        if old in keys:
            if direction[0]:  # rows are staggered, so a key of the next one may be nearer
                keys = [key for key in keys if key.parent is old.parent]
            target = (neighbour(old, keys, direction) if any(direction) else None) or old
        else:
            x, y = self._aim_point if old else self._board.window_rect().center
            target = min(keys, key=lambda key: math.dist(key.window_rect().center, (x, y)))
        assert isinstance(target, Key)
        self._aimed, self._aim_point = target, target.window_rect().center
        target.aim(True)
