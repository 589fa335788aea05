"""Coffers: chests that structures hold, whose contents depend on the seed and the place alone."""

from game.sandbox.common.inventory import Stack
from game.sandbox.content.goals import Looted
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.containers import CHEST_SLOTS, Chest, Containers
from game.sandbox.world.realm import Realm
from game.sandbox.worldgen.structures.choices import Chooser


class Coffer(Chest):
    """It is filled as it turns into a plain chest or is broken, so nothing is saved before that."""

    ready = False

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        return super().use(realm, actor, cell, self.unpack(realm, actor, cell, state))

    def unpack(self, realm: Realm, actor: Actor | None, cell: Cell, state: State) -> State:
        chest = realm.blocks.get("chest", facing=state.props["facing"])
        chest = realm.blocks.soak(chest) if state.soaked else chest
        realm.set_block(cell, chest, actor)
        self._fill(realm, actor, cell, state)
        return chest

    def removed(self, realm: Realm, actor: Actor | None, cell: Cell, state: State) -> None:
        if realm.land.get(*cell).id != "chest":
            self._fill(realm, actor, cell, state)

    def _fill(self, realm: Realm, actor: Actor | None, cell: Cell, state: State) -> None:
        rng, contents = (
            Chooser(realm.terrain.seed, *cell),
            realm.system(Containers).at(cell, CHEST_SLOTS).contents,
        )
        for each in realm.content.loot[state.id].holds:
            if rng.share() < each.chance:
                place = rng.pick([number for number, stack in enumerate(contents) if not stack])
                contents[place] = Stack(each.item, rng.between(*each.count))
        if actor:
            actor.report(Looted(state.id))
