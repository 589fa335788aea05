"""The sandbox as a game: its start menu, and one open world."""

import io
from contextlib import ExitStack, closing
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from PIL import ImageOps

from game.engine.errors import PlayerError
from game.engine.game import Game
from game.engine.machine import Machine
from game.engine.storage import Store
from game.engine.ui.dialog import alert
from game.sandbox.saves import THUMBNAIL, Meta, Worlds
from game.sandbox.session import Session
from game.sandbox.sim.content import Content
from game.sandbox.sim.features import FEATURES
from game.sandbox.sim.inventory import totals
from game.sandbox.sim.simulation import Rules
from game.sandbox.ui.menu import RotateNotice, StartMenu
from game.sandbox.ui.play import PlayScreen

LAST_WORLD = "sandbox/last"


class State(Enum):
    MENU = auto()
    WORLD = auto()


class SandboxGame(Game):
    id = "sandbox"

    def start(self) -> None:
        self.worlds, self.rules = Worlds(self.services.folders.data), Rules(FEATURES)
        self.play: PlayScreen | None = None
        self._rotate: RotateNotice | None = None
        self._file = self.cleanup.enter_context(ExitStack())  # the open world's store
        self._machine = Machine(
            {
                State.MENU: (self._enter_menu, [State.WORLD]),
                State.WORLD: (self._enter_world, [State.MENU, State.WORLD]),
            }
        )
        self.cleanup.callback(self._machine.close)
        self._machine.go(State.MENU)

    @cached_property
    def content(self) -> Content:
        return Content()

    def _enter_menu(self, scope: ExitStack, problem: str = "") -> None:
        self._file.close()
        menu = self.show(scope, StartMenu(self))
        if problem:
            alert(menu, "打不开这个世界", problem)

    def _enter_world(self, scope: ExitStack, store: Store) -> None:
        try:
            session = Session(store, self.content, self.rules, self.services.random("sandbox"))
        except PlayerError as error:
            self._machine.go(State.MENU, f"{error}。文件没有被改动，其他世界不受影响。")
            return
        scope.callback(session.close)
        scope.callback(setattr, self, "play", None)
        self.play = self.show(scope, PlayScreen(self, session))
        scope.callback(self._save_with_picture)

    def _tell(self, title: str, error: PlayerError) -> None:
        alert(self.desktop.active_screen or self, title, str(error))

    def create_world(self, meta: Meta) -> None:
        try:
            self.open_world(self.worlds.create(meta))
        except PlayerError as error:
            self._tell("无法新建世界", error)

    def open_world(self, path: Path) -> None:
        try:
            store = self._file.enter_context(closing(Store(path)))
        except PlayerError as error:
            self._tell("打不开这个世界", error)
            return
        self.services.profile.save({LAST_WORLD: path.name})
        self._machine.go(State.WORLD, store)

    def continue_last(self) -> None:
        last = self.services.profile.load(LAST_WORLD, str)
        found = [path for path in self.worlds.paths() if path.name == last]
        self.open_world(found[0] if found else self.worlds.entries()[0].path)

    def reopen_world(self) -> None:
        assert self.play
        self._machine.go(State.WORLD, self.play.session.store)

    def leave_world(self) -> None:
        self._machine.go(State.MENU)

    def save(self, extra: dict[str, object] | None = None) -> None:
        if self.play:
            self.play.session.save(self.services.calendar.now().isoformat(), extra)

    def _save_with_picture(self) -> None:
        assert self.play
        play = self.play
        for overlay in play.overlays:
            overlay.destroy()
        play.session.streamer.keep_nearby()
        self.save()
        if not (self._rotate or play.sim.player.death or play.session.streamer.progress < 0.2):
            picture = io.BytesIO()
            ImageOps.fit(play.photograph().reduce(3), THUMBNAIL).save(picture, "JPEG", quality=85)
            self.save({"thumbnail": picture.getvalue()})

    def suspend(self) -> None:
        if self.play:
            self.play.pause()

    def settle(self) -> None:
        if self.play:
            self.play.scene.stream()
            self.play.session.streamer.settle()

    def step(self, dt: float) -> None:
        upright = self.rect.h > self.rect.w
        if self._rotate and (not upright or self.children[-1] is not self._rotate):
            self._rotate.destroy()
            self._rotate = None
        if upright and not self._rotate:
            self.suspend()
            self._rotate = self.add(RotateNotice(self))

    def describe(self) -> dict[str, object]:
        if not self.play:
            return {}
        sim = self.play.sim
        player, hit, held = sim.player, sim.hands.hit, sim.player.held.stack
        return {
            "position": [round(part, 4) for part in sim.body.position],
            "heading": player.heading,
            "pitch": player.pitch,
            "health": player.health,
            "hunger": round(player.hunger, 3),
            "mode": player.mode,
            "realm": sim.realm,
            "flying": player.flying,
            "time": sim.sky.clock,
            "weather": sim.sky.weather,
            "held": held and held.item,
            "inventory": totals((*player.bag, *player.worn, *player.carried)),
            "target": hit and {"block": hit.state.id, "position": hit.cell},
            **{
                key: value
                for system in sim.systems.values()
                for key, value in system.describe().items()
            },
        }
