"""The real program with one small game in place of the five, for tests of the engine's edges."""

import dataclasses
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

import game.app
from game.cli import main
from game.engine.game import Game
from game.engine.ui.control import Button
from game.engine.ui.field import TextField, ask_text
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.settings_page import SettingsDialog
from game.engine.ui.text_area import TextArea


class Workbench(Game):
    id = "words"

    def start(self):
        self.answer = None
        self.field = TextField(name="line", hint="一行", limit=8)
        self.area = TextArea(name="area", hint="许多行", limit=30_000)
        buttons = Row(
            Button("提问", lambda: ask_text(self.field, "名字", "", self.answered), name="ask"),
            Button("设置", self.show_settings, name="settings"),
        )
        column = Column(buttons, self.area.growing(), self.field, padding=8)
        self.add(Screen("bench", column, size=(640, 360)))

    def show_settings(self):
        self.field.push(SettingsDialog(self.services, [self.id]))

    def answered(self, text):
        self.answer = text

    def describe(self):
        return {
            "line": self.field.value,
            "area": self.area.value,
            "selection": self.area.draft.selection,
            "caret": self.area.to_window(self.area.caret_rect(self.area.draft.caret).center),
            "answer": self.answer,
        }


if __name__ == "__main__":
    game.app.CATALOG = [dataclasses.replace(game.app.CATALOG[0], id="words", open=Workbench)]
    main()
