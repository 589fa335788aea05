"""The hub: a card for each game, over a slowly turning diorama."""

from collections.abc import Callable
from functools import partial

from game.engine.game import Game
from game.engine.services import Services
from game.engine.ui.control import Button
from game.engine.ui.display import Label
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column, Row
from game.engine.ui.settings_page import SettingsDialog
from game.engine.ui.viewport import Turntable
from game.hub.card import Card
from models_procedural.color import rgb
from models_procedural.diorama import island

DUSK = (rgb("#1b2550"), rgb("#e59a78"))
LAST_GAME = "hub/last"


class HubGame(Game):
    id = "hub"

    def __init__(self, services: Services, play: Callable[[str], None]) -> None:
        super().__init__(services, services.window.quit)
        self._play = play

    def start(self) -> None:
        services = self.services
        cards = {each.id: Card(each, partial(self._open, each.id)) for each in services.catalog}
        title = Column(
            Label("方寸", size=48, shadow=rgb("#10162e")), Label("五个游戏，尽在方寸之间"), gap=0
        )
        buttons = Row(
            Button("设置", lambda: screen.push(SettingsDialog(services)), name="settings"),
            Button("全屏", services.window.toggle_fullscreen, name="fullscreen"),
            Button("退出", self.leave, name="quit"),
        )
        screen = Screen(
            "",
            Turntable(services.window, island(), DUSK, (0.55, 0.32), 0.62),
            title.anchored(0, 0, 22, 14),
            Row(*cards.values(), gap=8).anchored(0.5, 1, 0, -12),
            buttons.anchored(1, 0, -12, 12),
            size=(640, 360),
            snap=0.5,
        )
        self.add(screen).set_focus(cards.get(services.profile.load(LAST_GAME, str) or "sandbox"))

    def _open(self, game_id: str) -> None:
        self.services.profile.save({LAST_GAME: game_id})
        self._play(game_id)
