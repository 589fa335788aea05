"""Blocks that care how they are placed: slabs, stairs, fences, doors, beds, torches and ladders."""

from game.sandbox.sim.arrivals import home_at
from game.sandbox.sim.body import middle
from game.sandbox.sim.events import Notice, Opened, Sound
from game.sandbox.sim.hooks import Behaviour, Feature
from game.sandbox.sim.player import HOME_REALM
from game.sandbox.sim.raycast import Hit
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.arrays import DOWN, FACING_FACES, UP, Cell, beside
from game.sandbox.world.blocks import State

Plan = dict[Cell, State]

FENCE_ARMS = ("east", "west", "north", "south")  # in the order of face numbers


def _upper_half(hit: Hit) -> int:
    return int(hit.face == DOWN or (hit.face != UP and hit.point[2] % 1 > 0.5))


class Slab(Behaviour):
    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> Plan:
        whole = sim.blocks[state.block.becomes]
        if hit.state.id == state.id and hit.face == (DOWN if hit.state.props["upper"] else UP):
            return {hit.cell: whole}
        if sim.land.get(*cell).id == state.id:
            return {cell: whole}
        return {cell: sim.blocks.changed(state, upper=_upper_half(hit))}


class Stairs(Behaviour):
    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> Plan:
        return {
            cell: sim.blocks.changed(state, facing=(sim.facing + 2) % 4, upper=_upper_half(hit))
        }


class Fence(Behaviour):
    def disturbed(self, sim: Simulation, cell: Cell, state: State) -> None:
        arms = {
            name: int(other.opaque or other.is_a("fences"))
            for face, name in enumerate(FENCE_ARMS)
            if not (other := sim.land.get(*beside(cell, face))).unknown
        }
        sim.set_block(cell, sim.blocks.changed(state, **arms))


class Mounted(Behaviour):
    """Hangs on the wall behind it; if it has a `wall` property, it can also stand on the floor."""

    def _holds(self, sim: Simulation, cell: Cell, state: State) -> bool:
        if not state.props.get("wall", 1):
            return sim.land.get(*beside(cell, DOWN)).firm_top
        return sim.land.get(*beside(cell, FACING_FACES[state.props["facing"]] ^ 1)).opaque

    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> Plan:
        stands = "wall" in state.props
        hung = sim.blocks.changed(state, wall=1) if stands else state
        choices = {f: sim.blocks.changed(hung, facing=n) for n, f in enumerate(FACING_FACES)}
        choices |= {UP: state} if stands else {}
        for face in sorted(choices, key=lambda face: (face != hit.face, face != UP)):
            if self._holds(sim, cell, choices[face]) and not sim.land.get(*cell).liquid:
                return {cell: choices[face]}
        return {}

    def disturbed(self, sim: Simulation, cell: Cell, state: State) -> None:
        if not self._holds(sim, cell, state):
            sim.break_block(cell)


class Pair(Behaviour):
    """Two cells that come and go together, and yield one item."""

    def partner(self, cell: Cell, state: State) -> Cell | None:
        raise NotImplementedError

    def removed(self, sim: Simulation, cell: Cell, state: State) -> None:
        other = self.partner(cell, state)
        if other and sim.land.get(*other).id == state.id:
            sim.set_block(other, sim.blocks.air)


class Door(Pair):
    """A gate is a door with no upper half."""

    def partner(self, cell: Cell, state: State) -> Cell | None:
        if "upper" not in state.props:
            return None
        return beside(cell, DOWN if state.props["upper"] else UP)

    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> Plan:
        plan = super().plan(sim, cell, state, hit)
        if other := self.partner(cell, state):
            plan[other] = sim.blocks.changed(plan[cell], upper=1)
        return plan

    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        self.swing(sim, cell, not state.props["open"])
        return True

    def swing(self, sim: Simulation, cell: Cell, opened: bool) -> None:
        state = sim.land.get(*cell)
        halves = {each: sim.land.get(*each) for each in (cell, self.partner(cell, state)) if each}
        sim.set_blocks(
            {
                c: sim.blocks.changed(s, open=opened * 1)
                for c, s in halves.items()
                if s.id == state.id
            }
        )
        sim.emit(Sound("door", "open" if opened else "shut", middle(cell)))


class Bed(Pair):
    def partner(self, cell: Cell, state: State) -> Cell:
        return beside(cell, FACING_FACES[state.props["facing"]] ^ state.props["head"])

    def plan(self, sim: Simulation, cell: Cell, state: State, hit: Hit) -> Plan:
        foot = sim.blocks.changed(state, facing=sim.facing)
        return {cell: foot, self.partner(cell, foot): sim.blocks.changed(foot, head=1)}

    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        if sim.realm != HOME_REALM:
            sim.emit(Notice("这里没有昼夜，怎么也睡不着"))
            return True
        sim.player.home = home_at(cell)
        if sim.sky.night or sim.sky.weather == "storm":
            sim.sky.set_time("day")
            sim.sky.set_weather("clear", sim.random)
            sim.sky.overcast = 0.0
            sim.player.deeds.add("slept")
            sim.emit(Opened("waking"), Notice("一觉睡到天亮，重生点设在了这里"))
        else:
            sim.emit(Notice("重生点设在了这里；天黑以后才能睡"))
        return True


class Station(Behaviour):
    def use(self, sim: Simulation, cell: Cell, state: State) -> bool:
        sim.emit(Opened("crafting", cell))
        return True


FEATURE = Feature(
    behaviours={
        "slab": Slab(),
        "stairs": Stairs(),
        "fence": Fence(),
        "torch": Mounted(),
        "ladder": Mounted(),
        "door": Door(),
        "bed": Bed(),
        "station": Station(),
    }
)
