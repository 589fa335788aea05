"""Blocks that care how they are placed: slabs, stairs, fences, doors, beds, torches and ladders."""

from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.events import Sound, notice
from game.sandbox.voxels.arrays import DOWN, FACING_FACES, UP, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor
from game.sandbox.world.arrivals import on_top_of
from game.sandbox.world.features.bag import BagWindow
from game.sandbox.world.features.sleep import is_bedtime, lie_down
from game.sandbox.world.realm import Behaviour, Feature, Realm

Plan = dict[Cell, State]

FENCE_ARMS = ("east", "west", "north", "south")  # in the order of face numbers


def _upper_half(hit: Hit) -> int:
    return int(hit.face == DOWN or (hit.face != UP and hit.point[2] % 1 > 0.5))


class Slab(Behaviour):
    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        whole = realm.blocks[state.block.becomes]
        if hit.state.id == state.id and hit.face == (DOWN if hit.state.props["upper"] else UP):
            return {hit.cell: whole}
        if realm.land.get(*cell).id == state.id:
            return {cell: whole}
        return {cell: realm.blocks.changed(state, upper=_upper_half(hit))}


class Stairs(Behaviour):
    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        return {
            cell: realm.blocks.changed(
                state, facing=(actor.motion.facing + 2) % 4, upper=_upper_half(hit)
            )
        }


class Fence(Behaviour):
    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        arms = {
            name: int(other.opaque or other.is_a("fences"))
            for face, name in enumerate(FENCE_ARMS)
            if not (other := realm.land.get(*beside(cell, face))).unknown
        }
        realm.set_block(cell, realm.blocks.changed(state, **arms))


class Mounted(Behaviour):
    """Hangs on the wall behind it; if it has a `wall` property, it can also stand on the floor."""

    def _holds(self, realm: Realm, cell: Cell, state: State) -> bool:
        if not state.props.get("wall", 1):
            return realm.land.get(*beside(cell, DOWN)).firm_top
        return realm.land.get(*beside(cell, FACING_FACES[state.props["facing"]] ^ 1)).opaque

    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        stands = "wall" in state.props
        hung = realm.blocks.changed(state, wall=1) if stands else state
        choices = {f: realm.blocks.changed(hung, facing=n) for n, f in enumerate(FACING_FACES)}
        choices |= {UP: state} if stands else {}
        washed_out = realm.land.get(*cell).fluid and realm.blocks.soak(state) is state
        for face in sorted(choices, key=lambda face: (face != hit.face, face != UP)):
            if self._holds(realm, cell, choices[face]) and not washed_out:
                return {cell: choices[face]}
        return {}

    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if not self._holds(realm, cell, state):
            realm.break_block(cell)


class Pair(Behaviour):
    """Two cells that come and go together, and yield one item."""

    def partner(self, cell: Cell, state: State) -> Cell | None:
        raise NotImplementedError

    def removed(self, realm: Realm, actor: Actor | None, cell: Cell, state: State) -> None:
        other = self.partner(cell, state)
        if other and realm.land.get(*other).id == state.id:
            realm.set_block(other, realm.blocks.air, actor)


class Door(Pair):
    """A gate is a door with no upper half."""

    def partner(self, cell: Cell, state: State) -> Cell | None:
        if "upper" not in state.props:
            return None
        return beside(cell, DOWN if state.props["upper"] else UP)

    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        plan = super().plan(realm, actor, cell, state, hit)
        if other := self.partner(cell, state):
            plan[other] = realm.blocks.changed(plan[cell], upper=1)
        return plan

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        self.swing(realm, cell, not state.props["open"])
        return True

    def swing(self, realm: Realm, cell: Cell, opened: bool) -> None:
        state = realm.land.get(*cell)
        halves = {each: realm.land.get(*each) for each in (cell, self.partner(cell, state)) if each}
        realm.set_blocks(
            {
                c: realm.blocks.changed(s, open=opened * 1)
                for c, s in halves.items()
                if s.id == state.id
            }
        )
        realm.emit(Sound("door", "open" if opened else "shut", middle(cell)))


class Bed(Pair):
    def partner(self, cell: Cell, state: State) -> Cell:
        return beside(cell, FACING_FACES[state.props["facing"]] ^ state.props["head"])

    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        foot = realm.blocks.changed(state, facing=actor.motion.facing)
        return {cell: foot, self.partner(cell, foot): realm.blocks.changed(foot, head=1)}

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        if realm.id != HOME_REALM:
            actor.emit(notice("cannot_sleep_here"))
            return True
        actor.character.home = on_top_of(cell)
        if is_bedtime(realm):
            lie_down(realm, actor, cell if state.props["head"] else self.partner(cell, state))
        else:
            actor.emit(notice("home_set"))
        return True


class Station(Behaviour):
    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        actor.open(BagWindow(realm, actor))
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
