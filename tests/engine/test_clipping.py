"""Every place that shortens a player's text keeps emoji whole."""

from pathlib import Path

import pytest

from game.engine.system.filesystem import printable
from game.engine.text.flow import clip
from game.pod.rules import notes, pictures
from game.words.rules import entries
from tests.sandbox.worlds import flat_world

pytestmark = pytest.mark.parametrize("emoji", ["👨‍👩‍👧‍👦", "🇨🇳", "👍🏽", "1️⃣", "🏳️‍🌈"])


def test_an_emoji_counts_once(emoji):
    for most in range(5):
        assert clip(f"字{emoji * 3}", most) == "".join(["字", *[emoji] * 3][:most])


def test_names_titles_and_quotations(emoji):
    text = "字" + emoji * 60
    assert printable(text) == text
    assert pictures.title_of(Path(f"{text}.png")) == clip(text, pictures.LONGEST_TITLE)
    assert entries.quoted(text) == f"“{clip(text, 14)}…”"
    assert f"“{clip(text, 20)}”" in flat_world().say(text)
    assert notes.TextNote(1, f"{text}\n{text}", 0).summary() == (clip(text, 40),) * 2
