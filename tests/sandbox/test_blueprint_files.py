"""Blueprint formats, against files that are put together here byte by byte."""

import gzip
import io
import random
import struct
import zlib

import numpy as np
import pytest
import trimesh

from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.sandbox.blueprints import files, nbt, schematic
from game.sandbox.blueprints.conversion import Conversion
from game.sandbox.blueprints.matching import matcher_of
from game.sandbox.client.blueprints.exports import as_glb, as_vox
from game.sandbox.client.blueprints.library import Library
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.client.meshing.surfaces import surface
from game.sandbox.voxels.clips import Clip
from models_procedural.sandbox.textures import texture
from tests.caps import capped
from tests.sandbox.worlds import content
from tests.test_fuzz import outcome


def varints(numbers):
    return b"".join(bytes([n & 127 | 128, n >> 7] if n > 127 else [n]) for n in numbers)


def sponge(size, palette, numbers, version=3):
    """`size` is their x, y (up) and z."""
    root = dict(zip(("Width", "Height", "Length"), map(nbt.Short, size), strict=True))
    root["Version"] = version
    if version == 2:
        return gzip.compress(nbt.encode(root | {"Palette": palette, "BlockData": varints(numbers)}))
    root["Blocks"] = {"Palette": palette, "Data": varints(numbers)}
    return gzip.compress(nbt.encode({"Schematic": root}))


def luanti(size, names, nodes):
    """A node is its name's number, its chance and its `param2`."""
    numbers, chances, turns = zip(*nodes, strict=True)
    head = struct.pack(">4sH3h", b"MTSM", 4, *size) + b"\x7f" * size[1]
    head += struct.pack(">H", len(names))
    head += b"".join(struct.pack(">H", len(name)) + name.encode() for name in names)
    return head + zlib.compress(struct.pack(f">{len(nodes)}H", *numbers) + bytes(chances + turns))


def chunk(kind, *parts):
    def packed(part):
        if isinstance(part, dict):
            return packed(len(part)) + b"".join(packed(x) for pair in part.items() for x in pair)
        if isinstance(part, str):
            return packed(len(part)) + part.encode()
        return struct.pack("<i", part) if isinstance(part, int) else part

    body = b"".join(map(packed, parts))
    return kind + struct.pack("<ii", len(body), 0) + body


def magica(*chunks):
    return (
        b"VOX " + struct.pack("<i4sii", 150, b"MAIN", 0, sum(map(len, chunks))) + b"".join(chunks)
    )


def transform(number, child, layer=0, **frame):
    return chunk(b"nTRN", number, {}, child, -1, layer, 1, frame)


BAR = chunk(b"SIZE", 4, 1, 1) + chunk(b"XYZI", 2, bytes([0, 0, 0, 1, 3, 0, 0, 36]))  # white, red
SCENE = magica(
    BAR,
    *(transform(0, 1), chunk(b"nGRP", 1, {}, 3, 2, 4, 8), chunk(b"nSHP", 3, {}, 1, 0, {})),
    transform(2, 3),
    transform(4, 5, _r="17", _t="10 0 0"),  # a quarter turn, which its child's shift takes too
    *(chunk(b"nGRP", 5, {}, 1, 6), transform(6, 3, _t="5 0 2")),
    *(transform(8, 3, layer=1, _t="0 0 50"), chunk(b"LAYR", 1, {"_hidden": "1"}, -1)),
)


def converted(data):
    clip = Conversion(files.decode(data), content()).clip()
    cells = np.argwhere(clip.numbers(content().blocks)).tolist()
    return clip.size, {(x, y, z): clip.palette[clip.cells[z, y, x]] for z, y, x in cells}


def single(name):
    return content().blocks[converted(sponge((1, 1, 1), {name: 0}, [0]))[1][0, 0, 0]]


def fills(state, *point):
    boxes = (piece.box for piece in state.pieces)
    return any(all(box[n] <= at <= box[n + 3] for n, at in enumerate(point)) for box in boxes)


@pytest.mark.parametrize("version", [2, 3])
def test_sponge_files_keep_their_handedness_and_long_numbers(version):
    palette = {"other:air": 0, "other:glass": 200, "other:red_wool": 5000}
    numbers = [200, *[0] * 10, 5000]  # north-west below, south-east above
    assert converted(sponge((3, 2, 2), palette, numbers, version)) == (
        (3, 2, 2),
        {(0, 1, 0): "glass", (2, 0, 1): "red_wool"},
    )


def test_a_scene_follows_nested_transforms_and_hides_layers():
    read = files.decode(SCENE)
    found = {(x, y, z): read.names[n] for (z, y, x), n in np.ndenumerate(read.cells) if n}
    assert found == {
        (0, 0, 0): "#ffffff",
        (3, 0, 0): "#ff0000",
        (11, 3, 2): "#ffffff",
        (11, 6, 2): "#ff0000",
    }


def test_models_without_a_scene_stand_in_a_row():
    size, cells = converted(magica(chunk(b"PACK", 2), BAR, BAR))
    assert (size, sorted(x for x, _, _ in cells)) == ((9, 1, 1), [0, 3, 5, 8])


def test_luanti_nodes_keep_their_facing():
    names = ["air", "stairs:stair_wood", "doors:door_wood_a", "mod:torch_wall", "mod:fence_wood"]
    air, fence = (0, 127, 0), (4, 127, 0)
    south = [(1, 127, 1), (2, 127, 0), (1, 0, 0), (3, 127, 3), air, air]
    _, cells = converted(luanti((3, 2, 2), names, [*south, fence, fence, air, air, air, air]))
    states = {cell: content().blocks[name] for cell, name in cells.items()}
    assert fills(states[0, 0, 0], 14, 8, 14) and not fills(states[0, 0, 0], 2, 8, 14)
    assert fills(states[1, 0, 0], 8, 1, 8) and states[1, 0, 1].props["upper"]
    assert fills(states[0, 0, 1], 1, 8, 6)  # on the wall to its west
    assert (2, 0, 0) not in states  # it is never placed
    assert states[0, 1, 0].props["east"] and states[1, 1, 0].props["west"]


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        *(("birch_planks", "birch_planks"), ("spruce_stairs", "pine_planks_stairs")),
        *(("cobblestone", "cobblestone"), ("stone_bricks", "stone_bricks"), ("stone", "stone")),
        *(("red_stained_glass", "red_stained_glass"), ("white_stained_glass", "glass")),
        *(("wool:blue", "blue_wool"), ("mod:pine_needles", "pine_leaves"), ("mod:tree", "log")),
        *(("oak_fence_gate", "gate"), ("wall_torch", "torch"), ("grass_block", "grass")),
        *(("mod:dirt_with_grass", "grass"), ("stairs:slab_sandstone", "sandstone_slab")),
        *(("cave_air", "air"), ("birch_log", "birch_log"), ("gold_block", "gold_block")),
    ],
)
def test_ordinary_words_choose_the_block(theirs, ours):
    assert matcher_of(content()).match(theirs).id == ours


@pytest.mark.parametrize(
    ("name", "filled", "empty"),
    [
        ("oak_stairs[facing=north,half=bottom]", (8, 14, 14), (8, 2, 14)),
        ("oak_stairs[facing=east,half=top]", (14, 8, 2), (2, 8, 2)),
        ("oak_stairs[facing=north,shape=outer_left]", (2, 14, 14), (14, 14, 14)),
        ("oak_stairs[facing=north,shape=inner_right]", (14, 2, 14), (2, 2, 14)),
        ("stone_slab[type=top]", (8, 8, 14), (8, 8, 2)),
        ("oak_door[facing=north,open=false]", (8, 1, 8), (8, 15, 8)),
        ("oak_door[facing=north,hinge=left,open=true]", (1, 8, 8), (15, 8, 8)),
        ("oak_trapdoor[facing=west,open=true]", (15, 8, 8), (1, 8, 8)),
        ("ladder[facing=south]", (8, 15.5, 8), (8, 0.5, 8)),
        ("glass_pane[east=false,north=true,south=true,west=false]", (8, 1, 8), (1, 8, 8)),
        ("oak_fence[east=true,north=false,south=false,west=false]", (15, 8, 12), (1, 8, 12)),
    ],
)
def test_other_games_blocks_keep_their_geometry(name, filled, empty):
    assert fills(single(name), *filled) and not fills(single(name), *empty)


def test_a_changed_match_keeps_the_facing():
    data = sponge((1, 1, 1), {"x:oak_stairs[facing=west]": 0}, [0])
    clip = Conversion(files.decode(data), content()).clip({"x:oak_stairs": "marble_stairs"})
    assert clip.palette == ("marble_stairs[facing=3]",)


def many_states():
    blocks = content().blocks
    numbers = np.random.default_rng(1).choice(list(blocks.states)[:3000], (9, 10, 11))
    return Clip.of(numbers, blocks, {(1, 2, 3): {"containers": '{"a":"亭"}'.encode()}})


def test_our_own_come_back_exactly_and_a_title_is_never_a_path(tmp_path):
    library, clip = Library(tmp_path, content()), many_states()
    path = library.save(clip, "../../CON:亭")
    assert library.save(clip, "二") != path
    assert sorted(f.name for f in tmp_path.rglob("*.*")) == ["blueprint-2.schem", "blueprint.schem"]
    library.rename(next(e for e in library.entries() if e.title == "../../CON:亭"), "凉 亭")
    entry = next(each for each in library.entries() if each.path == path)
    assert entry.picture().getbbox() and entry.summary.size == (11, 10, 9)
    assert library.find("凉 亭") == library.find("BLUEPRINT") == path
    conversion = library.open(path, Progress())
    back = conversion.clip()
    assert not conversion.matches and back.palette == clip.palette and back.data == clip.data
    assert (back.cells == clip.cells).all()
    (tmp_path / "outside.schem").write_bytes(path.read_bytes())
    for name in ("../outside.schem", str(tmp_path / "outside.schem")):
        with pytest.raises(PlayerError, match="没有"):
            library.find(name)


def test_a_long_export_to_voxels_comes_back_in_one_piece():
    blocks, numbers = content().blocks, np.zeros((3, 5, 301), np.uint16)
    numbers[1, 2, ::3], numbers[2, 4, 300] = blocks["stone"].number, blocks["red_wool"].number
    size, cells = converted(as_vox(numbers, blocks))
    assert size == (301, 5, 3)
    assert cells == {(x, 2, 1): "stone" for x in range(0, 301, 3)} | {(300, 4, 2): "red_wool"}
    varied = many_states().numbers(blocks)
    assert len(converted(as_vox(varied, blocks))[1]) == np.count_nonzero(varied)


def test_another_reader_finds_the_models_shape_and_textures():
    blocks, numbers = content().blocks, np.zeros((3, 4, 6), np.uint16)
    numbers[0], numbers[2, 3, 0] = blocks["bricks"].number, blocks["planks_stairs"].number
    data = as_glb(numbers, blocks, "亭", Progress())
    scene = trimesh.load(io.BytesIO(data), "glb")
    assert scene.bounds.tolist() == [[-3, 0, -2], [3, 3, 2]]
    floor, stairs = sorted(scene.geometry.values(), key=lambda mesh: -mesh.area)
    assert (len(floor.faces), floor.area, floor.volume) == (12, 68, pytest.approx(24))
    assert stairs.bounds.tolist() == [[-3, 2, -2], [-2, 3, -1]]  # north is -z
    assert np.allclose(floor.vertex_normals[floor.faces[:, 0]], floor.face_normals)
    assert np.ptp(floor.visual.uv, axis=0).max() >= 6  # it repeats, once a block
    pixels = np.asarray(floor.visual.material.baseColorTexture)
    assert (pixels == texture(blocks["bricks"].block.texture)).all()


def test_merged_faces_cover_exactly_what_is_exposed():
    blocks = content().blocks
    kinds = [0, blocks["stone"].number, blocks["bricks"].number]
    numbers = np.random.default_rng(2).choice(kinds, (8, 9, 10), p=(0.2, 0.7, 0.1))
    corners = surface(numbers.astype(np.uint16), looks_of(blocks)).corners
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0])
    exposed = sum(np.diff(np.pad(numbers > 0, 1), axis=axis).sum() for axis in range(3))
    assert np.abs(areas).sum() == exposed > len(corners)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (sponge((60000, 60000, 60000), {"air": 0}, [0]), "太大"),
        (sponge((600, 1, 1), {"stone": 0}, [0] * 600), "太大"),
        (sponge((2, 1, 1), {"stone": 0}, [0]), "损坏"),
        (sponge((1, 1, 1), {"stone": 0}, [1]), "损坏"),
        (sponge((1, 1, 1), {"stone": 0}, [0])[:-5], "损坏"),
        (sponge((1, 1, 1), {"air": 0}, [0]), "没有方块"),
        (gzip.compress(b"\x0a\0\0" + b"\x0a\0\0" * 5000), "太多"),
        (gzip.compress(b"\x0a\0\0\x09\0\0\x0a\x7f\xff\xff\xff\0"), "损坏"),
        (gzip.compress(bytes(1 << 21)), "解压后太大"),
        (magica(BAR, transform(0, 0)), "损坏"),
        (magica(BAR, *(chunk(b"nGRP", n, {}, 2, n + 1, n + 1) for n in range(40))), "损坏"),
        (b"MTSM\0\x09" + bytes(6), "第 9 版"),
        (b"", "不是蓝图"),
    ],
    ids=lambda value: "" if isinstance(value, str) else str(len(value)),
)
def test_refusals_are_clear(data, reason, monkeypatch):
    monkeypatch.setattr(schematic, "LARGEST_UNPACKED", 1 << 20)
    with pytest.raises(PlayerError, match=reason), capped():
        converted(data)


def test_fuzzed_files_are_read_or_refused():
    rng = random.Random(1)
    entity = {"Id": "fangcun:extra", "Pos": (0, 0, 0), "Data": {"Json": b'{"containers":[1]}'}}
    sides = dict.fromkeys(("Width", "Height", "Length"), nbt.Short(1))
    inner = {"Palette": {"fangcun:chest[facing=1]": 0}, "Data": b"\0", "BlockEntities": [entity]}
    samples = (
        nbt.encode({"Schematic": {"Version": 3, **sides, "Blocks": inner}}),
        gzip.decompress(sponge((2, 1, 1), {"a:door[facing=east]": 200, "rail": 1}, [200, 1], 2)),
        luanti((2, 1, 1), ["a:fence", "a:stair_inner"], [(0, 127, 0), (1, 127, 22)]),
        SCENE,
    )
    for sample in samples:
        seen = set()
        for _ in range(300):
            data = bytearray(sample)
            for _ in range(rng.randint(1, 2)):
                data[rng.randrange(len(data))] = rng.choice((0, 1, 9, 127, 255, rng.randrange(256)))
            with outcome(seen):
                converted(bytes(data[: rng.randint(0, 8 * len(data))]))
        assert seen == {"read", "refused"}
