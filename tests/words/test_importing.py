import itertools

import pytest

from game.engine.errors import PlayerError
from game.words.rules.entries import Entry, make_entry
from game.words.rules.importing import merged, read_file, read_text

CLEAN = "apple,🍎,苹果\ndog,🐶,狗\nstar,⭐\n"
ENTRIES = [Entry("APPLE", "🍎", "苹果"), Entry("DOG", "🐶", "狗"), Entry("STAR", "⭐")]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        *(CLEAN.replace(",", separator) for separator in ("，", ";", "；", "\t", " , ", " ")),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.upper().replace("\n", "\n\n,,\n \n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("apple", "\u3000ａｐｐｌｅ\u200b"),
        "Word,Emoji,Meaning\n" + CLEAN,
        "单词，表情\n" + CLEAN,
        "三年级上册\n\n英文单词,表情,单词释义\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        '"apple","🍎","苹果"\n"dog", "🐶", "狗"\n"star","⭐",""',
        "apple,🍎，苹果\ndog\t🐶\t狗\nstar；⭐",
        "🍎,apple,苹果\n🐶,dog,狗\n⭐,star",
        "apple,苹果,🍎\ndog,狗,🐶\nstar,,⭐",
        "苹果,🍎,apple\n狗,🐶,dog\nstar,⭐",
        "1,apple,🍎,苹果\n2,dog,🐶,狗\n3,star,⭐,",
        "序号\t释义\t表情\t单词\t备注\n1\t苹果\t🍎\tapple\t必考\n2\t狗\t🐶\tdog\n3\t\t⭐\tstar",
        "word,emoji,meaning,unit\napple,🍎,苹果,1\ndog,🐶,狗,1\nstar,⭐,,2",
        "word,emoji,unit,meaning\napple,🍎,1,苹果\ndog,🐶,1,狗\nstar,⭐,2,",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(text, tmp_path):
    (file := tmp_path / "list.csv").write_bytes(text.encode())
    for imported in (read_text(text), read_file(file)):
        assert (imported.entries, imported.bad_rows) == (ENTRIES, [])


def test_a_meaning_may_hold_separators_and_line_breaks():
    imported = read_text('bat,🦇,"蝙蝠,\n球棒"\nbook,📚,书；预订\nring，💍，戒指，铃声\nno,🚫')
    assert [entry.meaning for entry in imported.entries] == ["蝙蝠, 球棒", "书；预订", "戒指，铃声"]
    assert [row.line for row in imported.bad_rows] == [5]


def test_a_first_row_that_only_resembles_a_header_is_a_word():
    assert read_text("word,🔤,单词\nemoji,😀,表情").entries[0] == Entry("WORD", "🔤", "单词")


def test_each_bad_row_is_named_with_its_line_and_reason():
    rows = {
        "ox,🐂": "2 个字母",
        "hippopotamus,🦛": "12 个字母",
        "ice cream,🍦": "只能包含英文字母",
        "café,☕": "只能包含英文字母",
        "straße,🛣️": "只能包含英文字母",
        "cat": "缺少表情",
        "cat,,猫": "缺少表情",
        ",🐱,猫": "缺少单词",
        "cat,🐱🐱": "只能配一个表情",
        "cat,猫": "不是一个表情",
        "cat,??": "CSV UTF-8",
        "cat,\U0001faff": "没有这个表情的图片",
        '"cat,🐱': "引号",
        "cat,🐱," + "猫" * 41: "最多 40 个字",
        "Apple,🍏": "与第 2 行重复",
    }
    imported = read_text("\n".join(["word,emoji", "apple,🍎,苹果", "", *rows, "dog,🐶,狗"]))
    assert imported.entries == ENTRIES[:2]
    assert [row.line for row in imported.bad_rows] == list(range(4, 4 + len(rows)))
    for row, reason in zip(imported.bad_rows, rows.values(), strict=True):
        assert reason in row.reason


@pytest.mark.parametrize("emoji", ["🇨🇳", "👍🏽", "1️⃣", "👨‍👩‍👧‍👦", "🏳️‍🌈", "❤", "❤️", "™️", "㊗️"])
def test_one_emoji_is_one_as_people_see_it(emoji):
    assert read_text(f"one,{emoji}").entries == [Entry("ONE", emoji)]
    with pytest.raises(PlayerError, match="只能配一个"):
        make_entry("two", emoji * 2)


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-16-le"])
def test_another_encoding_gets_told_how_to_save_as_utf8(encoding, tmp_path):
    (file := tmp_path / "list.csv").write_bytes(CLEAN.encode(encoding))
    with pytest.raises(PlayerError, match=r"另存为.*CSV UTF-8"):
        read_file(file)


def test_five_thousand_words_are_the_limit():
    rows = [f"{''.join(letters)},🍎" for letters in itertools.product("ABCDEFGHI", repeat=4)]
    entries = read_text("\n".join(rows[:5000])).entries
    assert len(entries) == 5000
    for too_much in ("\n".join(rows[:5001]), "x" * 3_000_000, "\n" * 100_000):
        with pytest.raises(PlayerError, match="最多 5000"):
            read_text(too_much)
    with pytest.raises(PlayerError, match="5003"):
        merged(tuple(entries), ENTRIES)


def test_appending_replaces_a_word_that_is_already_listed():
    green = Entry("APPLE", "🍏")
    assert merged(tuple(ENTRIES), [green]) == (green, *ENTRIES[1:])
