"""Each reader of what people type or pass on ends in success or a sentence for the player.

The imports of worlds and profiles, and the console, are fuzzed beside their other tests.
Every input runs under `capped`.
"""

import base64
import random
import re
import shutil
import subprocess
import sys
import zlib
from contextlib import contextmanager

import msgspec
import pytest

from game.engine.errors import PlayerError
from game.pod.rules.challenges import Result, code_of, read_code
from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.content.loading import load_content
from game.words.rules import codes
from game.words.rules.importing.files import read_file
from game.words.rules.library import packs
from models_procedural.sandbox.textures import texture
from tests.caps import capped
from tests.player import ROOT
from tests.words.test_rounds import deal, dealer

SCRAPS = (
    *("", " ", "\n", "\r", "\t", "\0", "\ufeff", "\u200d", "\u202e", '"', "'", ",", "；", "="),
    *("-1", "0", "1.5", "1e999", "nan", "²", "9" * 5000, "true", "[]", "{}", "[" * 2000, "{x}"),
    *("../..", "#", "+", "😀", "🇨🇳🇨", "ß", "长" * 1000),
)


def garbled(text, dice):
    pieces = re.split(r"(\W)", text)
    for _ in range(dice.randint(1, 2)):
        pieces[dice.randrange(len(pieces))] = dice.choice(dice.choice((SCRAPS, pieces)))
    return "".join(pieces)


@contextmanager
def outcome(seen):
    try:
        with capped():
            yield
        seen.add("read")
    except PlayerError as error:
        assert re.search("[一-鿿]", str(error))
        seen.add("refused")


def test_word_lists(tmp_path):
    dice, seen, file = random.Random(1), set(), tmp_path / "list.csv"
    sample = '单词,表情,释义\napple,🍎,苹果\n"China",🇨🇳\nrainbow,🌧+🏹,"彩,虹"\n'
    for _ in range(600):
        data = garbled(sample, dice).encode()
        file.write_bytes(data[: dice.randint(0, 4 * len(data))])
        with outcome(seen):
            words = [entry.word for entry in read_file(file).entries]
            assert all(re.fullmatch("[A-Z]{2,16}", word) for word in words)
    assert seen == {"read", "refused"}


def test_puzzle_codes():
    dice, seen, playing = random.Random(2), set(), deal()
    packed = msgspec.msgpack.encode(playing.puzzle)
    for _ in range(600):
        inside = bytearray(packed)
        inside[dice.randrange(len(inside))] = dice.randrange(256)
        forged = codes.LONG_PREFIX + base64.b32encode(zlib.compress(inside)).decode()
        for text in (forged, garbled(dealer().short_code(playing), dice)):
            with outcome(seen):
                puzzle, _ = codes.read(text, lambda name: [packs().get(name, packs()["mixed"])])
                assert all(puzzle.spell(each.cells) == each.entry.word for each in puzzle.answers)
    assert seen == {"read", "refused"}


def test_challenge_codes():
    dice, seen, result = random.Random(3), set(), Result("snake/fast/3", 7, 120)
    for _ in range(600):
        with outcome(seen):
            assert (
                read_code(garbled(f"来比比：{code_of(result)}。", dice), [result.course]) == result
            )
    assert seen == {"read", "refused"}


def test_content_packs(tmp_path):
    dice, seen = random.Random(4), set()
    pack = shutil.copytree(ROOT / "docs" / "example-pack", tmp_path / "packs" / "fuzzed")
    for _ in range(40):
        file = dice.choice(sorted(pack.rglob("*.toml")))
        whole = file.read_text("utf-8")
        file.write_text(garbled(whole, dice), "utf-8")
        with outcome(seen):
            assert all(
                texture(recipe).size for recipe in looks_of(load_content(tmp_path).blocks).layers
            )
        file.write_text(whole, "utf-8")
    assert seen == {"read", "refused"}


LINES = (
    *("frames 1", "wait 0.1", "key space", "down w", "type 你好", "tap 设置", "touch 1 down 9 9"),
    *("look 1 1", "mouse 1 1", "resize 640 360", "focus off", "date 2030-01-31T08:00:00"),
    *("pad left_x 1",),
)
OBEY = """
import sys
from game.engine.errors import PlayerError
from game.engine.script import Script
from tests.caps import capped
from tests.monkey import released
with released("words", 1) as monkey:
    script = Script(monkey._app)
    for line in sys.stdin.buffer.read().decode().split("\\x1e"):
        try:
            with capped():
                script.execute(line)
            print("read")
        except PlayerError:
            monkey._app.services.fonts.missing.clear()
            print("refused")
"""


@pytest.mark.usefixtures("launch")
def test_scripts(tmp_path):
    rng = random.Random(5)
    lines = [garbled(rng.choice(LINES), rng) for _ in range(900)]
    lines += [f"shot {tmp_path}/{scrap}" for scrap in SCRAPS if ".." not in scrap]
    run = subprocess.run(
        [sys.executable, "-c", OBEY],
        cwd=ROOT,
        input="\x1e".join(lines).encode(),
        capture_output=True,
    )
    assert run.returncode == 0, run.stderr.decode()
    assert set(run.stdout.split()) == {b"read", b"refused"}
