"""Ropes on animals. The rope is in the creature's memory, so it is saved wherever that is.

There it names the actor who holds it, or the fence that it is tied to; or it is empty, and trails.
"""

import math

from game.sandbox.common.clock import TICK
from game.sandbox.common.inventory import Stack
from game.sandbox.content.goals import Slew, Trigger
from game.sandbox.protocol.events import RopesChanged, Sound, notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import Body, Vector, direction
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.mind import Mind
from game.sandbox.world.realm import Realm, System

LEAD, ROPE = "lead", "rope"
SLACK, TAUT, SLIPS = 3.2, 5.0, 18.0  # blocks
PULL, FASTEST = 3.0, 11.0  # blocks a second: for each block past taut, and at most
HELD = "@"


def _knot(cell: Cell) -> str:
    return "{} {} {}".format(*cell)


def _post(rope: object) -> Cell | None:
    try:
        x, y, z = map(int, str(rope).split())
    except ValueError:
        return None
    return x, y, z


class Leads(System):
    def __init__(self, realm: Realm, saved: None) -> None:
        super().__init__(realm, saved)
        self._roped: list[Creature] = []
        self._version = -1
        self.ferrying: set[int] = set()  # the actors in whose second seat a led animal is

    def _holder(self, creature: Creature) -> Actor | None:
        rope = creature.memory.get(ROPE)
        return next((each for each in self.realm.actors if HELD + each.name == rope), None)

    def intercept_use(self, actor: Actor) -> bool:
        target, hit, held = actor.target, actor.hit, actor.character.held.stack
        if hit and hit.state.block.behaviour == "fence":
            return self._use_fence(actor, hit.cell)
        if not isinstance(target, Creature) or target.kind.hostile or not target.kind.eats:
            return False
        item, memory = held.item if held else "", target.memory
        if ROPE not in memory:
            if item != LEAD:
                return False
            actor.use_up()
            self._roped.append(target)
            actor.emit(notice("lead_on"))
        elif item not in ("", LEAD) or ("saddle" in memory and not (item or actor.motion.sneaking)):
            return False
        elif self._holder(target) is actor:
            del memory[ROPE]
            actor.give(*[Stack(LEAD)] * (not actor.character.creative))
            actor.emit(Sound("ride", "tack", target.middle))
            return True
        memory[ROPE], target.kept = HELD + actor.name, True
        actor.emit(Sound("ride", "tack", target.middle))
        return True

    def _use_fence(self, actor: Actor, cell: Cell) -> bool:
        """Tie up those whom they lead; or else take up the ropes that are tied here."""
        led = [each for each in self._roped if self._holder(each) is actor]
        tied = [each for each in self._roped if each.memory.get(ROPE) == _knot(cell)]
        moved = led or ([] if actor.item.block else tied)
        for creature in moved:
            creature.memory[ROPE] = _knot(cell) if led else HELD + actor.name
        if moved:
            actor.emit(Sound("ride", "tack"), notice("lead_tied" if led else "lead_untied"))
        return bool(moved)

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        if isinstance(trigger, Slew):
            self._drop_ropes()

    def _drop_ropes(self) -> None:
        for creature in self._roped:
            if not creature.alive and creature.memory.pop(ROPE, None) is not None:
                self.realm.drop(Stack(LEAD), creature.middle)

    def tick(self) -> None:
        entities = self.realm.entities
        self._drop_ropes()
        if self._version != entities.version:
            self._version, self._roped = entities.version, entities.of(Creature)
        self._roped = [each for each in dict.fromkeys(self._roped) if ROPE in each.memory]
        self.ferrying.clear()
        for creature in self._roped:
            holder, post = self._holder(creature), _post(creature.memory[ROPE])
            if holder and holder.id not in self.ferrying and self.ferry(creature, holder):
                self.ferrying.add(holder.id)
            elif holder:
                self._pull(creature, holder.body.position, holder)
            elif post and (fence := self.realm.land.get(*post)).id != "darkness":
                if fence.is_a("fences") or fence.unknown:
                    self._pull(creature, (post[0] + 0.5, post[1] + 0.5, post[2]), None)
                else:
                    creature.memory[ROPE] = ""

    def has_spare_seat(self, holder: Actor) -> bool:
        """Their boat or cloud has a second one, with no actor in it."""
        ride = holder.motion.ride
        if not ride or ride.kind.creature or len(ride.kind.seats) < 2:
            return False
        return not any(each.motion.ride is ride and each.motion.seat for each in self.realm.actors)

    def ferry(self, creature: Creature, holder: Actor, right: float = 0) -> bool:
        """It takes its holder's spare seat, so many blocks from the middle of that."""
        ride, body = holder.motion.ride, creature.body
        if not (ride and self.has_spare_seat(holder)):
            return False
        (x, y, _), deck = ride.seat(1), ride.body.z + min(0.5, ride.kind.seats[1][2]) - 0.1
        dx, dy, _ = direction(ride.heading)
        x, y = x + right * dy, y - right * dx
        # Creatures are drawn a tick late, and a ride is drawn at once.
        spot = x + ride.body.vx * TICK, y + ride.body.vy * TICK, max(deck, ride.body.z)
        fits = Body(spot, body.radius, body.height).fits(self.realm.land)
        if math.dist(spot, body.position) > 2 * TAUT or not fits:
            return False
        before = body.previous
        body.put(spot)
        body.previous, body.grounded, creature.fallen = before, True, 0.0
        creature.heading, creature.swimming = ride.heading, False
        return True

    def _pull(self, creature: Creature, anchor: Vector, holder: Actor | None) -> None:
        body, mind = creature.body, creature.mind
        away = math.dist(body.position, anchor)
        if away > SLIPS or (holder and holder.character.death):
            creature.memory[ROPE] = ""
            if holder:
                holder.emit(notice("lead_slipped", creature.kind_id))
        elif away > TAUT:
            speed = min(FASTEST, creature.kind.speed + PULL * (away - TAUT)) / away
            body.vx, body.vy = (anchor[0] - body.x) * speed, (anchor[1] - body.y) * speed
            creature.face(*anchor[:2])
            if body.blocked:
                creature.jump()
        if SLACK < away < SLIPS and isinstance(mind, Mind) and not mind.busy:
            mind.do(mind.go_to(anchor, 2.6 if holder else 1, near=SLACK - 1, seconds=1))

    def show(self, actor: Actor) -> RopesChanged:
        ropes = (
            (each.id, holder.id if (holder := self._holder(each)) else 0, _post(each.memory[ROPE]))
            for each in self._roped
            if ROPE in each.memory
        )
        return RopesChanged(tuple(ropes))
