"""The hub: a card for each game, over a slowly turning diorama."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.game import Game
from game.engine.geometry import Rect
from game.engine.services import Listing, Services
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import meanwhile
from game.engine.ui.dialogs.settings_page import SettingsDialog
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Flow, Responsive, Row
from game.engine.ui.viewport import Turntable
from game.engine.ui.widget import Size, Widget
from game.hub.card import Card, Form, Shelf, form_for, with_resume
from game.hub.records import RecordsDialog
from game.hub.recovery import before_opening
from models_procedural.color import rgb

if TYPE_CHECKING:  # exporting and importing are loaded only when a player asks for them
    from game.hub.export import SavesDialog

TITLE_SHADOW = rgb("#10162e")
WIDE_FOCUS, TALL_FOCUS = (0.55, 0.32), (0.58, 0.23)  # where the island stands
DUSK = (rgb("#1b2550"), rgb("#e59a78"))
WIDE, TALL = (640, 360), (320, 560)
SMALLEST_WIDE, SMALLEST_TALL = (426, 240), (240, 426)
LAST_GAME = "hub/last"


class _Lobby(Screen):
    def logical_size(self, offered: Rect) -> Size:
        return TALL if offered.h > offered.w else WIDE

    def smallest_size(self, offered: Rect) -> Size:
        return SMALLEST_TALL if offered.h > offered.w else SMALLEST_WIDE


class HubGame(Game):
    id = "hub"

    def __init__(
        self, services: Services, leave: Callable[[], None], play: Callable[[str, bool], None]
    ) -> None:
        """`play` takes a game's id, and whether to go on from where it was left."""
        super().__init__(services, leave)
        self._play = play

    def start(self) -> None:
        services = self.services
        self._buttons = (
            Button(
                "成就", lambda: screen.push(RecordsDialog(services, self._last)), name="records"
            ),
            Button("存档", self._open_saves, name="saves"),
            Button("设置", lambda: screen.push(SettingsDialog(services)), name="settings"),
            Button("全屏", services.window.toggle_fullscreen, name="fullscreen"),
            Button("退出", self.leave, name="quit"),
        )
        count = len(services.catalog)
        self._content = Responsive(lambda room: form_for(room.bounds, count), self._build)
        sky = self._sky = Turntable(services.window, DUSK, WIDE_FOCUS, 0.62)
        screen = self._screen = _Lobby("", sky, Widget(self._content, padding=12), snap=0.5)
        self.add(screen)

    def count_play(self, dt: float) -> None:
        """Choosing a game is not playing one."""

    def keep(self) -> None:
        """It has no page in the journal."""

    @property
    def _last(self) -> str:
        ids, last = (
            [each.id for each in self.services.catalog],
            self.services.profile.load(LAST_GAME, str),
        )
        return last if last in ids else ids[0]

    def _build(self, form: Form) -> Widget:
        self._sky.stand_at(TALL_FOCUS if form is Form.ROWS else WIDE_FOCUS)
        size = 48 if form is Form.CARDS else 24
        title = Column(
            Label("方寸", size=size, shadow=TITLE_SHADOW),
            Label("五个游戏，尽在方寸之间"),
            gap=0,
            padding=4 * (form is Form.CARDS),
        )
        buttons = Flow(*(each.growing(form is Form.ROWS) for each in self._buttons), align=1)
        shelf = Shelf(form, *(self._card(each, form) for each in self.services.catalog)).growing()
        if form is Form.ROWS:
            return Column(title, shelf, buttons, gap=8)
        return Column(Row(title, buttons.growing(), align=0), shelf)

    def _card(self, listing: Listing, form: Form) -> Widget:
        left_off = self.services.journal[listing.id].left_off
        card = Card(listing, left_off, partial(self._open, listing.id, False), form)
        if listing.id == self._last:
            self._screen.set_focus(card)
        return with_resume(card, partial(self._open, listing.id, True), form) if left_off else card

    def _open_saves(self) -> "SavesDialog":
        from game.hub.export import SavesDialog

        return self._screen.push(SavesDialog(self.services, self._content.rebuild))

    def on_drop(self, files: Sequence[Path]) -> bool:
        from game.hub.export import export_among

        source = export_among(files) if self._screen.active else None
        if source:
            self._open_saves().bring(source, others=len(files) - 1)
        return source is not None

    def _open(self, game_id: str, resumed: bool) -> None:
        listing = self.services.listing(game_id)
        before_opening(self._screen, listing, partial(self._enter, game_id, resumed))

    def _enter(self, game_id: str, resumed: bool) -> None:
        self.services.profile.save({LAST_GAME: game_id})
        with meanwhile(self._screen, f"正在打开{self.services.listing(game_id).title}…"):
            self._play(game_id, resumed)
