"""Rebuild the two bundled assets that are cut from larger originals.

Needs `fonttools` and `uharfbuzz`. See docs/credits.md for where the inputs come from.
"""

import argparse
import json
import zipfile
from pathlib import Path

import uharfbuzz
from fontTools import subset

ASSETS = Path(__file__).parents[1] / "game" / "assets"
VARIATION_SELECTOR = "\ufe0f"


def pack_bold(source: Path) -> None:
    """Keep GB2312 and Latin: rarer characters are drawn in the regular weight."""
    pairs = (bytes((high, low)) for high in range(0xA1, 0xF8) for low in range(0xA1, 0xFF))
    text = "".join(pair.decode("gb2312", "ignore") for pair in pairs)
    target = ASSETS / "fonts" / "NotoSansSC-Bold.ttf"
    ranges = "20-17F,2010-2027,2190-2193,2212"
    subset.main([str(source), f"--text={text}", f"--unicodes={ranges}", f"--output-file={target}"])


def pack_emoji(font_file: Path, listing: Path) -> None:
    """One PNG for each emoji that the font draws as a single glyph, and an index by group."""
    font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(font_file))))
    groups: dict[str, list[tuple[str, str]]] = {}
    with zipfile.ZipFile(ASSETS / "emoji" / "emoji.zip", "w") as archive:
        for line in listing.read_text("utf-8").splitlines():
            if line.startswith("# group:"):
                group = line.partition(": ")[2]
            if "; fully-qualified" not in line:
                continue
            emoji = "".join(chr(int(code, 16)) for code in line.partition(";")[0].split())
            bare = emoji.replace(VARIATION_SELECTOR, "")
            shaped = uharfbuzz.Buffer()
            shaped.add_str(bare)
            shaped.guess_segment_properties()
            uharfbuzz.shape(font, shaped)
            if len(shaped.glyph_infos) != 1 or not shaped.glyph_infos[0].codepoint:
                continue
            png = font.get_glyph_color_png(shaped.glyph_infos[0].codepoint).data
            archive.writestr(zipfile.ZipInfo("-".join(f"{ord(c):x}" for c in bare) + ".png"), png)
            groups.setdefault(group, []).append((emoji, line.partition("# ")[2].split(" ", 2)[2]))
        archive.writestr(zipfile.ZipInfo("index.json"), json.dumps(groups, ensure_ascii=False))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bold", type=Path, help="Noto Sans SC Bold")
    parser.add_argument("emoji", type=Path, help="Noto Color Emoji")
    parser.add_argument("listing", type=Path, help="Unicode's emoji-test.txt")
    arguments = parser.parse_args()
    pack_bold(arguments.bold)
    pack_emoji(arguments.emoji, arguments.listing)
