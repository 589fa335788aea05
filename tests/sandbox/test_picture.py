"""What the picture is made from: the relief map, far tiles' edges, and where water lies."""

from types import SimpleNamespace

import numpy as np
import pytest

from game.engine.content import ConfigError
from game.sandbox.client.meshing.builder import Builder, Order
from game.sandbox.client.meshing.looks import Pass, looks_of
from game.sandbox.client.meshing.mesher import FIRST_LID, SIDES, mesh_box
from game.sandbox.client.meshing.relief import STEP, Area, ReliefMaker, lit_map, shade_heights
from game.sandbox.client.meshing.waters import find_waters, water_levels
from game.sandbox.client.render.land import dissolves
from game.sandbox.content.loading import load_content
from game.sandbox.protocol.events import Surveyed
from game.sandbox.voxels.light import direct_sky
from game.sandbox.voxels.tiles import Tile
from game.sandbox.worldgen.terrain import Surface, Terrain
from tests.sandbox.test_play import NEAR, typed
from tests.sandbox.test_quality import picture

LOW, HIGH = 100, 220


@pytest.fixture(scope="module")
def content():
    return load_content()


class Mesa(Terrain):
    """High to the west of x = 0 and low to the east, with a biome for each."""

    def __init__(self, content):
        self.height, self._stone = 384, content.blocks["stone"].number

    def surface(self, x, y, count, step=1):
        west = np.tile(x + np.arange(count) * step < 0, (count, 1))
        height = np.where(west, HIGH, LOW)
        return Surface(height, 1 * west, 0 * height, 0 * height, west, 0 * height)

    def generate(self, x, y, count, step, wide):
        under = np.arange(self.height)[:, None, None] < self.surface(x, y, count, step).height
        return under * np.uint16(self._stone)


@pytest.fixture(scope="module")
def relief(content):
    return ReliefMaker(Mesa(content), np.zeros((1, 3)), [True, False]).make(Area.around(0, 0, 256))


def test_mist_has_a_floor_at_each_height_and_cloud_lies_only_over_its_biome(relief):
    assert [relief.at(relief.floor, x, 0) for x in (-200, 200)] == pytest.approx([HIGH, LOW])
    assert [relief.at(relief.cover, x, 0) for x in (-200, 200)] == [0, 1]


def test_a_river_is_found_as_far_as_its_foam_is_drawn(relief):
    streams = np.zeros((*relief.height.shape, 3))
    left, near = relief.area.corner
    streams[-near // STEP, (120 - left) // STEP] = 0, -1, LOW
    found = relief._replace(streams=streams).has_river
    assert [found(x, 0, 72) for x in (20, 45, 195, 220)] == [False, True, True, False]


def test_a_cliff_casts_a_shadow_as_long_as_the_sun_says(relief):
    shaded = shade_heights(relief.height, (-0.7, 0, 0.7))[40] > relief.height[40]
    assert shaded.sum() * STEP == pytest.approx(HIGH - LOW, abs=2 * STEP)
    assert not (shade_heights(relief.height, (0.7, 0, 0.7)) > relief.height).any()


def test_a_cliff_is_bright_only_when_it_faces_the_sun(relief):
    brink = -relief.area.corner[0] // STEP - 1
    morning, evening = (int(lit_map(relief, (x, 0, 0.6))[40, brink, 0]) for x in (0.8, -0.8))
    assert morning > 200 and evening < 100


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_cliff_on_a_far_tile_s_border_is_drawn_to_its_foot(content, level):
    tile = Tile(level, -1, 0)
    builder = Builder(SimpleNamespace(blocks=content.blocks), Mesa(content))
    (mesh,) = builder.build(Order(tile, Surveyed(tile, ()), True, False)).meshes

    def heights(side):
        start, end = mesh.starts[Pass.SOLID * SIDES + side :][:2]
        return (mesh.vertices[start:end, :, 0] >> 20) / 16 + mesh.base

    assert (heights(0).min(), heights(0).max()) == (LOW - 1, HIGH)
    assert heights(FIRST_LID).min() < LOW - (1 << level)  # for a neighbour of another size
    assert heights(1).min() == HIGH - 1  # where the land goes on level, no more is drawn


@pytest.fixture(scope="module")
def waters(content):
    """A tarn at 150 that falls into a lake at 135."""
    stone, water = (content.blocks[name].number for name in ("stone", "water"))
    volume = np.zeros((32, 34, 34), np.uint16)
    volume[:5], volume[5], volume[:20, :, :12], volume[20, :, :12] = stone, water, stone, water
    volume[20, :, 11] = stone
    volume[6:21, 16, 12] = volume[20, 16, 11] = water
    light = direct_sky(volume).astype(np.uint16)
    mesh = mesh_box(volume, light, looks_of(content.blocks), 130, sealed=False)
    return find_waters(Tile(0, 2, 0), [mesh])


@pytest.mark.parametrize(("south", "gradual"), [(20, False), (50, True)])
def test_a_tile_and_its_children_trade_places_all_in_one_way(south, gradual):
    parent = Tile(1, 0, 0)
    children, (x, y) = parent.children(), parent.corner
    assert dissolves(parent, children, x, y - south) == gradual
    assert {dissolves(child, [parent], x, y - south) for child in children} == {gradual}


def test_spray_rises_from_the_foot_of_a_fall(waters):
    assert len(waters.falls)
    for foot in waters.falls:
        assert foot == pytest.approx((75.5, 15.5, 135, 15), abs=0.6)


def test_the_mirror_lies_on_the_water_in_view_whatever_its_height(waters):
    def chosen(eye, ahead):
        return water_levels(waters.pools, eye, ahead, None, outdoors=True)

    assert chosen((75, 16, 153), (-1, 0, 0))[0] == 149.875
    assert chosen((95, 16, 138), (-1, 0, 0)) == [134.875]
    assert chosen((95, 16, 120), (-1, 0, 0)) == []
    assert sorted(chosen((120, 16, 170), (-1, 0, 0))) == [134.875, 149.875]


def test_every_sea_and_cave_has_an_air_of_its_own(content):
    seas = ("ocean", "coral_sea", "kelp_sea", "deep_sea", "frozen_sea")
    caves = [name for name, biome in content.biomes.items() if biome.role == "cave"]
    assert len({content.air_of(name).water for name in seas}) == len(seas)
    assert len({content.air_of(name).cave for name in ("", *caves)}) == len(caves) + 1 > 5


@pytest.mark.parametrize("line", ['biomes = ["nowhere"]', 'water = "blue"', "clarity = 0"])
def test_a_pack_s_air_is_checked(tmp_path, line):
    folder = tmp_path / "packs" / "mine" / "airs"
    folder.mkdir(parents=True)
    (folder / "mine.toml").write_text(f"[mine]\n{line}\n")
    with pytest.raises(ConfigError, match=f"mine.{line.split()[0]}"):
        load_content(tmp_path)


def test_on_a_terrace_in_the_sky_figures_cast_shadows_and_a_pond_mirrors(launch, tmp_path):
    plain = [f"--set=sandbox.{name}=off" for name in ("clouds", "particles", "bloom", "sun_shafts")]
    player = launch("--play", "sandbox", *NEAR, *plain, size="426x240")
    terrace = "fill ~-9 ~-3 ~47 ~9 ~16 ~49 stone", "fill ~-5 ~5 ~49 ~5 ~13 ~49 water"
    wall = "fill ~-5 ~14 ~50 ~5 ~14 ~59 lantern"
    player.do(
        "tap 新建世界", "tap 创造", "tap 创建", *typed(*terrace, wall, "tp ~ ~ ~50", "time noon")
    )
    player.do(f"look {player.do()['game']['heading'] / 0.12} 0")  # to the north

    def change(effect, *lines):
        player.do(*lines)
        off, on = (
            picture(player, tmp_path / f"{effect}-{choice}.png", f"set sandbox.{effect}={choice}")
            for choice in ("off", "on")
        )
        return on - off

    pond = change("reflections")[134:150, 190:236]
    assert pond[..., 0].mean() > 20 + pond[..., 2].mean()  # the red wall, where the sky was
    ground = change("shadows", "look 0 600")[60:130, 170:256].mean(axis=2)
    assert 0.05 < (ground < -15).mean() < 0.8  # the player's own, though the figure is unseen


def test_the_star_sea_s_sky_is_the_same_from_under_an_island(launch, tmp_path):
    player = launch("--play", "sandbox", *NEAR, size="640x360")
    player.do("tap 新建世界", "tap 创造", "tap 创建", *typed("realm starsea"), "wait 3")
    player.do("key space", "key space", *typed("tp ~0 ~0 8"), "look 0 -2000", "look 0 900")
    skies = []
    for block in ("air", "stone"):
        player.do(*typed(f"fill ~-20 ~-20 ~3 ~20 ~20 ~3 {block}"), "wait 4")
        skies.append(picture(player, tmp_path / f"{block}.png")[150:250, :380, :3])
    assert np.abs(skies[0] - skies[1]).mean() < 5  # stars twinkle


@pytest.mark.parametrize("land", ["classic", "continents", "flat"])
def test_water_in_the_dark_is_drawn_on_every_land(launch, land):
    player = launch("--play", "sandbox", *NEAR, f"--set=sandbox.land={land}", size="426x240")
    cistern = "fill ~2 ~2 ~ ~6 ~6 ~4 stone", "fill ~3 ~3 ~1 ~5 ~5 ~3 water"
    player.do("tap 新建世界", "tap 创造", "tap 创建", *typed(*cistern, "count ~3 ~3 ~1 ~5 ~5 ~3"))
    assert player.do("frames 1")["game"]["counted"] == {"water": 27}
