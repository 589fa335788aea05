"""Going between the realms. Each actor comes back by the gate that they last left by."""

import math
from typing import Any

from game.sandbox.common.player import Cause
from game.sandbox.common.sky import DAY_SECONDS
from game.sandbox.content.goals import CameHome, Reached
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.content.realms import STAR_SEA
from game.sandbox.protocol.commands import GoHome
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.world.actor import Actor
from game.sandbox.world.arrivals import send, send_home
from game.sandbox.world.features.console import UsageError
from game.sandbox.world.footing import footing_near
from game.sandbox.world.realm import Realm, System
from game.sandbox.worldgen.moongate import Gate
from game.sandbox.worldgen.moonway import OLD_GATE

CAUGHT_AT, CATCH_HARM = -4, 4  # the height at which the wind catches a fall, and what that costs
FELL_AGAIN = 12  # seconds


def _send_to_gate(realm: Realm, actor: Actor, to: str) -> None:
    if gate := actor.character.gates.get(to, OLD_GATE if to == STAR_SEA else None):
        actor.turn_to(90.0 * gate.facing, 0.0)
        send(realm, actor, gate.front, "footing", to)
    else:
        send_home(realm, actor)


def cross(realm: Realm, actor: Actor, gate: Gate | None = None) -> None:
    """To the other realm."""
    if gate:
        actor.character.gates[realm.id] = gate
    actor.character.crossing = True
    _send_to_gate(realm, actor, STAR_SEA if realm.id == HOME_REALM else HOME_REALM)


class Crossing(System):
    def __init__(self, realm: Realm, saved: Any) -> None:
        super().__init__(realm, saved)
        self._caught_on: dict[int, float] = {}  # days, by actor

    def tick_actor(self, actor: Actor) -> None:
        if actor.character.crossing:
            self._arrive(actor)
        elif self.realm.id == STAR_SEA and actor.body.z < CAUGHT_AT:
            self._catch(actor)

    def _arrive(self, actor: Actor) -> None:
        actor.character.crossing = False
        actor.emit(Sound("gate", "cross"), notice("arrived", self.realm.id))
        actor.report(Reached(self.realm.id))
        if self.realm.id == HOME_REALM and actor.character.ending:
            actor.report(CameHome())

    def _catch(self, actor: Actor) -> None:
        """Back to where they last stood. Falling twice is the way off a lonely island."""
        realm = self.realm
        since = (realm.sky.days - self._caught_on.get(actor.id, -math.inf)) * DAY_SECONDS
        self._caught_on[actor.id] = realm.sky.days
        x, y, z = (math.floor(part + 0.01) for part in actor.safe_spot)
        if since >= FELL_AGAIN and (spot := footing_near(realm.land, (x, y, z))):
            send(realm, actor, spot, "footing")
            actor.emit(notice("wind_caught"))
        else:
            _send_to_gate(realm, actor, realm.id)
            actor.emit(notice("wind_returned"))
        actor.hurt(min(CATCH_HARM, actor.character.health - 1), Cause("starsea"), armoured=False)
        actor.emit(Sound("gust"), Burst(actor.body.position, "grain #d8ecff", 24, 2, True))


def go_home(realm: Realm, actor: Actor, _: GoHome) -> None:
    if realm.id == STAR_SEA and actor.character.ending:
        cross(realm, actor)


def realm_command(realm: Realm, actor: Actor, words: list[str]) -> Message:
    for key, kind in realm.content.realms.items():
        if words in ([key], [kind.name]):
            if key == realm.id:
                return message("already_there", key)
            cross(realm, actor)
            return message("leaving_for", key)
    raise UsageError
