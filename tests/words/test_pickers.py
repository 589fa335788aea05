from game.engine.content import load_config
from game.engine.text.emoji import emoji_groups, is_emoji
from game.engine.ui.dialogs.color_picker import parse_hex
from game.engine.ui.dialogs.emoji_picker import GROUPS, in_group, search
from models_procedural.color import rgb


def test_a_hex_code_is_read_however_it_is_typed():
    for typed in ("#FFAA00", " ffaa00 ", "#fa0", "＃ＦＦＡＡ００"):
        assert parse_hex(typed) == rgb("#ffaa00")
    assert [parse_hex(typed) for typed in ("", "#ffaa", "orange", "#ffaa00ff")] == [None] * 4


def test_emoji_are_found_in_chinese_in_english_and_by_themselves():
    assert search("熊猫")[0] == search("ＰＡＮＤＡ")[0] == search("🐼")[0] == "🐼"
    assert set(search("猫")[:2]) == {"🐱", "🐈"}
    assert search("flag china")[0] == search("中国")[0] == "🇨🇳"
    assert search("赞", "🏽")[0] == "👍🏽"
    assert search("no such thing") == []
    assert all(map(is_emoji, load_config("emoji.toml", dict[str, str])))


def test_school_words_find_their_emoji():
    found = [search(word)[0] for word in ("mother", "doctor", "bike", "noodles", "晴天", "grapes")]
    assert found == ["👩", "🧑‍⚕️", "🚲", "🍜", "☀️", "🍇"]


def test_the_picker_starts_from_the_word_being_edited(launch):
    player = launch("--play", "words", "--set", "words.music=off")
    assert "🚲" in player.do("tap edit", "tap add", "type bike", "tap pick")["texts"]
    player.do("tap close", "tap word", "type zz", "tap meaning", "type 晴天，晴", "wait 0.4")
    assert "☀️" in player.do("tap pick")["texts"]


def test_a_group_lists_each_emoji_once_in_the_chosen_skin_tone():
    assert list(GROUPS) == list(emoji_groups())
    plain, dark = in_group("People & Body"), in_group("People & Body", "🏿")
    assert len(plain) == len(dark) and (plain[0], dark[0]) == ("👋", "👋🏿")


def test_both_pickers_work_by_keys(launch):
    player = launch("--play", "words", "--set", "words.music=off")
    player.do("tap edit", "tap color.found", "tap hex")
    wrong = player.do(*["key backspace"] * 7, "type red", "key enter")
    assert wrong["screen"] == "words.color" and any("#RRGGBB" in text for text in wrong["texts"])
    assert "120°" in player.do(*["key backspace"] * 3, "type 0f0")["texts"]
    darker = player.do(*["key arrow_down"] * 6, "key arrow_left")["texts"]
    assert {"99%", "#00FC00"} <= set(darker)
    player.do("key escape", "tap add", "tap pick", "key arrow_down", "key arrow_down")
    picked = player.do(*["key arrow_down"] * 14, "key enter")
    assert picked["screen"] == "words.entry"
    emoji = next(each["text"] for each in picked["controls"] if each["name"] == "emoji")
    assert emoji in in_group("Smileys & Emotion")[100:]
    assert "🐼" in player.do("tap pick", "tap search", "type 熊猫", "key enter")["texts"]
