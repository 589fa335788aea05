"""Several players in one world: who is here, chat, and marks that all can see."""

import math

from game.sandbox.common.guests import one_line
from game.sandbox.content.goals import Trigger
from game.sandbox.protocol.commands import Say, ShareMarker
from game.sandbox.protocol.events import Companion, CompanyChanged, Said, Sound, news
from game.sandbox.world.actor import Actor, Died
from game.sandbox.world.features.markers import add_marker
from game.sandbox.world.features.sleep import is_awaited
from game.sandbox.world.realm import Feature, Realm, System

SHARED_COLOR = 3
LEAP = 8  # blocks in a tick, which nobody has walked
ROUGHLY = 2  # blocks; for the map, so that walking is not sent twenty times a second


def _say(realm: Realm, actor: Actor, command: Say) -> None:
    if text := one_line(command.text):
        for each in realm.everyone:
            each.emit(Said(actor.id, actor.persona.name, text))


def _share_marker(realm: Realm, actor: Actor, command: ShareMarker) -> None:
    """Each player has one, which their next replaces."""
    name = actor.persona.name
    for each in realm.everyone:
        me = each.character
        me.markers = [m for m in me.markers if (m.title, m.subject) != ("marker_shared", name)]
        at, follow = (command.x, command.y), each is not actor and not me.followed
        add_marker(realm, each, *at, "marker_shared", name, color=SHARED_COLOR, follow=follow)
        each.emit(news("marked_for_all", name), Sound("chime"))


class Company(System):
    def tick_actor(self, actor: Actor) -> None:
        before, now = actor.trail[1], actor.body.position
        actor.trail = before if math.dist(before, now) < LEAP else now, now

    def on_trigger(self, actor: Actor, trigger: Trigger) -> None:
        for each in self.realm.everyone if isinstance(trigger, Died) else ():
            if each is not actor:
                each.emit(news("friend_fell", actor.persona.name))

    def show(self, actor: Actor) -> CompanyChanged:
        def companion(each: Actor) -> Companion:
            x, y = (
                0 if each is actor else int(at // ROUGHLY * ROUGHLY)
                for at in each.body.position[:2]
            )
            return Companion(each.id, each.persona, each.role, each.realm, x, y, is_awaited(each))

        others = tuple(companion(each) for each in self.realm.everyone if each is not actor)
        return CompanyChanged(self.realm.options.shared, companion(actor), others)

    def describe(self, actor: Actor) -> dict[str, object]:
        players = [
            {"name": each.persona.name, "position": [round(at, 4) for at in each.body.position]}
            for each in self.realm.everyone
        ]
        return {"players": players, "role": actor.role}


FEATURE = Feature([Company], handlers={Say: _say, ShareMarker: _share_marker})
