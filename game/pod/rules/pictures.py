"""The player's own pictures: reading a file of theirs, and the form in which one is kept."""

import io
import struct
import warnings
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from game.engine.errors import PlayerError, explain

SUFFIXES = (".png", ".jpg", ".jpeg")
LARGEST_FILE = 50  # megabytes
MOST_PIXELS = 80_000_000
KEPT_SIDE = 2048  # a larger picture is reduced to this
LONGEST_TITLE = 30
LIMITS = f"可以导入 PNG 和 JPEG 图片，最大 {LARGEST_FILE} MB、{MOST_PIXELS // 10_000} 万像素。"
SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")
BROKEN = "这张图片已损坏，或者没有下载完整。"


def read_picture(path: Path) -> Image.Image:
    """Upright, opaque, and no larger than it is kept."""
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
    if not data.startswith(SIGNATURES):
        raise PlayerError("这个文件的内容不是 PNG 或 JPEG 图片，请先转换格式。")
    return decode(data, KEPT_SIDE)


def decode(data: bytes, longest: int) -> Image.Image:
    too_large = f"超过了 {MOST_PIXELS // 10_000} 万像素的上限。"
    try:
        with warnings.catch_warnings(action="ignore"):  # of a size that is refused just below
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        if image.width * image.height > MOST_PIXELS:
            raise PlayerError(f"这张图片有 {image.width}×{image.height} 像素，{too_large}")
        image.draft(None, _reduced(image, longest))
        image = _opaque(ImageOps.exif_transpose(image))
        image = image.resize(_reduced(image, longest), reducing_gap=2)
    except Image.DecompressionBombError as error:
        raise PlayerError(f"这张图片{too_large}") from error
    except (UnidentifiedImageError, OSError, ValueError, SyntaxError, struct.error) as error:
        raise PlayerError(BROKEN) from error
    return image


def _reduced(image: Image.Image, longest: int) -> tuple[int, int]:
    """Pillow's `thumbnail` would round a thin picture down to nothing."""
    shrink = max(1, max(image.size) / longest)
    return max(1, round(image.width / shrink)), max(1, round(image.height / shrink))


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # converting it would clip, not scale
        image = image.point(lambda level: level / 257).convert("L")
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper, image = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    paper.paste(image, mask=image)
    return paper


def encode(image: Image.Image) -> bytes:
    """A JPEG without the original's metadata, which may say where it was taken."""
    data = io.BytesIO()
    image.save(data, "JPEG", quality=90, subsampling=0, comment=b"")
    return data.getvalue()


def title_of(path: Path) -> str:
    return "".join(filter(str.isprintable, path.stem)).strip()[:LONGEST_TITLE] or "照片"
