"""The tools' commands, checked, and the console's `fill`, `undo` and `redo`."""

from collections.abc import Sequence
from itertools import product

from game.sandbox.common.roofing import LONGEST_ROOF, roof_tiles
from game.sandbox.protocol.events import Edited, Notice
from game.sandbox.protocol.messages import Message, message
from game.sandbox.protocol.tools import (
    AnyToolCommand,
    Copy,
    Draw,
    Fill,
    LayRoof,
    Paste,
    Sculpt,
    SetMirror,
    Undo,
)
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.clips import Region
from game.sandbox.world.actor import Actor
from game.sandbox.world.arrivals import unbury
from game.sandbox.world.features import console
from game.sandbox.world.features.building import Pair
from game.sandbox.world.features.console import RefusedError, UsageError
from game.sandbox.world.features.tools import clipboard, shaping
from game.sandbox.world.features.tools.brushes import sculpting
from game.sandbox.world.features.tools.editor import Editor
from game.sandbox.world.features.tools.edits import Edit, Stroke, require_within_limits
from game.sandbox.world.realm import Realm

BY_HAND = 4096
ALWAYS_AT_HAND = ("air", "water")


def _require_creative(actor: Actor) -> None:
    if not actor.character.creative:
        raise RefusedError(message("tools_creative_only"))


def _material(realm: Realm, actor: Actor, block: str, replaced: str = "") -> State:
    """With its front to the actor, as if it were placed by hand. A door can only replace one."""
    if block not in realm.blocks.declared or not (
        block in ALWAYS_AT_HAND or any(item.block == block for item in realm.items.values())
    ):
        raise RefusedError(message("no_material"))
    state, kind = realm.blocks[block], realm.behaviour(realm.blocks[block])
    alike = replaced in realm.blocks.declared and realm.blocks[replaced].shape is state.shape
    if isinstance(kind, Pair) and kind.partner((0, 0, 0), state) and not alike:
        raise RefusedError(message("material_in_halves", block))
    props = {"facing": (actor.motion.facing + 2) % 4, "placed": 1}
    return realm.blocks.changed(state, **{k: v for k, v in props.items() if k in state.props})


def _edit(
    realm: Realm,
    actor: Actor,
    strokes: Sequence[Stroke],
    *,
    slow: bool = False,
    continues: bool = False,
) -> Message:
    editor = realm.system(Editor)
    for stroke in strokes:
        require_within_limits(stroke.region)
    strokes = shaping.mirrored(realm.blocks, strokes, editor.mirrors[actor.name])
    edit = Edit(strokes, "around" if slow else "all", slow=slow, continues=continues)
    return editor.submit(actor, edit)


def _roof(realm: Realm, actor: Actor, order: LayRoof) -> Message:
    _material(realm, actor, order.gable)
    if order.tiles not in roof_tiles(realm.blocks):
        raise RefusedError(message("no_material"))
    if max(Region.between(*order.corners).size[:2]) > LONGEST_ROOF:
        raise RefusedError(message("roof_too_large", LONGEST_ROOF))
    return _edit(realm, actor, [shaping.roofing(realm.blocks, order)], slow=True)


def _carry_out(realm: Realm, actor: Actor, order: AnyToolCommand) -> Message | None:
    _require_creative(actor)
    editor, blocks = realm.system(Editor), realm.blocks
    match order:
        case Fill():
            replaced = order.replaced if order.filling == "replace" else ""
            state = _material(realm, actor, order.block, replaced)
            return _edit(realm, actor, [shaping.filling(blocks, order, state)])
        case Draw():
            state = _material(realm, actor, order.block)
            return _edit(realm, actor, shaping.drawing(blocks, order, state))
        case LayRoof():
            return _roof(realm, actor, order)
        case Sculpt():
            _edit(realm, actor, [sculpting(realm.content, order)], continues=order.continues)
        case Copy():
            clipboard.take(realm, actor, order)
        case Paste():
            return clipboard.put(realm, actor, order)
        case SetMirror():
            editor.mirrors[actor.name] = order.planes
        case Undo():
            return editor.undo(actor, redo=order.redo)
    return None


def handle(realm: Realm, actor: Actor, order: AnyToolCommand) -> None:
    try:
        answer = _carry_out(realm, actor, order)
    except RefusedError as refusal:
        answer = refusal.answer
    if answer:
        actor.emit(Notice(answer))


def undo(realm: Realm, actor: Actor, words: list[str], *, redo: bool = False) -> Message:
    if words:
        raise UsageError
    return realm.system(Editor).undo(actor, redo=redo)


def fill(realm: Realm, actor: Actor, words: list[str]) -> Message:
    """A small one in survival is as if done by hand, so chests spill what they hold."""
    state, (xs, ys, zs) = console.filling(realm, actor, words)
    require_within_limits(region := Region.between((xs[0], ys[0], zs[0]), (xs[-1], ys[-1], zs[-1])))
    if region.high[2] > realm.land.height:
        raise RefusedError(message("edit_too_high", realm.land.height))
    done, loaded = message("filled", region.volume, state.id), realm.land.chunks.keys()
    if actor.character.creative or region.volume > BY_HAND or not {*region.chunks()} <= loaded:
        return realm.system(Editor).submit(
            actor, Edit([Stroke(region, lambda _: state.number)], loosens=True), done
        )
    realm.journal.actor = actor
    realm.set_blocks(dict.fromkeys(product(xs, ys, zs), state), actor)
    unbury(realm, region.holds)
    actor.emit(Edited(actor.body.cell))
    return done
