"""Reading the player's pictures, framing one, and the camera's filters."""

import base64
import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageOps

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
# Black, with a white corner, stored on its side. The library that players get cannot write HEIC.
HEIC = base64.b64decode(
    "AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAaFtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAA"
    "AAAAAAAAADRpbG9jAAAAAERAAAIAAQAAAAABxQABAAAAAAAAAI4AAgAAAAACUwABAAAAAAAAACQAAAA4aWluZgAAAAAA"
    "AgAAABVpbmZlAgAAAAABAABodmMxAAAAABVpbmZlAgAAAQACAABFeGlmAAAAAA5waXRtAAAAAAABAAAA4GlwcnAAAADA"
    "aXBjbwAAAHhodmNDAQNwAAAAkAAAAAAAHvAA/P34+AAADwNgAAEAGEABDAH//wNwAAADAJAAAAMAAAMAHroCQGEAAQAr"
    "QgEBA3AAAAMAkAAAAwAAAwAeoCCBhZbqSSmubgIaDAgAAAMAyAAAAwAIQGIAAQAHRAHBcrAiQAAAABNjb2xybmNseAAB"
    "AA0ABoAAAAAUaXNwZQAAAAAAAABAAAAAYAAAABBwaXhpAAAAAAMICAgAAAAJaXJvdAMAAAAYaXBtYQAAAAAAAAABAAEF"
    "gQIDBIUAAAAaaXJlZgAAAAAAAAAOY2RzYwACAAEAAQAAALptZGF0AAAAiigBrwngIYU0pf//xRFSzroWTKZZ3H/g7box"
    "Tcsp1ypPd6iqINg8f/IBNL0jHc+qc3UkL3P/fu/cCMyDz7LDCtcypRVeh64tiE3V7rf4EAT5bhUXdS9s2EeQ82XwnWKK"
    "+zOYWE+P46sxQwtDdV/7U8DdKhjM/DxzSfPFtYVaONPSKb5Poir/idPpjgAAAAZFeGlmAABNTQAqAAAACAABARIAAwAA"
    "AAEABgAAAAAAAA=="
)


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


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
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
        ("RGBA", (0, 0, 0, 0), "WEBP", 255),
        ("1", 1, "PNG", 255),
        ("CMYK", (0, 0, 0, 127), "JPEG", 128),
    ],
)
def test_every_kind_of_pixel_keeps_its_brightness(read, mode, color, kind, level):
    found = read(encoded(Image.new(mode, (8, 8), color), kind))
    assert found.getpixel((4, 4)) == pytest.approx((level,) * 3, abs=2)


def test_a_heic_comes_out_upright(read):
    found = read(HEIC)
    assert found.size == (96, 64)
    assert min(found.getpixel((16, 16))) > 240 > 15 > max(found.getpixel((80, 48)))


def test_a_colour_profile_is_applied_and_a_damaged_one_ignored(read):
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    red, blue = profile.index(b"rXYZ"), profile.index(b"bXYZ")
    profile[red], profile[blue] = ord("b"), ord("r")  # its red is now blue
    image = Image.new("RGB", (8, 8), (250, 0, 0))
    found = read(encoded(image, "PNG", icc_profile=bytes(profile)))
    assert found.getpixel((4, 4)) == pytest.approx((0, 0, 250), abs=3)
    assert read(encoded(image, "PNG", icc_profile=b"nonsense")).getpixel((4, 4)) == (250, 0, 0)


def test_a_panorama_stays_high_enough_for_a_wallpaper(read):
    assert read(encoded(Image.new("L", (6000, 1500)), "JPEG")).size == (3680, 920)


@given(st.floats(0.2, 5), st.floats(-1, 2), st.floats(-1, 2), st.floats(0, 9))
def test_a_wallpaper_always_fills_the_screen(shape, x, y, zoom):
    framing = Framing(Rect(0, 0, 520, 920), shape, fills=True)
    framing.look_at((x, y), zoom)
    part = framing.shown
    assert -1e-9 <= min(part.x, part.y) <= max(part.right, part.bottom) <= 1 + 1e-9
    assert part.w * shape / part.h == pytest.approx(520 / 920)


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
        (encoded(photo("lake", 64, 64), "WEBP")[:300], "损坏"),
        (HEIC[:-40], "损坏"),
        (HEIC[:60], "损坏"),
        (png_claiming(9000, 9000), "9000×9000.*8000 万像素"),
        (png_claiming(90_000, 90_000), "8000 万像素"),
    ],
    ids=range(9),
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
