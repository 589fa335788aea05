"""Pieces that fit their neighbours, paint, signs and frames."""

import io
import random

import msgspec
import pytest
from PIL import Image

from game.engine.errors import PlayerError
from game.sandbox.client.render.pieces.lettering import lay_out
from game.sandbox.client.ui.windows.displays import photo_from
from game.sandbox.common.displays import PHOTO_BYTES, open_photo
from game.sandbox.common.inventory import Stack
from game.sandbox.protocol.commands import HangPhoto, SetMode, TurnPiece, UseHeld, WriteSign
from game.sandbox.protocol.events import DisplayChanged
from game.sandbox.voxels.clips import Region
from game.sandbox.voxels.joins import cut_of, rejoin, slope_of
from game.sandbox.voxels.roofs import CUTS, Cut
from game.sandbox.voxels.turning import flip_box, flipped, volume
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.displays import Displays
from game.sandbox.world.features.painting import painted
from game.sandbox.world.features.tools.clipboard import copy, paste
from tests.player import Player
from tests.sandbox.carpenter import Carpenter, ring
from tests.sandbox.worlds import FLOOR, content, flat_world, notices, reloaded, ticks

ROOF = "roof_tiles_roof"
FRONT = (0.5, -2, 1.5), (0.5, 1, 1.5)  # an eye, and a point on the wall that `walled` makes


@pytest.fixture
def seat():
    return flat_world()


@pytest.fixture
def man(seat):
    return Carpenter(seat.realm, seat.actor, (0, 0, FLOOR))


@pytest.fixture
def walled(man):
    man.fill((-3, 1, 0), (3, 1, 3), "stone")
    return man


def jpeg(side=32):
    Image.new("RGB", (side, side), "red").save(packed := io.BytesIO(), "JPEG")
    return packed.getvalue()


@pytest.mark.parametrize(("inwards", "corner"), [(0, 1), (2, 2)])
@pytest.mark.parametrize("seed", range(4))
def test_a_ring_of_stairs_has_corners_in_whatever_order_it_is_laid(man, inwards, corner, seed):
    for x, y, facing in random.Random(seed).sample(spots := list(ring(2, 2)), len(spots)):
        assert man.lay("planks_stairs", x, y, 0, (facing + inwards) % 4)
    for x, y, _ in spots:
        out = [side for side, at in enumerate((y, -x, -y, x)) if at == 2]
        kind, lows = slope_of(man.at(x, y, 0))
        assert (kind, set(lows)) == (corner * (len(out) - 1), {(s + inwards) % 4 for s in out})


def test_a_corner_straightens_when_an_arm_goes(man):
    man.lay_rings("planks_stairs", 0, (2, 2))
    man.fill((2, -1, 0), (2, -1, 0), "air")
    assert man.at(2, -2, 0).name == "planks_stairs[facing=2]"


def test_what_was_built_before_keeps_its_look_when_a_neighbour_changes(man):
    old = {
        (0, 0, 0): "planks_stairs",
        (0, -1, 0): "planks_stairs[facing=1]",
        (1, 1, 0): "iron_bars",
    }
    for cell, name in old.items():
        man.fill(cell, cell, name)
    man.fill((1, 0, 0), (1, 0, 0), "stone")
    assert {cell: man.at(*cell).name for cell in old} == old


def test_a_hip_roof_makes_its_own_eaves_hips_and_ridge(man):
    man.lay_rings(ROOF, 1, (5, 3), (4, 2))
    man.tile_upwards(ROOF, 4, 2, 1)
    assert cut_of(man.at(5, 3, 1)) == Cut("hip", "low", eave=True)
    assert cut_of(man.at(4, 3, 1)) == Cut("slope", "low", eave=True, lift="e")
    assert cut_of(man.at(-4, -2, 1)) == Cut("hip", "high")
    assert cut_of(man.at(3, -1, 2)) == Cut("hip")
    assert [cut_of(man.at(x, 0, 3)).arms for x in range(-2, 3)] == ["s", "ns", "ns", "ns", "s"]


def test_a_square_roof_ends_in_a_finial(man):
    man.lay_rings(ROOF, 1, (2, 2))
    man.tile_upwards(ROOF, 2, 2, 1)
    assert cut_of(man.at(0, 0, 3)) == Cut("ridge")


@pytest.mark.parametrize("block", [ROOF, "planks_stairs", "paper_wall"])
def test_any_heap_of_pieces_settles_into_states_that_exist(block):
    blocks, rng = content().blocks, random.Random(1)
    cells = {
        (rng.randrange(7), rng.randrange(7), rng.randrange(3)): blocks.get(
            block, facing=rng.randrange(4)
        )
        for _ in range(250)
    }
    changes = rejoin(blocks, lambda *cell: cells.get(cell, blocks.air), cells)
    assert changes
    assert changes.keys() <= cells.keys()


def test_every_cut_of_a_roof_has_its_mirror_image():
    blocks = content().blocks
    assert blocks[ROOF].shape.props["cut"] == len(set(CUTS))
    for cut in range(len(CUTS)):
        state = blocks.get(ROOF, cut=cut)
        wanted = volume(tuple(flip_box(piece.box) for piece in state.pieces))
        assert volume(tuple(piece.box for piece in flipped(blocks, state).pieces)) == wanted, cut


def test_a_log_lies_out_of_the_face_that_it_is_laid_on_and_the_spanner_turns_it(walled):
    walled.hold("log")
    walled.click(*FRONT)
    assert walled.at(0, 0, 1).name == "log[axis=2]"
    walled.hold("spanner", 1)
    walled.click(*FRONT)
    assert walled.at(0, 0, 1).name == "log"


def test_a_slab_is_turned_upright_and_doubles_through_its_open_face(seat, walled):
    walled.hold("planks_slab")
    seat.send(TurnPiece())
    walled.click(*FRONT)
    assert walled.at(0, 0, 1).boxes == [(0, 0.5, 0, 1, 1, 1)]
    walled.click(*FRONT)
    assert walled.at(0, 0, 1).name == "planks"


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_doors_hinge_apart_and_open_together(seat, man, order):
    for x in order:
        man.lay("red_door", x, 0, 0, 2)
    seat.use_block((1, 0, FLOOR + 1))
    for z in (0, 1):
        assert [man.at(x, 0, z).boxes[0][0::3] for x in (0, 1)] == [(0, 0.125), (0.875, 1)]


@pytest.mark.parametrize("block", ["lattice_pane", "plaster_wall", "marble_railing"])
def test_panes_walls_and_railings_join(man, block):
    for x, y, facing in ring(2, 1):
        man.lay(block, x, y, 0, facing)
    man.lay(block, 0, 0, 0, 2)
    joins = [man.at(*at, 0).props["join"] for at in ((2, 1), (1, 1), (0, 1), (0, 0))]
    assert joins == [1, 0, 2, 0]
    man.fill((0, 0, 0), (0, 0, 0), "air")
    assert man.at(0, 1, 0).props["join"] == 0


@pytest.mark.parametrize(
    ("old", "colour", "new"),
    [
        (
            "birch_planks_stairs[corner=1,facing=2]",
            "red",
            "lacquer_planks_stairs[corner=1,facing=2]",
        ),
        ("lacquer_planks_fence[east=1,soaked=1]", "blue", "blue_planks_fence[east=1,soaked=1]"),
        ("log[axis=1]", "red", "vermilion_pillar[axis=1]"),
        ("beam[axis=2]", "green", "green_beam[axis=2]"),
        ("vermilion_wall_wall[join=1]", "white", "plaster_wall[join=1]"),
        ("whitewash", "yellow", "yellow_plaster"),
        ("lattice_pane[join=1]", "green", "green_lattice_pane[join=1]"),
        ("red_paper_wall", "black", "black_paper_wall"),
        ("paper_door[open=1]", "red", "red_paper_door[open=1]"),
        ("stone", "red", None),
    ],
)
def test_paint_keeps_a_shape(old, colour, new):
    state = painted(blocks := content().blocks, blocks[old], colour)
    assert (state and state.name) == new


def test_a_pair_of_doors_is_painted_whole_and_then_opens(man):
    for x in (0, 1):
        man.lay("door", x, 0, 0, 2)
    cells = [(x, 0, z) for x in (0, 1) for z in (0, 1)]
    before, at_leaf = [man.at(*cell).props for cell in cells], ((0.5, -2, 1.5), (0.5, 0.5, 1.5))
    man.hold("black_paint", 1)
    man.click(*at_leaf)
    assert [(man.at(*c).id, man.at(*c).props) for c in cells] == [("black_door", p) for p in before]
    man.click(*at_leaf)
    assert all(man.at(*cell).props["open"] for cell in cells)


@pytest.mark.parametrize(("block", "turned"), [("door", "hinge"), ("chair", "facing")])
def test_the_spanner_turns_what_a_hand_would_use(seat, man, block, turned):
    man.lay(block, 0, 0, 0, 2)
    before = man.at(0, 0, 0).props
    man.hold("spanner", 1)
    man.click((0.5, -2, 1.5), (0.5, 0.5, 0.3))
    assert man.at(0, 0, 0).props[turned] != before[turned]
    assert not seat.actor.motion.ride


@pytest.mark.parametrize("block", ["chair", "stool", "cushion", "bench", "drum_stool"])
def test_every_seat_can_be_sat_on(seat, man, block):
    man.fill((1, 0, 0), (1, 0, 0), block)
    assert seat.use_block((1, 0, FLOOR))
    assert seat.actor.motion.ride
    seat.move(sneak=True)
    assert not seat.actor.motion.ride and seat.actor.body.z == FLOOR


def test_a_long_plaque_is_written_on_saved_and_sent_once(seat, walled):
    walled.hold("plaque")
    for x in (0, 1):
        walled.click((x + 0.5, -2, 1.5), (x + 0.5, 1, 1.5))
    assert walled.at(0, 0, 1).name == "plaque[facing=2,right=1]"
    seat.send(WriteSign("没开窗口", "across", "gold"))
    assert not seat.realm.system(Displays).all
    assert not walled.click(*FRONT)  # with more in hand, its face is still for writing on
    seat.send(WriteSign(" {0}\n听雨\x00轩", "leftward", "red"))
    saved = reloaded(seat.realm.system(Displays))
    assert [display.text for _, display in saved] == ["{0} 听雨轩"] * 2
    ticks(seat, 0.3)
    assert sum(isinstance(each, DisplayChanged) for each in seat.actor.events) == 2


def test_a_frame_neither_loses_nor_doubles_what_it_shows(seat, walled):
    sword, me = Stack("iron_sword", 1, 7), seat.actor.character
    walled.hold("picture_frame", 1)
    walled.click(*FRONT)
    me.held.set(sword)
    walled.click(*FRONT)
    assert not any(me.bag)
    walled.click(*FRONT)
    assert list(filter(None, me.bag)) == [sword]
    walled.click(*FRONT)
    walled.fill((0, 0, 1), (0, 0, 1), "air")
    assert [each.stack for each in seat.realm.entities.of(Drop)] == [sword]
    assert not seat.realm.system(Displays).all


def test_a_photo_is_checked_undone_and_pasted(seat, walled):
    seat.send(SetMode("creative"))
    shown, cell = seat.realm.system(Displays).all, walled.cell(0, 0, 1)
    walled.hold("picture_frame")
    walled.click(*FRONT)
    walled.hold("")
    seat.send(UseHeld())
    for bad in (b"not a picture", jpeg(600), jpeg()[:200]):
        seat.send(HangPhoto(bad, 1))
    assert (notices(seat)[-3:], shown) == (["这张照片读不了"] * 3, {})
    seat.send(HangPhoto(jpeg(), 2))
    seat.say("undo")
    assert not shown
    seat.say("redo")
    paste(seat.realm, seat.actor, copy(seat.realm, Region.between(cell, cell)), (5, 5, FLOOR), None)
    assert shown[5, 5, FLOOR] == shown[cell]
    assert shown[cell].photo == jpeg()
    with pytest.raises(msgspec.ValidationError):
        msgspec.msgpack.decode(
            msgspec.msgpack.encode(HangPhoto(bytes(PHOTO_BYTES + 1), 1)), type=HangPhoto
        )


def test_any_picture_becomes_a_small_photo(tmp_path):
    Image.frombytes("RGB", (700, 600), random.Random(1).randbytes(1_260_000)).save(
        file := tmp_path / "a.bmp"
    )
    assert len(photo := photo_from(file)) <= PHOTO_BYTES
    assert open_photo(photo)
    file.write_text("words")
    with pytest.raises(PlayerError, match="不是图片"):
        photo_from(file)


@pytest.mark.parametrize("layout", ["across", "leftward", "down"])
@pytest.mark.parametrize(
    "text", ["茶", "紫气东来", "前方有村，Welcome! 请慢行", "x" * 60, "\u200d"]
)
def test_words_stay_on_their_board(text, layout):
    letters = lay_out(text, layout, 2.8, 0.6)
    assert all(abs(e.x) < 1.4 and abs(e.y) + e.size / 2 < 0.301 for e in letters)
    assert len(letters) >= len(text.replace(" ", ""))


@pytest.mark.parametrize("device", ["keys", "touch", "pad"])
def test_a_piece_is_turned_and_a_sign_is_written(tmp_path, device):
    def say(line):
        return "key /", f"type {line}", "key enter", "wait 0.1"

    def press(key, button):
        return (
            (f"key {key}",)
            if device == "keys"
            else (f"pad {button} 1", "wait 0.05", f"pad {button} 0", "wait 0.3")
        )

    def use():
        player.touch((640, 360)) if device == "touch" else player.do(*press("mouse3", "ltrigger"))
        return player.do("wait 0.3")

    with Player(
        "--play", "sandbox", "--set", "sandbox.view_distance=32", data_dir=tmp_path
    ) as player:
        player.do("tap 新建世界", "tap 创造", "tap 创建", "wait 0.5")
        player.do(*say("fill -3 -3 110 3 3 110 stone"), *say("tp 0.5 0.5 111"), "wait 1")
        player.do(*say("fill -3 -3 110 3 3 110 stone"), *say("tp 0.5 0.5 111"))
        player.do(*say("fill -3 3 111 3 3 113 stone"), *say("give planks_slab"), "wait 0.2")
        if device == "touch":
            player.touch((1000, 200), 0.01)  # the keys appear with the first finger
            player.do(*say("fill -3 1 111 3 2 113 air"), "wait 0.3")
            player.touch("转动")
        else:
            player.do(*press("r", "face_x"))
        use()
        state = player.do("key q", *say("give signboard"))
        assert state["game"]["target"]["position"] == [0, 2, 112]
        use()
        assert use()["screen"].endswith("sign")
        if device == "keys":
            state = player.do("type 听雨轩", "key enter", "wait 0.2")
        elif device == "touch":
            state = player.do("tap suggest", "tap write", "wait 0.2")
        else:
            player.do(*press("", "dpad_down") * 2, *press("", "dpad_right"))  # on its keyboard
            assert "。" in player.do(*press("", "face_a"))["texts"]
            for button in ("face_b", "dpad_right", "face_a"):  # 拟一句
                state = player.do(*press("", button))
            assert "欢迎光临" in state["texts"]
            for button in ("dpad_down", "dpad_down", "dpad_right", "face_a"):  # 写上
                state = player.do(*press("", button))
        written = {"keys": "听雨轩", "touch": "欢迎光临", "pad": "欢迎光临"}[device]
        assert [each["text"] for each in state["game"]["displays"]] == [written]
        player.do(f"shot {tmp_path / 'sign.png'}")
