"""The real program with a small game in the place of `words`, for tests of the engine's edges.

Run without `--script`, it plays in real time and still takes script lines on standard input, so
that a test can send real events and then ask for the `state`.
"""

import ctypes
import dataclasses
import json
import queue
import struct
import threading

import game.app
from game.cli import main
from game.engine.game import Game
from game.engine.script import Script
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.field import TextField, ask_text
from game.engine.ui.controls.text_area import TextArea
from game.engine.ui.dialogs.settings_page import SettingsDialog
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row


class Recorder(Screen):
    """Captures the mouse, and notes all input."""

    captures_mouse = True

    def __init__(self, log):
        super().__init__("recorder")
        self.log = log

    def note(self, what, gesture):
        self.log.append([what, gesture.button.name, *(round(n) for n in gesture.position)])

    def on_press(self, gesture):
        self.note("press", gesture)

    def on_release(self, gesture):
        self.note("cancel" if gesture.cancelled else "release", gesture)

    def on_look(self, right, down):
        self.log.append(["look", right, down])

    def on_key(self, key, phase):
        if phase.name == "PRESS":
            self.log.append(["key", key])
        return False

    def on_drop(self, files):
        self.log.append(["drop", *map(str, files)])
        return True

    def on_text(self, text):
        self.log.append(["text", text])
        return True


class Workbench(Game):
    id = "words"

    def start(self):
        self.answer, self.log, self.suspended = None, [], 0
        self.field = TextField(name="line", hint="一行", limit=8)
        saved = self.services.profile.load("bench", str) or ""
        self.area = TextArea(saved, name="area", hint="许多行", limit=30_000)
        push = self.field.push
        buttons = Row(
            Button("提问", lambda: ask_text(self.field, "名字", "", self.answered), name="ask"),
            Button("设置", lambda: push(SettingsDialog(self.services, ["words"])), name="settings"),
            Button("记录", lambda: self.add(Recorder(self.log)), name="record"),
            Button("出错", lambda: 1 / 0, name="crash"),
        )
        column = Column(buttons, self.area.growing(), self.field, padding=8)
        self.add(Screen("bench", column, size=(640, 360)))

    def answered(self, text):
        self.answer = text

    def on_action(self, action):
        if action.pressed and action.id in self.keymap.defaults:
            self.log.append(["action", action.id])
        return False

    def suspend(self):
        self.suspended += 1

    def save(self):
        self.services.profile.save({"bench": self.area.value})

    def describe(self):
        area = self.area
        return {
            "line": self.field.value,
            "area": area.value,
            "selection": area.draft.selection,
            "caret": area.to_window(area.caret_rect(area.draft.caret).center),
            "answer": self.answer,
            "log": self.log,
            "suspended": self.suspended,
            "down": sorted(self.desktop.input.keys.down),
            "captured": self.desktop.input.captured,
            "fullscreen": self.services.window.fullscreen,
        }


class LiveScript(Script):
    def do_state(self):
        if not self._desktop.stage.children[0].is_screen:
            return super().do_state()
        texts = [text for widget in self._desktop.walk() for text in widget.texts]
        print(json.dumps({"screen": "crash", "texts": texts}), flush=True)
        return None

    def do_post(self, message, word, x, y):
        """On Windows, post a message to the window. Pointer messages take a point in it."""
        from ctypes import wintypes

        user, number = ctypes.WinDLL("user32"), int(message, 0)
        handle = wintypes.HWND(self._services.window.output.get_window_handle().get_int_handle())
        point = wintypes.POINT(int(x, 0), int(y, 0))
        if 0x245 <= number <= 0x247:
            user.ClientToScreen(handle, ctypes.byref(point))
        user.PostMessageW(
            handle, number, ctypes.c_size_t(int(word, 0)), point.y << 16 | point.x & 0xFFFF
        )

    def do_drag(self, first, second):
        """On Windows, drop two files as Explorer does: a DROPFILES structure, then their names."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.GlobalAlloc.restype = ctypes.c_void_p
        data = struct.pack("5i", 20, 0, 0, 0, True) + f"{first}\0{second}\0\0".encode("utf-16-le")
        memory = ctypes.c_void_p(kernel.GlobalAlloc(0, len(data)))
        ctypes.memmove(memory, data, len(data))
        handle = ctypes.c_void_p(self._services.window.output.get_window_handle().get_int_handle())
        ctypes.WinDLL("user32").SendMessageW(handle, 0x233, memory, None)


def obey_standard_input(app):
    lines, script = queue.SimpleQueue(), LiveScript(app)
    source = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    threading.Thread(target=lambda: [lines.put(line) for line in source], daemon=True).start()

    def obey(task):
        if not lines.empty():
            script.execute(lines.get())
        return task.cont

    app.base.taskMgr.add(obey, "obey", sort=60)


if __name__ == "__main__":
    game.app.CATALOG = [
        dataclasses.replace(each, open=Workbench) if each.id == "words" else each
        for each in game.app.CATALOG
    ]
    run = game.app.App.run
    game.app.App.run = lambda app: (obey_standard_input(app), run(app))
    main()
