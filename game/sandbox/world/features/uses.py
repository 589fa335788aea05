"""What items do in the hand: food, armour, hoes, shovels, buckets and bone meal."""

from game.sandbox.common.inventory import Stack, swap
from game.sandbox.common.player import FULL, WORN
from game.sandbox.content.goals import Ate
from game.sandbox.protocol.events import Burst, Edited, Sound
from game.sandbox.voxels.arrays import UP, beside
from game.sandbox.voxels.blocks import SOAKED
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import cast
from game.sandbox.world.actor import Actor
from game.sandbox.world.effects import apply_effect
from game.sandbox.world.features.growing import Growing
from game.sandbox.world.features.liquids import pour
from game.sandbox.world.hands import REACH
from game.sandbox.world.realm import Feature, Realm, Use


class Eat(Use):
    seconds = 1.1

    def ready(self, realm: Realm, actor: Actor) -> bool:
        me, item = actor.character, actor.item
        wanted = any(not realm.content.effects[key].harmful for key in item.effects)
        cures = any(key in actor.effects for key in item.cures)
        return me.hunger < FULL - 0.5 or me.health < FULL or wanted or cures

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        actor.feed(actor.item.food, actor.item.heal)
        for effect in actor.item.cures:
            actor.effects.pop(effect, None)
        for effect, seconds in actor.item.effects.items():
            apply_effect(realm, actor, effect, seconds)
        eaten = actor.character.held.stack
        actor.use_up()
        actor.report(Ate(eaten.item if eaten else ""))
        actor.emit(Sound("gulp"))
        return True


class Sip(Eat):
    """Tea, snacks and pills go down quickly enough for a fight."""

    seconds = 0.45


class Wear(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        swap(
            actor.character.held,
            actor.character.worn_slots(realm.items)[WORN.index(actor.item.worn)],
        )
        actor.emit(Sound("place", "cloth"))
        return True


class Resurface(Use):
    def __init__(self, into: str) -> None:
        self._into = into

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        hit = actor.hit
        if not (hit and hit.state.is_a("soil")):
            return False
        above = beside(hit.cell, UP)
        if not (cover := realm.land.get(*above)).block.replaceable or cover.fluid:
            return False
        realm.set_blocks({hit.cell: realm.blocks[self._into], above: realm.blocks.air}, actor)
        actor.wear_out()
        actor.emit(Sound("dig", "earth", hit.point))
        return True


class Scoop(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        hit = cast(realm.land, actor.motion.eye, actor.motion.ray, REACH, sources=True)
        if not (hit and (hit.state.liquid or SOAKED in hit.state.props)):
            return False
        dry = realm.blocks.changed(hit.state, soaked=0) if hit.state.soaked else realm.blocks.air
        realm.set_block(hit.cell, dry, actor)
        actor.use_up()
        actor.give_in_hand(Stack(f"{hit.state.fluid}_bucket"))
        actor.emit(Sound("splash", volume=0.5), Edited(hit.cell))
        return True


class Pour(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if not (hit := actor.hit):
            return False
        cell = hit.cell if hit.state.block.replaceable else beside(hit.cell, hit.face)
        if not (realm.land.holds(cell) and realm.land.get(*cell).block.replaceable):
            return False
        pour(realm, cell, realm.blocks[actor.item.block])
        actor.use_up()
        actor.emit(Sound("splash", volume=0.5))
        return True


class Fertilise(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        hit = actor.hit
        if not (hit and isinstance(plant := realm.behaviour(hit.state), Growing)):
            return False
        plant.advance(realm, hit.cell, hit.state)
        actor.use_up()
        actor.emit(Burst(middle(hit.cell), "grain #a8f08a", 10, 1, True), Sound("dig", "grass"))
        return True


FEATURE = Feature(
    uses={
        "eat": Eat(),
        "sip": Sip(),
        "wear": Wear(),
        "till": Resurface("farmland"),
        "pave": Resurface("path"),
        "scoop": Scoop(),
        "pour": Pour(),
        "fertilise": Fertilise(),
    }
)
