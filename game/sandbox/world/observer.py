"""Keeps one client's replica up to date: it remembers what was sent, and sends what differs."""

import math

from msgspec.structs import replace

from game.sandbox.protocol.commands import SetView
from game.sandbox.protocol.events import (
    Entered,
    EntitiesChanged,
    Event,
    Moved,
    Status,
    Ticked,
    ViewMoved,
    WindowChanged,
)
from game.sandbox.protocol.views import AnyEntity, DropView
from game.sandbox.voxels.chunks import Key
from game.sandbox.voxels.tiles import View
from game.sandbox.world.actor import Actor
from game.sandbox.world.controls import hands_of
from game.sandbox.world.entities import Drop, Entities
from game.sandbox.world.feeds import DifferenceFeed, SharedFeed
from game.sandbox.world.piles import bucket_of
from game.sandbox.world.realm import Realm

REPLAN_DISTANCE = 8  # blocks that an actor goes before their view follows
FAST, LEAD_SECONDS = 8, 1.5  # blocks a second, above which land is loaded this far ahead
NEAREST_VIEW = SetView(32, 48)  # until a client asks for more


class Observer:
    def __init__(self, actor: Actor, feed: type[SharedFeed | DifferenceFeed]) -> None:
        self.actor, self._new_feed = actor, feed
        self.wanted_view = NEAREST_VIEW
        self.paused = False
        self.last_move = 0
        self.ticked = True  # since it last looked
        self.enter()

    def enter(self) -> None:
        """Start afresh, in the actor's realm."""
        actor = self.actor
        self.view: View | None = None  # that the world loads
        self._shown: View | None = None
        self.ahead: View | None = None  # around where they will soon be; it is not sent
        self.feed = self._new_feed()
        self._entities: dict[int, AnyEntity] = {}  # those that are awake
        self._piles: dict[Key, dict[int, DropView]] = {}
        self._piles_seen: tuple[Key, int] | None = None  # from where, and their version
        self._latest: dict[type[Event], Event] = {}
        self._entities_version = -1
        self.ticked = True
        actor.emit(Entered(actor.realm, actor.body.position))
        actor.turn_to(actor.motion.heading, actor.motion.pitch)

    def follow(self) -> bool:
        """True if the view has had to move."""
        (x, y, _), old, wanted = self.actor.body.position, self._shown, self.wanted_view
        ranges = wanted.distance + REPLAN_DISTANCE, wanted.detail
        if old and old[2:] == ranges and math.hypot(x - old.x, y - old.y) <= REPLAN_DISTANCE:
            return False
        view = View(x, y, *ranges)
        self._shown, self.view = view, self.feed.follow(view)
        dx, dy = LEAD_SECONDS * self.actor.body.vx, LEAD_SECONDS * self.actor.body.vy
        fast = math.hypot(dx, dy) > FAST * LEAD_SECONDS
        self.ahead = View(x + dx, y + dy, NEAREST_VIEW.distance, self.view.detail) if fast else None
        self.actor.emit(ViewMoved(view))
        return True

    def take_events(self, realm: Realm, late: float) -> list[Event]:
        actor, events = self.actor, self.actor.events.copy()
        actor.events.clear()
        events += self.feed.changes(realm)
        if self.ticked or realm.entities.version != self._entities_version:
            self._entities_version = realm.entities.version
            events += self._entity_changes(realm.entities)
        shown: list[Event | None] = [
            Moved(self.last_move, actor.motion.pose()),
            self._status(),
            hands_of(realm, actor).view(),
            WindowChanged(actor.windows_opened, actor.window.view() if actor.window else None),
        ]
        if self.ticked:
            self.ticked = False
            events.append(Ticked(replace(realm.sky), realm.options.weather, late))
            shown += [system.show(actor) for system in realm.showing]
        for event in filter(None, shown):
            if self._latest.get(type(event)) != event:
                self._latest[type(event)] = event
                events.append(event)
        return events

    def _status(self) -> Status:
        me = self.actor.character
        return Status(
            *(me.mode, me.health, me.hunger, me.breath, me.death, me.last_death, me.left_bundle),
            *(me.home, me.selected, tuple(me.bag), tuple(me.worn), me.carried[0]),
            *(self.actor.swings, self.actor.hurts),
        )

    def _entity_changes(self, entities: Entities) -> list[Event]:
        seen, old = entities.seen_from(self.actor.body.position), self._entities
        self._entities = new = {each.id: each.view() for each in seen if each is not self.actor}
        if (before := self._piles) is not (now := self._look_at_piles(entities)):
            old, new = _with_piles(old, before, now), _with_piles(new, now, before)
        changed = tuple(view for key, view in new.items() if old.get(key) != view)
        gone = tuple(old.keys() - new.keys())
        return [EntitiesChanged(changed, gone)] * bool(changed or gone)

    def _look_at_piles(self, entities: Entities) -> dict[Key, dict[int, DropView]]:
        body = self.actor.body
        if (seen := (bucket_of(body.x, body.y), entities.piles.version)) != self._piles_seen:
            piles = entities.piles.near(body.position, Drop.seen_within)
            self._piles, self._piles_seen = {key: pile.views for key, pile in piles.items()}, seen
        return self._piles


def _with_piles(
    views: dict[int, AnyEntity],
    piles: dict[Key, dict[int, DropView]],
    others: dict[Key, dict[int, DropView]],
) -> dict[int, AnyEntity]:
    """With the drops of each pile that is not the same among the `others`."""
    views = views.copy()
    for key, pile in piles.items():
        if others.get(key) is not pile:
            views |= pile
    return views
