"""The player's own pictures: reading a file of theirs, and the form in which one is kept."""

import io
import math
import re
import struct
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from game.engine.errors import PlayerError, explain
from game.engine.text.flow import clip, showable
from models_procedural.pod.body import SCREEN_HEIGHT, SCREEN_WIDTH

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif", ".bmp")
LARGEST_FILE = 50  # megabytes
MOST_PIXELS = 80_000_000
KEPT_SIDE = 2048  # a larger picture is reduced to this
DRAFT_SIDE = 2000  # near enough: a phone's JPEG is then decoded at half size, and not resized
PANORAMA_SIDE = 6144  # for one that would otherwise be too small for a wallpaper
LONGEST_TITLE = 30
LIMITS = (
    "可以导入 JPEG、PNG、HEIC、WebP 和 BMP 图片，"
    f"最大 {LARGEST_FILE} MB、{MOST_PIXELS // 10_000} 万像素。"
)
HEIF = re.compile(rb".{4}ftyp(hei[cxms]|hev[cxms]|mif1|msf1)", re.DOTALL)
SIGNATURES = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP|BM.{4}\x00{4}|" + HEIF.pattern, re.DOTALL
)
BROKEN = "这张图片已损坏，或者没有下载完整。"
# What decoders raise at a damaged file.
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)


def read_picture(path: Path, longest: int | None = None) -> Image.Image:
    """Upright, opaque, in sRGB, and no larger than it is kept, or than `longest`."""
    try:
        if (size := path.stat().st_size) > LARGEST_FILE << 20:
            raise PlayerError(
                f"这个文件有 {size / 2**20:.1f} MB，超过了 {LARGEST_FILE} MB 的上限。"
            )
        if not size:
            raise PlayerError("这个文件是空的。")
        data = path.read_bytes()
    except OSError as error:
        raise PlayerError(f"读不了这个文件：{explain(error)}。") from error
    if not SIGNATURES.match(data):
        raise PlayerError("它不是 PNG 或 JPEG 这类能导入的图片，请先转换格式。")
    return decode(data, longest)


def _open(data: bytes) -> Image.Image:
    formats = ["PNG", "JPEG", "WEBP", "BMP"]
    if HEIF.match(data):
        import pi_heif  # it loads a video decoder, which few players need

        pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        formats = ["HEIF"]
    with warnings.catch_warnings(action="ignore"):  # of a size that `decode` refuses
        return Image.open(io.BytesIO(data), formats=formats)


def decode(data: bytes, longest: int | None) -> Image.Image:
    too_large = f"超过了 {MOST_PIXELS // 10_000} 万像素的上限。"
    try:
        image = _open(data)
        if image.width * image.height > MOST_PIXELS:
            raise PlayerError(f"这张图片有 {image.width}×{image.height} 像素，{too_large}")
        profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
        image.draft(
            None, _reduced(image, longest or _kept_side(DRAFT_SIDE, image.size, image.size[::-1]))
        )
        ImageOps.exif_transpose(image, in_place=True)
        image = _opaque(image)
        image = image.resize(
            _reduced(image, longest or _kept_side(KEPT_SIDE, image.size)), reducing_gap=2
        )
    except Image.DecompressionBombError as error:
        raise PlayerError(f"这张图片{too_large}") from error
    except DAMAGE as error:
        raise PlayerError(BROKEN) from error
    return _in_srgb(image, profile) if profile else image


def _kept_side(least: int, *sizes: tuple[int, int]) -> int:
    """For a picture of any of these sizes. A panorama keeps enough to fill the screen."""
    needed = (max(w, h) * max(SCREEN_WIDTH / w, SCREEN_HEIGHT / h) for w, h in sizes)
    return max([least, *(math.ceil(side) for side in needed if side <= PANORAMA_SIDE)])


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """Phones save in a wider gamut, whose numbers look washed out if taken as they are."""
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        return ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB")) or image
    except (OSError, ImageCms.PyCMSError):  # a damaged profile need not cost the picture
        return image


def _reduced(image: Image.Image, longest: int) -> tuple[int, int]:
    """Pillow's `thumbnail` would round a thin picture down to nothing."""
    shrink = max(1, max(image.size) / longest)
    return max(1, round(image.width / shrink)), max(1, round(image.height / shrink))


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # converting it would clip, not scale
        image = image.point(lambda level: level / 257).convert("L")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    paper, image = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    paper.paste(image, mask=image)
    return paper


def encode(image: Image.Image) -> bytes:
    """A JPEG without the original's metadata, which may say where it was taken."""
    data = io.BytesIO()
    image.save(data, "JPEG", quality=90, subsampling=0, comment=b"", icc_profile=None)
    return data.getvalue()


def title_of(path: Path) -> str:
    return clip("".join(filter(showable, path.stem)).strip(), LONGEST_TITLE) or "照片"
