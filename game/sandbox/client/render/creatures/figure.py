"""The figures of actors: the others', and the player's own in the third-person views."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

from panda3d.core import NodePath, Quat, Vec3

from game.engine.geometry import clamp
from game.sandbox.client.bodies import feet_of, in_the_way, own_view, pillow
from game.sandbox.client.render.context import MAIN_VIEW, MIRROR_VIEW, Part, SceneContext
from game.sandbox.client.render.creatures.puppet import Puppet, model_node, puppet_branch
from game.sandbox.client.render.held import Held, armour_colours, holding
from game.sandbox.client.render.swings import SWINGS
from game.sandbox.common.movement import STRIDE
from game.sandbox.protocol.views import ActorView
from game.sandbox.voxels.body import Vector, direction, lerp
from models_procedural.sandbox.figure import HAND, SHOULDER, figure

STING_SECONDS = 0.35
NECK = 50  # degrees that the head turns before the body follows
TOO_CLOSE = 0.7  # a camera pressed this near by a wall would be inside the head
LEAPS = 4  # blocks; a figure that has moved further is not eased there
STOOPS = {"sneak": 22, "dodge": 38, "guard": 6}  # degrees
BUSY = ("guard", "use", "draw")
# By motion, at the height of a swing: radians that the arm rises, and degrees that the weapon
# tips forward and that the body turns.
BLOWS = {
    "chop": (1.7, 20, 0),
    "slash": (1.5, 55, 45),
    "sweep": (1.4, 75, 80),
    "thrust": (1.2, 85, 25),
    "whirl": (1.3, 70, 150),
    "smash": (2.6, 30, 0),
}


def _tilted(place: Vector, twist: float, vehicle: NodePath[Any]) -> tuple[Vector, Vector]:
    """A rider's place and turn, as their vehicle pitches and banks under them."""
    pivot, (heading, pitch, roll) = vehicle.get_pos(), vehicle.get_hpr()
    level = Quat()
    level.set_hpr((-heading, 0, 0))
    x, y, z = pivot + vehicle.get_quat().xform(level.xform(Vec3(*place) - pivot))
    return (x, y, z), (heading + twist, pitch, roll)


class _Figure:
    def __init__(self, context: SceneContext, root: NodePath[Any], view: ActorView) -> None:
        self._context, self._root, self._view = context, root, view
        self._carried = context.props.attach_new_node("carried")
        self._arms = [self._carried.attach_new_node("arm") for _ in "lr"]
        self._held: list[Held] = []
        for side, arm in zip((-1, 1), self._arms, strict=True):
            arm.set_pos(side * SHOULDER[0] / 16, SHOULDER[1] / 16, SHOULDER[2] / 16)
            fist = arm.attach_new_node("fist")
            fist.set_pos(*((a - b) / 16 for a, b in zip(HAND, SHOULDER, strict=True)))
            self._held.append(Held(context, fist, ""))
        self._puppet: Puppet | None = None
        self._mesh: NodePath[Any] | None = None
        self.feet, self._heading = view.position, view.heading
        self._swung, self._sting = 1.0, 0.0
        self._phase = self._stride = self._stoop = 0.0
        self._raised = [0.0, 0.0]

    def remove(self) -> None:
        self._carried.remove_node()
        if self._puppet:
            self._puppet.node.remove_node()

    def reveal(self, puppet: Puppet, seen: bool) -> None:
        """Unseen, it still casts a shadow."""
        for node in (puppet.node, self._carried):
            (node.show if seen else node.hide)(MAIN_VIEW | MIRROR_VIEW)

    def dress(self, view: ActorView, mesh: NodePath[Any]) -> Puppet:
        if not self._puppet or mesh is not self._mesh:
            if self._puppet:
                self._puppet.node.remove_node()
            self._puppet, self._mesh = Puppet(self._context, self._root, mesh), mesh
        items = ("", "") if view.bed else (view.worn[-1] * (view.stance != "draw"), view.held)
        self._held = [holding(h, self._context, i) for h, i in zip(self._held, items, strict=True)]
        return self._puppet

    def pose(self, view: ActorView, puppet: Puppet, dt: float) -> None:
        context, before, self._view = self._context, self._view, view
        motion = context.client.content.weapon_of(context.client.items[view.held]).motion
        self._swung = 0.0 if view.swings != before.swings else self._swung + dt / SWINGS[motion][0]
        self._sting = 1.0 if view.hurts != before.hurts else self._sting - dt / STING_SECONDS
        glance, ease = self._carry(view, dt), 1 - math.exp(-20 * dt)
        stride, look = self._stride * math.sin(self._phase), math.radians(view.pitch + self._stoop)
        blow = math.sin(math.pi * min(1.0, self._swung) ** 0.6)
        rise, tip, twist = (part * blow for part in BLOWS[motion])
        for side, wanted in enumerate(self._arm_angles(view, look)):
            self._raised[side] += (wanted - self._raised[side]) * ease
        sway = 0.7 * stride * (view.stance not in BUSY)
        left, right = self._raised[0] - sway, self._raised[1] + sway + rise
        self._pose_hands(view, left, right, tip)
        x, y, z = context.local(self.feet)
        place: Vector = (
            x,
            y,
            z - 0.12 * (view.stance == "sneak") + (view.seat[2] if view.seat else 0),
        )
        turn: Vector = self._heading + twist * (2 * min(1.0, self._swung) - 0.6), -self._stoop, 0.0
        head = math.radians(clamp(glance, -80, 80)), 0.7 * look
        if view.stance == "dead":
            place, turn = (x, y, z + 0.25), (self._heading, 0, 90)
        elif view.bed:
            (x, y, z), heading = pillow(context.client.land, view.bed)
            dx, dy, _ = direction(heading)
            place, turn = context.local((x + 1.4 * dx, y + 1.4 * dy, z)), (heading, 90, 0)
            head, stride, left, right = (0, 0), 0, 0, 0
        elif view.aboard and (vehicle := context.vehicles.get(view.aboard[0])):
            place, turn = _tilted(place, turn[0] - self._heading, vehicle)
        for node in (puppet.node, self._carried):
            node.set_pos_hpr(place, turn)
        puppet.pose[1] = (stride, *head, max(0.0, self._sting))
        puppet.pose[2] = (left, right, 0, 0)
        puppet.light(eye := (*self.feet[:2], self.feet[2] + 1.5))
        context.light(self._carried, eye)

    def _carry(self, view: ActorView, dt: float) -> float:
        """Its heading, stride and stoop. Returns the degrees by which it looks aside."""
        ease, flies = 1 - math.exp(-12 * dt), view.stance == "fly"
        speed = 0.0 if view.seat else view.speed
        busy = speed > 0.5 or self._swung < 1 or view.stance in BUSY
        glance = (view.heading - self._heading + 180) % 360 - 180
        self._heading += (glance - (0 if busy else clamp(glance, -NECK, NECK))) * ease
        self._heading = view.seat[1] if view.seat else self._heading
        self._phase += dt * math.pi * min(speed, 7) * 1.6 / STRIDE * (not flies)
        self._stride += (min(0.9, 0.2 * speed) * (not flies) - self._stride) * ease
        stoop = STOOPS.get(view.stance, 0) + (2.0 if flies else 1.1) * min(speed, 14)
        self._stoop += (stoop - self._stoop) * ease
        return glance

    def _arm_angles(self, view: ActorView, look: float) -> tuple[float, float]:
        off, main = self._held
        left, right = 0.75 * bool(off.grip and off.grip != "shield"), 0.45 * bool(main.grip)
        if view.stance == "guard":
            return (1.25, right) if off.grip == "shield" else (left, 1.4)
        if view.stance == "draw":
            return math.pi / 2 + look - 0.15, math.pi / 2 + look
        if view.stance == "use":
            return left, 2.0 + 0.12 * math.sin(25 * self._context.seconds)
        return left, right

    def _pose_hands(self, view: ActorView, left: float, right: float, tip: float) -> None:
        off, main = self._held
        guards = view.stance == "guard"
        for arm, angle in zip(self._arms, (left, right), strict=True):
            arm.set_p(math.degrees(angle))
        if off.grip == "shield":  # upright, whatever the arm does
            off.node.set_hpr((-8, -math.degrees(left), 0) if guards else (90, 0, 0))
        else:
            off.node.set_p(-60)
        across = guards and off.grip != "shield"
        main.node.set_hpr(0, -90 - tip + 20 * (main.grip == "haft"), -75 * across)
        main.draw(view.drawn)


class FigureView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root = puppet_branch(context)
        self._figures: dict[int, _Figure] = {}
        self._mesh = lru_cache(32)(self._build)

    def _build(self, worn: tuple[str, ...], posture: str, look: int) -> NodePath[Any]:
        armour = armour_colours(self.client.items, worn)
        return model_node(figure(armour, posture, look))

    def update(self, dt: float) -> None:
        client, context, old = self.client, self.context, self._figures
        views, own = list(client.entities(ActorView)), None
        outside = context.third_person and math.dist(context.eye, client.motion.eye) > TOO_CLOSE
        if outside or context.quality.shadows:
            views.append(own := own_view(client))
        self._figures, looks = {}, {each.id: each.persona.look for each in client.company.others}
        for view in views:
            each = old.pop(view.id, None) or _Figure(context, self._root, view)
            exact = view is own or view.seat or math.dist(each.feet, view.position) > LEAPS
            feet = view.position if view is own else feet_of(client, view)
            each.feet = lerp(each.feet, feet, 1 if exact else 1 - math.exp(-40 * dt))
            mesh = self._mesh(
                view.worn[:-1],
                view.seat[0] if view.seat else "",
                looks.get(view.id, client.company.me.persona.look),
            )
            each.pose(view, puppet := each.dress(view, mesh), dt)
            each.reveal(puppet, outside if view is own else not in_the_way(feet, context.eye))
            self._figures[view.id] = each
        for each in old.values():
            each.remove()
