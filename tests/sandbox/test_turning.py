"""Turning and mirroring blocks and clips."""

import numpy as np
import pytest

from game.sandbox.common.tracks import CURVE, End, ends
from game.sandbox.voxels.blocks import Block, Blocks
from game.sandbox.voxels.clips import Clip, PackedClip
from game.sandbox.voxels.shapes import Part, Shape
from game.sandbox.voxels.turning import flip_box, flipped, turn_box, turned, volume
from tests.sandbox.worlds import content


def figure(state, move=lambda box: box):
    return volume(tuple(move(piece.box) for piece in state.pieces))


def shaped_states():
    """One block of each shape, since the rest share its boxes."""
    blocks = content().blocks
    ids = {block.shape: key for key, block in blocks.declared.items()}.values()
    return [s for s in blocks.states.values() if s.id in ids and s.props and not s.soaked]


def test_four_turns_or_two_flips_change_nothing():
    blocks = content().blocks
    for state in blocks.states.values():
        assert turned(blocks, turned(blocks, state, 3)) is state
        for axis in (0, 1):
            assert flipped(blocks, flipped(blocks, state, axis), axis) is state


def test_a_turned_state_has_the_turned_boxes():
    blocks = content().blocks
    wrong = {s.id for s in shaped_states() if figure(turned(blocks, s)) != figure(s, turn_box)}
    assert wrong <= {s.id for s in shaped_states() if turned(blocks, s) is s}  # it has no other way
    assert not wrong & {"fence", "wire", "shaft", "fuse"}


def test_a_flipped_state_has_the_flipped_boxes_if_any_state_has():
    blocks, states = content().blocks, shaped_states()
    figures = {(s.id, s.props.get("open"), figure(s)) for s in states}
    wrong = {
        s.name
        for s in states
        if (s.id, s.props.get("open"), wanted := figure(s, flip_box)) in figures
        and figure(flipped(blocks, s)) != wanted
        and ("hinge" in s.props or "open" not in s.props)  # or it would move when shut
    }
    assert not wrong


def test_rails_lead_where_their_images_do():
    blocks = content().blocks
    for state in filter(ends, blocks.states.values()):
        if state.props.get("form") != CURVE or state.is_a("bending"):
            assert {*ends(flipped(blocks, state))} == {End(-s % 4, up) for s, up in ends(state)}
            assert {*ends(turned(blocks, state))} == {End((s + 1) % 4, up) for s, up in ends(state)}


def test_a_packs_block_turns_by_its_shape_whatever_its_properties_are_called():
    posts = [(0, 0, 0, 4, 4, 16), (12, 0, 0, 16, 4, 16), (12, 12, 0, 16, 16, 16)]
    posts.append((0, 12, 0, 4, 16, 16))
    shapes = {
        "cube": Shape([Part((0, 0, 0, 16, 16, 16))]),
        "post": Shape([Part(box, {"spot": n}) for n, box in enumerate(posts)], {"spot": 4}),
    }
    declared = {"air": Block("", "", look="none"), "post": Block("", "", shape="post")}
    blocks = Blocks(declared, shapes)
    assert turned(blocks, blocks["post[spot=1]"]).name == "post[spot=2]"
    assert flipped(blocks, blocks["post[spot=2]"]).name == "post[spot=3]"


def test_a_clips_data_goes_with_its_block():
    blocks, cells = content().blocks, np.zeros((1, 2, 3), np.uint16)
    cells[0, 0, 2] = 1
    clip = Clip(("air", "chest"), cells, {(2, 0, 0): {"containers": b"{}"}})
    for moved, cell, name in (
        (clip.turned(blocks), (1, 2, 0), "chest[facing=1]"),
        (clip.flipped(blocks), (0, 0, 0), "chest"),
        (clip.flipped(blocks, 1).pack().unpack(), (2, 1, 0), "chest[facing=2]"),
    ):
        assert [*moved.data] == [cell]
        assert moved.palette[moved.cells[cell[::-1]]] == name


@pytest.mark.parametrize("size, palette", [((2, 2, 2), ("air",)), ((1, 1, 1), ()), ((0, 1, 1), ())])
def test_a_packed_clip_that_does_not_hold_together_is_refused(size, palette):
    cells = Clip(("air",), np.zeros((1, 1, 1), np.uint16)).pack().cells
    with pytest.raises(ValueError, match=r"clip|reshape"):
        PackedClip(size, palette, cells).unpack()
