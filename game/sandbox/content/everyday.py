"""What people call things in speech, or in other games, for the recipe book's search."""

from functools import cache

from game.engine.text.readings import pinyin
from game.sandbox.content.items import GROUP, Item

# Words that mean the same, and what they mean here: the ends of names, or groups.
EVERYDAY = {
    "工具": "group:picks group:axes group:shovels group:hoes",
    "武器 兵器": "group:weapons 弓 弩 镖",
    "盔甲 护甲 装备 衣服": "group:armour",
    "头盔 帽子": "盔 帽 斗笠", "胸甲": "甲 铠", "裤子": "护腿", "鞋 鞋子 靴子": "靴",
    "盾牌": "group:shields", "弓箭": "弓 箭",
    "箱子": "箱", "斧头 斧子": "斧", "锄头": "锄", "镐子 稿子": "镐", "铲子 锹": "铲", "锤子": "锤",
    "桌子": "桌", "椅子": "椅", "凳子": "凳", "窗户": "窗", "炉子": "熔炉", "告示牌 牌子": "木牌",
    "木头 原木 木材": "group:logs", "石头 圆石": "毛石", "羊毛": "group:wool", "皮革": "兽皮",
    "煤炭": "group:coals", "矿石": "group:ores", "钻石": "碧玉", "染料": "group:dyes",
    "种子": "麦种", "小麦": "麦穗", "胡萝卜": "萝卜", "土豆": "红薯", "面包": "馒头", "鸡蛋": "蛋",
    "牛肉 猪肉 羊肉": "生肉 烤肉", "鸡肉": "禽肉 禽腿", "种地 种田": "group:hoes 麦种",
    "鱼竿 钓鱼": "钓竿 鱼饵", "马鞍": "鞍", "拴绳": "缰绳", "指南针": "司南", "船": "帆船 竹筏",
    "药水": "丹", "酿造 酿造台": "丹炉", "附魔 附魔台": "符案", "炸药 tnt": "火药桶 震天雷",
    "打火石": "火折子", "合成台": "工作台", "楼梯": "台阶", "栅栏": "栏杆", "活板门": "翻板",
    "红石": "雷砂 雷线", "活塞": "推杆", "比较器": "机关秤", "中继器": "延时器", "拉杆": "闸刀",
    "压力板": "踏板", "投掷器 发射器": "吐珠兽", "动力铁轨": "驱动轨",
}  # fmt: skip


@cache
def _meanings() -> dict[str, list[str]]:
    words = {word: meant.split() for alike, meant in EVERYDAY.items() for word in alike.split()}
    return {pinyin(word): meant for word, meant in words.items()} | words


def is_called(item: Item, word: str) -> bool:
    """The word may be in full pinyin."""
    return any(
        item.name.endswith(meant) or meant.removeprefix(GROUP) in item.groups
        for meant in _meanings().get(word, ())
    )
