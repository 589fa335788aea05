"""Bodies as the view needs them: the player's own, and those that the camera keeps out of."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from game.sandbox.client.client import Client
from game.sandbox.client.outlines import Outline
from game.sandbox.common.player import HEIGHT, RADIUS, stance
from game.sandbox.content.creatures import RANK_GROWTH
from game.sandbox.protocol.views import ActorView, BossView, CoilView, CreatureView, EntityView
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import Vector, direction, lerp
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.rays import in_sight
from game.sandbox.voxels.shapes import Box

MARGIN, OVERHANG = 0.22, 1.25  # the near plane's; and a model's width over its body's
FURTHEST, STRIDE = 4.0, 0.06  # blocks that the camera may be moved, and at a time
OVERREACH = 6  # no model reaches further than so many of its body's radii
LUNGE = 0.6  # that a boss leans out of its body
SNOUT = 2.0  # blocks from the middle of the dragon's head to that of its snout
MATTRESS = 0.72


def own_view(client: Client) -> ActorView:
    """The player, as others are shown them."""
    status, aim, motion, body = client.status, client.aim, client.motion, client.body
    drawn = min(1.0, aim.used / aim.use_seconds) if aim.use_seconds else 0.0
    gait = motion.dodging, motion.sneaking, motion.flying
    return ActorView(
        id=0,
        previous=body.previous,
        position=client.shown_feet,
        heading=motion.heading,
        pitch=motion.pitch,
        held=status.held.item if status.held else "",
        worn=tuple(stack.item if stack else "" for stack in status.worn),
        stance=stance(client.item, bool(status.death), aim.guarding, drawn, *gait),
        speed=math.hypot(body.vx, body.vy),
        drawn=drawn,
        swings=status.swings,
        hurts=status.hurts,
        bed=aim.bed,
        seat=motion.posture,
        aboard=(motion.ride.state.vehicle, motion.seat) if motion.ride else None,
    )


def feet_of(client: Client, view: ActorView) -> Vector:
    """Of another player. One on the same ride keeps their seat, however far ahead it is shown."""
    ride = client.motion.ride
    if not (ride and view.aboard and view.aboard[0] == ride.state.vehicle):
        return lerp(view.previous, view.position, client.tick_share)
    places = client.shown(ride.body), ride.seat(view.aboard[1]), ride.body.position
    x, y, z = (shown + seat - hull for shown, seat, hull in zip(*places, strict=True))
    return x, y, z


def in_the_way(feet: Vector, eye: Vector) -> bool:
    """Players walk through one another, so a figure that would fill the view is not drawn."""
    return (
        math.dist(feet[:2], eye[:2]) < RADIUS + 2 * MARGIN and 0 < eye[2] - feet[2] < HEIGHT + 0.5
    )


def pillow(land: Land, bed: Cell) -> tuple[Vector, float]:
    """Where a sleeper's head lies, and the heading of their feet."""
    facing = land.get(*bed).props.get("facing", 0)
    return (bed[0] + 0.5, bed[1] + 0.5, bed[2] + MATTRESS), 90 * facing + 180


def _creatures_near(client: Client, point: Vector, reach: float) -> list[CreatureView]:
    """Those whose models may come that near, along x and y."""
    x, y, _ = point
    return [
        me
        for me in client.entities(CreatureView)
        if abs(me.position[1] - y) < (span := reach + OVERREACH * me.radius)
        and abs(me.position[0] - x) < span
    ]


def _sizes(
    client: Client, point: Vector, reach: float
) -> Iterator[tuple[EntityView, float, float]]:
    yield from ((me, me.radius, me.height) for me in _creatures_near(client, point, reach))
    for coil in client.entities(CoilView):
        girth = coil.girth * (1 if coil.number else 1.6)
        yield coil, girth / 2, girth + 0.4
    for boss in (each for each in client.entities(BossView) if each.pose != "sunk"):
        width, height = client.content.tables.bosses[boss.kind].size
        yield boss, width / 2 + LUNGE, height + 0.5


def boxes_near(client: Client, point: Vector, reach: float = FURTHEST) -> list[Box]:
    """The room that creatures take up, with a margin."""
    boxes, share = [], client.tick_share
    for view, radius, height in _sizes(client, point, reach):
        half = OVERHANG * radius + MARGIN
        x, y, z = lerp(view.previous, view.position, share)
        boxes.append((x - half, y - half, z - MARGIN, x + half, y + half, z + height + MARGIN))
    return boxes


class Overhangs:
    """What of creatures' models lies outside their bodies, where that is near the camera."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._seen, self._crowded = (-1, 0.0, 0.0), False
        self._outline = cache(lambda model: Outline(client.content.models[model]))

    def keep_out(self, eye: Vector, heading: float, pitch: float) -> Vector:
        """The eye, moved out of any creature's body or model."""
        client = self._client
        if (seen := (client.revision, eye[0] // 1, eye[1] // 1)) != self._seen:
            giants = len(client.entities(CoilView)) + len(client.entities(BossView))
            self._seen, self._crowded = seen, bool(giants or _creatures_near(client, eye, 2))
        if not self._crowded:
            return eye
        return clear_of(boxes_near(client, eye) + self.near(eye), client.land, eye, heading, pitch)

    def near(self, point: Vector) -> list[Box]:
        boxes = list(self._snout())
        for me in _creatures_near(self._client, point, 1):
            if (away := math.dist(me.position[:2], point[:2])) < 1 + OVERREACH * me.radius:
                outline, scale = self._outline(me.model), me.scale * (1 + RANK_GROWTH * me.rank)
                if away < scale * outline.reach + 0.5:
                    feet = lerp(me.previous, me.position, self._client.tick_share)
                    boxes += outline.boxes(feet, me.heading, scale, MARGIN)
        return boxes

    def _snout(self) -> Iterator[Box]:
        """The dragon's points away from its neck."""
        share, coils = self._client.tick_share, self._client.entities(CoilView)
        front = {c.number: (lerp(c.previous, c.position, share), c.girth) for c in coils}
        if 0 in front and 1 in front:
            (head, girth), (neck, _) = front[0], front[1]
            x, y, z = lerp(neck, head, 1 + SNOUT / (math.dist(neck, head) or 1))
            half = girth / 2 + MARGIN
            yield x - half, y - half, z - MARGIN, x + half, y + half, z + girth + MARGIN


def inside(point: Vector, boxes: Sequence[Box]) -> bool:
    x, y, z = point
    return any(b[0] < x < b[3] and b[1] < y < b[4] and b[2] < z < b[5] for b in boxes)


def clear_of(boxes: Sequence[Box], land: Land, eye: Vector, heading: float, pitch: float) -> Vector:
    """The eye, moved out of any creature: back along its line if it can be, which keeps the aim."""
    if not inside(eye, boxes):
        return eye
    ways = [direction(heading + 180, -pitch), direction(heading, pitch), (0.0, 0.0, 1.0)]
    ways += [direction(heading + turn) for turn in (180, 90, -90, 0)]
    exits = []
    for number, (dx, dy, dz) in enumerate(ways):
        far = eye[0] + dx, eye[1] + dy, eye[2] + dz
        steps = (STRIDE * step for step in range(1, round(FURTHEST / STRIDE)))
        away = next((each for each in steps if not inside(lerp(eye, far, each), boxes)), None)
        if away and in_sight(land, eye, lerp(eye, far, away + MARGIN)):
            exits.append((away * (3 if number else 1), lerp(eye, far, away)))
    return min(exits)[1] if exits else eye
