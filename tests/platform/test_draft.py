"""The editing model, its layout and pinyin, without a window."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.text.draft import Draft
from game.engine.text.emoji import emoji_groups
from game.engine.text.flow import Flow, boundaries, code_points
from game.engine.text.pinyin import candidates

FAMILY = "👨‍👩‍👧"
CHARACTERS = st.lists(st.sampled_from([*"ab ，“字\n", FAMILY, "🇨🇳", "👍🏽", "❤️"]), max_size=60)


def lines(text, width):
    flow = Flow(text, width, lambda char: 1 if char.isascii() else 2)
    return [text[slice(*flow.span(line))] for line in range(len(flow.starts))]


def test_every_bundled_emoji_is_one_character_beside_any_other():
    emoji = [each for group in emoji_groups().values() for each, _ in group]
    text = "".join(emoji)
    stops = boundaries(code_points(text)).nonzero()[0].tolist()
    assert [text[a:b] for a, b in zip(stops, stops[1:], strict=False)] == emoji  # noqa: RUF007


@given(CHARACTERS)
def test_backspace_takes_whole_characters_and_undo_brings_them_back(characters):
    draft = Draft("".join(characters), 100, multiline=True)
    for count in reversed(range(len(characters))):
        draft.erase(-1)
        assert draft.text == "".join(characters[:count])
    draft.undo()
    assert draft.text == "".join(characters)
    draft.redo()
    assert draft.text == ""


@given(CHARACTERS, st.integers(2, 20))
def test_lines_lose_nothing_and_fit(characters, width):
    text = "".join(characters)
    broken = lines(text, width)
    assert "".join(broken) == text.replace("\n", "")
    for line in broken:
        for emoji in (FAMILY, "🇨🇳", "👍🏽", "❤️"):
            line = line.replace(emoji, "字")
        assert len(line.rstrip(" ").encode("gbk")) <= width


@pytest.mark.parametrize(
    ("text", "width", "expected"),
    [
        ("今天很好，真的", 8, ["今天很", "好，真的"]),
        ("他说了“好”", 8, ["他说了", "“好”"]),
        ("one two three", 7, ["one two ", "three"]),
        ("abcdefgh", 3, ["abc", "def", "gh"]),
        ("a\n\nb\n", 9, ["a", "", "b", ""]),
    ],
)
def test_where_lines_break(text, width, expected):
    assert lines(text, width) == expected


def test_the_limit_counts_an_emoji_once_and_never_splits_it():
    draft = Draft("ab", 4, multiline=False)
    assert not draft.insert(FAMILY * 3)
    assert draft.text == "ab" + FAMILY * 2
    draft.select(0, 1)
    assert draft.insert("字")
    assert not draft.insert("x" * 10_000_000)
    assert draft.text == "字b" + FAMILY * 2


@pytest.mark.parametrize(("multiline", "kept"), [(True, "a\nb c\n"), (False, "a b c")])
def test_pasted_text_is_cleaned(multiline, kept):
    draft = Draft("", 99, multiline=multiline)
    draft.insert("\ufeffa\r\nb\tc\x00\ud83d\r\n")
    assert draft.text == kept


def test_typing_is_undone_word_by_word():
    draft = Draft("", 99, multiline=True)
    for char in "one two":
        draft.insert(char)
    history = []
    while draft.can_undo:
        draft.undo()
        history.append(draft.text)
    assert history == ["one ", "one", ""]


@pytest.mark.parametrize(
    ("letters", "first"),
    [("nihao", "你好"), ("wm", "我们"), ("nih", "你好"), ("lv", "率"), ("woaibeijing", "我爱北京")],
)
def test_pinyin_puts_the_likeliest_first(letters, first):
    assert candidates(letters)[0] == (first, len(letters))


def test_pinyin_offers_shorter_words_and_nothing_for_nonsense():
    assert ("西安", 4) in candidates("xian")
    assert ("北京", 7) in candidates("beijingren")
    assert candidates("iii") == candidates("") == []
