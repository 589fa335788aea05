"""The hub: a card for each game, over a slowly turning diorama."""

from collections.abc import Callable
from functools import partial

from game.engine.game import Game
from game.engine.geometry import Rect
from game.engine.services import Services
from game.engine.ui.control import Button
from game.engine.ui.dialog import alert, meanwhile
from game.engine.ui.display import Label
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.settings_page import SettingsDialog
from game.engine.ui.viewport import Turntable
from game.engine.ui.widget import Size
from game.hub.card import Card, with_resume
from game.hub.moving import MovingDialog
from game.hub.records import RecordsDialog
from models_procedural.color import rgb
from models_procedural.diorama import island

DUSK = (rgb("#1b2550"), rgb("#e59a78"))
WIDE, TALL = (640, 360), (500, 760)
CARDS_IN_A_TALL_ROW = 3
LAST_GAME = "hub/last"


class _Lobby(Screen):
    def logical_size(self, offered: Rect) -> Size:
        return TALL if offered.h > offered.w else WIDE


class HubGame(Game):
    id = "hub"

    def __init__(
        self, services: Services, leave: Callable[[], None], play: Callable[[str, bool], None]
    ) -> None:
        """`play` takes a game's id, and whether to go on from where it was left."""
        super().__init__(services, leave)
        self._play, self._tall = play, False

    def start(self) -> None:
        services = self.services
        title = Column(
            Label("方寸", size=48, shadow=rgb("#10162e")), Label("五个游戏，尽在方寸之间"), gap=0
        )
        buttons = Row(
            Button(
                "成就", lambda: screen.push(RecordsDialog(services, self._last)), name="records"
            ),
            Button(
                "存档", lambda: screen.push(MovingDialog(services, self._imported)), name="saves"
            ),
            Button("设置", lambda: screen.push(SettingsDialog(services)), name="settings"),
            Button("全屏", services.window.toggle_fullscreen, name="fullscreen"),
            Button("退出", self.leave, name="quit"),
        )
        self._cards = Column(gap=8, align=0.5)
        screen = self._screen = _Lobby(
            "",
            Turntable(services.window, island(), DUSK, (0.55, 0.32), 0.62),
            title.anchored(0, 0, 22, 14),
            self._cards.anchored(0.5, 1, 0, -12),
            buttons.anchored(1, 0, -12, 12),
            snap=0.5,
        )
        self.add(screen)
        self._deal()

    def step(self, dt: float) -> None:
        if self._tall != (self.rect.h > self.rect.w):
            self._deal()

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

    def _deal(self) -> None:
        self._cards.replace()
        self._tall = self.rect.h > self.rect.w
        for number, listing in enumerate(self.services.catalog):
            if number == 0 or (self._tall and number == CARDS_IN_A_TALL_ROW):
                row = self._cards.add(Row(gap=8))
            left_off = self.services.journal[listing.id].left_off
            card = Card(listing, left_off, partial(self._open, listing.id, False))
            resume = partial(self._open, listing.id, True)
            row.add(with_resume(card, resume) if left_off else card)
            if listing.id == self._last:
                self._screen.set_focus(card)

    def _imported(self, news: str) -> None:
        self._deal()
        alert(self.desktop.active_screen or self._screen, "导入完成", news)

    def _open(self, game_id: str, resumed: bool) -> None:
        self.services.profile.save({LAST_GAME: game_id})
        with meanwhile(self._screen, f"正在打开{self.services.listing(game_id).title}…"):
            self._play(game_id, resumed)
