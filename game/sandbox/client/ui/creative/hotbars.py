"""Saved hotbars. They are kept in the profile, so every world has them."""

from functools import partial
from typing import Annotated

import msgspec

from game.engine.geometry import Rect
from game.engine.saves.storage import Store
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import confirm
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look, Tone
from game.sandbox.client.client import Client
from game.sandbox.client.ui.icons import SLOT, draw_item
from game.sandbox.client.ui.theme import draw_tray
from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import HOTBAR
from game.sandbox.protocol.commands import SetSlots

KEY, COUNT = "sandbox/hotbars", 9
NUMBER = 14  # the width of a row's number
Hotbar = Annotated[list[Stack | None], msgspec.Meta(min_length=HOTBAR, max_length=HOTBAR)]


class SavedHotbars(msgspec.Struct):
    rows: dict[int, Hotbar] = {}


class _Saved(Control):
    """A tap takes the whole row."""

    def __init__(self, page: "HotbarsPage", client: Client, row: int) -> None:
        super().__init__(f"第 {row + 1} 套", partial(page.load, row), name=f"saved.{row + 1}")
        self._page, self._client, self._row = page, client, row
        self.sized(height=SLOT)

    def paint(self, pen: Canvas) -> None:
        area, stacks = self.bounds, self._page.saved.rows.get(self._row)
        tray = Rect(NUMBER, 0, area.w - NUMBER, area.h)
        pen.text(str(self._row + 1), 2, area.h / 2, self.theme.accent)
        if stacks:
            draw_tray(pen, tray, lit=self.look is not Look.READY)
        else:
            self.theme.draw_well(pen, tray)
            pen.text("空", *tray.center, self.theme.muted, align=CENTER)
        step = (tray.w - 4) / HOTBAR
        for place, stack in enumerate(stacks or ()):
            if stack:
                at = tray.x + 2 + (place + 0.5) * step, area.h / 2
                draw_item(pen, self._client.content, stack.item, at, zoom=min(1, step / 20))
        if self.ringed:
            self.theme.draw_focus(pen, tray.inset(2))


class HotbarsPage(Column):
    def __init__(self, client: Client, profile: Store) -> None:
        self._client, self._profile = client, profile
        self.saved = profile.load(KEY, SavedHotbars) or SavedHotbars()
        self._views = [_Saved(self, client, row) for row in range(COUNT)]
        rows = (
            Row(view.growing(), Button("存入", partial(self._ask, row), name=f"save.{row + 1}"))
            for row, view in enumerate(self._views)
        )
        hint = Label("点一行就换上它；所有世界通用", muted=True)
        super().__init__(hint, *rows, gap=2, padding=2)

    def load(self, row: int) -> None:
        stacks = enumerate(self.saved.rows.get(row, ()))
        self._client.send(SetSlots(tuple((("bag", place), stack) for place, stack in stacks)))

    def _ask(self, row: int) -> None:
        if row in self.saved.rows:
            question = f"用现在的快捷栏换掉第 {row + 1} 套？"
            confirm(self, "存入快捷栏", question, "换掉", partial(self._save, row), Tone.PRIMARY)
        else:
            self._save(row)

    def _save(self, row: int) -> None:
        """An empty hotbar clears the row."""
        self.saved.rows[row] = list(self._client.status.bag[:HOTBAR])
        if not any(self.saved.rows[row]):
            del self.saved.rows[row]
        self._profile.save({KEY: self.saved})
        self._views[row].repaint()
