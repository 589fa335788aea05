"""Copying blocks out of the land, and pasting them into it."""

from game.sandbox.protocol.messages import Message, message
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.clips import Clip, Region, shifted
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.console import RefusedError
from game.sandbox.world.features.tools import cell_data
from game.sandbox.world.features.tools.editor import Editor, require_within_limits
from game.sandbox.world.features.tools.edits import Draft, Edit, Stroke
from game.sandbox.world.realm import Realm


def copy(realm: Realm, region: Region) -> Clip:
    require_within_limits(region)
    cells = cell_data.cells_with_data(realm, region.holds)
    data = {shifted(cell, region.low, -1): cell_data.read(realm, cell) for cell in cells}
    return Clip.of(Draft(realm, set(region.chunks())).read(region), realm.blocks, data)


def pasting(realm: Realm, clip: Clip, low: Cell) -> Edit:
    region = Region.at(low, clip.size)
    require_within_limits(region)
    if low[2] < 0 or region.high[2] > realm.land.height:
        raise RefusedError(message("edit_too_high", realm.land.height))
    data = {shifted(cell, low): each for cell, each in clip.data.items()}
    return Edit([Stroke(region, lambda _: clip.numbers(realm.blocks))], "around", data)


def paste(
    realm: Realm, actor: Actor, clip: Clip, low: Cell, done: Message | None = None
) -> Message:
    """One edit that can be undone, with its lowest corner at `low`. Returns what to say now."""
    return realm.system(Editor).submit(actor, pasting(realm, clip, low), done)


def hold(realm: Realm, actor: Actor, clip: Clip) -> None:
    """Put a clip in the actor's paste tool."""
    realm.system(Editor).clips[actor.name] = clip
