"""Tools that work on many blocks at once, or change one in place."""

from collections.abc import Iterable
from itertools import product

from game.sandbox.common.inventory import Stack, totals
from game.sandbox.protocol.events import Burst, Edited, Sound, Swing, debris, notice
from game.sandbox.voxels.arrays import DOWN, FACING_FACES, UP, Cell, beside
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.joins import joins, rejoin
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.growing import Growing, around, shoots_of
from game.sandbox.world.hands import can_harvest
from game.sandbox.world.placing import after
from game.sandbox.world.realm import Realm, Use

MOST_LOGS, TRUNK_SPREAD = 64, 4
REAP_REACH, LINE_LENGTH = 2, 8
COPYABLE = ("", "slab", "stairs", "roof", "fence", "soil", "turf", "falling", "wire")
FASTENED = (
    "bed",
    "piston_head",
    "torch",
    "ladder",
    "lever",
    "button",
    "sign",
    "frame",
)  # to another cell


def _clear(
    realm: Realm, actor: Actor, cells: Iterable[Cell], at: Cell, changes: dict[Cell, State]
) -> None:
    """Break these with one sound, and heap what they yield at one cell."""
    broken = {cell: realm.land.get(*cell) for cell in cells}
    gains = totals(stack for state in broken.values() for stack in realm.yields(state))
    actor.emit(Sound("break", realm.land.get(*at).block.sound, middle(at)), Swing())
    actor.emit(*(debris(middle(cell), state, 6) for cell, state in broken.items()))
    realm.set_blocks(dict.fromkeys(broken, realm.blocks.air) | changes, actor)
    for item, count in gains.items() if not actor.character.creative else ():
        replanted = sum(state.id == realm.items[item].block for state in changes.values())
        for left in range(count - replanted, 0, -realm.items[item].limit):
            realm.drop(Stack(item, min(left, realm.items[item].limit)), middle(at))
    for _ in broken:
        actor.wear_out()
    actor.tire(0.012 * len(broken))
    actor.emit(Edited(at))


class Smash(Use):
    seconds = 1.2

    def _gives(self, realm: Realm, actor: Actor, state: State) -> bool:
        block = state.block
        rock = block.tool in ("pick", "shovel") and block.behaviour in COPYABLE
        return rock and block.hardness >= 0 and can_harvest(state, actor.item)

    def ready(self, realm: Realm, actor: Actor) -> bool:
        return bool(actor.hit and self._gives(realm, actor, actor.hit.state))

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if not ((hit := actor.hit) and self.ready(realm, actor)):
            return False
        spans = (
            [at] if axis == hit.face // 2 else range(at - 1, at + 2)
            for axis, at in enumerate(hit.cell)
        )
        cells = [(x, y, z) for x, y, z in product(*spans)]
        _clear(
            realm,
            actor,
            [cell for cell in cells if self._gives(realm, actor, realm.land.get(*cell))],
            hit.cell,
            {},
        )
        return True


class Fell(Use):
    seconds = 1.5

    def ready(self, realm: Realm, actor: Actor) -> bool:
        return bool(actor.hit and actor.hit.state.is_a("logs"))

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        """Logs with no living leaves on them are someone's wall, and only one is cut."""
        if not ((hit := actor.hit) and self.ready(realm, actor)):
            return False
        logs, alive = [hit.cell], False
        for log in logs:
            for cell in around(log, 1, range(2)):
                state = realm.land.get(*cell)
                alive |= state.props.get("placed") == 0 or state.id == "glowcap"
                close = max(abs(cell[0] - hit.cell[0]), abs(cell[1] - hit.cell[1])) <= TRUNK_SPREAD
                if (
                    state.id == hit.state.id
                    and close
                    and cell not in logs
                    and len(logs) < MOST_LOGS
                ):
                    logs.append(cell)
        _clear(realm, actor, logs if alive else logs[:1], hit.cell, {})
        return True


class Reap(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if not (hit := actor.hit):
            return False
        shoots = shoots_of(realm.blocks)
        sown = {
            cell: realm.blocks[shoots[realm.land.get(*cell).id]]
            for cell in around(hit.cell, REAP_REACH, range(-1, 2))
            if realm.land.get(*cell).id in shoots
        }
        if sown:
            _clear(realm, actor, sown, next(iter(sown)) if hit.cell not in sown else hit.cell, sown)
        return bool(sown)


class Sprinkle(Use):
    seconds = 1.0

    def _plants(self, realm: Realm, actor: Actor) -> list[Cell]:
        cells = around(actor.hit.cell, 1, range(2)) if actor.hit else ()
        return [c for c in cells if isinstance(realm.behaviour(realm.land.get(*c)), Growing)]

    def ready(self, realm: Realm, actor: Actor) -> bool:
        return bool(self._plants(realm, actor))

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        plants = self._plants(realm, actor)
        for cell in plants:
            if isinstance(plant := realm.behaviour(state := realm.land.get(*cell)), Growing):
                plant.advance(realm, cell, state)
                actor.emit(Burst(middle(cell), "ripples #7fc8f0", 5))
        if plants:
            actor.wear_out()
            actor.emit(Sound("splash", volume=0.3, rate=1.5))
        return bool(plants)


def _turned(realm: Realm, cell: Cell, state: State) -> dict[Cell, State]:
    """The next way round. It is refitted only if that leaves it facing as asked."""
    props, kind = state.props, state.block.behaviour
    if state.block.shape == "door":
        halves = {
            c: realm.land.get(*c) for c in (cell, beside(cell, DOWN if props["upper"] else UP))
        }
        hinge = 1 - props["hinge"]
        return {
            c: realm.blocks.changed(s, hinge=hinge, handle=1)
            for c, s in halves.items()
            if s.id == state.id
        }
    if state.has_axis:
        turned = {"axis": (props["axis"] + 1) % 3}
    elif "upright" in props:
        turned = {"upper": 1 - props["upper"], "upright": (props["upright"] + props["upper"]) % 3}
    elif (
        "facing" not in props
        or kind in FASTENED
        or props.get("out")
        or (kind == "door" and "upper" in props)
    ):
        return {}
    else:
        turned = {"facing": (props["facing"] + 1) % 4}
        if props.get("tilt") or ("tilt" in props and not turned["facing"]):  # then up, then down
            turned = {"facing": 0, "tilt": (props["tilt"] + 1) % 3}
        elif "upper" in props and not turned["facing"]:
            turned["upper"] = 1 - props["upper"]
        if state.shape.fits in ("corners", "roof"):
            turned["cut" if "cut" in props else "corner"] = 0
    changes = {cell: realm.blocks.changed(state, **turned)}
    if state.shape.fits in ("corners", "roof"):
        refit = rejoin(realm.blocks, after(realm.land, changes), [cell])
        kept = refit.get(cell, changes[cell]).props["facing"] == turned["facing"]
        changes = changes | refit if kept else refit | changes
    return changes


class Turn(Use):
    def comes_first(self, realm: Realm, actor: Actor, state: State) -> bool:
        return state.block.shape == "door" or state.block.behaviour == "seat"

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if not (hit := actor.hit) or not (changes := _turned(realm, hit.cell, hit.state)):
            return False
        realm.set_blocks(changes, actor)
        actor.wear_out()
        actor.emit(Sound("switch", "on", hit.point))
        return True


class Extend(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        hit, character = actor.hit, actor.character
        if not hit or hit.state.block.behaviour not in COPYABLE or hit.state.id not in realm.items:
            return False
        state, cell = hit.state, hit.cell
        line: dict[Cell, State] = {}
        while len(line) < LINE_LENGTH:
            cell = beside(cell, FACING_FACES[actor.motion.facing])
            room = realm.land.get(*cell).block.replaceable and realm.supported(cell, state)
            if not (room and realm.has_room(cell, state)):
                break
            stock = (s for s in character.bag_slots if s.stack and s.stack.item == state.id)
            if not (character.creative or any(slot.take(1) for slot in stock)):
                actor.emit(notice("out_of_blocks", state.id))
                break
            line[cell] = state
        if line:
            fits = rejoin(realm.blocks, after(realm.land, line), line) if joins(state) else {}
            realm.set_blocks(line | fits, actor)
            actor.wear_out()
            actor.emit(Sound("place", state.block.sound, hit.point))
        return bool(line)


class Dye(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if not ((hit := actor.hit) and (dye := actor.character.held.stack)):
            return False
        colour, (first, _, rest) = dye.item.removesuffix("_dye"), hit.state.id.partition("_")
        kind = rest if f"{first}_carpet" in realm.items else hit.state.id
        dyed = "lantern" if (colour, kind) == ("red", "lantern") else f"{colour}_{kind}"
        if dyed == hit.state.id or not {dyed, f"blue_{kind}"} <= realm.blocks.declared.keys():
            return False
        if hit.state.block.behaviour == "door":  # its leaves take paint together
            return False
        realm.set_block(hit.cell, state := realm.blocks.get(dyed, **hit.state.props), actor)
        actor.use_up()
        actor.emit(Sound("place", "cloth", hit.point), debris(hit.point, state, 6))
        return True
