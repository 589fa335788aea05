"""What the on-screen keyboard knows from the start, and what it learns."""

import pytest

from game.engine.text import learned
from game.engine.text.learned import LearnedWords
from game.engine.text.pinyin import candidates

TODAY = {
    "weixin": "微信", "dianzan": "点赞", "saoma": "扫码", "wangke": "网课", "biaoqingbao": "表情包",
    "bqb": "表情包", "pengyouquan": "朋友圈", "danmu": "弹幕", "jiawoweixin": "加我微信",
}  # fmt: skip


def first(letters, words=None):
    return candidates(letters, words)[0].text


@pytest.mark.parametrize("letters", TODAY)
def test_it_knows_the_words_of_today(letters):
    assert first(letters) == TODAY[letters]


def test_a_new_name_comes_first_spelt_out_by_initials_and_in_a_sentence():
    words = LearnedWords()
    words.learn("lixiaohe", "李小禾")
    assert [first(letters, words) for letters in ("lixiaohe", "lxh")] == ["李小禾"] * 2
    assert "李小禾" in [each.text for each in candidates("lixiaoh", words)[:2]]
    assert first("woshilixiaohe", words) == "我是李小禾"
    assert words.words() == {"李小禾": "lixiaohe"}
    assert words.forget("李小禾")
    assert words == LearnedWords()


def test_one_odd_pick_does_not_displace_a_habit_but_two_do():
    words = LearnedWords()
    for word in "的的的的得":
        words.learn("de", word)
    assert first("de", words) == "的"
    words.learn("de", "得")
    assert first("de", words) == "得"
    assert first("wodeshu", words) == first("wodeshu")


def test_initials_never_take_over_a_syllable():
    words = LearnedWords()
    words.learn("aniu", "阿牛")
    assert first("an", words) == first("an")


def test_it_keeps_no_sentence_and_drops_the_oldest(monkeypatch):
    monkeypatch.setattr(learned, "MOST_SPELLINGS", 2)
    words = LearnedWords()
    words.learn("wodemimashisheng", "我的密码是生日")
    for spelling, word in (("a", "阿"), ("ba", "八"), ("a", "阿"), ("ca", "擦")):
        words.learn(spelling, word)
    assert list(words.words()) == ["擦", "阿"]
