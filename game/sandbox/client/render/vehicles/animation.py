"""How a vehicle's parts move: legs in their gaits, sails to the wind, wheels, poles and tassels."""

from __future__ import annotations

import math
from typing import Any

from panda3d.core import NodePath

from game.engine.geometry import clamp
from game.sandbox.client.render.context import SceneContext
from game.sandbox.client.render.creatures.puppet import Puppet
from game.sandbox.common.riding.mounts import gait_of
from game.sandbox.common.riding.ride import RideState, eased, turn_between
from game.sandbox.content.vehicles import VehicleKind
from game.sandbox.voxels.body import Vector

LEGS = ("leg0", "leg1", "hind0", "hind1")
# When in a stride each leg reaches forward, how far it swings, and how much the body rocks.
GAITS = {
    "walk": ((0.25, 0.75, 0.0, 0.5), 24, 0.5),
    "trot": ((0.0, 0.5, 0.5, 0.0), 36, 1.0),
    "gallop": ((0.45, 0.58, 0.0, 0.12), 52, 4.5),
}
LEAP = ((62, -100), (50, -90), (-48, -18), (-40, -25))  # each leg's hip and knee, in degrees
BANKING = {"sword": 0.3, "cloud": 0.04, "hoof": 0.03, "pole": -0.03, "sail": -0.07}
WHEEL = 0.9  # blocks around


class Animated(Puppet):
    def __init__(
        self,
        context: SceneContext,
        parent: NodePath[Any],
        mesh: NodePath[Any],
        kind: VehicleKind,
        state: RideState,
    ) -> None:
        super().__init__(context, parent, mesh)
        self._kind, self._travelled = kind, state.travelled
        self._parts = {each.name: each for each in self.node.find_all_matches("**")}
        self._heading, self._pitch = state.heading, state.pitch
        self._roll = self._turning = self._stride = self._trim = 0.0

    def went(self, state: RideState) -> float:
        """Blocks since it was last asked."""
        before, self._travelled = self._travelled, state.travelled
        return max(0.0, state.travelled - before)

    def update(
        self, dt: float, state: RideState, at: Vector, *, grounded: bool, shaken: float
    ) -> None:
        travel, clock = self._kind.travel, self._context.seconds + state.vehicle
        turn = eased(0, turn_between(self._heading, state.heading), 22, dt)
        self._heading += turn
        self._pitch = eased(self._pitch, state.pitch, 16, dt)
        self._turning = eased(self._turning, turn / dt if dt else self._turning, 6, dt)
        lean = -self._turning * BANKING.get(travel, 0) * min(1, abs(state.speed) / 6)
        rise, pitch, roll = -state.lag, self._pitch, 5 * shaken * math.sin(24 * clock)
        if travel == "hoof":
            pitch += self._move_legs(dt, state, airborne=not (grounded or state.afloat))
        elif travel == "rail":
            self._stride -= 360 * state.speed * dt / WHEEL
            for axle in ("fore", "aft"):
                self._parts[axle].set_p(self._stride % 360)
        elif self._kind.flies:
            self._parts["tail"].set_hpr(14 * math.sin(5 * clock), 30 / (1 + state.speed), 0)
        elif state.afloat:
            rise += 0.02 * math.sin(1.7 * clock)
            pitch += 0.9 * math.sin(1.3 * clock) + 0.12 * state.speed
            roll += 1.3 * math.sin(0.9 * clock)
        if travel == "sail":
            lean += self._set_sails(dt, state, clock)
        elif travel == "pole":
            self._stride += dt * 4.2 * (state.effort or (abs(self._turning) > 20))
            swing, poling = math.sin(self._stride), bool(state.effort)
            self._trim = eased(self._trim, -22 + 26 * swing if poling else -62, 7, dt)
            self._parts["pole"].set_hpr(0, self._trim, -16)
        self._roll = eased(self._roll, clamp(lean, -35, 35), 6, dt)
        x, y, z = self._context.local(at)
        self.node.set_pos_hpr((x, y, z + rise), (self._heading, pitch, self._roll + roll))
        self.light((at[0], at[1], at[2] + min(1.0, 0.8 * self._kind.size[1])))

    def _move_legs(self, dt: float, state: RideState, *, airborne: bool) -> float:
        """Returns the body's rocking, in degrees."""
        gait, stride = gait_of(state.speed)
        offsets, swing, rock = GAITS[gait]
        self._stride += dt * math.tau * state.speed / stride
        vigour = min(1.0, abs(state.speed) / 2)
        for name, offset, leap in zip(LEGS, offsets, LEAP, strict=True):
            beat = self._stride - math.tau * offset
            running = (
                swing * vigour * math.sin(beat),
                -1.5 * swing * vigour * max(0, math.cos(beat)),
            )
            for part, angle in zip(
                (name, f"{name}_shin"), leap if airborne else running, strict=True
            ):
                if node := self._parts.get(part):
                    node.set_p(eased(node.get_p(), angle, 12 if airborne else 45, dt))
        nod = 0.025 * rock * vigour * math.sin(self._stride + 1) - 0.012 * abs(state.speed)
        self.pose[1] = (0, clamp(0.003 * self._turning, -0.5, 0.5), nod, 0)
        self.pose[2] = (0, 0, 0, 0.25 * math.sin(self._stride + 2 * self._context.seconds))
        return rock * vigour * math.sin(self._stride + 3.4)

    def _set_sails(self, dt: float, state: RideState, clock: float) -> float:
        """They swing out to leeward. Returns how far the junk heels."""
        downwind = turn_between(state.heading + 180, state.wind[0])
        self._trim = eased(self._trim, 0.45 * downwind * min(1, 3 * state.effort), 2.5, dt)
        flutter = math.sin(9 * clock) * (4 if abs(downwind) < 30 else 0.5) * state.effort
        for name in ("sail", "foresail"):
            self._parts[name].set_h(self._trim + flutter)
            self._parts[name].set_sz(0.1 + 0.9 * state.effort)
        self._parts["pennant"].set_h(state.wind[0] - self._heading + 9 * math.sin(7 * clock))
        self._parts["rudder"].set_h(clamp(-0.6 * self._turning, -35, 35))
        return 6 * state.effort * state.wind[1] * math.sin(math.radians(downwind))
