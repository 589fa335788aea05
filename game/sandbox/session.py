"""An open world: its store, its simulation, and the streamer that feeds it land."""

import random
from typing import Any

import msgspec

from game.engine.storage import Store
from game.engine.storefile import DamagedStoreError
from game.sandbox.chart import Chart
from game.sandbox.saves import read_meta
from game.sandbox.sim.content import Content
from game.sandbox.sim.player import HOME_REALM, Player
from game.sandbox.sim.simulation import Rules, Simulation
from game.sandbox.sim.sky import Sky
from game.sandbox.world.archive import Archive
from game.sandbox.world.builder import Builder
from game.sandbox.world.chunks import Land
from game.sandbox.world.streamer import Streamer


class Session:
    """It holds the realm that the player is in; to travel, save, close it and open another."""

    def __init__(self, store: Store, content: Content, rules: Rules, dice: random.Random) -> None:
        self.store, self.meta = store, read_meta(store)
        seed, height = self.meta.seed, self.meta.height
        player = self._saved_player(rules)
        realm = player.realm if player else HOME_REALM
        terrain = rules.realms[realm](content, seed, height)
        if player is None:
            x, y, z = terrain.spawn()
            player = Player((x + 0.5, y + 0.5, z), (x + 0.5, y + 0.5, z), self.meta.mode)
        land = Land(content.blocks, height)

        def load(key: str, record: Any) -> Any:
            return store.load(f"{realm}/{key}", record)

        sky = store.load("sky", Sky) or Sky()
        self.sim = Simulation(content, rules, land, terrain, player, sky, dice, load)
        store.require_sound()
        self.chart = Chart(store, realm, land)
        self.archive = Archive(store, realm, content.blocks, height)
        self.builder = Builder(land, terrain, self.archive, content.looks)
        self.streamer = Streamer(land, self.archive, self.builder)

    def _saved_player(self, rules: Rules) -> Player | None:
        """A world whose player cannot be read is refused untouched, not begun again."""
        try:
            data = self.store.read("player")
            player = None if data is None else msgspec.json.decode(data, type=Player)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise DamagedStoreError("存档里的玩家记录已损坏") from error
        if player and player.realm not in rules.realms:
            raise DamagedStoreError("存档里的玩家记录已损坏")
        return player

    def save(self, played_at: str, extra: dict[str, object] | None = None) -> None:
        """Land, chests and bag commit together, so a crash can neither double nor lose an item."""
        sim, land = self.sim, self.sim.land
        while land.unsaved:
            key = land.unsaved.pop()
            self.archive.keep(key, land.chunks[key].states, built=True)
            self.chart.redraw(key)
        self.meta.played_at, self.meta.mode = played_at, sim.player.mode
        self.meta.day = int(sim.sky.days) + 1
        records = {f"{sim.realm}/{key}": record for key, record in sim.snapshot().items()}
        shared = {"meta": self.meta, "player": sim.player, "sky": sim.sky}
        self.archive.commit(records | shared | self.chart.changes() | (extra or {}))

    def close(self) -> None:
        self.streamer.close()
