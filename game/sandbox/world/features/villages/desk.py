"""Taking on and handing in errands, face to face with a resident."""

from msgspec.structs import replace

from game.sandbox.common.errands import MOST_ERRANDS, Errand
from game.sandbox.common.inventory import Stack, room
from game.sandbox.content.errands import PARCEL, ErrandKind
from game.sandbox.content.goals import RanErrand
from game.sandbox.protocol.events import Sound
from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.views import ErrandView
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.villages import errands
from game.sandbox.worldgen.structures.plot import Structure

ASKED = "asked"  # in memory: the last day on which their errand was taken


class Desk:
    """A resident has one errand a day. Anyone of a village can take in what is owed there."""

    def __init__(self, resident: Creature, village: Structure | None, actor: Actor) -> None:
        self._realm, self._memory, self._actor = resident.realm, resident.memory, actor
        self._village = village
        self._today, self._offer = int(self._realm.sky.days), None
        home, name, trade = (str(self._memory.get(key)) for key in ("home", "name", "trade"))
        mine = actor.character.errands
        busy = any(each.key.startswith(f"{home}/") for each in mine)
        if village and not busy and self._memory.get(ASKED) != self._today:
            offers = errands.offers(self._realm, village, name, trade, f"{home}/{self._today}")
            self._offer = next(filter(self._is_fresh, offers), None)

    def _is_fresh(self, offer: Errand) -> bool:
        """Not one that they are on already, nor a place that they have dealt with for good."""
        me = self._actor.character
        twice = any((each.kind, each.goal) == (offer.kind, offer.goal) for each in me.errands)
        return not twice and errands.deed(offer) not in me.statistics.errands

    def _ends_here(self, kind: ErrandKind, errand: Errand) -> bool:
        return bool(self._village and errands.is_at(errands.end_of(kind, errand), self._village))

    def _errands(self) -> list[tuple[ErrandKind, Errand]]:
        known = ((errands.kind_of(self._realm, e), e) for e in self._actor.character.errands)
        return [(k, e) for k, e in known if k]

    def views(self) -> tuple[ErrandView, ...]:
        """What is still to do shows only at its giver, or the wares would be pushed out of view."""
        views, theirs = [], f"{self._memory.get('home')}/"
        for kind, errand in self._errands():
            view = errands.view(kind, errand, self._actor)
            if view.stage == "ready" and self._ends_here(kind, errand):
                views.append(view)
            elif errand.key.startswith(theirs):
                views.append(replace(view, stage="open"))
        if self._offer and (offered := errands.kind_of(self._realm, self._offer)):
            views.append(errands.view(offered, self._offer, self._actor, offered=True))
        return tuple(sorted(views, key=lambda each: each.stage == "open"))

    def settle(self, key: str) -> Message | None:
        """What the resident says."""
        if self._offer and self._offer.key == key:
            return self._take_on(self._offer)
        for kind, errand in self._errands():
            ready = errands.progress(kind, errand, self._actor) >= errand.count
            if errand.key == key and ready and self._ends_here(kind, errand):
                return self._hand_in(kind, errand)
        return None

    def _take_on(self, errand: Errand) -> Message:
        realm, actor, me = self._realm, self._actor, self._actor.character
        kind, parcel = realm.content.tables.errands[errand.kind], Stack(PARCEL)
        if self._memory.get(ASKED) == self._today:
            self._offer = None
            return message("errand_taken")
        if len(me.errands) >= MOST_ERRANDS:
            return message("too_many_errands", MOST_ERRANDS)
        if kind.task == "deliver":
            if not any(room(slot, parcel, realm.items) for slot in me.bag_slots):
                return message("no_room_for_parcel")
            actor.give(parcel)
        self._memory[ASKED], self._offer = self._today, None
        me.errands.append(errand)
        errands.mark(realm, actor, errand.goal, errands.GOING)
        actor.emit(Sound("place", "cloth"))
        return message("errand_told", kind.story)

    def _hand_in(self, kind: ErrandKind, errand: Errand) -> Message:
        actor = self._actor
        errands.take_from(actor, errands.wanted(kind), errand.count)
        errands.close(actor, errand)
        if kind.task in ("clear", "visit"):
            actor.character.statistics.errands.add(errands.deed(errand))
        actor.give(*(Stack(item, count) for item, count in errands.rewards(kind, errand).items()))
        actor.report(RanErrand())
        actor.emit(Sound("chime"), Sound("place", "metal", volume=0.6, rate=1.8))
        return message("errand_thanks", errand.coins)
