"""The sandbox as a game: its start menu, and one open world."""

import io
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from enum import Enum, auto
from functools import lru_cache
from itertools import islice
from pathlib import Path

from game.engine import memory
from game.engine.errors import PlayerError
from game.engine.game import Game
from game.engine.journal import Achievement
from game.engine.machine import Machine
from game.engine.storage import Store
from game.engine.ui.dialog import alert, meanwhile
from game.sandbox.saves import THUMBNAIL, Entry, Meta, Worlds, opened, peek
from game.sandbox.session import Session
from game.sandbox.sim.content import Content
from game.sandbox.sim.features import FEATURES
from game.sandbox.sim.features.goals import Goals
from game.sandbox.sim.inventory import totals
from game.sandbox.sim.packs import PACKS, load_content
from game.sandbox.sim.simulation import Rules
from game.sandbox.ui.menu import RotateNotice, StartMenu
from game.sandbox.ui.play import PlayScreen
from game.sandbox.ui.rescue import ask_before_losing, explain_failure

LAST_WORLD = "sandbox/last"
MOST_PACK_FILES = 20_000


class State(Enum):
    MENU = auto()
    WORLD = auto()


RULES = Rules(FEATURES)


@lru_cache(1)
def _content(data: Path, packs_seen: object) -> Content:
    """One for as long as the packs stay the same, since many caches are keyed by it."""
    return load_content(data)


class SandboxGame(Game):
    id = "sandbox"

    def start(self) -> None:
        self.worlds, self.rules = Worlds(self.services.folders.data), RULES
        self.play: PlayScreen | None = None
        self._has_played = False
        self.latest: Entry | None = None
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
        self.services.jobs.run(self._prepare, bool)

    @property
    def content(self) -> Content:
        data, seen = self.services.folders.data, []
        for file in islice((data / PACKS).rglob("*"), MOST_PACK_FILES):
            with suppress(OSError):
                seen.append((file, file.stat().st_mtime_ns, file.stat().st_size))
        return _content(data, frozenset(seen))

    def _prepare(self) -> None:
        """While the menu shows. A broken pack is reported when a world is opened."""
        with suppress(PlayerError):
            _ = self.content.looks

    def _enter_menu(self, scope: ExitStack, problem: PlayerError | None = None) -> None:
        self._file.close()
        menu = self.show(scope, StartMenu(self))
        if problem and self.latest:
            explain_failure(menu, self, self.latest.path, problem)

    def _enter_world(self, scope: ExitStack, store: Store) -> None:
        if self._has_played:  # a closed world is megabytes of cycles, which play never collects
            memory.release()
        self._has_played = True
        try:
            session = Session(store, self.content, self.rules, self.services.random("sandbox"))
        except PlayerError as error:
            self._machine.go(State.MENU, error)
            return
        scope.callback(session.close)
        scope.callback(setattr, self, "play", None)
        self.play = self.show(scope, PlayScreen(self, session))
        scope.callback(self._save_with_picture)

    def create_world(self, meta: Meta) -> None:
        try:
            path = self.worlds.create(meta)
        except PlayerError as error:
            alert(self.desktop.active_screen or self, "无法新建世界", str(error))
        else:
            self.open_world(path)

    def open_world(self, path: Path) -> None:
        screen = self.desktop.active_screen or self
        with meanwhile(screen, "正在打开世界…"):
            try:
                store = self._file.enter_context(opened(path, backed_up=True))
            except PlayerError as error:
                explain_failure(screen, self, path, error)
                return
            self.services.profile.save({LAST_WORLD: path.name})
            self._machine.go(State.WORLD, store)

    def find_latest(self) -> None:
        """The world that 继续游戏 opens."""
        last = self.services.profile.load(LAST_WORLD, str)
        found = [peek(path) for path in self.worlds.paths() if path.name == last]
        self.latest = next(iter(found or self.worlds.entries()), None)

    def continue_last(self) -> None:
        if self.latest:
            self.open_world(self.latest.path)

    def resume(self) -> None:
        self.continue_last()

    def left_off(self) -> str:
        meta = self.play.session.meta if self.play else self.latest and self.latest.meta
        return f"第{meta.day}天·{meta.name}" if meta else ""

    def achievements(self) -> Sequence[Achievement]:
        """The goals, whichever world each was reached in."""
        page = self.services.journal[self.id]
        if not self.play:
            return page.achievements
        goals, earned = self.play.sim.system(Goals), set(page.earned)
        return [
            Achievement(key, goal.title, goal.hint, int(key in earned or goals.reached(key)))
            for key, goal in goals.all.items()
        ]

    def before_leaving(self, go: Callable[[], object]) -> None:
        self.save()
        if self.play and not self.play.session.store.flush():
            ask_before_losing(self.desktop.active_screen or self.play, self.play.session, go)
        else:
            go()

    def stores(self) -> Sequence[Store]:
        return [self.play.session.store] if self.play else []

    def leave_to_hub(self) -> None:
        self._leave_for(self.leave)

    def leave_world(self) -> None:
        self._leave_for(lambda: self._machine.go(State.MENU))

    def _leave_for(self, go: Callable[[], object]) -> None:
        with meanwhile(self.desktop.active_screen or self, "正在保存…"):
            self.before_leaving(go)

    def reopen_world(self) -> None:
        assert self.play
        self._machine.go(State.WORLD, self.play.session.store)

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
            play.photograph(THUMBNAIL).save(picture, "JPEG", quality=85)
            self.save({"thumbnail": picture.getvalue()})

    def suspend(self) -> None:
        if self.play:
            self.play.pause()

    def settle(self) -> None:
        if self.play:
            self.play.scene.stream()
            self.play.session.streamer.settle()

    def step(self, dt: float) -> None:
        if self.play and (damage := self.play.session.store.damage):
            self._machine.go(State.MENU, damage)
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
            "explored": self.play.session.chart.knows(sim.body.x, sim.body.y),
            "held": held and held.item,
            "inventory": totals((*player.bag, *player.worn, *player.carried)),
            "target": hit and {"block": hit.state.id, "position": hit.cell},
            **{
                key: value
                for system in sim.systems.values()
                for key, value in system.describe().items()
            },
        }
