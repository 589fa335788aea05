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


class HubGame(Game):
    id = "hub"

    def __init__(self, services: Services, play: Callable[[str], None]) -> None:
        super().__init__(services, services.window.quit)
        self._play = play

    def start(self) -> None:
        cards = [
            Button(listing.title, partial(self._play, listing.id), name=listing.id)
            for listing in self.services.catalog
        ]
        settings = Button("设置", lambda: screen.push(SettingsDialog(self.services)))
        menu = Column(Label("方寸", size=36), Row(*cards), settings, Button("退出", self.leave))
        screen: Screen = self.add(Screen("", menu.anchored(0.5, 0.5), size=(640, 360), snap=0.5))
