"""Blocks that care how they are placed: slabs, stairs, roofs, fences, doors, beds and torches."""

from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.commands import TurnPiece
from game.sandbox.protocol.events import Sound, notice
from game.sandbox.voxels.arrays import DOWN, FACING_FACES, UP, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.joins import (
    cut_of,
    fence_fitted,
    rejoin,
    slope_at_edge,
    slope_of,
    step,
    unjoin,
)
from game.sandbox.voxels.rays import Hit
from game.sandbox.world.actor import Actor
from game.sandbox.world.arrivals import on_top_of
from game.sandbox.world.controls import hands_of
from game.sandbox.world.features.bag import BagWindow
from game.sandbox.world.features.sleep import is_bedtime, lie_down
from game.sandbox.world.placing import after
from game.sandbox.world.realm import Behaviour, Feature, Realm, System

Plan = dict[Cell, State]


def _upper_half(hit: Hit) -> int:
    return int(hit.face == DOWN or (hit.face != UP and hit.point[2] % 1 > 0.5))


def _open_face(slab: State) -> int:
    """The one towards the empty half of its cell."""
    return (UP, 0, 2)[slab.props.get("upright", 0)] + slab.props["upper"]


class Slab(Behaviour):
    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        whole = realm.blocks[state.block.becomes]
        if hit.state.id == state.id and hit.face == _open_face(hit.state):
            return {hit.cell: whole}
        if realm.land.get(*cell).id == state.id:
            return {cell: whole}
        upright = "upright" in state.props and hit.state.props.get("upright")
        if upright and hit.face // 2 != _open_face(hit.state) // 2:  # it carries on a thin wall
            return {
                cell: realm.blocks.changed(state, upright=upright, upper=hit.state.props["upper"])
            }
        return {cell: realm.blocks.changed(state, upper=_upper_half(hit))}


class Stairs(Behaviour):
    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        return {
            cell: realm.blocks.changed(
                state, facing=(actor.motion.facing + 2) % 4, upper=_upper_half(hit)
            )
        }


class Roof(Behaviour):
    """Laid against a roof, it carries that on: up the slope, along it, or out from its edge."""

    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        corner, lows = slope_of(hit.state) if cut_of(hit.state) else (0, ())
        if not lows or hit.face == DOWN or actor.motion.sneaking:
            return super().plan(realm, actor, cell, state, hit)
        at_edge = hit.face != UP and abs((hit.point[hit.face // 2] + 0.5) % 1 - 0.5) < 1e-4
        if not at_edge:
            above = step(hit.cell, *(low + 2 for low in lows), up=1)
            return {above: realm.blocks.changed(state, facing=lows[0], cut=corner)}
        side = FACING_FACES.index(hit.face)
        facing = slope_at_edge(hit.state, side)
        return {cell: realm.blocks.changed(state, facing=side if facing is None else facing)}


class Fence(Behaviour):
    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        around = (realm.land.get(*beside(cell, face)) for face in range(4))
        realm.set_block(cell, fence_fitted(realm.blocks, state, around))


class Joins(System):
    """Pieces fit again when one goes. Other changes leave them be, so old buildings stay put."""

    def block_changed(self, cell: Cell, old: State, new: State, actor: Actor | None) -> None:
        if old.shape.fits and not new.shape.fits:
            realm = self.realm
            straight = unjoin(realm.blocks, realm.land.get, cell)
            refit = rejoin(realm.blocks, after(realm.land, straight), [cell])
            realm.set_blocks(straight | refit, actor)


class Mounted(Behaviour):
    """Hangs on the wall behind it; if it has a `wall` property, it can also stand on the floor."""

    def plan(self, realm: Realm, actor: Actor, cell: Cell, state: State, hit: Hit) -> Plan:
        stands = "wall" in state.props
        hung = realm.blocks.changed(state, wall=1) if stands else state
        choices = {f: realm.blocks.changed(hung, facing=n) for n, f in enumerate(FACING_FACES)}
        choices |= {UP: state} if stands else {}
        washed_out = realm.land.get(*cell).fluid and realm.blocks.soak(state) is state
        for face in sorted(choices, key=lambda face: (face != hit.face, face != UP)):
            if realm.holds(cell, choices[face]) and not washed_out:
                return {cell: choices[face]}
        return {}

    def disturbed(self, realm: Realm, cell: Cell, state: State) -> None:
        if not realm.holds(cell, state):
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
        if state.block.shape == "door":
            plan[cell] = realm.blocks.changed(plan[cell], handle=1)
            far_hung = realm.blocks.changed(plan[cell], hinge=1)
            plan[cell] = far_hung if self.beside(realm, cell, far_hung) else plan[cell]
        elif "lower" in state.props:
            plan[cell] = realm.blocks.changed(plan[cell], lower=1 - _upper_half(hit))
        if other := self.partner(cell, state):
            plan[other] = realm.blocks.changed(plan[cell], upper=1)
        return plan

    def _meeting(self, realm: Realm, cell: Cell, state: State) -> tuple[Cell, State] | None:
        """A like leaf at the edge away from its hinge."""
        if state.block.shape != "door":
            return None
        other = realm.land.get(
            *(at := step(cell, state.props["facing"] + 3 - 2 * state.props["hinge"]))
        )
        alike = other.id == state.id and all(
            other.props[k] == state.props[k] for k in ("facing", "upper")
        )
        return (at, other) if alike else None

    def mate(self, realm: Realm, cell: Cell, state: State) -> Cell | None:
        """The other leaf of a pair."""
        met = self._meeting(realm, cell, state)
        return met[0] if met and met[1].props["hinge"] != state.props["hinge"] else None

    def beside(self, realm: Realm, cell: Cell, state: State) -> Plan:
        """A single leaf that it meets is hung from its far side, to make a pair."""
        if not (met := self._meeting(realm, cell, state)) or self.mate(realm, *met):
            return {}
        hinge = 1 - state.props["hinge"]
        return {met[0]: realm.blocks.changed(met[1], hinge=hinge, handle=1, open=0)}

    def leaves(self, realm: Realm, cell: Cell) -> list[Cell]:
        """All the cells that swing together."""
        state = realm.land.get(*cell)
        pair = filter(None, (cell, self.mate(realm, cell, state)))
        return [each for leaf in pair for each in (leaf, self.partner(leaf, state)) if each]

    def use(self, realm: Realm, actor: Actor, cell: Cell, state: State) -> bool:
        self.swing(realm, cell, not state.props["open"])
        return True

    def swing(self, realm: Realm, cell: Cell, opened: bool) -> None:
        state = realm.land.get(*cell)
        halves = {each: realm.land.get(*each) for each in self.leaves(realm, cell)}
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
        actor.open(BagWindow(realm, actor, state.id))
        return True


def _turn_piece(realm: Realm, actor: Actor, command: TurnPiece) -> None:
    if hands_of(realm, actor).ghost.turn():
        actor.emit(Sound("switch", "on", volume=0.5))


FEATURE = Feature(
    [Joins],
    handlers={TurnPiece: _turn_piece},
    behaviours={
        "slab": Slab(),
        "stairs": Stairs(),
        "roof": Roof(),
        "fence": Fence(),
        "torch": Mounted(),
        "ladder": Mounted(),
        "door": Door(),
        "bed": Bed(),
        "station": Station(),
    },
)
