"""Shaders and textures on drivers that give no more than OpenGL 3.2 promises, or less."""

import re
import sys

import numpy as np
from PIL import Image

from game.engine.rendering.shaders import all_programs, source
from game.sandbox.client.render.block_textures import block_textures
from game.sandbox.voxels.blocks import MAX_TEXTURES
from tests.platform.live import FAULTS
from tests.player import ROOT

SANDBOX = ("--headless", "--size", "480x270", "--script", "-", "--set", "sandbox.view_distance=48")


def photograph(open_bench, folder, command, *settings):
    arguments = [word for setting in settings for word in ("--set", f"sandbox.{setting}")]
    bench = open_bench(*SANDBOX, *arguments, command=command, play="sandbox", data_dir=folder)
    told = bench.do("tap 新建世界", "tap 创建", "look 0 150")["texts"]
    bench.do("wait 12", f"shot {folder / 'shot.png'}")
    with Image.open(folder / "shot.png") as picture:
        return np.asarray(picture).astype(int), told


def test_every_shader_file_is_in_a_declared_program():
    declared = {file for each in all_programs() for file in (each.vertex, each.fragment)}
    assert declared == {*(ROOT / "game").rglob("*.vert"), *(ROOT / "game").rglob("*.frag")}


def test_no_mipmap_is_chosen_after_a_discard():
    """Derivatives are undefined once neighbouring pixels may have stopped."""
    for program in all_programs():
        text = source(program.fragment, program.defines)
        assert text.isascii()
        functions = re.findall(r"^\w+ (\w+)\([^)]*\) \{(.*?)^\}", text, re.DOTALL | re.MULTILINE)
        stopping, deriving = ["discard"], ["texture", "dFdx", "dFdy", "fwidth"]
        for name, body in functions:
            stop = re.search(rf"\b({'|'.join(stopping)})\b", body)
            derives = re.compile(rf"\b({'|'.join(deriving)})\(")
            assert not (stop and derives.search(body, stop.end())), (str(program), name)
            stopping += [name] * bool(stop)
            deriving += [name] * bool(derives.search(body))


def test_the_most_textures_fit_in_256_layers():
    assert (
        block_textures(["plain #ffffff"] * MAX_TEXTURES, packed=True, turfs={}).get_z_size() == 256
    )


def test_the_land_looks_the_same_with_few_layers_or_with_failed_effects(open_bench, tmp_path):
    plain = (sys.executable, "main.py")
    expected, _ = photograph(open_bench, tmp_path / "a", plain, "quality=medium")
    packed, _ = photograph(open_bench, tmp_path / "b", (*FAULTS, "few_layers"), "quality=medium")
    assert (np.abs(packed - expected).max(axis=2) > 24).mean() < 0.01

    driver = (*FAULTS, "refused=CASTER,REFLECTIONS,SPREAD")
    effects = ("quality=medium", "shadows=on", "reflections=on", "bloom=on")
    without, told = photograph(open_bench, tmp_path / "c", driver, *effects)
    assert (without != expected).any(axis=2).mean() < 0.01
    assert all(f"画不出“{name}" in "".join(told) for name in ("动态阴影", "水面倒影", "泛光"))
