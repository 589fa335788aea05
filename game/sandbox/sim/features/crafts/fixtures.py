"""Furniture that does something when used."""

import math

from msgspec.structs import replace

from game.sandbox.sim.body import middle
from game.sandbox.sim.events import Burst, Notice, Opened, Sound
from game.sandbox.sim.features.containers import Chest, Containers
from game.sandbox.sim.hooks import Behaviour
from game.sandbox.sim.inventory import Stack, stow
from game.sandbox.sim.player import FULL, HOME_REALM
from game.sandbox.sim.raycast import Hit
from game.sandbox.sim.simulation import Simulation
from game.sandbox.sim.sky import DAY_SECONDS
from game.sandbox.world.arrays import DOWN, Cell, beside
from game.sandbox.world.blocks import State

CUPBOARD_SLOTS = 36
MENDED = 3  # a third of its life, for each piece of material
HOURS = "子丑寅卯辰巳午未申酉戌亥"
WEATHERS = {"clear": "放晴", "rain": "下雨", "storm": "有雷雨"}
GONG_REACH, GONG_PUSH = 8, 12.0
MEDITATION = 2  # points of hunger, for as many of health


class Switchable(Behaviour):
    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> dict[Cell, State]:
        return super().plan(sim, cell, sim.blocks.changed(state, lit=1), hit)

    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        sim.set_block(cell, sim.blocks.changed(state, lit=1 - state.props["lit"]))
        sim.emit(Sound("hiss" if state.props["lit"] else "toss", at=middle(cell), volume=0.4))
        return True


class Rope(Behaviour):
    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> dict[Cell, State]:
        if hit.state is state:  # let it down
            cell = hit.cell
            while sim.land.get(*cell) is state:
                cell = beside(cell, DOWN)
        return {cell: state}


class Cupboard(Chest):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        container = sim.system(Containers).at(cell, CUPBOARD_SLOTS)
        sim.emit(Opened("chest", container), Sound("door", "open", middle(cell)))
        return True


class Whetstone(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        worn, items = sim.player.held.stack, sim.items
        recipe = next((r for r in sim.content.recipes if worn and r.makes == worn.item), None)
        if not (worn and worn.wear and recipe):
            sim.emit(Notice("拿着用旧的、自己做得出的器具来磨"))
            return True
        material = next(need for need in recipe.needs if need != "stick" or len(recipe.needs) == 1)
        stock = (
            s for s in sim.player.bag_slots if s.stack and items.matches(s.stack.item, material)
        )
        if not any(slot.take(1) for slot in stock):
            sim.emit(Notice(f"要花一份{sim.content.ingredient_name(material)}才能修"))
            return True
        left = max(0, worn.wear - math.ceil(items[worn.item].durability / MENDED))
        sim.player.held.set(replace(worn, wear=left))
        sim.emit(Sound("dig", "metal"), Burst(middle(cell), "grain #ffd070", 10, 2, True))
        return True


class WaterJar(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        if sim.hands.item.use != "scoop":
            return False
        sim.hands.use_up()
        if left := stow(Stack("water_bucket"), [sim.player.held], sim.items):
            sim.give(left)
        sim.emit(Sound("splash", volume=0.5))
        return True


class Sundial(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        sky = sim.sky
        words = f"{HOURS[(int(sky.clock[:2]) + 1) // 2 % 12]}时（{sky.clock}）"
        if sim.options.weather == "auto":
            hours = math.ceil(len(HOURS) * sky.changes_in / DAY_SECONDS)
            words += f"，约 {hours} 个时辰后{WEATHERS[sky.coming]}"
        sim.emit(Notice(words if sim.realm == HOME_REALM else "这里没有日影"))
        return True


class RainDrum(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        sim.emit(Sound("note", "堂鼓", middle(cell), rate=0.7))
        if sim.realm != HOME_REALM or sim.options.weather != "auto":
            sim.emit(Notice("天色没有变：这里的天气是定好的"))
            return True
        dry = sim.sky.weather == "clear"
        sim.sky.set_weather("rain" if dry else "clear", sim.random)
        sim.emit(Notice("云聚起来了" if dry else "云慢慢散了"))
        return True


class Gong(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        x, y, z = middle(cell)
        sim.emit(Sound("gong", at=(x, y, z)))
        for body in (target.body for target in sim.targets_near((x, y, z), GONG_REACH)):
            if abs(body.z - z) < GONG_REACH and body.grounded:
                away = math.atan2(body.y - y, body.x - x)
                body.vx, body.vy = GONG_PUSH * math.cos(away), GONG_PUSH * math.sin(away)
                body.vz, body.grounded = GONG_PUSH / 2, False
        return True


class Censer(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        if gain := min(MEDITATION, sim.player.hunger, FULL - sim.player.health):
            sim.vitals.tire(gain)
            sim.vitals.feed(0, gain)
        x, y, z = middle(cell)
        sim.emit(Burst((x, y, z + 0.4), "grain #d8d4dc", 8, 0.4, True))
        sim.emit(Sound("note", "编钟", (x, y, z), 0.4, 0.5))
        return True
