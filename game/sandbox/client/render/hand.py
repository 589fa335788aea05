"""The player's two hands, and what they hold."""

from __future__ import annotations

import math
from typing import Any

from panda3d.core import LPoint3f, NodePath

from game.engine.geometry import clamp
from game.sandbox.client.render.context import Part, SceneContext, set_shown
from game.sandbox.client.render.held import Held, colours, holding
from game.sandbox.client.render.models import voxel_prop
from game.sandbox.client.render.slips import Slips
from game.sandbox.client.render.swings import CONTACT, REST, SWINGS, Key, blend, key_at, swing_for
from game.sandbox.common.movement import STRIDE
from game.sandbox.common.player import WORN
from game.sandbox.protocol.events import Event, Guarded, Landed, Swing
from models_procedural.sandbox.figure import FIST, LOOKS, forearm

SIZE, VOXEL = 0.66, 1 / 56  # of what is held, and of the arm
ELBOW = (0.85, 0.25, -0.85)  # on the right; a forearm points from there to its fist
HIT_STOP, JOLT_SECONDS = 0.05, 0.25
STILL = 1e-5  # a smaller change of pose is far less than a pixel
AWAY = 0.6  # how far a hand drops to be out of sight
# As on the right. A fist with anything else rests at `REST`.
RESTS: dict[str, Key] = {
    "": (0.46, 0.85, -0.34, 0, 0, 0, 0),
    "shield": (0.8, 0.85, -0.56, -36, 0, 0, 0),
    "crossbow": (0.36, 0.72, -0.38, 10, 4, 0, 0),
    "bow": (0.52, 0.82, -0.3, 24, -8, -10, 0),
}
SHIELD_UP: Key = (0.32, 0.64, -0.28, -8, 0, -4, 0)
WEAPON_UP: Key = (0.34, 0.72, -0.24, 0, -6, -72, 80)
EATING: Key = (0.1, 0.56, -0.36, 40, -10, -10, 0)
IN_USE: dict[str, Key] = {
    "bow": (0.24, 0.9, -0.25, 20, 9, -14, 0),
    "crossbow": (0.06, 0.62, -0.27, 2, 6, 0, 0),
    "haft": (0.3, 0.9, -0.36, 22, -48, -4, 0),
}


def _lowered(key: Key, by: float) -> Key:
    return (*key[:2], key[2] - by, *key[3:])


class _Hand:
    def __init__(self, context: SceneContext, root: NodePath[Any], side: int) -> None:
        self._context, self._side = context, side
        self._arm, self._wrist = root.attach_new_node("arm"), root.attach_new_node("wrist")
        self.slips = Slips(context.client.content, self._wrist)
        self.slips.node.set_pos(-0.08, -0.1, 0.27)
        self.held = Held(context, self._wrist, "")
        self.key = _lowered(REST, AWAY)
        self._shown = True
        self._posed: tuple[float, ...] = ()

    def dress(self, sleeve: NodePath[Any]) -> None:
        self._arm.node().remove_all_children()
        sleeve.instance_to(self._arm)

    def hold(self, item_id: str) -> None:
        if item_id != self.held.item_id:
            self.held, self.key = holding(self.held, self._context, item_id), _lowered(REST, AWAY)
            self._posed = ()

    def show(self, key: Key, sway: tuple[float, float]) -> None:
        (x, y, z, heading, pitch, roll, twist), side = key, self._side
        if (shown := z > REST[2] - 0.9 * AWAY) != self._shown:
            self._shown = shown
            for node in (self._arm, self._wrist):
                set_shown(node, shown)
        if not shown or (self._posed and math.dist(self._posed, key + sway) < STILL):
            return
        self._posed = key + sway
        fist = LPoint3f(side * x + sway[0], y, z + sway[1])
        self._wrist.set_pos_hpr_scale(fist, (side * heading, pitch, side * roll), (SIZE,) * 3)
        self.held.node.set_h(twist)
        self._arm.set_pos(fist)
        self._arm.look_at(fist + (fist - LPoint3f(side * ELBOW[0], *ELBOW[1:])))


class HandView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self.root = context.branch("hand", context.textured_shader("prop", "prop", "HAND"))
        self.root.reparent_to(context.camera)
        self._main, self._off = _Hand(context, self.root, 1), _Hand(context, self.root, -1)
        self._sleeve: tuple[str, int] | None = None  # the bracer's colour, and the look
        self._equipped: object = None
        self._swing, self._swung = "chop", 1.0
        self._stop = self._jolt = self._stride = 0.0
        self._lag = [self.client.motion.heading, self.client.motion.pitch]

    def on_event(self, event: Event) -> None:
        if isinstance(event, Swing) and (self._swung > 0.5 or event.motion != "chop"):
            self._swing, self._swung = swing_for(event.motion, event.beat), 0.0
        elif isinstance(event, Landed) and self._swung < 0.5:
            self._stop = HIT_STOP * event.force
        elif isinstance(event, Guarded):
            self._jolt = 1.0

    def update(self, dt: float) -> None:
        client, context, main, off = self.client, self.context, self._main, self._off
        away = context.third_person or client.status.death or client.aim.bed
        set_shown(self.root, not away and context.shows_aids)
        if (equipped := (client.status, client.company)) != self._equipped:
            self._equipped = equipped
            self._equip()
        if self._stop > 0 and self._swung >= CONTACT:
            self._stop -= dt
        else:
            self._swung = min(1.0, self._swung + dt / SWINGS[self._swing][0])
        self._jolt = max(0.0, self._jolt - dt / JOLT_SECONDS)
        aim, ease = client.aim, 1 - math.exp(-20 * dt) if dt else 1
        main.held.draw(min(1.0, aim.used / aim.use_seconds) if aim.use_seconds else 0)
        for hand, key in zip((main, off), self._stances(), strict=True):
            hand.key = key if math.dist(hand.key, key) < STILL else blend(hand.key, key, ease)
        sway = self._sway(dt)
        main.show(key_at(self._swing, self._swung, main.key), sway)
        off.show(off.key, sway)
        context.light(self.root, client.motion.eye)

    def _equip(self) -> None:
        client, status = self.client, self.client.status
        for hand, stack in ((self._main, status.held), (self._off, status.off_hand)):
            hand.hold(stack.item if stack else "")
            hand.slips.show(stack)
        mail = status.worn[WORN.index("body")]
        bracer = colours(client.items[mail.item])[0] if mail else ""
        if (bracer, look := client.company.me.persona.look) != self._sleeve:
            self._sleeve = bracer, look
            sleeve = voxel_prop(forearm(bracer, LOOKS[look].robe), VOXEL, FIST)
            self._main.dress(sleeve)
            self._off.dress(sleeve)

    def _stances(self) -> tuple[Key, Key]:
        """Where each hand would come to rest now."""
        aim, grip, off_grip = self.client.aim, self._main.held.grip, self._off.held.grip
        main, off = RESTS.get(grip, REST), RESTS.get(off_grip, REST)
        if not off_grip:
            off = _lowered(off, AWAY + 0.1)
        if aim.guarding and off_grip == "shield":
            main, off = _lowered(main, 0.08), SHIELD_UP
        elif aim.guarding:
            main = WEAPON_UP
        elif aim.use_seconds:
            main, off = IN_USE.get(grip, EATING), _lowered(off, AWAY + 0.1)
            main = _lowered(main, 0.04 * math.sin(25 * aim.used) * (grip not in RESTS))
        return main, off

    def _sway(self, dt: float) -> tuple[float, float]:
        """From walking, turning, and a blow on the guard."""
        motion, body, ease = self.client.motion, self.client.body, 1 - math.exp(-14 * dt)
        turn, lift = (motion.heading - self._lag[0] + 180) % 360 - 180, motion.pitch - self._lag[1]
        self._lag = [self._lag[0] + turn * ease, self._lag[1] + lift * ease]
        pace = min(1.0, math.hypot(body.vx, body.vy) / 4) * (body.grounded and not motion.ride)
        self._stride += (pace - self._stride) * ease
        step = math.pi * motion.walked / STRIDE
        x = 0.025 * self._stride * math.sin(step) + clamp(0.003 * turn, -0.06, 0.06)
        z = 0.025 * self._stride * abs(math.cos(step)) + clamp(0.003 * lift, -0.06, 0.06)
        return x + 0.03 * self._jolt * math.sin(20 * self._jolt), -z - 0.07 * self._jolt
