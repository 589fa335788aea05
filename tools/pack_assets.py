"""Rebuild the bundled assets that are cut from larger originals.

The fonts need `fonttools` and `uharfbuzz`. docs/credits.md says where the inputs come from.
"""

import argparse
import gzip
import json
import math
import tomllib
import zipfile
from collections import defaultdict
from pathlib import Path

ASSETS = Path(__file__).parents[1] / "game" / "assets"
VARIATION_SELECTOR = "\ufe0f"
SHORTCUT_COST = 60  # a word spelt in part ranks as if it were 400 times rarer
SHORTCUTS_KEPT = {1: 200, 2: 60}  # by the letters typed; otherwise 16


def _gb2312(rows: range) -> str:
    pairs = (bytes((high, low)) for high in rows for low in range(0xA1, 0xFF))
    return "".join(pair.decode("gb2312", "ignore") for pair in pairs)


def pack_brush(source: Path) -> None:
    """Keep the everyday half of GB2312, and the sandbox's own words. The rest is drawn in bold."""
    from fontTools import subset

    root = ASSETS.parents[1]
    files = (*root.glob("config/sandbox/**/*.toml"), *root.glob("game/sandbox/**/*.py"))
    used = {char for file in files for char in file.read_text("utf-8") if "一" <= char <= "龥"}
    text, target = _gb2312(range(0xB0, 0xD8)) + "".join(used), ASSETS / "fonts" / "MaShanZheng.ttf"
    subset.main([str(source), f"--text={text}", "--no-hinting", f"--output-file={target}"])


def pack_bold(source: Path) -> None:
    """Keep GB2312 and Latin: rarer characters are drawn in the regular weight."""
    from fontTools import subset

    text = _gb2312(range(0xA1, 0xF8))
    target = ASSETS / "fonts" / "NotoSansSC-Bold.ttf"
    ranges = "20-17F,2010-2027,2190-2193,2212"
    subset.main([str(source), f"--text={text}", f"--unicodes={ranges}", f"--output-file={target}"])


def pack_emoji(font_file: Path, listing: Path) -> None:
    """One PNG for each emoji that the font draws as a single glyph, and an index by group."""
    import uharfbuzz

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


def _additions(rows: list[list[str]]) -> list[list[str]]:
    """Today's words, as rows of the dictionary: word, reading and weight."""
    added = tomllib.loads(Path(__file__).with_name("pinyin_additions.toml").read_text("utf-8"))
    readings = {word: reading for word, reading, _ in sorted(rows, key=lambda row: int(row[2]))}
    readings |= added["readings"]

    def read(word: str) -> list[str]:
        if not word:
            return []
        known = next(word[:n] for n in range(len(word), 0, -1) if word[:n] in readings)
        return [readings[known], *read(word[len(known) :])]

    return [
        [word, " ".join(read(word)), str(group["weight"])]
        for group in added["groups"]
        for word in group["words"].split()
    ]


def pack_names(*packages: Path) -> None:
    """CLDR's English and Chinese names for each emoji of the archive, the short name first.

    `packages` are the folders of CLDR's JSON annotations and derived annotations.
    """
    with zipfile.ZipFile(ASSETS / "emoji" / "emoji.zip") as archive:
        groups = json.loads(archive.read("index.json"))
    names: dict[str, list[list[str]]] = {
        emoji: []
        for members in groups.values()
        for emoji, _ in members
        if not any("\U0001f3fb" <= char <= "\U0001f3ff" for char in emoji)
    }
    for language in ("en", "zh"):
        notes = {}
        for package in packages:
            (file,) = package.glob(f"*/{language}/annotations.json")
            (table,) = json.loads(file.read_bytes()).values()
            notes |= table["annotations"]
        for emoji, both in names.items():
            note = notes[emoji.replace(VARIATION_SELECTOR, "")]
            both.append(list(dict.fromkeys([*note["tts"], *note.get("default", ())])))
    packed = gzip.compress(json.dumps(names, ensure_ascii=False).encode(), mtime=0)
    (ASSETS / "emoji" / "names.json.gz").write_bytes(packed)


def pack_pinyin(dictionary: Path) -> None:
    """A sorted line for each spelling: `nihao 你好 98 ...`, each word with its cost, -10 ln p.

    A word is also listed under its initials, and with its last syllable unfinished.
    """
    rows = [line.split("\t") for line in dictionary.read_text("utf-8").splitlines() if "\t" in line]
    total = sum(int(weight) + 1 for _, _, weight in rows)
    rows += _additions(rows)
    whole: dict[str, dict[str, int]] = defaultdict(dict)
    shortcuts: dict[str, dict[str, int]] = defaultdict(dict)
    # Of a word's several readings, the commonest comes last, and stays.
    for word, reading, weight in sorted(rows, key=lambda row: int(row[2])):
        if not all("\u4e00" <= char <= "\u9fa5" for char in word):
            continue  # the font may lack it
        cost = round(-10 * math.log((int(weight) + 1) / total))
        *head, last = syllables = reading.split()
        spelling = "".join(syllables)
        for variant in {spelling, spelling.replace("lue", "lve").replace("nue", "nve")}:
            whole[variant][word] = cost
        for short in {"".join(head) + last[:length] for length in range(1, len(last))}:
            shortcuts[short][word] = cost + SHORTCUT_COST
        if head:
            shortcuts["".join(each[0] for each in syllables)][word] = cost + SHORTCUT_COST
    lines = []
    for spelling in sorted(whole.keys() | shortcuts.keys()):
        kept = SHORTCUTS_KEPT.get(len(spelling), 16)
        best = sorted(shortcuts[spelling].items(), key=lambda pair: pair[::-1])[:kept]
        words = sorted((dict(best) | whole[spelling]).items(), key=lambda pair: pair[::-1])
        lines.append(" ".join([spelling, *(f"{word} {cost}" for word, cost in words)]))
    packed = gzip.compress("\n".join(lines).encode(), mtime=0)
    (ASSETS / "pinyin" / "words.txt.gz").write_bytes(packed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bold", type=Path, help="Noto Sans SC Bold")
    parser.add_argument("--brush", type=Path, help="Ma Shan Zheng")
    parser.add_argument(
        "--emoji", type=Path, nargs=2, help="Noto Color Emoji, and Unicode's emoji-test.txt"
    )
    parser.add_argument(
        "--names", type=Path, nargs=2, help="CLDR's annotations and derived annotations, as JSON"
    )
    parser.add_argument("--pinyin", type=Path, help="Rime's pinyin_simp.dict.yaml")
    arguments = parser.parse_args()
    if arguments.bold:
        pack_bold(arguments.bold)
    if arguments.brush:
        pack_brush(arguments.brush)
    if arguments.emoji:
        pack_emoji(*arguments.emoji)
    if arguments.names:
        pack_names(*arguments.names)
    if arguments.pinyin:
        pack_pinyin(arguments.pinyin)
