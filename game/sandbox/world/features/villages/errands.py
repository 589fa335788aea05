"""An errand's rules: where it leads, what it pays, when it is done, and how it is shown."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from game.sandbox.common.crafting import stock
from game.sandbox.common.errands import Errand, Spot
from game.sandbox.content.errands import PARCEL, ErrandKind
from game.sandbox.content.loot import COIN
from game.sandbox.protocol.commands import DropErrand
from game.sandbox.protocol.events import notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.views import ErrandView, Stage
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.markers import add_marker, remove_markers
from game.sandbox.world.features.villages.leads import way
from game.sandbox.world.realm import Realm
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.plot import Structure
from game.sandbox.worldgen.terrain import Surface

NEAREST, FURTHEST = 96, 1536  # blocks that an errand leads from its village
SURVEY_STEP = 64
BLOCKS_A_COIN = 60  # of the way that has to be gone
PLACES_TRIED = 2  # since each has to be planned
GOING, RETURNING = "errand_goal", "errand_return"  # the titles of its markers
MARKER_COLOR = 5


def spot_of(place: Structure) -> Spot:
    return Spot(*place.arrival[:2], place.name)


def _addressee(place: Structure) -> Spot | None:
    """Where someone works: a temple's gate is a long climb below its monk."""
    cells = [each.work for each in place.households]
    cell = min(cells, key=lambda each: math.dist(each, place.arrival), default=None)
    return Spot(*cell[:2], place.name) if cell else None


def is_at(spot: Spot, place: Structure) -> bool:
    near = math.dist((spot.x, spot.y), place.arrival[:2]) < 2 * place.site.span
    return near and spot.name == place.name


@lru_cache(8)
def _survey(terrain: Overworld, x: int, y: int) -> Surface:
    return terrain.surface(x, y, 2 * FURTHEST // SURVEY_STEP, SURVEY_STEP)


def _biome_near(terrain: Overworld, biome: str, origin: Spot) -> Spot | None:
    """Well inside it, if it is wide enough, and where things grow: not out on its lake."""
    if biome not in terrain.biome_ids:
        return None
    left, near = (at - at % SURVEY_STEP - FURTHEST for at in (origin.x, origin.y))
    land = _survey(terrain, left, near)
    here = land.biome == terrain.biome_ids.index(biome)
    rich = here & (land.fertile | (land.wet & bool(terrain.biomes[biome].afloat)))
    alike = sum(np.roll(rich, step, axis).astype(int) for step in (1, -1) for axis in (0, 1))
    alike = 2 * alike + 6 * rich
    rows, columns = np.nonzero(here)
    xs, ys = left + columns * SURVEY_STEP, near + rows * SURVEY_STEP
    away = np.hypot(xs - origin.x, ys - origin.y)
    if not len(away) or not NEAREST < away.min() < FURTHEST:
        return None
    best = int(np.argmin(away - SURVEY_STEP * np.asarray(alike)[here]))
    return Spot(int(xs[best]), int(ys[best]), terrain.biomes[biome].name)


def offers(realm: Realm, village: Structure, giver: str, trade: str, key: str) -> Iterator[Errand]:
    """What the land around allows, in an order that `key` decides: by task, then by kind."""
    if not isinstance(terrain := realm.terrain, Overworld):
        return
    rng, origin, tried = Chooser(terrain.seed, key), spot_of(village), 0
    kinds = {
        k: e for k, e in realm.content.tables.errands.items() if trade in (e.trades or [trade])
    }
    tasks = rng.shuffled(["bring", "bring", "deliver", "hunt", "clear", "visit"])
    for name in sorted(rng.shuffled([*kinds]), key=lambda each: tasks.index(kinds[each].task)):
        kind, goal = kinds[name], None
        if kind.creature and realm.options.difficulty == "peaceful":
            continue
        if kind.biome:
            wild = not kind.creature or terrain.land != "classic"
            goal = _biome_near(terrain, kind.biome, origin) if wild else None
        elif tried < PLACES_TRIED and kind.structure in terrain.atlas.placings:
            tried += 1
            places = terrain.atlas.around(kind.structure, origin.x, origin.y, FURTHEST)
            place = next((each for each in places if each.site != village.site), None)
            goal = (_addressee if kind.task == "deliver" else spot_of)(place) if place else None
        if goal:
            way_gone = math.hypot(goal.x - origin.x, goal.y - origin.y)
            coins = kind.coins + round(
                way_gone * (1 if kind.task == "deliver" else 2) / BLOCKS_A_COIN
            )
            count = rng.between(*sorted(kind.count))
            yield Errand(key, name, giver, origin, goal, count, min(coins, 999))


def kind_of(realm: Realm, errand: Errand) -> ErrandKind | None:
    """None while its pack is missing."""
    return realm.content.tables.errands.get(errand.kind)


def deed(errand: Errand) -> str:
    return f"{errand.kind} {errand.goal.x} {errand.goal.y}"


def wanted(kind: ErrandKind) -> str:
    """The item that is handed over at its end, if any."""
    return PARCEL if kind.task == "deliver" else kind.item


def progress(kind: ErrandKind, errand: Errand, actor: Actor) -> int:
    item = wanted(kind)
    return min(errand.count, stock(actor.character.bag, item, actor.items) if item else errand.done)


def end_of(kind: ErrandKind, errand: Errand) -> Spot:
    """Where it is handed in, to any resident."""
    return errand.goal if kind.task == "deliver" else errand.origin


def view(kind: ErrandKind, errand: Errand, actor: Actor, *, offered: bool = False) -> ErrandView:
    done = 0 if offered else progress(kind, errand, actor)
    ready = done >= errand.count
    place = end_of(kind, errand) if ready else errand.goal
    subject = kind.item or kind.creature
    task = message(f"errand_{kind.task}", errand.goal.name, errand.count, subject)
    road = way((errand.origin.x, errand.origin.y, 0), (errand.goal.x, errand.goal.y, 0))
    status: Message = message("errand_way", errand.origin.name, road)
    if ready:
        status = message("errand_hand_in", place.name)
    elif not offered:
        lost = kind.task == "deliver"
        status = (
            message("parcel_lost")
            if lost
            else message("errand_progress", done, errand.count, status)
        )
    gifts = (message("errand_gift", item, count) for item, count in kind.gift.items())
    reward = message("errand_reward", message("errand_coins", errand.coins), *gifts)
    stage: Stage = "offered" if offered else "ready" if ready else "open"
    icon = wanted(kind) or ("iron_sword" if kind.creature else "compass")
    return ErrandView(
        errand.key, stage, errand.giver, icon, task, status, reward, (place.x, place.y)
    )


def rewards(kind: ErrandKind, errand: Errand) -> dict[str, int]:
    return {**kind.gift, COIN: errand.coins + kind.gift.get(COIN, 0)}


def mark(realm: Realm, actor: Actor, place: Spot, title: str, *, follow: bool = True) -> None:
    add_marker(realm, actor, place.x, place.y, title, place.name, color=MARKER_COLOR, follow=follow)


def close(actor: Actor, errand: Errand) -> None:
    actor.character.errands.remove(errand)
    unmark(actor)


def unmark(actor: Actor) -> None:
    """Take off their map the places that no errand leads to any more."""
    me = actor.character
    needed = {(GOING, e.goal.x, e.goal.y) for e in me.errands if e.done < e.count}
    needed |= {(RETURNING, e.origin.x, e.origin.y) for e in me.errands if e.done >= e.count}
    remove_markers(
        actor, lambda m: m.title in (GOING, RETURNING) and (m.title, m.x, m.y) not in needed
    )


def take_from(actor: Actor, item: str, count: int) -> None:
    for slot in actor.character.bag_slots:
        if count and slot.stack and slot.stack.item == item and (taken := slot.take(count)):
            count -= taken.count


def drop(realm: Realm, actor: Actor, command: DropErrand) -> None:
    for errand in [each for each in actor.character.errands if each.key == command.key]:
        if (kind := kind_of(realm, errand)) and kind.task == "deliver":
            take_from(actor, PARCEL, 1)
        close(actor, errand)
        actor.emit(notice("errand_dropped", errand.giver))
