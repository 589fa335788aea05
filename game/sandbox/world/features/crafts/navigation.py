"""The compass, the ore finder and the home charm."""

import math

import numpy as np

from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.voxels.body import Vector, middle
from game.sandbox.voxels.chunks import CHUNK
from game.sandbox.world.actor import Actor
from game.sandbox.world.arrivals import send_home
from game.sandbox.world.realm import Realm, Use

DOWSING_REACH = 12


def _way(actor: Actor, place: Vector) -> Message:
    dx, dy = place[0] - actor.body.x, place[1] - actor.body.y
    dz, across = math.floor(place[2]) - actor.body.cell[2], round(math.hypot(dx, dy))
    side = round((math.degrees(math.atan2(-dx, dy)) - actor.motion.heading) / 45) % 8
    way = message("way", message(f"side_{side}"), across) if across else message("way_here")
    if dz > 0:
        return message("way_above", way, dz)
    return message("way_below", way, -dz) if dz else way


class PointHome(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        if realm.id == HOME_REALM:
            actor.emit(notice("home_is", _way(actor, actor.character.home)))
        else:
            actor.emit(notice("compass_spins"))
        return True


class Dowse(Use):
    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        x, y, z = actor.body.cell
        box = realm.land.box(x // CHUNK - 1, y // CHUNK - 1, 3)[1:-1]
        ores = [state for state in tuple(realm.blocks.states.values()) if state.is_a("ores")]
        corner = (0, (y // CHUNK - 1) * CHUNK, (x // CHUNK - 1) * CHUNK)
        places = np.argwhere(found := np.isin(box, [ore.number for ore in ores])) + corner
        near = [
            (realm.blocks.states[number], (column, row, height))
            for (height, row, column), number in zip(
                places.tolist(), box[found].tolist(), strict=True
            )
            if math.dist((column, row, height), (x, y, z)) <= DOWSING_REACH
        ]
        if near:
            ore, cell = min(near, key=lambda o: (-o[0].block.level, math.dist(o[1], (x, y, z))))
            actor.emit(notice("ore_is", ore.id, _way(actor, middle(cell))), Sound("note", "石磬"))
        else:
            actor.emit(notice("no_ore"))
        actor.wear_out()
        return True


class Recall(Use):
    seconds = 2.0

    def act(self, realm: Realm, actor: Actor, charge: float) -> bool:
        actor.use_up()
        send_home(realm, actor)
        actor.emit(Sound("chime"), Burst(actor.motion.eye, "grain #ffc850", 24, 2, True))
        return True
