"""Keeps the view meshed, on a thread, nearest first."""

import math

import numpy as np

from game.sandbox.client.client import Client
from game.sandbox.client.meshing.builder import Builder, Built, Order
from game.sandbox.client.meshing.waters import Waters
from game.sandbox.common.worker import URGENT_DISTANCE, Worker
from game.sandbox.protocol.commands import SetView, Survey
from game.sandbox.protocol.events import Surveyed
from game.sandbox.voxels.chunks import CHUNK, TileLight
from game.sandbox.voxels.tiles import Tile, TileTree, View

SMOOTH_SHARE = 0.66  # of the detail distance: beyond it, each face has one light
SLACK = 8  # blocks that the eye may be from the view's centre
LINGERING = 64  # blocks further out to which caves stay open, once meshed for a graphics card


class Streamer:
    def __init__(self, client: Client, *, thrifty: bool) -> None:
        """If `thrifty`, a tile is meshed again whenever fewer quads would do."""
        self._thrifty, self.smooth_share = thrifty, SMOOTH_SHARE if thrifty else 1.0
        self._client, self._land = client, client.land
        self._builder = Builder(client.land, client.terrain)
        self.shown: dict[Tile, Built] = {}  # replaced, never changed, so the view can compare
        self.progress = 0.0  # the share of the wanted tiles that are built
        self._built: dict[Tile, Built] = {}
        self._tree: TileTree | None = None
        self._asked: set[Tile] = set()
        self._wanted_view: SetView | None = None
        self._caves = self._height = 0.0
        self._seen: tuple[object, ...] = ()  # what the jobs were last worked out from
        self._waters, self._watered = Waters(), self.shown
        self._worker = Worker("meshes", self._build)

    @property
    def waters(self) -> Waters:
        """Those of all the tiles that are shown."""
        if self._watered is not self.shown:
            self._watered = self.shown
            each = [Waters(), *(built.waters for built in self.shown.values())]
            self._waters = Waters(*map(np.concatenate, zip(*each, strict=True)))
        return self._waters

    def want(self, distance: float, detail: float, caves: float) -> None:
        """Tiles within `caves` blocks are meshed with their caves; the others are sealed.

        With `caves` under `detail`, the player is taken to be outdoors, and sees into caves only
        through a mouth that is as near.
        """
        self._caves = caves
        if abs(self._client.body.z - self._height) > SLACK:
            self._height, self._seen = self._client.body.z, ()
        if (view := SetView(distance, detail)) != self._wanted_view:
            self._wanted_view = view
            self._client.send(view)

    def update(self, *, wait: bool = False) -> None:
        """Take finished tiles, and tell the thread what to do next."""
        while True:
            for built in self._worker.results(wait=wait):
                self._install(built)
            view = self._client.view
            if view and self._seen != (view, self._caves, self._land.version):
                self._reschedule(view)
            if not (wait and self._worker.busy):
                break

    def rebuild_now(self, x: int, y: int) -> None:
        """Show an edit of the player's, with its light, in this very frame."""
        for tile, built in tuple(self._built.items()):
            source = self._source(tile) if not tile.level and tile.distance(x, y) <= CHUNK else None
            if source and source is not built.order.source:
                self._install(self._build(built.order._replace(source=source)))

    def close(self) -> None:
        self._worker.close()

    def _build(self, order: Order) -> Built:
        return self._builder.build(order, self._built.get(order.tile))

    def _source(self, tile: Tile) -> TileLight | Surveyed | None:
        if tile.level:
            return self._client.surveys.get(tile)
        return self._land.lights.get((tile.column, tile.row))

    def _install(self, built: Built) -> None:
        self._seen, tile = (), built.tile
        present, source = self._built.get(tile), self._source(tile)
        outdated = present and present.order.source is source and built.order.source is not source
        if self._tree and tile in self._tree.wanted and not outdated:
            self._built[tile] = built

    def _follow(self, view: View) -> TileTree:
        if not self._tree or self._tree.view != view:
            self._tree = TileTree(view)
            far = {tile for tile in self._tree.wanted if tile.level}
            for tile in self._client.surveys.keys() - far:
                del self._client.surveys[tile]
            fresh, self._asked = far - self._asked, far
            self._client.send(Survey(tuple(sorted(fresh))))
        return self._tree

    def _show(self, tree: TileTree) -> None:
        before, shown = self.shown, {tile: self._built[tile] for tile in tree.cover(self._built)}
        if len(shown) != len(before) or any(before.get(t) is not b for t, b in shown.items()):
            self.shown = shown
        self._built = {t: b for t, b in self._built.items() if t in tree.wanted or t in shown}
        self.progress = len(tree.wanted.keys() & self._built) / max(1, len(tree.wanted))

    def _reschedule(self, view: View) -> None:
        tree = self._follow(view)
        if self._seen[:1] != (view,):  # or a tile has been built
            self._show(tree)
        self._seen = view, self._caves, self._land.version
        reach, outdoors = self._caves + SLACK, self._caves < view.detail
        if outdoors and not self._near_cave_mouth(view, reach):
            reach = -1
        jobs, unlit = [], math.inf
        for tile, distance in tree.wanted.items():
            if not (source := self._source(tile)):
                if not tile.level and distance < URGENT_DISTANCE:
                    unlit = min(unlit, distance)
                continue
            built, sealed = self._built.get(tile), tile.level > 0 or distance > reach
            if tile.level and built and built.order.source is source:
                continue
            if self._thrifty:
                order = Order(tile, source, sealed, distance < SMOOTH_SHARE * view.detail + SLACK)
            else:
                stays_open = built and not built.sealed and distance < self._caves + LINGERING
                order = Order(tile, source, sealed and not stays_open, smooth=True)
            if built and built.order == order:
                continue
            # A new shading can wait, and so can caves whose mouth is only now coming into reach.
            alike = built and built.order.source is source and (outdoors or built.sealed <= sealed)
            jobs.append(
                (max(distance, URGENT_DISTANCE + distance / 8) if alike else distance, order)
            )
        # Distant land would only slow the world's thread, while that hurries with nearer land.
        self._worker.schedule([job for job in jobs if job[0] <= unlit or not job[1].tile.level])

    def _near_cave_mouth(self, view: View, reach: float) -> bool:
        around = (b for t, b in self._built.items() if t.distance(view.x, view.y) < reach)
        near = (built.cave_mouths for built in around if self._height - built.top < reach)
        offsets = (mouths - (view.x, view.y) for mouths in near if mouths is not None)
        return any(((each * each).sum(axis=1) < reach**2).any() for each in offsets)
