"""Reads a song's file: its tags, cover and lyrics. Nothing here writes. It runs on a thread."""

import codecs
import io
import os
import re
import unicodedata
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from PIL import Image, ImageOps

from game.engine.errors import PlayerError
from game.engine.playback import mp3
from game.engine.playback.sources import SUFFIXES, decode
from game.engine.text.coverage import is_legible
from game.engine.text.flow import showable
from game.pod.rules.music.catalogue import LONGEST_SECONDS, Guessable, Problem, SongInfo
from game.pod.rules.music.lyrics import Lyrics, parse_lyrics

if TYPE_CHECKING:
    from tinytag import TinyTag

UNSUPPORTED = (
    ".m4a",
    ".m4b",
    ".aac",
    ".wma",
    ".ape",
    ".opus",
    ".aif",
    ".aiff",
    ".wv",
    ".dsf",
    ".dff",
)
ENCRYPTED = (
    ".ncm",
    ".kgm",
    ".kgma",
    ".kwm",
    ".mflac",
    ".mgg",
    ".qmc0",
    ".qmc3",
    ".qmcflac",
    ".m4p",
)
KNOWN = (*SUFFIXES, *UNSUPPORTED, *ENCRYPTED)
FOREIGN_MARKS = (b"ftyp", b"OpusHead", b"\x30\x26\xb2\x75", b"MAC ")  # at the start of such files
COVER_NAMES = ("cover", "folder", "front", "album", "封面")
COVER_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
LARGEST_COVER, LARGEST_LYRICS = 40_000_000, 1 << 20  # pixels; bytes
LONGEST_TAG, ID3V1_FIELD = 200, 30
TEXT_ENCODINGS = ["utf_8", "utf_16", "gb18030"]
WAV_FIELDS = (b"INAM", b"IART", b"IPRD")
# Too long a run of accents for a Western word, a pair that touches no letter, Big5's signs, or a
# pair that begins with a sign or a capital where no Western word has one (`i想`, `爱you`).
LIKE_GBK = re.compile(
    r"[\x80-\xff]{4}|(?<![A-Za-z])[\x80-\xff]{2}(?![A-Za-z])|[\x80-\x9f]"
    r"|[\xa1-\xbf][\x40-\x7e][\xa1-\xc6]"
    r"|[\xb0-\xd7][\xa1-\xfe](?![A-Za-z])|(?:[a-z][\xc0-\xd7]|[\xb0-\xb3\xb5-\xb9])[\xa1-\xfe]"
)
# A few GBK characters are valid UTF-8 too, but then read as a stray letter or two.
LIKE_UTF_8 = re.compile(r"[^\x00-\u07ff]|[^\x00-\x7f]{4}|[A-Za-z][\xc0-\u017f]|[\xc0-\u017f][a-z]")
COMMON_BIG5 = re.compile(r"(?:[\x00-\x7f]|[\xa1-\xc6][\x40-\x7e\xa1-\xfe])*[\xa1-\xc6]?")
# Two kana, and none of the half-width ones that most GBK characters would turn into.
LIKE_JAPANESE = re.compile(r"(?s)(?!.*[\uff61-\uff9f\ue000-\uf8ff\ufffd])(?:.*?[ぁ-ヶ]){2}")
COMMON_KANJI = re.compile(r"[\x00-\x7f]*(?:[\x88-\x98][\x40-\xfc][\x00-\x7f]*){2,}")


def _decoded(field: str, encoding: str) -> str:
    """ID3v1 cuts a field short, even within a character."""
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    return decoder.decode(field.encode("latin-1"), final=len(field) != ID3V1_FIELD)


def _is_japanese(fields: list[str]) -> bool:
    """Without kana: everyday kanji, which as GBK would be neither simplified nor traditional."""
    if LIKE_JAPANESE.match("".join(_decoded(field, "cp932") for field in fields)):
        return True
    return bool(COMMON_KANJI.fullmatch("".join(fields))) and any(
        not (each.encode("gb2312", "ignore") or b"" < each.encode("big5", "ignore") < b"\xc7")
        for field in fields
        for each in _decoded(field, "gb18030")
    )


def _repaired(fields: list[str]) -> list[str]:
    """Programs wrote GBK, Big5, Shift JIS or UTF-8 into tags that the standard says are Latin-1.

    A tag is too short for a detector, so its fields are judged together, by their shape.
    """
    narrow = [field for field in fields if not field.isascii() and max(field) <= "\xff"]
    as_utf_8 = "\n".join(_decoded(field, "utf-8") for field in narrow)
    if "\ufffd" not in as_utf_8 and LIKE_UTF_8.search(as_utf_8):
        encoding = "utf-8"
    elif not LIKE_GBK.search("\n".join(narrow)):
        encoding = "latin-1"
    elif _is_japanese(narrow):
        encoding = "cp932"
    else:  # Big5's common characters are rare ones in GBK, or none
        as_gbk = "".join(_decoded(field, "gb18030") for field in narrow)
        rare = as_gbk.encode("gb2312", "ignore").decode("gb2312") != as_gbk
        encoding = "big5" if rare and all(map(COMMON_BIG5.fullmatch, narrow)) else "gb18030"
    return [_decoded(field, encoding) if field in narrow else field for field in fields]


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", text.partition("\0")[0])
    return " ".join("".join(c if showable(c) else " " for c in text).split())[:LONGEST_TAG]


def _wav_fields(path: Path) -> list[str]:
    """Title, artist and album as Latin-1. Windows writes them in GBK, which tinytag loses."""
    with path.open("rb") as file:
        ends = file.read(mp3.BLOCK)
        file.seek(max(0, file.seek(0, os.SEEK_END) - mp3.BLOCK))
        ends += file.read()
    found = (re.search(field + rb".\0\0\0([^\0]*)", ends, re.DOTALL) for field in WAV_FIELDS)
    return [match[1].decode("latin-1") if match else "" for match in found]


def _open_tags(path: Path, *, image: bool = False) -> "TinyTag | None":
    from tinytag import TinyTag, TinyTagException

    with suppress(TinyTagException, OSError), path.open("rb") as file:
        tags = TinyTag.get(file_obj=file, image=image, duration=not image)  # by content
        if tags.duration or image:
            return tags
    with suppress(TinyTagException, OSError):
        return TinyTag.get(path, image=image, duration=not image)  # by name, past leading junk
    return None


def file_name(path: Path) -> str:
    """A name that was unpacked from a Chinese archive may be GBK too."""
    name = path.name
    if not name.isprintable():
        name = _repaired([os.fsencode(name).decode("latin-1")])[0]
    return _tidy(name)


def _problem(path: Path, in_cloud: bool) -> Problem:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        return "encrypted" if suffix in ENCRYPTED else "unsupported"
    if in_cloud:
        return ""
    try:
        with path.open("rb") as file:
            head = file.read(40)
    except OSError:
        return "unreadable"
    if any(head.find(mark) in (0, 4, 28) for mark in FOREIGN_MARKS):
        return "unsupported"
    with suppress(PlayerError), closing(decode(path, 8000, channels=1, frames=64)) as chunks:
        return "" if next(chunks, None) is not None else "damaged"
    return "damaged"


def _seconds(path: Path, tags: "TinyTag | None") -> float:
    with suppress(OSError, PlayerError):
        if tags and tags.duration:
            if tags.mime_type != "audio/mpeg":
                return tags.duration
            with path.open("rb") as file:
                return mp3.counted_seconds(file) or tags.duration
        return sum(map(len, decode(path, 8000, channels=1))) / 8000
    return 0.0


def describe(song: SongInfo, path: Path) -> None:
    """Fill in a song from its tags, and note its names for what they leave out."""
    song.title, song.problem = file_name(path), _problem(path, song.in_cloud)
    folders = map(file_name, list(path.parents)[: song.depth][::-1])
    song.names = (*folders, song.title.rpartition(".")[0] or song.title)
    if song.problem:
        return
    tags, fields = None if song.in_cloud else _open_tags(path), [""] * 4
    if tags:
        fields = [each or "" for each in (tags.title, tags.artist, tags.album, tags.albumartist)]
        if "\ufffd" in "".join(fields) and path.suffix.lower() == ".wav":
            with suppress(OSError):
                fields = [*_wav_fields(path), ""]
        song.disc, song.track = (min(abs(n or 0), 9999) for n in (tags.disc, tags.track))
        song.year = "".join(re.findall(r"^[0-9]{4}", tags.year or ""))
        song.rate = min(max(tags.samplerate or song.rate, 8000), 192_000)
    # A field that lost its characters when it was written says less than the file's name.
    title, song.artist, song.album, song.album_artist = (
        _tidy(field) if field.strip("? ") and "\ufffd" not in field else ""
        for field in _repaired(fields)
    )
    if not is_legible(title):  # the file's name may be in a script that the fonts have
        title = ""
    song.title = title or song.names[-1]
    song.untagged = tuple(
        field
        for field in get_args(Guessable)
        if not (title if field == "title" else getattr(song, field))
    )
    song.seconds = 0 if song.in_cloud else round(min(_seconds(path, tags), LONGEST_SECONDS), 3)


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _beside(path: Path, stems: tuple[str, ...], suffixes: tuple[str, ...]) -> list[Path]:
    """Files of its folder with those names, in any letter case, the first stem first."""
    names = [folded(stem + suffix) for stem in stems for suffix in suffixes]
    with suppress(OSError):
        found = {folded(name): name for name in os.listdir(path.parent)}  # noqa: PTH208
        return [path.with_name(found[name]) for name in names if name in found]
    return []


def read_cover(path: Path, side: int) -> Image.Image | None:
    """The picture in the file, or else one beside it, as a square."""
    tags = _open_tags(path, image=True)
    inside = tags.images.any if tags else None
    if inside and (cover := _square(io.BytesIO(inside.data), side)):
        return cover
    files = _beside(path, (path.stem, *COVER_NAMES), COVER_SUFFIXES)
    return next(filter(None, (_square(file, side) for file in files)), None)


def _square(file: Path | io.BytesIO, side: int) -> Image.Image | None:
    errors = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)
    with (
        suppress(*errors),
        Image.open(file, formats=("JPEG", "PNG", "WEBP", "BMP", "GIF")) as image,
    ):
        if image.width * image.height <= LARGEST_COVER:
            image.draft("RGB", (side, side))
            cover = ImageOps.fit(image.convert("RGBA"), (side, side), Image.Resampling.HAMMING)
            return Image.alpha_composite(Image.new("RGBA", cover.size, "white"), cover).convert(
                "RGB"
            )
    return None


def read_text(file: Path, most: int) -> str:
    from charset_normalizer import from_bytes

    with file.open("rb") as opened:
        # The default threshold takes so many brackets, slashes and digits for noise.
        found = from_bytes(opened.read(most), cp_isolation=TEXT_ENCODINGS, threshold=10)
    return str(found.best() or "").lstrip("\ufeff")


def read_lyrics(path: Path) -> Lyrics:
    """From the `.lrc` file of the same name, or else from the song's tags."""
    for file in _beside(path, (path.stem, path.name), (".lrc",)):
        with suppress(OSError):
            return parse_lyrics(read_text(file, LARGEST_LYRICS))
    tags = _open_tags(path)
    inside = tags and (tags.other.get("lyrics") or tags.other.get("unsyncedlyrics"))
    return parse_lyrics(_repaired([inside[0][:LARGEST_LYRICS]])[0] if inside else "")
