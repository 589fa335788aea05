"""An open world: its actors, the realms that they are in, its clock and its saving."""

import itertools
import random
from collections.abc import Callable, Mapping, Sequence

import msgspec

from game.engine.saves.storage import Store
from game.engine.saves.storefile import DamagedStoreError
from game.sandbox.common.bounds import UNREADABLE
from game.sandbox.common.clock import TICK, Metronome
from game.sandbox.common.guests import Persona, Role
from game.sandbox.common.inventory import totals
from game.sandbox.common.sky import Sky
from game.sandbox.content.nature import HOME_REALM, LandId
from game.sandbox.content.registry import Content
from game.sandbox.protocol.commands import (
    CloseWindow,
    Command,
    FetchChunk,
    Look,
    Move,
    Pause,
    PointAt,
    Respawn,
    Say,
    SetMode,
    SetOptions,
    SetView,
    Survey,
)
from game.sandbox.protocol.events import Edited, Event, Joined, notice
from game.sandbox.protocol.rights import may, with_idle_hands
from game.sandbox.storage.archive import Archive
from game.sandbox.storage.character import DAMAGED_ACTOR, HOST, Character, SavedActor
from game.sandbox.storage.migration import migrate
from game.sandbox.storage.worlds import read_meta
from game.sandbox.voxels.arrays import DOWN, beside
from game.sandbox.voxels.tiles import COARSEST, View
from game.sandbox.world.actor import Actor
from game.sandbox.world.arrivals import complete_arrival, on_top_of
from game.sandbox.world.feeds import DifferenceFeed, SharedFeed
from game.sandbox.world.loader import Loader
from game.sandbox.world.observer import Observer
from game.sandbox.world.realm import Feature, Options, Realm, Shared
from game.sandbox.worldgen.realms import Terrains

AUTOSAVE_SECONDS = 5.0
WHILE_DEAD = (PointAt, Respawn, CloseWindow, Say)  # and moves and looks


class World:
    def __init__(
        self,
        store: Store,
        content: Content,
        rules: Feature,
        rng: random.Random,
        now: Callable[[], str] = str,
        terrains: Callable[[Content, int, int, LandId], Terrains] = Terrains,
    ) -> None:
        """`now` gives the date to show in the list of worlds."""
        migrate(store, content)
        self.store, self.meta, self._now = store, read_meta(store), now
        meta, sky = self.meta, store.load("sky", Sky) or Sky()
        options = Options(
            meta.difficulty or "normal", meta.weather or "auto", meta.rules, land=meta.land
        )
        self.shared = Shared(content, rules, sky, options, rng, itertools.count(1))
        self.terrains = terrains(content, meta.seed, meta.height, meta.land)
        self.realms: dict[str, Realm] = {}
        self.loaders: dict[str, Loader] = {}
        self._observers: dict[Actor, Observer] = {}
        self._clock = Metronome(TICK)
        self._unsaved = 0.0  # seconds
        self.ticks = 0

    # Actors

    def join(self, name: str = HOST, persona: Persona | None = None, role: Role = "host") -> Actor:
        """They come back as they left, or begin at the host's home. A guest has a lesser `role`."""
        actor, meta = Actor(name, self._saved_actor(name), self.shared.content.items), self.meta
        commands = tuple(self.shared.rules.console)
        actor.emit(Joined(meta.name, meta.height, commands, meta.difficulty, meta.weather))
        self._open(actor.realm).admit(actor)
        self._observers[actor] = Observer(actor, SharedFeed if role == "host" else DifferenceFeed)
        actor.persona = persona or actor.persona
        self.shared.everyone.append(actor)
        self.set_role(actor, role)
        return actor

    def set_role(self, actor: Actor, role: Role) -> None:
        """Whoever may not choose their mode has the world's."""
        actor.role = role
        actor.close_window()
        if not may(role, SetMode):
            actor.character.mode = self.meta.mode
            actor.motion.flying &= actor.character.creative
        self._observers[actor].ticked = True

    def leave(self, actor: Actor) -> None:
        self.realm_of(actor).dismiss(actor)
        self.save()
        del self._observers[actor]
        self.shared.everyone.remove(actor)
        self._close_empty_realms()

    def realm_of(self, actor: Actor) -> Realm:
        return self.realms[actor.realm]

    def _saved_actor(self, name: str) -> SavedActor:
        """A world whose actor cannot be read is refused untouched, not begun again."""
        if (data := self.store.read(f"actor/{name}")) is None:
            terrain = self.terrains[HOME_REALM]
            home = on_top_of(beside(terrain.spawn(), DOWN))
            character = Character(home, self.meta.mode)
            for host in (each for each in self.shared.everyone if each.name == HOST):
                if host.character.home != home:
                    character.home, character.arrival = host.character.home, "home"
            return SavedActor(character, character.home, heading=terrain.first_heading())
        try:
            saved = msgspec.json.decode(data, type=SavedActor)
        except UNREADABLE as error:
            raise DamagedStoreError(DAMAGED_ACTOR) from error
        if saved.realm not in self.shared.content.realms:
            raise DamagedStoreError(DAMAGED_ACTOR)
        return saved

    # Commands and events

    def apply(self, actor: Actor, command: Command) -> None:
        realm, observer, seen = self.realm_of(actor), self._observers[actor], len(actor.events)
        if actor.role == "visitor" and isinstance(command, Move):
            command = with_idle_hands(command)
        match command:
            case _ if not may(actor.role, type(command)):
                actor.emit(notice(f"not_for_{actor.role}"))
            case Move() | Look():
                self._handle(realm, actor, command)
            case FetchChunk():
                observer.feed.resend(command.key)
            case SetView():
                observer.wanted_view = command
            case Survey():
                for tile in (each for each in command.tiles if 0 < each.level <= COARSEST):
                    self.loaders[realm.id].survey(actor, tile)
            case Pause():
                observer.paused = command.paused
            case SetOptions():
                self._set_options(command)
            case _ if isinstance(command, WHILE_DEAD) or not actor.character.death:
                self._handle(realm, actor, command)
        if isinstance(command, Move):
            observer.last_move = command.number
        elif not isinstance(command, Look | PointAt):
            observer.ticked = True  # it may have changed the sky, or what a system shows
        self._follow_up(actor, seen)

    def _handle(self, realm: Realm, actor: Actor, command: Command) -> None:
        realm.journal.actor = actor if actor.character.creative else None
        self.shared.rules.handlers[type(command)](realm, actor, command)
        realm.journal.close()

    def take_events(self, actor: Actor) -> list[Event]:
        return self._observers[actor].take_events(self.realm_of(actor), self._clock.spare)

    def _set_options(self, command: SetOptions) -> None:
        options = self.shared.options
        options.difficulty, options.chosen_weather = command.difficulty, command.weather
        if command.keep:
            self.meta.difficulty, self.meta.weather = command.difficulty, command.weather

    def _follow_up(self, actor: Actor, seen: int) -> None:
        """Do what rules can only ask for. `seen` of the actor's events are from before."""
        for event in actor.events[seen:]:
            if isinstance(event, Edited):
                self.loaders[actor.realm].relight_now(*event.cell[:2])
        if actor.window and not actor.window.usable():
            actor.close_window()
        if actor.destination:
            (realm, position), actor.destination = actor.destination, None
            self.realm_of(actor).dismiss(actor)
            actor.teleport(position)
            actor.safe_spot = position
            self._open(realm).admit(actor)
            self._observers[actor].enter()
            self.save()
            self._close_empty_realms()

    # Time

    @property
    def paused(self) -> bool:
        """A shared world stands still only while it is empty."""
        shared = self.shared.options.shared
        return all(observer.paused and not shared for observer in self._observers.values())

    def advance(self, dt: float) -> None:
        self.load()
        if self.paused:
            if self._unsaved:
                self.save()
            return
        self.meta.seconds += dt
        for _ in self._clock.beats(dt):
            self._tick()
        self._unsaved += dt
        if self._unsaved >= AUTOSAVE_SECONDS:
            self.save()

    def _tick(self) -> None:
        """A realm stands still until the land under one of its actors is ready."""
        self.ticks += 1
        seen = {actor: len(actor.events) for actor in self._observers}
        arrived = {a.realm for a in seen if complete_arrival(self.realm_of(a), a)}
        if arrived:
            self.shared.sky.advance(TICK, self.shared.options.weather, self.shared.rng)
        for realm in self.realms.values():
            if realm.id in arrived:
                realm.tick()
        for actor, observer in self._observers.items():
            observer.ticked = True
            self._follow_up(actor, seen[actor])

    # Land

    def load(self, *, wait: bool = False) -> None:
        """Follow the actors with the loaded land; with `wait`, until all of it is there."""
        moved = {each.actor.realm for each in self._observers.values() if each.follow()}
        for realm in moved:
            self._follow_views(realm)
        for opened in self.realms.values():
            for system in opened.background:
                system.update(wait=wait)
        for loader in self.loaders.values():
            loader.update(wait=wait)

    def load_underfoot(self, actor: Actor) -> None:
        """Begin on the tile under an actor who is alone, while their screen is still being made."""
        loader = self.loaders[actor.realm]
        loader.follow([View(actor.body.x, actor.body.y, 0, 0)])
        loader.update()

    def _follow_views(self, realm: str) -> None:
        there = [each for each in self._observers.values() if each.actor.realm == realm]
        ahead = [each.ahead for each in there if each.ahead]
        self.loaders[realm].follow([each.view for each in there if each.view], ahead)

    def _open(self, realm_id: str) -> Realm:
        if realm_id not in self.realms:
            archive = Archive(self.store, realm_id, self.shared.content.blocks, self.meta.height)
            realm = Realm(realm_id, self.shared, self.terrains[realm_id], archive)
            self.store.require_sound()
            self.realms[realm_id], self.loaders[realm_id] = realm, Loader(realm)
        return self.realms[realm_id]

    def _close_empty_realms(self) -> None:
        """After a save."""
        for realm in tuple(self.realms.values()):
            if realm.actors:
                self._follow_views(realm.id)
            else:
                self.loaders.pop(self.realms.pop(realm.id).id).close()

    # Saving

    def save(self, extra: Mapping[str, object] | None = None, *, leaving: bool = False) -> None:
        """Land, chests and bags commit together, so a crash can neither double nor lose an item."""
        meta, sky, self._unsaved = self.meta, self.shared.sky, 0.0
        meta.played_at, meta.day = self._now(), int(sky.days) + 1
        meta.rules = self.shared.options.rules
        records: dict[str, object] = {"meta": meta, "sky": sky, **(extra or {})}
        for actor in self._observers:
            records[f"actor/{actor.name}"] = actor.saved(self.realm_of(actor).land)
            if actor.name == HOST:
                meta.mode = actor.character.mode
        for realm in self.realms.values():
            if leaving or not realm.actors:
                self.loaders[realm.id].keep_nearby()
            records |= realm.records()
            while realm.land.unsaved:
                key = realm.land.unsaved.pop()
                realm.archive.keep(key, realm.land.chunks[key], built=True)
            records |= realm.archive.waiting
        self.store.save(records)
        for realm in self.realms.values():
            realm.archive.waiting = {}

    def close(self) -> None:
        for loader in self.loaders.values():
            loader.close()

    def describe(self, actor: Actor) -> dict[str, object]:
        """For a script's `state`."""
        realm, me, motion, hit = self.realm_of(actor), actor.character, actor.motion, actor.hit
        state: dict[str, object] = {
            "position": [round(part, 4) for part in actor.body.position],
            "heading": motion.heading,
            "pitch": motion.pitch,
            "health": me.health,
            "hunger": round(me.hunger, 3),
            "mode": me.mode,
            "realm": realm.id,
            "biome": realm.terrain.biome_at(*actor.body.cell),
            "flying": motion.flying,
            "time": realm.sky.clock,
            "weather": realm.sky.weather,
            "held": me.held.stack and me.held.stack.item,
            "inventory": totals((*me.bag, *me.worn, *me.carried)),
            "target": hit and {"block": hit.state.id, "position": hit.cell},
        }
        for system in realm.systems.values():
            state |= system.describe(actor)
        return state


class LocalConnection:
    """To a world in the same process: a command takes effect at once, and nothing is copied."""

    def __init__(self, world: World, actor: Actor) -> None:
        self._world, self._actor = world, actor

    def send(self, command: Command) -> None:
        self._world.apply(self._actor, command)

    def receive(self) -> Sequence[Event]:
        return self._world.take_events(self._actor)
