"""Tools that work on many blocks at once, or change one in place."""

from collections.abc import Iterable
from itertools import product

from game.sandbox.sim.body import boxes_at, middle, overlaps
from game.sandbox.sim.events import Burst, Edited, Notice, Sound, Swing, debris
from game.sandbox.sim.features.growing import Growing, around
from game.sandbox.sim.hands import can_harvest
from game.sandbox.sim.hooks import Use
from game.sandbox.sim.inventory import Stack, totals
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import FACING_FACES, Cell, beside
from game.sandbox.world.blocks import State

MOST_LOGS, TRUNK_SPREAD = 64, 4
REAP_REACH, LINE_LENGTH = 2, 8
COPYABLE = ("", "slab", "stairs", "fence", "soil", "turf", "falling", "wire")
FASTENED = ("bed", "piston_head", "torch", "ladder", "lever", "button")  # to another cell


def _clear(sim: Simulation, cells: Iterable[Cell], at: Cell, changes: dict[Cell, State]) -> None:
    """Break these with one sound, and heap what they yield at one cell."""
    broken = {cell: sim.land.get(*cell) for cell in cells}
    gains = totals(stack for state in broken.values() for stack in sim.yields(state))
    sim.emit(Sound("break", sim.land.get(*at).block.sound, middle(at)), Swing())
    sim.emit(*(debris(middle(cell), state, 6) for cell, state in broken.items()))
    sim.set_blocks(dict.fromkeys(broken, sim.blocks.air) | changes)
    for item, count in gains.items() if not sim.player.creative else ():
        replanted = sum(state.id == sim.items[item].block for state in changes.values())
        for left in range(count - replanted, 0, -sim.items[item].limit):
            sim.drop(Stack(item, min(left, sim.items[item].limit)), middle(at))
    for _ in broken:
        sim.vitals.wear_out(sim.player.held)
    sim.vitals.tire(0.012 * len(broken))
    sim.emit(Edited(at))


class Smash(Use):
    seconds = 1.2

    def _gives(self, sim: Simulation, state: State) -> bool:
        block = state.block
        rock = block.tool in ("pick", "shovel") and block.behaviour in COPYABLE
        return rock and block.hardness >= 0 and can_harvest(state, sim.hands.item)

    def ready(self, sim: Simulation) -> bool:
        return bool(sim.hands.hit and self._gives(sim, sim.hands.hit.state))

    def act(self, sim: Simulation, charge: float) -> bool:
        if not ((hit := sim.hands.hit) and self.ready(sim)):
            return False
        spans = (
            [at] if axis == hit.face // 2 else range(at - 1, at + 2)
            for axis, at in enumerate(hit.cell)
        )
        cells = [(x, y, z) for x, y, z in product(*spans)]
        _clear(sim, [cell for cell in cells if self._gives(sim, sim.land.get(*cell))], hit.cell, {})
        return True


class Fell(Use):
    seconds = 1.5

    def ready(self, sim: Simulation) -> bool:
        return bool(sim.hands.hit and sim.hands.hit.state.is_a("logs"))

    def act(self, sim: Simulation, charge: float) -> bool:
        """Logs with no living leaves on them are someone's wall, and only one is cut."""
        if not ((hit := sim.hands.hit) and self.ready(sim)):
            return False
        logs, alive = [hit.cell], False
        for log in logs:
            for cell in around(log, 1, range(2)):
                state = sim.land.get(*cell)
                alive |= state.props.get("placed") == 0 or state.id == "glowcap"
                close = max(abs(cell[0] - hit.cell[0]), abs(cell[1] - hit.cell[1])) <= TRUNK_SPREAD
                if (
                    state.id == hit.state.id
                    and close
                    and cell not in logs
                    and len(logs) < MOST_LOGS
                ):
                    logs.append(cell)
        _clear(sim, logs if alive else logs[:1], hit.cell, {})
        return True


class Reap(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        if not (hit := sim.hands.hit):
            return False
        declared = sim.blocks.declared.items()
        shoots = {block.becomes: key for key, block in declared if block.behaviour == "crop"}
        sown = {
            cell: sim.blocks[shoots[sim.land.get(*cell).id]]
            for cell in around(hit.cell, REAP_REACH, range(-1, 2))
            if sim.land.get(*cell).id in shoots
        }
        if sown:
            _clear(sim, sown, next(iter(sown)) if hit.cell not in sown else hit.cell, sown)
        return bool(sown)


class Sprinkle(Use):
    seconds = 1.0

    def _plants(self, sim: Simulation) -> list[Cell]:
        cells = around(sim.hands.hit.cell, 1, range(2)) if sim.hands.hit else ()
        return [c for c in cells if isinstance(sim.behaviour(sim.land.get(*c)), Growing)]

    def ready(self, sim: Simulation) -> bool:
        return bool(self._plants(sim))

    def act(self, sim: Simulation, charge: float) -> bool:
        plants = self._plants(sim)
        for cell in plants:
            if isinstance(plant := sim.behaviour(state := sim.land.get(*cell)), Growing):
                plant.advance(sim, cell, state)
                sim.emit(Burst(middle(cell), "ripples #7fc8f0", 5))
        if plants:
            sim.vitals.wear_out(sim.player.held)
            sim.emit(Sound("splash", volume=0.3, rate=1.5))
        return bool(plants)


class Turn(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        if not (hit := sim.hands.hit) or "facing" not in (props := hit.state.props):
            return False
        kind = hit.state.block.behaviour
        if kind in FASTENED or props.get("out") or (kind == "door" and "upper" in props):
            return False
        turned = {"facing": (props["facing"] + 1) % 4}
        if props.get("tilt") or ("tilt" in props and not turned["facing"]):  # then up, then down
            turned = {"facing": 0, "tilt": (props["tilt"] + 1) % 3}
        elif "upper" in props and not turned["facing"]:
            turned["upper"] = 1 - props["upper"]
        sim.set_block(hit.cell, sim.blocks.changed(hit.state, **turned))
        sim.vitals.wear_out(sim.player.held)
        sim.emit(Sound("switch", "on", hit.point))
        return True


class Extend(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        hit, player = sim.hands.hit, sim.player
        if not hit or hit.state.block.behaviour not in COPYABLE or hit.state.id not in sim.items:
            return False
        state, cell = hit.state, hit.cell
        line: dict[Cell, State] = {}
        bodies = [sim.body, *(t.body for t in sim.targets_near(middle(cell), LINE_LENGTH + 2))]
        while len(line) < LINE_LENGTH:
            cell = beside(cell, FACING_FACES[sim.facing])
            room = sim.land.get(*cell).block.replaceable and sim.supported(cell, state)
            if not room or any(overlaps(a, b.box) for a in boxes_at(state, *cell) for b in bodies):
                break
            stock = (s for s in player.bag_slots if s.stack and s.stack.item == state.id)
            if not (player.creative or any(slot.take(1) for slot in stock)):
                sim.emit(Notice(f"背包里没有{state.block.name}了"))
                break
            line[cell] = state
        if line:
            sim.set_blocks(line)
            sim.vitals.wear_out(player.held)
            sim.emit(Sound("place", state.block.sound, hit.point))
        return bool(line)


class Dye(Use):
    def act(self, sim: Simulation, charge: float) -> bool:
        if not ((hit := sim.hands.hit) and (dye := sim.player.held.stack)):
            return False
        colour, (first, _, rest) = dye.item.removesuffix("_dye"), hit.state.id.partition("_")
        kind = rest if f"{first}_dye" in sim.items else hit.state.id
        dyed = "lantern" if (colour, kind) == ("red", "lantern") else f"{colour}_{kind}"
        # Only what has colours is dyed: a plain door is no `red_door`.
        if dyed == hit.state.id or not {dyed, f"blue_{kind}"} <= sim.blocks.declared.keys():
            return False
        sim.set_block(hit.cell, state := sim.blocks.get(dyed, **hit.state.props))
        sim.hands.use_up()
        sim.emit(Sound("place", "cloth", hit.point), debris(hit.point, state, 6))
        return True
