"""Draws each vehicle: the one that this player rides as predicted, and the others as told."""

from __future__ import annotations

import math
from typing import Any

from panda3d.core import NodePath

from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.client.render.creatures.puppet import model_node, puppet_branch
from game.sandbox.client.render.vehicles.animation import Animated
from game.sandbox.client.render.vehicles.trails import Trails
from game.sandbox.common.riding.ride import RideState
from game.sandbox.protocol.views import VehicleView
from game.sandbox.voxels.body import Vector, lerp
from models_procedural.sandbox.vehicles import VEHICLES, jointed


class VehiclesView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root = puppet_branch(context)
        self._trails = Trails(context, self._root)
        self._meshes: dict[str, NodePath[Any]] = {}
        self._shown: dict[tuple[int, str], Animated] = {}

    def _mesh(self, name: str) -> NodePath[Any]:
        if name not in self._meshes:
            nodes = {"": NodePath(name)}
            pieces = (
                VEHICLES[name] if name in VEHICLES else jointed(self.client.content.models[name])
            )
            for piece in pieces:
                node = nodes[piece.name] = nodes[piece.parent].attach_new_node(piece.name)
                node.set_pos(*(part * piece.model.scale / 16 for part in piece.at))
                model_node(piece.model).reparent_to(node)
            self._meshes[name] = nodes[""]
        return self._meshes[name]

    def update(self, dt: float) -> None:
        client, own, old = self.client, self.client.motion.ride, self._shown
        views = {each.id: each for each in client.entities(VehicleView)}
        rides: list[tuple[RideState, Vector, bool, float]] = []
        if own:
            views.pop(own.state.vehicle, None)
            rides.append((own.state, client.shown(own.body), own.body.grounded, 0))
        for view in views.values():
            at = lerp(view.previous, view.position, client.tick_share)
            rides.append((view.pose.state, at, view.pose.grounded, view.shaken))
        self._shown = {}
        for state, at, grounded, shaken in rides:
            kind = client.content.vehicles[state.kind]
            name = state.kind + "_saddled" * bool(kind.creature and state.tack == "saddled")
            if (key := (state.vehicle, name)) not in old:
                old[key] = Animated(self.context, self._root, self._mesh(name), kind, state)
            shown = self._shown[key] = old.pop(key)
            shown.update(dt, state, at, grounded=grounded, shaken=shaken)
            if math.dist(at, self.context.eye) < 40:
                self._trails.follow(kind, state, at, shown.went(state))
        for shown in old.values():
            shown.node.remove_node()
        self.context.vehicles = {key: each.node for (key, _), each in self._shown.items()}
        self._trails.update()
        self.asleep = not (self._shown or self._trails.linger)
