"""What a frame costs in this driver before any world is in it."""

import time

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import CardMaker, SamplerState, Shader, load_prc_file_data
from PIL import Image

from benchmarks.harness import SIZE
from game.engine.paths import CONFIG
from game.engine.rendering.graphics import make_texture

FRAMES, WARMING = 100, 10
VERTEX = """#version 150
uniform mat4 p3d_ModelViewProjectionMatrix;
in vec4 p3d_Vertex;
out vec2 uv;
void main() { gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex; uv = p3d_Vertex.xz; }
"""
FRAGMENT = """#version 150
uniform sampler2D p3d_Texture0;
in vec2 uv;
out vec4 color;
void main() { color = texture(p3d_Texture0, uv); }
"""


def _frame_cost(base: ShowBase) -> float:
    times = []
    for _ in range(WARMING + FRAMES):
        base.graphicsEngine.render_frame()
        times.append(time.process_time())
    return 1000 * float(np.diff(times[WARMING:]).mean())


def measure_floors() -> tuple[float, float]:
    """CPU milliseconds to clear and swap; and with one unlit, textured wall filling the window."""
    settings = (CONFIG / "engine.prc").read_text("utf-8")
    window = f"win-size {SIZE[0]} {SIZE[1]}\nsync-video 0\naudio-library-name null"
    load_prc_file_data("floor", f"{settings}\n{window}")
    base = ShowBase()
    base.win.remove_display_region(base.cam2d.node().get_display_region(0))
    cleared = _frame_cost(base)
    pixels = np.random.default_rng(0).integers(0, 256, (16, 16, 3), np.uint8)
    texture = make_texture(Image.fromarray(pixels), smooth=False)
    texture.set_minfilter(SamplerState.FT_nearest_mipmap_nearest)
    texture.set_wrap_u(SamplerState.WM_repeat)
    texture.set_wrap_v(SamplerState.WM_repeat)
    card = CardMaker("wall")
    card.set_frame(-20, 20, -20, 20)
    wall = base.render.attach_new_node(card.generate())
    wall.set_y(10)
    wall.set_texture(texture)
    wall.set_shader(Shader.make(Shader.SL_GLSL, VERTEX, FRAGMENT))
    return cleared, _frame_cost(base)
