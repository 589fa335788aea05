"""The player's own figure, seen in the third-person views."""

from __future__ import annotations

import math
import re

from game.sandbox.client.render.context import MAIN_VIEW, MIRROR_VIEW, Part, SceneContext, set_shown
from game.sandbox.client.render.creatures.puppet import Puppet, model_node, puppet_branch
from game.sandbox.common.movement import STRIDE
from game.sandbox.common.player import WORN
from game.sandbox.protocol.events import Event, Hurt, Swing
from models_procedural.sandbox.figure import HAND, SHOULDER, figure

SWING_SECONDS, STING_SECONDS = 0.25, 0.35
NECK = 50  # degrees that the head turns before the body follows
TOO_CLOSE = 0.7  # a camera pressed this near by a wall would be inside the head
STEEL = "#c5ccd6"  # for armour whose icon names no colour
# Position from the hand, heading-pitch-roll, and size.
GRIPS = {
    "block": ((0, 0.12, -0.06), (20, 0, 0), 0.26),
    "tool": ((0, 0.25, 0.04), (90, 0, 32), 0.7),
    "bow": ((0, 0.0, 0.03), (90, 0, 225), 0.8),
    "thing": ((0, 0.12, 0), (90, 0, 30), 0.4),
}


class FigureView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root = puppet_branch(context)
        self._carried = context.props.attach_new_node("carried")
        self._arm = self._carried.attach_new_node("arm")
        self._arm.set_pos(*(part / 16 for part in SHOULDER))
        self._puppet: Puppet | None = None
        self._worn: list[str | None] = []
        self._held: str | None = None
        self._shown = (True, True)
        self._heading = self.client.motion.heading
        self._swing, self._sting = 1.0, 0.0
        self._phase = self._stride = self._stoop = self._raised = 0.0

    def on_event(self, event: Event) -> None:
        if isinstance(event, Swing) and self._swing > 0.5:
            self._swing = 0.0
        elif isinstance(event, Hurt):
            self._sting = 1.0

    def update(self, dt: float) -> None:
        context = self.context
        self._swing = min(1.0, self._swing + dt / SWING_SECONDS)
        self._sting = max(0.0, self._sting - dt / STING_SECONDS)
        shown = context.third_person and math.dist(context.eye, self.client.motion.eye) > TOO_CLOSE
        posed = shown or context.quality.shadows  # unseen, it still casts a shadow
        if (shown, posed) != self._shown:
            self._shown, self._heading = (shown, posed), self.client.motion.heading
            for node in (self._root, self._carried):
                set_shown(node, posed)
                (node.show if shown else node.hide)(MAIN_VIEW | MIRROR_VIEW)
        if posed:
            self._hold()
            self._pose(self._dressed(), dt)

    def _dressed(self) -> Puppet:
        worn = [stack.item if stack else None for stack in self.client.status.worn]
        if not self._puppet or worn != self._worn:
            icons = {
                part: self.client.items[i].icon
                for part, i in zip(WORN, worn, strict=True)
                if i and part != "hand"
            }
            colors = {part: re.findall(r"#\w{6}", icon + STEEL)[0] for part, icon in icons.items()}
            self._root.node().remove_all_children()
            self._puppet = Puppet(self.context, self._root, model_node(figure(colors)))
            self._worn = worn
        return self._puppet

    def _hold(self) -> None:
        stack, item = self.client.status.held, self.client.item
        if (held := stack.item if stack else None) == self._held:
            return
        self._held = held
        self._arm.node().remove_all_children()
        if held:
            flat = "bow" if item.use == "shoot" else "tool" if item.tool else "thing"
            offset, turn, size = GRIPS[flat if item.icon else "block"]
            x, y, z = ((a - b) / 16 + c for a, b, c in zip(HAND, SHOULDER, offset, strict=True))
            grip = self._arm.attach_new_node("grip")
            grip.set_pos_hpr_scale((x, y, z), turn, (size, size, size))
            self.context.models[held].instance_to(grip)

    def _pose(self, puppet: Puppet, dt: float) -> None:
        client, body, motion = self.client, self.client.body, self.client.motion
        ease, speed = 1 - math.exp(-12 * dt), math.hypot(body.vx, body.vy)
        using, dead = client.aim.use_seconds > 0, bool(client.status.death)
        glance = (motion.heading - self._heading + 180) % 360 - 180
        slack = 0 if speed > 0.5 or using or self._swing < 1 else max(-NECK, min(NECK, glance))
        self._heading += (glance - slack) * ease
        self._phase += dt * math.pi * speed * 1.6 / STRIDE * (not motion.flying)
        self._stride += (min(0.9, 0.2 * speed) * (not motion.flying) - self._stride) * ease
        stoop = 22 * client.motion.sneaking + (2.0 if motion.flying else 1.1) * min(speed, 14)
        self._stoop += (stoop - self._stoop) * ease
        self._raised += (using - self._raised) * ease
        swing, look = self._stride * math.sin(self._phase), math.radians(motion.pitch + self._stoop)
        aims = client.aim.drawing
        lifted = math.pi / 2 + (look if aims else 0.5 + 0.12 * math.sin(25 * client.aim.used))
        right = 0.7 * swing + 0.35 * bool(self._held) + 1.7 * math.sin(math.pi * self._swing**0.6)
        right += (lifted - right) * self._raised
        left = -0.8 * swing + (lifted + 0.8 * swing) * self._raised * aims
        x, y, z = self.context.local(body.between(client.step_share))
        place = (x, y, z + 0.25 if dead else z - 0.12 * client.motion.sneaking)
        for node in (puppet.node, self._carried):
            node.set_pos_hpr(place, (self._heading, -self._stoop, 90 * dead))
        self._arm.set_p(math.degrees(right))
        puppet.pose[1] = (swing, math.radians(glance), 0.7 * look, self._sting)
        puppet.pose[2] = (left, right, 0, 0)
        puppet.light(client.motion.eye)
        self.context.light(self._carried, client.motion.eye)
