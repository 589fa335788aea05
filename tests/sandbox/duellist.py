"""Fights an altar's boss by commands alone, reading the warnings as a player would."""

import math

from game.sandbox.common.clock import STEP
from game.sandbox.protocol.commands import Attack
from game.sandbox.voxels.body import direction
from game.sandbox.world.features.bosses.altars import Altars
from game.sandbox.world.features.realms.attacks import Lane, Meteor, Wave
from game.sandbox.world.features.realms.boss_ai import bearing
from game.sandbox.world.features.realms.zones import Zone

REACTION = 0.3  # seconds before a warning is heeded


def _threatens(attack, point):
    if isinstance(attack, Zone):
        x, y, z = point
        margin = ((x + dx, y + dy, z) for dx in (-0.3, 0.3) for dy in (-0.3, 0.3))
        return attack.age < attack.warning + attack.lasts + 0.1 and any(map(attack.covers, margin))
    if isinstance(attack, Lane):
        (dx, dy, _), x, y = direction(attack.heading), *(point[n] - attack.at[n] for n in (0, 1))
        return abs(x * dy - y * dx) < attack.half_width + 0.5
    return isinstance(attack, Meteor) and math.dist(attack.at, point) < attack.radius + 0.5


def _towards(seat, heading):
    turn = math.radians(seat.actor.motion.heading - heading)
    return {"forward": math.cos(turn), "right": math.sin(turn)}


def _way_out(seat, boss, attacks):
    x, y, z = seat.actor.body.position
    for away in (1, 2, 3, 4.5, 7, 10):
        for heading in range(0, 360, 30):
            dx, dy, _ = direction(heading)
            spot = x + away * dx, y + away * dy, z
            room = math.dist(spot, boss.centre) < 11.5 and math.dist(spot, boss.body.position) > 2.2
            if room and not any(_threatens(each, spot) for each in attacks):
                return _towards(seat, heading)
    return {}


def _answer(seat, fight):
    """The controls that the warnings call for, if any."""
    here, attacks = seat.actor.body.position, fight.routine.attacks
    for each in attacks:
        if isinstance(each, Wave) and 0 < math.dist(each.at, here) / each.speed - each.age < 0.3:
            return {"jump": True}
    seen = [each for each in attacks if each.age > REACTION and _threatens(each, here)]
    if not seen:
        return None
    left = min(getattr(each, "warning", Meteor.seconds) - each.age for each in seen)
    if all(each.blockable and not each.lasts for each in seen):
        return {"guard": left < 0.14}
    return _way_out(seat, fight.boss, attacks) | {"dodge": -0.1 < left < 0.15, "auto_jump": True}


def fight(seat, *, heeds=True, mashes=False, seconds=400):
    """Until one side falls. Returns the seconds that it took, and the health lost on the way."""
    actor, altars, lost = seat.actor, seat.realm.system(Altars), 0
    for step in range(round(seconds / STEP)):
        going = next((each for each in altars.fights.values() if not each.won), None)
        if not going or actor.character.death:
            break
        boss, here, health = going.boss, actor.body.position, actor.character.health
        actor.motion.heading, actor.motion.pitch = bearing(here, boss.body.position) % 360, 0
        controls = _answer(seat, going) if heeds else None
        if controls is None:
            dx, dy, _ = direction(actor.motion.heading)
            ahead = here[0] + dx, here[1] + dy, here[2]
            safe = not (heeds and any(_threatens(a, ahead) for a in going.routine.attacks))
            far = math.dist(here, boss.body.position) > seat.hands.melee.weapon.reach + 0.4
            controls = {"forward": float(far and safe), "auto_jump": True}
            if actor.target and (step % 8 == 0 if mashes else seat.hands.melee.readiness == 1):
                seat.send(Attack())
        seat.move(**controls)
        seat.world.advance(STEP)
        lost += max(0, health - actor.character.health)
    return step * STEP, lost
