"""The bridge from NumPy arrays and Pillow images to Panda's objects."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    Geom,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    GraphicsStateGuardian,
    OmniBoundingVolume,
    SamplerState,
    Texture,
)
from PIL import Image

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "basic render", "software renderer")

SHORT_INDEX_QUADS = (1 << 14) - 1


def vertex_format(**columns: int) -> GeomVertexFormat:
    """Interleaved float columns, by name and width. Shaders see `vertex` as `p3d_Vertex`."""
    layout = GeomVertexArrayFormat()
    for name, width in columns.items():
        layout.add_column(
            name, width, Geom.NT_float32, Geom.C_point if name == "vertex" else Geom.C_other
        )
    return GeomVertexFormat.register_format(layout)


@lru_cache(256)
def _quads(count: int) -> GeomTriangles:
    """Meshes of one size share their indices."""
    triangles, short = GeomTriangles(Geom.UH_static), count <= SHORT_INDEX_QUADS
    triangles.set_index_type(Geom.NT_uint16 if short else Geom.NT_uint32)
    kind = np.uint16 if short else np.uint32
    firsts = np.arange(0, 4 * count, 4, dtype=kind)
    pattern = np.empty((count, 6), kind)
    for place, corner in enumerate((0, 1, 2, 0, 2, 3)):  # NumPy is slow over rows this short
        pattern[:, place] = firsts + corner
    indices = triangles.modify_vertices()
    indices.modify_handle().copy_data_from(pattern)
    triangles.set_minmax(0, count * 4 - 1, indices, indices)  # only strips read the last two
    return triangles


def quad_geom(layout: GeomVertexFormat, vertices: NDArray[Any]) -> Geom:
    """A Geom from a contiguous array that holds four anticlockwise vertices for each quad.

    It is never culled by itself: give its node bounds if it should be.
    """
    data = GeomVertexData("quads", layout, Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(vertices)
    geom = Geom(data)
    geom.add_primitive(_quads(data.get_num_rows() // 4))
    geom.set_bounds(OmniBoundingVolume())
    return geom


def make_texture(image: Image.Image, *, smooth: bool = True, mipmap: bool = False) -> Texture:
    """`smooth=False` suits pixel art, and art baked at the size it has on screen."""
    texture = Texture()
    update_texture(texture, image)
    texture.set_magfilter(SamplerState.FT_linear if smooth else SamplerState.FT_nearest)
    texture.set_minfilter(SamplerState.FT_linear_mipmap_linear if mipmap else texture.magfilter)
    texture.set_wrap_u(SamplerState.WM_clamp)
    texture.set_wrap_v(SamplerState.WM_clamp)
    return texture


def update_texture(texture: Texture, image: Image.Image) -> None:
    texture.setup_2d_texture(image.width, image.height, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image(image.convert("RGBA").tobytes("raw", "BGRA", 0, -1))


def texture_image(texture: Texture) -> Image.Image:
    """An opaque copy of a texture in RAM, such as a screenshot; black if it was never drawn."""
    size = (max(1, texture.get_x_size()), max(1, texture.get_y_size()))
    if not texture.has_ram_image():
        return Image.new("RGB", size)
    pixels = bytes(memoryview(texture.get_ram_image()))  # type: ignore[arg-type]
    order = "BGRX"[: texture.get_num_components()]  # Pillow reorders much faster than Panda
    return Image.frombytes("RGB", size, pixels, "raw", order, 0, -1)


def is_software(gsg: GraphicsStateGuardian) -> bool:
    return any(word in gsg.get_driver_renderer().lower() for word in SOFTWARE_RENDERERS)
