"""Things in flight: the player's arrows, and whatever monsters throw."""

import math
from typing import Annotated

import msgspec

from game.sandbox.sim.body import Vector
from game.sandbox.sim.bounds import Place, Text
from game.sandbox.sim.events import Burst, Sound
from game.sandbox.sim.features.creatures.mind import DAMAGE_SHARE
from game.sandbox.sim.hooks import TICK, System, Target, Use
from game.sandbox.sim.inventory import Slot, Stack
from game.sandbox.sim.raycast import cast, enter_box
from game.sandbox.sim.simulation import Simulation
from game.sandbox.world.shapes import Box

LIFETIME = 8.0  # seconds
STUCK_SECONDS = 1.5  # an arrow stands where it struck, and then falls as an item
GIRTH = 0.15  # a near miss counts
ARROW = "arrow"
ARROW_SPEED, ARROW_DAMAGE, ARROW_GRAVITY = 42.0, 8.0, 14.0
LEAST_DRAW = 0.2

Small = Annotated[float, msgspec.Meta(ge=-1000, le=1000)]
Sparks = Annotated[str, msgspec.Meta(max_length=13, pattern="^(grain #[0-9a-f]{6})?$")]


class Missile(msgspec.Struct, eq=False):
    model: Text
    position: Place
    velocity: tuple[Small, Small, Small]
    damage: Small
    thrower: Text = ""  # a monster's name; it hurts only the player. Without one, only creatures.
    gravity: Small = 0
    burst: Sparks = ""  # a texture recipe, for the sparks that it trails and ends in
    item: Text = ""  # what can be picked up where it lands
    seconds: Small = LIFETIME  # left
    stuck: bool = False


Saved = Annotated[list[Missile], msgspec.Meta(max_length=10_000)]


def aim(start: Vector, goal: Vector, speed: float, gravity: float = 0) -> Vector:
    """The velocity that takes a missile there."""
    seconds = math.dist(start, goal) / speed or TICK
    dx, dy, dz = ((there - here) / seconds for here, there in zip(start, goal, strict=True))
    return dx, dy, dz + gravity * seconds / 2


def _widened(box: Box) -> Box:
    x0, y0, z0, x1, y1, z1 = box
    return x0 - GIRTH, y0 - GIRTH, z0 - GIRTH, x1 + GIRTH, y1 + GIRTH, z1 + GIRTH


class Missiles(System):
    key, record = "missiles", Saved

    def __init__(self, sim: Simulation, saved: Saved | None) -> None:
        super().__init__(sim, saved)
        self.all = saved or []

    def launch(self, missile: Missile) -> None:
        self.all.append(missile)

    def tick(self) -> None:
        for missile in tuple(self.all):
            missile.seconds -= TICK
            if missile.seconds <= 0:
                self._end(missile)
            elif not missile.stuck:
                self._fly(missile)

    def _fly(self, missile: Missile) -> None:
        sim, (x, y, z), (vx, vy, vz) = self.sim, missile.position, missile.velocity
        missile.velocity = vx, vy, (vz := vz - missile.gravity * TICK)
        if not (speed := math.hypot(vx, vy, vz)):
            return
        ray = dx, dy, dz = vx / speed, vy / speed, vz / speed
        wall = cast(sim.land, missile.position, ray, speed * TICK, solid_only=True)
        reach = max(0.0, wall.distance - 0.1) if wall else speed * TICK
        struck = self._strike(missile, ray, reach)
        missile.position = x + dx * reach, y + dy * reach, z + dz * reach
        if struck or (wall and missile.burst):
            missile.item = ""
            self._end(missile)
        elif wall:
            missile.stuck, missile.seconds = True, STUCK_SECONDS
            sim.emit(Sound("dig", wall.state.block.sound, wall.point))
        elif missile.burst and round(missile.seconds / TICK) % 3 == 0:
            sim.emit(Burst((x, y, z), missile.burst, 1, 0.4, True))

    def _strike(self, missile: Missile, ray: Vector, reach: float) -> bool:
        sim, (x, y, z) = self.sim, missile.position
        source = (x - 2 * ray[0], y - 2 * ray[1], z)

        def entry(box: Box) -> float:
            found = enter_box(missile.position, ray, _widened(box))
            return found[0] if found else math.inf

        if missile.thrower:
            if hits := entry(sim.body.box) <= reach:
                damage = missile.damage * DAMAGE_SHARE[sim.options.difficulty]
                sim.vitals.hurt(damage, f"被{missile.thrower}打倒了", source=source)
            return hits
        nearby: list[Target] = list(sim.targets_near(missile.position, reach + 4))
        first = min(nearby, key=lambda target: entry(target.body.box), default=None)
        if first is None or entry(first.body.box) > reach:
            return False
        first.hit(missile.damage, source)
        sim.emit(Sound("bullseye", volume=0.5))
        return True

    def _end(self, missile: Missile) -> None:
        self.all.remove(missile)
        if missile.burst:
            self.sim.emit(Burst(missile.position, missile.burst, 10, 2, True))
        if missile.item:
            self.sim.drop(Stack(missile.item), missile.position)

    def snapshot(self) -> Saved:
        return [msgspec.structs.replace(missile) for missile in self.all]


def _quiver(sim: Simulation) -> Slot | None:
    return next((s for s in sim.player.bag_slots if s.stack and s.stack.item == ARROW), None)


class Shoot(Use):
    seconds = 0.9
    waits_for_release = True

    def ready(self, sim: Simulation) -> bool:
        return sim.player.creative or _quiver(sim) is not None

    def act(self, sim: Simulation, charge: float) -> bool:
        if charge < LEAST_DRAW or not self.ready(sim):
            return False
        quiver = None if sim.player.creative else _quiver(sim)
        dx, dy, dz = (part * ARROW_SPEED * charge for part in sim.hands.ray)
        x, y, z = sim.walking.eye
        arrow = Missile(ARROW, (x, y, z - 0.08), (dx, dy, dz), ARROW_DAMAGE * charge)
        arrow.gravity, arrow.item = ARROW_GRAVITY, ARROW if quiver and quiver.take(1) else ""
        sim.system(Missiles).launch(arrow)
        sim.vitals.wear_out(sim.player.held)
        sim.emit(Sound("twang", rate=0.8 + 0.3 * charge))
        return True
