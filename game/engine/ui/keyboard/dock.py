"""When the keyboard rises, how the game makes room for it, and how real keys work it."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.engine.input.events import Phase
from game.engine.input.keymap import PAD, SHARED
from game.engine.text import pinyin
from game.engine.ui.controls.editable import Editable
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.focus import DIRECTIONS, neighbour
from game.engine.ui.keyboard.bar import TAB_HEIGHT
from game.engine.ui.keyboard.keys import KEY_WIDTH, SLATE, Key
from game.engine.ui.keyboard.panel import KeyPanel
from game.engine.ui.keyboard.tray import KeyboardHost, Tray
from game.engine.ui.layer import Layer
from game.engine.ui.theme import Theme
from game.engine.ui.widget import Widget

RISE_SECONDS = 0.14
CLEARANCE = TAB_HEIGHT + 4  # between the field and the keyboard: the typed pinyin shows there
LOWEST_DIALOG = 4  # control heights
COMPACT_DIALOG = 3  # key heights, on a device's cropped screen
COMPACT_GAP = 7  # units


def _compacted(theme: Theme) -> Theme:
    """The device is close, so a key's height is still a finger's."""
    return replace(theme, control_height=KEY_WIDTH, gap=COMPACT_GAP)


class KeyboardDock(Widget):
    """Lies over the whole window, and follows `desktop.editor`."""

    def __init__(self) -> None:
        self._call = Key("屏幕键盘", self._request, name="show", icon="keyboard")
        self._corner = Layer((KEY_WIDTH, KEY_WIDTH), self._call).anchored(1, 1, -4, -4)
        super().__init__(self._corner)
        self.themed(SLATE)
        self._call.visible = False
        self._tray: Tray | None = None
        self._editor: Editable | None = None
        self._host: KeyboardHost | None = None  # the device that it has risen in
        self._dialog: Dialog | None = None  # the one that is being held above the keyboard
        self._compact = False  # that dialog has controls as low as the keys
        self._aimed: Key | None = None
        self._aim_point = (0.0, 0.0)
        self._up = self._wanted = self._requested = self._gamepad = False
        self._risen = self._lift = self._lift_scale = 0.0

    @property
    def _panel(self) -> KeyPanel | None:
        """While it is up."""
        return self._tray.panel if self._tray and self._up else None

    def summon(self) -> None:
        self._wanted = True

    def keep_letters(self, editor: Editable) -> None:
        """Enter its unfinished pinyin as it stands."""
        if self._panel and self._panel.editor is editor and editor.alive:
            self._panel.bar.keep_letters()

    def _request(self) -> None:
        self._wanted, self._requested = True, not self.desktop.input.finger

    def _dismiss(self) -> None:
        self._wanted = self._requested = False
        if self._panel:
            self._panel.bar.keep_letters()

    def step(self, dt: float) -> None:
        desktop = self.desktop
        if down := desktop.input.keys.down:
            self._gamepad = any(key.startswith(PAD) for key in down)
        editor = desktop.editor if isinstance(desktop.editor, Editable) else None
        if editor and not (editor.screen.focus is editor and editor.screen.active):
            editor = desktop.editor = None  # it was hidden, and so got no step to say so
        left, pressing = self._editor, desktop.input.pointers.pressing
        if left and left is not editor and not (left.filters and pressing):
            self.keep_letters(left)
        # Nothing may move under a finger that is on its way to a button.
        changing = editor is not self._editor or self._wanted != self._up
        if changing and pressing and (self._editor or self).alive:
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
        if self._call.visible:
            side = max(desktop.finger, KEY_WIDTH * min(self.rect[2:]) / 720)
            self._corner.sized(side, side)
        if self._tray and not self._tray.panel.editor.alive:  # it would keep a closed world alive
            self._tray.destroy()
            self._tray = self._aimed = None

    def _raise(self, editor: Editable) -> None:
        if not self._tray:
            self._tray = self.add(Tray(KeyPanel(editor, self._dismiss)))
            load = partial(self.desktop.services.jobs.run, pinyin.table, lambda _: None)
            self.clock.after(RISE_SECONDS / 2, load)  # not in this frame, which is the slowest
        self._up = self._tray.visible = True
        hosts = (each for each in editor.lineage() if isinstance(each, KeyboardHost))
        self._host = next((host for host in hosts if host.hosting), None)
        self._tray.panel.bar.numbered = self._requested
        self._tray.panel.open(editor)
        self._place(self._tray, editor)
        self._aim((0, 0) if self._gamepad else None)
        still = self.desktop.services.settings.flag("display.reduce_motion")
        # On the stage's clock, where a script's `tap` looks for movement to wait for.
        self.desktop.stage.clock.tween(0 if still else RISE_SECONDS, self._slide)

    def _place(self, tray: Tray, editor: Editable) -> None:
        if self._host:
            self._host.come_close(self.desktop.finger / KEY_WIDTH)
            self.desktop.refresh()
            tray.fill_host(self._host, editor)
        else:
            tray.fill_window(editor)
        self.desktop.refresh()

    def _slide(self, share: float) -> None:
        self._risen = share
        if self._tray:
            self._tray.slide(share)

    def _lower(self) -> None:
        if not (self._up and self._tray):
            return
        self._up = self._tray.visible = False
        self._lift_content(0)
        if self._host and self._host.alive:
            self._host.come_close(0)
        if self._editor and self._editor.alive:
            self._editor.keep_above(None)
        if self._dialog and self._dialog.alive:
            self._dialog.anchor = None
            self._dialog.sized()
            self._set_compact(self._dialog, False)
        self._dialog, self._host, self._compact = None, None, False

    def _set_compact(self, dialog: Dialog, compact: bool) -> None:
        if compact != self._compact:
            self._compact = compact
            dialog.themed(_compacted(dialog.theme) if compact else None)

    def _make_room(self, editor: Editable) -> None:
        """A dialog shrinks into the room that is left. Anything else is slid up.

        What a low window crops off the top of a device's screen is slid down into view.
        """
        assert self._tray
        self._place(self._tray, editor)
        edge, area, dialog = self._tray.edge, self._tray.rect, editor.screen
        screen = (self._host or self).window_rect()
        least = min(0, screen.y - area.y)
        if isinstance(dialog, Dialog) and dialog.parent:
            whole = dialog.parent.bounds
            height = dialog.parent.from_window((0, edge - self._lift + least))[1]
            usual = dialog.parent.theme if self._compact else dialog.theme
            lowest = max(whole.h / 3, LOWEST_DIALOG * usual.control_height)
            # A hosted game has units of its own, in which a key is another size.
            native = self._host is not None and dialog.parent.scale == self._host.scale
            self._set_compact(dialog, native and height < lowest)
            top = 0.0
            if self._host and self._compact:  # it lies below the status bar, which is slid away
                lowest, top = COMPACT_DIALOG * KEY_WIDTH, self._host.status_height
                least += top * self._host.scale
            room = whole._replace(y=top, h=round(min(whole.h, max(height, lowest))))
            if (dialog.width, dialog.height) != room[2:]:
                self._dialog = dialog.at(room)
                self.desktop.refresh()
                for ancestor in editor.lineage():
                    ancestor.reveal(editor)
        needed = editor.needed_rect().moved(0, self._lift)
        clearance = 0 if self._dialog else CLEARANCE * self._tray.zoom
        most = min(needed.y - area.y, screen.bottom - edge)
        lift = max(least, min(needed.bottom + clearance - edge, most))
        if lift > least and most - lift < self.desktop.finger:  # leave no sliver of a bar above it
            lift = most
        self._lift_content(round(lift * self._risen))
        editor.keep_above(edge - clearance)

    def _lift_content(self, pixels: float) -> None:
        content = self._host.content if self._host else self.desktop.stage
        if (pixels, content.scale) != (self._lift, self._lift_scale):
            self._lift, self._lift_scale = pixels, content.scale
            content.pose(dy=-pixels / content.scale)

    def take_text(self, text: str) -> bool:
        """Called up by hand, the keyboard also turns what real keys type into Chinese."""
        panel = self._panel
        if not (panel and self._requested and len(text) == 1):
            return False
        if panel.bar.letters and text in "123456789":
            panel.bar.choose(int(text) - 1)
        elif panel.bar.letters and text in "-=":
            panel.bar.turn(1 if text == "=" else -1)
        elif panel.chinese and text in ",.?!:;":
            panel.type("，。？！：；"[",.?!:;".index(text)])
        else:
            panel.type(text)
        return True

    def take_key(self, key: str, phase: Phase) -> bool:
        if key.startswith(PAD):
            return self._take_pad(key, phase)
        panel = self._panel
        if not panel:
            return False
        if not self._requested:
            self._dismiss()  # the player has turned to the real keyboard
            return False
        spelling: dict[str, Callable[[], None]] = {
            "backspace": panel.backspace,
            "enter": panel.enter,
            "escape": partial(panel.bar.spell, ""),
        }
        if taken := bool(panel.bar.letters) and key in spelling:
            spelling[key]()
        return taken

    def _take_pad(self, key: str, phase: Phase) -> bool:
        self._gamepad, panel = True, self._panel
        action = next(iter(self.desktop.services.keymaps[SHARED].actions(key)), "")
        if not panel:
            self._wanted |= action == "ui.accept"
            return action == "ui.accept"
        shortcuts: dict[str, Callable[[], None]] = {
            "pad:face_x": panel.backspace,
            "pad:face_y": partial(panel.type, " "),
            "pad:lshoulder": partial(panel.bar.nudge, -1),
            "pad:rshoulder": partial(panel.bar.nudge, 1),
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
            self.desktop.shows_focus = True  # or the cross's next press would only show the ring
        elif key == "pad:start":
            panel.enter()
        return True

    def _aim(self, direction: tuple[int, int] | None) -> None:
        """Move the gamepad's ring. If its key has gone, the one that took its place gets it."""
        old, self._aimed = self._aimed, None
        if old and old.alive:
            old.aim(False)
        if direction is None or not self._panel:
            return
        self.desktop.refresh()
        keys = self._panel.keys()
        if old in keys:
            if direction[0]:  # rows are staggered, so a key of the next one may be nearer
                keys = [key for key in keys if key.parent is old.parent]
            target = (neighbour(old, keys, direction) if any(direction) else None) or old
        else:
            x, y = self._aim_point if old else self._panel.window_rect().center
            target = min(keys, key=lambda key: math.dist(key.window_rect().center, (x, y)))
        assert isinstance(target, Key)
        self._aimed, self._aim_point = target, target.window_rect().center
        target.aim(True)
