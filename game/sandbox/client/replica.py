"""What a client knows of the world. Only events change it."""

from collections import defaultdict, deque
from collections.abc import Collection
from functools import cached_property
from itertools import product
from typing import Any, TypeVar

from game.sandbox.client.blueprints.progress import Progresses
from game.sandbox.common.climate import Climate
from game.sandbox.common.clock import TICK
from game.sandbox.common.displays import Display
from game.sandbox.common.inventory import Stack
from game.sandbox.common.journal import Outlook, goals_of
from game.sandbox.common.movement import Motion
from game.sandbox.common.player import BARE_HAND
from game.sandbox.common.sky import Sky, WeatherRule
from game.sandbox.common.world_rules import WorldRules
from game.sandbox.content.items import Item
from game.sandbox.content.registry import Content
from game.sandbox.protocol.commands import SlotId
from game.sandbox.protocol.events import (
    Aimed,
    BossChanged,
    CompanyChanged,
    DisplayChanged,
    EffectsChanged,
    Entered,
    EntitiesChanged,
    ErrandsChanged,
    Event,
    FlamesChanged,
    GatesChanged,
    GearsChanged,
    GuardianChanged,
    Joined,
    LandChanged,
    Landmarks,
    MapSheet,
    MarkersChanged,
    Moved,
    Progressed,
    RaidChanged,
    RopesChanged,
    RulesChanged,
    SitesChanged,
    Status,
    Surveyed,
    Ticked,
    Turned,
    ViewMoved,
    WindowChanged,
)
from game.sandbox.protocol.tools import ToolsChanged
from game.sandbox.protocol.views import ChestView, DropView, EntityView
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.chunks import Chunk, Key, TileLight
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.tiles import Tile, View
from game.sandbox.worldgen.realms import Terrains
from game.sandbox.worldgen.terrain import Terrain

V = TypeVar("V", bound=EntityView)


class Replica:
    # The world sends these before anything else.
    joined: Joined
    realm: str
    land: Land
    climate: Climate
    moved: Moved
    status: Status

    def __init__(self, content: Content, terrains: Terrains) -> None:
        self.content, self.items, self._terrains = content, content.items, terrains
        self.world_land = terrains.land
        self.motion = Motion((0, 0, 0), content.vehicles)
        self.body = self.motion.body
        self.sky = Sky()
        self.weather_rule: WeatherRule = "auto"
        self.since_tick = 0.0
        self.revision = 0  # counts events, but for the body's own steps
        self.aim, self.progress, self.window = Aimed(), Progressed(), WindowChanged()
        self.gates, self.guardian, self.landmarks = GatesChanged(), GuardianChanged(), Landmarks(())
        self.markers, self.ropes = MarkersChanged(), RopesChanged()
        self.effects, self.rules = EffectsChanged(), WorldRules()
        self.boss = BossChanged()
        self.sites = Progresses()
        self.gears, self.errands = GearsChanged(), ErrandsChanged().all
        self.raid = RaidChanged()
        self.tools = ToolsChanged()
        self.flames = FlamesChanged().cells
        self.company = CompanyChanged()
        self.displays: dict[Cell, Display] = {}
        self.displays_version = 0
        self.view: View | None = None
        self.surveys: dict[Tile, Surveyed] = {}
        self.sheets: dict[Key, bytes | None] = {}
        self._entities: defaultdict[type[EntityView], dict[int, Any]] = defaultdict(dict)
        self._changed_drops: set[int] | None = None  # kept only once a view asks
        self.news: deque[Event] = deque()  # what happened, for the screen to show and sound

    def apply(self, event: Event) -> None:
        self.revision += type(event) is not Moved
        match event:
            case Moved():
                self.moved = event
            case Aimed():
                self.aim = event
            case Status():
                self.status = event
            case Ticked():
                self.sky, self.weather_rule, self.since_tick = event.sky, event.weather, event.late
            case EntitiesChanged():
                self._change_entities(event)
            case LandChanged():
                self._change_land(event)
            case ViewMoved():
                self.view = event.view
            case Surveyed():
                self.surveys[event.tile] = event
                self.land.version += 1
            case WindowChanged():
                self.window = event
            case EffectsChanged():
                self.effects, self.motion.traits = event, event.traits
            case ToolsChanged():
                self.tools = event
            case RulesChanged():
                self.rules = event.rules
            case FlamesChanged():
                self.flames = event.cells
            case Progressed():
                self.progress = event
                self.__dict__.pop("outlook", None)
            case DisplayChanged():
                self._change_display(event)
            case GatesChanged():
                self.gates = event
            case GuardianChanged():
                self.guardian = event
            case RaidChanged():
                self.raid = event
            case BossChanged():
                self.boss = event
            case MapSheet():
                self.sheets[event.key] = event.cells
            case Landmarks():
                self.landmarks = event
            case MarkersChanged():
                self.markers = event
            case ErrandsChanged():
                self.errands = event.all
            case GearsChanged():
                self.gears = event
            case SitesChanged():
                self.sites.take(event.all, self.land)
            case RopesChanged():
                self.ropes = event
            case CompanyChanged():
                self.company = event
            case Turned():
                self.motion.heading, self.motion.pitch = event.heading, event.pitch
            case Joined():
                self.joined = event
            case Entered():
                self._enter(event)
            case _:
                self.news.append(event)

    def _enter(self, event: Entered) -> None:
        self.realm = event.realm
        self.land = Land(self.content.blocks, self.joined.height, self.terrain.stream_at)
        self.climate = Climate(self.terrain, self.content.sky_of(self.realm), event.position)
        self.view, self.surveys, self.sheets = None, {}, {}
        self._entities.clear()
        self.sites.clear()
        self.displays.clear()

    def _change_display(self, event: DisplayChanged) -> None:
        self.displays_version += 1
        if event.display:
            self.displays[event.cell] = event.display
        else:
            self.displays.pop(event.cell, None)

    def _change_land(self, event: LandChanged) -> None:
        land = self.land
        land.chunks.update((key, Chunk(sections)) for key, sections in event.chunks)
        land.lights.update((key, TileLight(layers, data)) for key, layers, data in event.lights)
        for key in event.chunks_gone:
            del land.chunks[key]
        for key in event.lights_gone:
            del land.lights[key]
        land.deliveries += 1
        land.version += bool(event.lights or event.lights_gone)

    def _change_entities(self, event: EntitiesChanged) -> None:
        if self._changed_drops is not None:
            self._changed_drops.update(v.id for v in event.changed if isinstance(v, DropView))
            self._changed_drops.update(filter(self._entities[DropView].__contains__, event.gone))
        for view in event.changed:
            self._entities[type(view)][view.id] = view
        for views, gone in product(self._entities.values(), event.gone):
            views.pop(gone, None)

    def entities(self, kind: type[V]) -> Collection[V]:
        return self._entities[kind].values()

    def entity(self, kind: type[V], entity_id: int) -> V | None:
        return self._entities[kind].get(entity_id)

    def take_changed_drops(self) -> set[int]:
        """The ids of those that have come, changed or gone since the last call."""
        changed, self._changed_drops = self._changed_drops, set()
        return set(self._entities[DropView]) if changed is None else changed

    @cached_property
    def outlook(self) -> Outlook:
        """Made afresh whenever `progress` changes."""
        goals = goals_of(self.content, self.world_land)
        return Outlook(goals, self.progress.goals, self.progress.journal)

    @property
    def terrain(self) -> Terrain:
        return self._terrains[self.realm]

    @property
    def tick_share(self) -> float:
        """How far the present moment is into the next tick, for drawing entities in between."""
        return max(0.0, min(1.0, self.since_tick / TICK))

    @property
    def item(self) -> Item:
        return self.items[held.item] if (held := self.status.held) else BARE_HAND

    @property
    def off_item(self) -> Item:
        return self.items[held.item] if (held := self.status.off_hand) else BARE_HAND

    @property
    def held_light(self) -> tuple[int, ...]:
        return tuple(map(max, self.item.light, self.off_item.light))

    @property
    def fighting_boss(self) -> bool:
        return self.guardian.fighting or bool(self.boss.kind)

    @property
    def downpour(self) -> float:
        return self.climate.downpour(self.sky)

    def stack_in(self, slot: SlotId) -> Stack | None:
        (area, place), status, window = slot, self.status, self.window.view
        inside = window.contents if isinstance(window, ChestView) else ()
        stacks = {
            "bag": status.bag,
            "worn": status.worn,
            "cursor": [status.cursor],
            "window": inside,
        }
        return stacks[area][place] if place < len(stacks[area]) else None
