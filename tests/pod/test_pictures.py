"""Reading the player's pictures, framing one, and the camera's filters."""

import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from game.engine.errors import PlayerError
from game.engine.geometry import Rect
from game.pod.rules import pictures
from game.pod.rules.framing import Framing
from models_procedural.pod.filters import FILTERS
from models_procedural.pod.photos import photo

ORIENTATION = 0x0112
# How a camera that writes each orientation has stored an upright picture.
STORED = {
    2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE",
    6: "ROTATE_90", 7: "TRANSVERSE", 8: "ROTATE_270",
}  # fmt: skip


def encoded(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def png_claiming(width, height):
    data = encoded(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.fixture
def read(tmp_path):
    def read_bytes(data):
        (tmp_path / "picture.png").write_bytes(data)
        return pictures.read_picture(tmp_path / "picture.png")

    return read_bytes


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("orientation", STORED)
def test_every_orientation_comes_out_upright(read, kind, orientation):
    upright, exif = Image.new("RGB", (48, 32)), Image.Exif()
    upright.paste("white", (0, 0, 16, 16))
    exif[ORIENTATION] = orientation
    found = read(encoded(upright.transpose(Image.Transpose[STORED[orientation]]), kind, exif=exif))
    assert found.size == (48, 32)
    assert min(found.getpixel((8, 8))) > 240
    assert not Image.open(io.BytesIO(pictures.encode(found))).getexif()


@pytest.mark.parametrize(
    ("mode", "color", "kind", "level"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("LA", (0, 128), "PNG", 127),
        ("I;16", 0x8080, "PNG", 128),
        ("1", 1, "PNG", 255),
        ("CMYK", (0, 0, 0, 127), "JPEG", 128),
    ],
)
def test_every_kind_of_pixel_keeps_its_brightness(read, mode, color, kind, level):
    found = read(encoded(Image.new(mode, (8, 8), color), kind))
    assert found.getpixel((4, 4)) == pytest.approx((level,) * 3, abs=2)


def test_a_large_or_thin_picture_is_reduced(read):
    assert read(encoded(Image.new("L", (5000, 2500)), "JPEG")).size == (2048, 1024)
    assert read(encoded(Image.new("L", (9000, 1)), "JPEG")).size == (2048, 1)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "空的"),
        (encoded(Image.new("L", (8, 8)), "GIF"), "不是 PNG 或 JPEG"),
        (encoded(photo("lake", 64, 64), "JPEG")[:900], "损坏"),
        (encoded(photo("lake", 64, 64), "PNG")[:900], "损坏"),
        (png_claiming(9000, 9000), "9000×9000.*8000 万像素"),
        (png_claiming(90_000, 90_000), "8000 万像素"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause(read, data, reason):
    with pytest.raises(PlayerError, match=reason):
        read(data)


def test_an_oversized_or_missing_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(51 << 20)
    with pytest.raises(PlayerError, match="50 MB"):
        pictures.read_picture(tmp_path / "huge.jpg")
    with pytest.raises(PlayerError, match="不存在"):
        pictures.read_picture(tmp_path / "gone.jpg")


@given(st.lists(st.tuples(st.floats(0.2, 5), st.floats(-600, 600), st.floats(-600, 600))))
def test_an_enlarged_picture_never_leaves_a_gap_that_it_could_fill(moves):
    framing = Framing(Rect(0, 0, 500, 600), 2)
    for factor, x, y in moves:
        framing.magnify(factor, (x, y))
        framing.pan(y, x)
        assert abs(framing.shift[0]) <= 250 * framing.zoom - 250 + 1e-6
        assert abs(framing.shift[1]) <= max(0, 125 * framing.zoom - 300) + 1e-6


def test_the_filters_differ_and_look_alike_at_any_size():
    large, looks = photo("lake", 480, 480), []
    for _, apply in FILTERS.values():
        pair = (ImageOps.fit(apply(each), (24, 24)) for each in (large, large.reduce(2)))
        first, second = (np.asarray(each, float) for each in pair)
        assert np.abs(first - second).mean() < 4
        looks.append(apply(large).tobytes())
    assert len(set(looks)) == len(FILTERS)
