"""Furniture that does something when used."""

import math

from msgspec.structs import replace

from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import FULL
from game.sandbox.common.sky import DAY_SECONDS
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.protocol.messages import message
from game.sandbox.voxels.arrays import DOWN, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.containers import Chest
from game.sandbox.world.realm import Behaviour, Realm

MENDED = 3  # a third of its life, for each piece of material
HOURS = 12  # of the old kind, in a day
GONG_REACH, GONG_PUSH = 8, 12.0
MEDITATION = 2  # points of hunger, for as many of health


class Switchable(Behaviour):
    def plan(
        self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit
    ) -> dict[Cell, State]:
        return super().plan(realm, actor, cell, realm.blocks.changed(state, lit=1), hit)

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        realm.set_block(cell, realm.blocks.changed(state, lit=1 - state.props["lit"]), actor)
        actor.emit(Sound("hiss" if state.props["lit"] else "toss", at=middle(cell), volume=0.4))
        return True


class Rope(Behaviour):
    def plan(
        self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit
    ) -> dict[Cell, State]:
        if hit.state is state:  # let it down
            cell = hit.cell
            while realm.land.get(*cell) is state:
                cell = beside(cell, DOWN)
        return {cell: state}


class Cupboard(Chest):
    size = 36


class Whetstone(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        worn, items = actor.character.held.stack, realm.items
        recipe = next((r for r in realm.content.recipes if worn and r.makes == worn.item), None)
        if not (worn and worn.wear and recipe):
            actor.emit(notice("nothing_to_mend"))
            return True
        material = next(need for need in recipe.needs if need != "stick" or len(recipe.needs) == 1)
        stock = (
            s
            for s in actor.character.bag_slots
            if s.stack and items.matches(s.stack.item, material)
        )
        if not any(slot.take(1) for slot in stock):
            actor.emit(notice("mending_needs", material))
            return True
        left = max(0, worn.wear - math.ceil(items[worn.item].durability / MENDED))
        actor.character.held.set(replace(worn, wear=left))
        actor.emit(Sound("dig", "metal"), Burst(middle(cell), "grain #ffd070", 10, 2, True))
        return True


class WaterJar(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if actor.item.use != "scoop":
            return False
        actor.use_up()
        actor.give_in_hand(Stack("water_bucket"))
        actor.emit(Sound("splash", volume=0.5))
        return True


class Sundial(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        sky = realm.sky
        hour = message(f"hour_{(int(sky.clock[:2]) + 1) // 2 % HOURS}")
        if realm.id != HOME_REALM:
            actor.emit(notice("no_shadow"))
        elif realm.options.weather == "auto":
            hours, coming = math.ceil(HOURS * sky.changes_in / DAY_SECONDS), f"coming_{sky.coming}"
            actor.emit(notice("forecast", hour, sky.clock, hours, message(coming)))
        else:
            actor.emit(notice("sundial", hour, sky.clock))
        return True


class RainDrum(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        actor.emit(Sound("note", "堂鼓", middle(cell), rate=0.7))
        if realm.id != HOME_REALM or realm.options.weather != "auto":
            actor.emit(notice("weather_unmoved"))
            return True
        dry = realm.sky.weather == "clear"
        realm.sky.set_weather("rain" if dry else "clear", realm.rng)
        actor.emit(notice("clouds_gather") if dry else notice("clouds_part"))
        return True


class Gong(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        x, y, z = middle(cell)
        actor.emit(Sound("gong", at=(x, y, z)))
        for body in (target.body for target in realm.targets_near((x, y, z), GONG_REACH)):
            if abs(body.z - z) < GONG_REACH and body.grounded:
                away = math.atan2(body.y - y, body.x - x)
                body.vx, body.vy = GONG_PUSH * math.cos(away), GONG_PUSH * math.sin(away)
                body.vz, body.grounded = GONG_PUSH / 2, False
        return True


class Censer(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if gain := min(MEDITATION, actor.character.hunger, FULL - actor.character.health):
            actor.tire(gain)
            actor.feed(0, gain)
        x, y, z = middle(cell)
        actor.emit(Burst((x, y, z + 0.4), "grain #d8d4dc", 8, 0.4, True))
        actor.emit(Sound("note", "编钟", (x, y, z), 0.4, 0.5))
        return True
