"""Copying blocks out of the land, and pasting or moving them."""

from collections.abc import Callable
from dataclasses import replace

from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.tools import ClipHeld, Copy, Paste
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import AIR
from game.sandbox.voxels.clips import Clip, Region, flipped_cell, shifted, turned_cell
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.console import RefusedError
from game.sandbox.world.features.tools import cell_data
from game.sandbox.world.features.tools.editor import Editor
from game.sandbox.world.features.tools.edits import Draft, Edit, Stroke, require_within_limits
from game.sandbox.world.realm import Realm


def _copying(realm: Realm, region: Region) -> Callable[[], Clip]:
    """The slow part is left, for any thread."""
    cells = cell_data.cells_with_data(realm, region.holds)
    data = {shifted(cell, region.low, -1): cell_data.read(realm, cell) for cell in cells}
    draft = Draft(realm, set(region.chunks()))
    return lambda: Clip.of(draft.read(region), realm.blocks, data)


def copy(realm: Realm, region: Region) -> Clip:
    require_within_limits(region)
    return _copying(realm, region)()


def _place(realm: Realm, low: Cell, size: Cell) -> Region:
    require_within_limits(region := Region.at(low, size))
    if low[2] < 0 or region.high[2] > realm.land.height:
        raise RefusedError(message("edit_too_high", realm.land.height))
    return region


def pasting(realm: Realm, clip: Clip, low: Cell) -> Edit:
    stroke = Stroke(_place(realm, low, clip.size), lambda _: clip.numbers(realm.blocks))
    return Edit([stroke], "around", {shifted(cell, low): each for cell, each in clip.data.items()})


def paste(
    realm: Realm, actor: Actor, clip: Clip, low: Cell, done: Message | None = None
) -> Message:
    """One edit that can be undone, with its lowest corner at `low`. Returns what to say now."""
    return realm.system(Editor).submit(actor, pasting(realm, clip, low), done)


def hold(realm: Realm, actor: Actor, clip: Clip, source: Region | None = None) -> None:
    """Put a clip in the actor's paste tool. With a source, the next paste moves that."""
    realm.system(Editor).clips[actor.name] = clip, source
    actor.emit(ClipHeld(replace(clip, data={}).pack(), source is not None))


def take(realm: Realm, actor: Actor, order: Copy) -> None:
    require_within_limits(region := Region.between(*order.corners))
    source = region if order.to_move else None
    realm.system(Editor).later(
        lambda: _copying(realm, region), lambda clip: hold(realm, actor, clip, source)
    )


def _moving(realm: Realm, source: Region, order: Paste) -> Edit:
    """It moves what is there now, and chests take their contents along instead of copies."""
    width, depth, height = size = source.size
    target = _place(realm, order.low, (depth, width, height) if order.turns % 2 else size)
    lifted: list[Clip] = []

    def lift(old: Array) -> int:
        clip = Clip.of(old, realm.blocks).oriented(realm.blocks, order.turns, order.flip)
        lifted.append(clip if order.air else clip.without_air())
        return AIR

    def landing(cell: Cell) -> Cell:
        cell = shifted(cell, source.low, -1)
        cell = flipped_cell(cell, size, 0) if order.flip else cell
        return shifted(turned_cell(cell, size, order.turns), order.low)

    carried = {landing(cell): cell for cell in cell_data.cells_with_data(realm, source.holds)}
    strokes = Stroke(source, lift), Stroke(target, lambda _: lifted[0].numbers(realm.blocks))
    return Edit(strokes, "around", carried=carried)


def put(realm: Realm, actor: Actor, order: Paste) -> Message:
    editor = realm.system(Editor)
    if actor.name not in editor.clips:
        raise RefusedError(message("nothing_copied"))
    clip, source = editor.clips[actor.name]
    if source:
        edit = _moving(realm, source, order)
        editor.clips[actor.name] = clip, None
    else:
        clip = clip.oriented(realm.blocks, order.turns, order.flip)
        edit = pasting(realm, clip if order.air else clip.without_air(), order.low)
    return editor.submit(actor, edit)
