"""How the player walks, swims, climbs and flies."""

import math
from typing import TYPE_CHECKING

from game.sandbox.sim.body import STEP_HEIGHT, Vector, direction
from game.sandbox.sim.bounds import WORLD_EDGE
from game.sandbox.sim.events import Sound
from game.sandbox.sim.player import Controls
from game.sandbox.world.blocks import State

if TYPE_CHECKING:
    from game.sandbox.sim.simulation import Simulation

# Blocks a second.
WALK, SPRINT, SNEAK, SWIM, CLIMB, FLY, FLY_FAST, JUMP = 4.3, 6.3, 1.4, 2.6, 2.8, 11.0, 26.0, 8.7
# How quickly speed follows the controls: the gap shrinks to 1/e in this part of a second.
GROUND_GRIP, AIR_GRIP, ICE_GRIP, WATER_GRIP, FLIGHT_GRIP = 15.0, 4.0, 1.6, 5.0, 6.0
EYE, SNEAKING_EYE = 1.62, 1.35
STRIDE = 1.9  # blocks between footsteps
SAFE_FALL = 3
TOO_HUNGRY_TO_SPRINT = 4
CEILING = 64  # how far above the land's top a flier may go


class Walking:
    def __init__(self, sim: "Simulation") -> None:
        self._sim = sim
        self.sprinting = self.sneaking = self.swimming = False
        self.walked = 0.0  # blocks, for footsteps and head bobbing
        self.eye_height = EYE
        self.safe_spot: Vector = sim.body.position  # where they last stood

    @property
    def eye(self) -> Vector:
        body = self._sim.body
        return body.x, body.y, body.z + self.eye_height

    def underfoot(self) -> State:
        body = self._sim.body
        return self._sim.land.get(math.floor(body.x), math.floor(body.y), math.floor(body.z - 0.05))

    def step(self, controls: Controls, dt: float) -> None:
        sim, body, player = self._sim, self._sim.body, self._sim.player
        x, y, z = body.cell
        feet, was_swimming = sim.land.get(x, y, z), self.swimming
        self.swimming = not player.flying and sim.land.get(x, y, math.floor(body.z + 0.4)).liquid
        if self.swimming and not was_swimming and body.vz < -3:
            sim.emit(Sound("splash"))
        self.sneaking = controls.sneak and not (player.flying or self.swimming)
        rested = player.hunger > TOO_HUNGRY_TO_SPRINT or player.creative
        self.sprinting = controls.sprint and controls.forward > 0.5 and rested and not self.sneaking
        wish = self._steer(controls, dt)
        self._rise_or_fall(controls, feet, wish, dt)
        if self.sneaking and body.grounded:
            self._keep_to_edge(dt)
        was_grounded, start = body.grounded, body.position
        body.move(sim.land, dt)
        body.x, body.y = (max(-WORLD_EDGE, min(WORLD_EDGE, part)) for part in (body.x, body.y))
        if was_grounded and body.grounded and body.z > start[2] + 0.1:
            # The body takes a stair at once; the eye follows smoothly.
            self.eye_height -= body.z - start[2]
            body.previous = (*start[:2], body.z)
        eye = SNEAKING_EYE if self.sneaking else EYE
        self.eye_height += (eye - self.eye_height) * (1 - math.exp(-16 * dt))
        self._count_fall(start[2], held=self.swimming or feet.block.climbable or player.flying)
        self._count_steps(math.dist(start[:2], body.position[:2]))

    def _steer(self, controls: Controls, dt: float) -> tuple[float, float]:
        body, player = self._sim.body, self._sim.player
        ahead_x, ahead_y, _ = direction(player.heading)
        x = ahead_x * controls.forward + ahead_y * controls.right
        y = ahead_y * controls.forward - ahead_x * controls.right
        length = max(1.0, math.hypot(x, y))
        if player.flying:
            speed, grip = FLY_FAST if self.sprinting else FLY, FLIGHT_GRIP
        elif self.swimming:
            speed, grip = SWIM * (1.5 if self.sprinting else 1), WATER_GRIP
        else:
            slow = self.sneaking or self._sim.hands.using is not None
            speed = SNEAK if slow else SPRINT if self.sprinting else WALK
            footing = ICE_GRIP if self.underfoot().is_a("slippery") else GROUND_GRIP
            grip = footing if body.grounded else AIR_GRIP
        share = 1 - math.exp(-grip * dt)
        body.vx += (x / length * speed - body.vx) * share
        body.vy += (y / length * speed - body.vy) * share
        return x / length, y / length

    def _rise_or_fall(
        self, controls: Controls, feet: State, wish: tuple[float, float], dt: float
    ) -> None:
        sim, body = self._sim, self._sim.body
        lift = controls.jump - controls.sneak
        if sim.player.flying:
            lift = min(lift, 0) if body.z > sim.land.height + CEILING else lift
            body.vz += (lift * 0.8 * FLY - body.vz) * (1 - math.exp(-2 * FLIGHT_GRIP * dt))
            sim.player.flying = not (body.grounded and lift < 0)
        elif self.swimming:
            diving = direction(0, sim.player.pitch)[2] * SWIM * 1.5 if self.sprinting else -0.9
            body.vz += ((lift * 3.2 or diving) - body.vz) * (1 - math.exp(-WATER_GRIP * dt))
            if body.blocked and (controls.jump or sim.options.auto_jump) and self._ledge(wish, 1.7):
                body.vz = 0.85 * JUMP  # out onto the bank
        elif feet.block.climbable and not (body.grounded and not body.blocked):
            body.vz = CLIMB if controls.jump or body.blocked else 0 if controls.sneak else -CLIMB
        elif body.grounded and (controls.jump or self._auto_jumps(wish)):
            body.vz = JUMP
            sim.vitals.tire(0.04)
        else:
            body.fall(dt)

    def _auto_jumps(self, wish: tuple[float, float]) -> bool:
        wanted = self._sim.options.auto_jump and not self.sneaking
        return wanted and not self._ledge(wish, STEP_HEIGHT) and self._ledge(wish, 1.2)

    def _ledge(self, wish: tuple[float, float], rise: float) -> bool:
        """Whether there is room ahead at this much higher."""
        body, land, dx, dy = self._sim.body, self._sim.land, 0.4 * wish[0], 0.4 * wish[1]
        return any(
            body.fits(land, dx, dy, up) and body.fits(land, 0, 0, up)
            for up in (0, 0.6, 1.05, rise)
            if up <= rise
        )

    def _keep_to_edge(self, dt: float) -> None:
        body, land = self._sim.body, self._sim.land
        if body.fits(land, body.vx * dt, 0, -STEP_HEIGHT):
            body.vx = 0.0
        if body.fits(land, body.vx * dt, body.vy * dt, -STEP_HEIGHT):
            body.vy = 0.0

    def _count_fall(self, start: float, *, held: bool) -> None:
        sim, body, player = self._sim, self._sim.body, self._sim.player
        player.fallen = 0.0 if held or body.z > start else player.fallen + start - body.z
        if not body.grounded:
            return
        ground, self.safe_spot = self.underfoot(), body.position
        harm = math.floor(
            player.fallen * (0.4 if ground.is_a("cushions") else 1) - SAFE_FALL + 0.01
        )
        if player.fallen > 1:
            sim.emit(Sound("step", ground.block.sound, volume=0.7))
        if harm > 0 and not sim.land.get(*body.cell).liquid:
            sim.vitals.hurt(harm, "从高处摔了下来", armoured=False)
        player.fallen = 0.0

    def _count_steps(self, distance: float) -> None:
        sim = self._sim
        if not (sim.body.grounded or self.swimming):
            return
        sim.vitals.tire(distance * (0.016 if self.sprinting else 0.004))
        before, self.walked = self.walked, self.walked + distance
        if before // STRIDE != self.walked // STRIDE:
            material = "water" if self.swimming else self.underfoot().block.sound
            sim.emit(Sound("step", material, volume=0.15 if self.sneaking else 0.4))
