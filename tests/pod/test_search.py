"""The browser's search, by the words that people really type."""

import pytest

from game.engine.content import load_config
from game.pod.rules.search import search
from game.pod.rules.web import WebPage

PAGES = load_config("pod/web.toml", dict[str, WebPage])
FIRST = {
    "wiki.fc/jellyfish": "水母,水母为什么会发光,水母 发光,shuimu,JELLYFISH,海洋生物",
    "daily.fc": "新闻,今天有什么新闻？,xin wen,ｎｅｗｓ,青禾日报",
    "kitchen.fc": "菜谱,西红柿炒鸡蛋怎么做,做饭,recipes,晚上吃什么",
    "shop.fc": "购物,我想买耳机,买东西,收音机",
    "pet.fc": "宠物,小鸡怎么养",
    "wiki.fc": "百科,极光是什么,骆驼",
    "bbs.fc": "论坛,留言,汤圆",
    "luck.fc": "运势,抽签",
    "daily.fc/balloon": "热气球,气球节",
}


@pytest.mark.parametrize("address", FIRST)
def test_ordinary_words_find_the_page(address):
    queries = FIRST[address].split(",")
    found = {query: [hit.address for hit in search(PAGES, query)][:1] for query in queries}
    assert found == {query: [address] for query in queries}


def test_every_page_is_found_by_its_title():
    assert all(search(PAGES, page.title)[0].address == at for at, page in PAGES.items())


def test_a_result_shows_the_passage_that_matched():
    hits = dict(search(PAGES, "灯塔"))
    assert {"lamp.fc", "daily.fc", "bbs.fc", "quiz.fc"} == set(hits)
    assert hits["daily.fc"] == "老灯塔重新点亮"


@pytest.mark.parametrize("query", ["量子力学", "zzzz", "???", "(", "", "cabin", "的", "帮助", "😀"])
def test_what_is_on_no_page_finds_nothing(query):
    assert search(PAGES, query) == []
