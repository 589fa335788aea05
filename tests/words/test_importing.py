import itertools
import random

import pytest
from msgspec.structs import replace

from game.engine.errors import PlayerError
from game.words.rules.entries import Entry, make_entry, merged
from game.words.rules.importing.files import read_file, read_text
from game.words.rules.importing.suggestions import suggest
from game.words.rules.library import packs
from game.words.rules.lists import WordList
from tests.words import documents

ROWS = [("apple", "🍎", "苹果"), ("dog", "🐶", "狗"), ("bread", "🍞", "面包"), ("cat", "🐱", "猫")]
ENTRIES = tuple(make_entry(*row) for row in ROWS)
EXTRAS = {
    "ipa": ("ˈæpl", "dɒɡ", "bred", "kæt"),
    "pinyin": ("píngguǒ", "gǒu", "miànbāo", "māo"),
    "bare": ("ping guo", "gou", "mian bao", "mao"),
    "topic": ("食物", "动物", "食物", "动物"),
    "tag": ("food", "animal", "food", "animal"),
}


def laid(template, between="\n", head=""):
    """The rows, each as `template` has it: {w}, {e}, {m}, the number {n}, and the extras."""
    lines = (
        template.format(
            w=w, W=w.title(), e=e, m=m, n=at + 1, **{k: v[at] for k, v in EXTRAS.items()}
        )
        for at, (w, e, m) in enumerate(ROWS)
    )
    return head + between.join(lines)


def summary(text):
    return [(entry.text(), entry.meaning) for entry in read_text(text).entries]


def assert_clean(preview):
    assert preview.entries == ENTRIES
    assert [each.doubt for each in preview.found if each.doubt] == []
    assert [each for each in preview.dropped if not each.routine] == []


@pytest.mark.parametrize("separator", [*",，;；\t |/:：=、-—\u3000", "", " - ", " , ", "  ", "——"])
def test_any_order_with_any_separator_or_none(separator):
    for count in (2, 3):
        for order in itertools.permutations(("{w}", "{m}", "{e}"), count):
            for between in ("\n", "\r\n\r\n", "；", " ") if "{w}" in order else ():
                assert_clean(read_text(laid(separator.join(order), between)))


# fmt: off
LAYOUTS = [
    laid("{w}"), laid("{W}", ", "), laid("{w}", " "), laid("{w}", "、"), laid("{w}", "/"),
    laid("{w}", head="Words\n"), laid("{n}.{w}", " "), laid("{w},{m}").upper(),
    laid("{w}{m}", ""), laid("{n}{w}{m}", ""), laid("{w},{m}", "\r", "\ufeff"),
    laid("{w},{m},,"), laid(",,{w},,{m}"), laid('"{w}", "{m}"'), laid("'{w}': '{m}',"),
    laid("{w},{m}").replace("apple", "\u3000ａｐｐｌｅ\u200b"),
    laid("{w}({m})"), laid("{m}（{w}）", "，"), laid("{w} 【{m}】"), laid("- **{w}**: {m}"),
    laid("⭐ {w} {m}"), laid("{w} ➡️ {m}"), laid("• {w} → {m}"), laid("({n}) {w} {m}"),
    "① apple 苹果 ② dog 狗 ③ bread 面包 ④ cat 猫",
    "一、apple 苹果\n二、dog 狗\nC. bread 面包\nd) cat 猫",
    laid("{n}、{w} /{ipa}/ n. {m}"), laid("{w} [{ipa}] (n.) {m} P{n}"), laid("{w}/{ipa}/n.{m}"),
    laid("{w} 英 [{ipa}] 美 [{ipa}] n. & v. {m}"), laid("{w}\tnoun\t{m}"), laid("{w},n,{m}"),
    laid("{w} 名词 {m}"), laid("{w}（名）{m}"), laid("{m},{w},/{ipa}/"), laid("{w} (pl. {w}s) {m}"),
    laid("{w}(s) {m}"), laid("{w},{m},{w}s"), laid("{w} {m} {pinyin}"), laid("{w},{m},{bare}"),
    laid("{topic},{w},{m}"), laid("{w}\t{m}\t{topic}"), laid("{tag},{w},{m}"),
    laid("{w},{m},{tag}"),
    laid("Unit 5,{w},{m}"), laid("U{n} {W} {m}"), laid("三年级上册,第{n}单元,{w},{m}"),
    laid("{w},{m},I like the {w}.,我喜欢{m}。"), laid("{w} {m} 例句：My {w}! 我的{m}"),
    laid("{w} {m}\nThis is my {w}. 这是我的{m}。"), laid("{w} {m} e.g. a big {w}"),
    laid("{w},{m},必考,{tag}", head="单词,释义,备注,Topic\n"),
    laid("{n},{m},{w},已会", head="序号,中文意思,英文单词（必填）,掌握情况\n"),
    laid("{n}\t{w}\t{m}", head="No.\tWord\tMeaning\n"), laid("{w} {m}", head="English 中文\n"),
    laid("{w};{m}", head="sep=;\nTerm;Definition\n"), laid("{w},{m}", head="三年级上册,\n\n,\n"),
    laid("{w} {m}", head="PEP 三年级上册 Unit 4 We love animals\n"),
    laid("{w} {m}", head="Unit 3 At the zoo 在动物园\n"), laid("{w},{m}", head="My Pets\n"),
    laid("{w}", head="Unit One Vocabulary\n"), laid("{w}\t{m}", head="Word List 单词表\n"),
    laid("| {w} | {m} |", head="| 单词 | 释义 |\n|---|---|\n"),
    laid("{w}\n{m}"), laid("{m}\n{w}"), laid("{w}\n{m}", "\n\n", "单词表\n"),
    laid("{e}\n{w}\n{m}"), laid("{n}\n{w}\n/{ipa}/\nn. {m}"), laid("{w}") + "\n\n" + laid("{m}"),
    laid("{w}", ",") + "\n" + laid("{m}", ","), laid("{w}", " ") + " " + laid("{m}", " "),
    laid("{w}", "\t", "单词\t") + "\n" + laid("{m}", "\t", "释义\t"),
    laid("{w}", " ") + "\n" + laid("{m}", " "), "apple\tdog\n苹果\t狗\nbread\tcat\n面包\t猫",
    "1,apple,苹果,,2,dog,狗\n3,bread,面包,,4,cat,猫",
    ",apple,苹果,🐶,dog,狗\n🍞,bread,面包,🐱,cat,猫",
    laid("Basic\t{tag}::u1\t{w}\t{m}\tx{n}",
         head="#separator:tab\n#notetype column:1\n#deck column:2\n#tags column:5\n"),
    laid('"<div style=""color: red;"">{w}</div>[sound:{w}.mp3]"'
         '\t<b>{m}</b>&nbsp;<br><img src="a.jpg">'),
    laid("{{{{c1::{w}}}}}\t{m}"), laid('"{w}","{e}\n{m}"'), laid("{w},??,{m}"),
    "水果类：apple苹果、dog狗\n其他：bread面包、cat猫", "Food: apple, dog\nPets: bread, cat",
    "食物 apple 苹果 dog 狗\n其他 bread 面包 cat 猫",
    "甲组,apple,苹果\n,dog,狗\n乙组,bread,面包\n,cat,猫",
    laid("{w} {m}", head="二、动物 Animals\nName: ____ Class: ____\nhttps://example.com/a\n"),
    laid("{w},{m},{m}的例子"), "英文：" + laid("{w}", ", ") + "\n中文：" + laid("{m}", "，"),
    "☑ apple………苹果\n□ dog……狗\n⭐bread...面包\n★ cat 猫", laid("🌹{w} {m}"),
    "an apple 一个苹果\na dog 狗（谐音：多格）\nthe bread 面包【易错】\ncat cats 猫",
    "apple /'æpl/ 苹果\ndog dɔ:g 狗\nbread /br∫d/ 面包\ncat ka:t 猫",
    "水果类：apple, dog\n其他：bread, cat", "Unit 5 单词表 " + laid("{w} {m}", " "),
    "班级：四(2)班,,Teacher: Miss Wang\n序号,英文,中文,,序号,英文,中文\n"
    "1,apple,苹果,,3,dog,狗\n2,bread,面包,,4,cat,猫",
    f"```csv\n{laid('{w},{m}')}\n```", laid("单词：{w} 释义：{m}"),
    laid("{w},{m}").replace("dog", '"dog'),
]
# fmt: on


@pytest.mark.parametrize("text", LAYOUTS, ids=range(len(LAYOUTS)))
def test_a_list_reads_the_same_however_it_is_laid_out(text):
    assert_clean(read_text(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ice cream冰激凌T-shirtT恤衫TV电视", "ice cream=冰激凌|T-shirt=T恤衫|TV=电视"),
        ("o’clock ……点钟\nMr. Li 李先生\nP.E. 体育", "o'clock=点钟|Mr. Li=李先生|P.E=体育"),
        ("CD,CD机\nfeet,foot的复数\nJanuary,1月", "CD=CD机|feet=foot的复数|January=1月"),
        ("orange 橙子，橙色\nfish 鱼;鱼肉\nwatch n.手表 v.看",
         "orange=橙子，橙色|fish=鱼；鱼肉|watch=手表，看"),
        ("grandma （外）祖母\ncousin 堂（表）兄弟", "grandma=（外）祖母|cousin=堂（表）兄弟"),
        ("mum/mom 妈妈\ncolo(u)r 颜色\ncafé 咖啡馆", "mum=妈妈|mom=妈妈|colour=颜色|café=咖啡馆"),
        ("English,英语\nword,单词\nChinese,语文", "English=英语|word=单词|Chinese=语文"),
        ("lesson 课\nart 美术\nno 不\nunit 单元", "lesson=课|art=美术|no=不|unit=单元"),
        ("apple ice cream cat hot dog", "apple=苹果|ice cream=冰激凌|cat=猫|hot dog=热狗"),
        ("get up\nrun\nswim", "get up=起床|run=跑|swim=游泳"),
        ("水果\napple\npear\n动物\ncat\ndog\npig", "apple=苹果|pear=梨|cat=猫|dog=狗|pig=猪"),
        ("cat\ta small furry pet\nsun\tit shines by day\nbee\tit makes honey",
         "cat=a small furry pet|sun=it shines by day|bee=it makes honey"),
        ("cat - a small furry pet\nsun - it shines by day\nbee - it makes honey",
         "cat=a small furry pet|sun=it shines by day|bee=it makes honey"),
        ("apple pie\norange juice", "apple pie=|orange juice="),
        ("原形 过去式 中文\ngo went gone 去\nsee saw 看见\nplay/played 玩\nlook at 看\na lot 很",
         "go=去|see=看见|play=玩|look at=看|a lot=很"),
        ("car,card,汽车,卡片", "car=汽车|card=卡片"),
        ("苹果派：apple pie\n颜色：red blue pink", "apple pie=苹果派|red=红色|blue=蓝色|pink=粉色"),
        ("China 中国\nmilk 牛奶\ntea 茶", "China=中国|milk=牛奶|tea=茶"),
    ],
)  # fmt: skip
def test_words_and_meanings_keep_their_own_shape(text, expected):
    assert summary(text) == [tuple(pair.split("=")) for pair in expected.split("|")]


def test_every_line_that_gives_no_entry_is_listed_with_its_reason():
    rows = {
        "I,我": "1 个字母",
        "uncharacteristically,反常地": "20 个字母",
        "MP3,播放器": "只能包含英文字母",
        "🐱,猫": "没有英文单词",
        "Apple,🍏": "第 2 行已经有了",
        "りんご": "没有英文单词",
    }
    preview = read_text("\n".join(["word,emoji", "apple,🍎,苹果", "", *rows, "dog,🐶,狗"]))
    assert preview.entries == ENTRIES[:2]
    header, *faults = preview.dropped
    assert (header.line, header.routine) == (1, True)
    assert [(each.line, each.text) for each in faults] == list(enumerate(rows, 4))
    assert all(reason in each.reason for each, reason in zip(faults, rows.values(), strict=True))


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ("mum,pig,猪", "别的单词"),
        ("Animals", "小标题"),
        ("pig,🐷🐖", "几个表情"),
        ("pig,\U0001faff", "没有原来那个表情"),
        ("pig," + "猪，" * 30, "太长"),
        ("How are you? 你好吗", "句子"),
        ("pig,狗", "错位"),
        ("pig,\ufffd\ufffd", "乱码"),
    ],
)
def test_what_may_be_misread_says_so(line, doubt):
    found = read_text(laid("{w},{m}") + "\n" + line).found
    assert len(found) > len(ROWS) and all(doubt in each.doubt for each in found[len(ROWS) :])


def test_a_blank_word_in_a_row_of_two_gives_its_clue_to_no_other():
    preview = read_text(",🍎,苹果,dog,🐶,狗\nbread,🍞,面包,cat,🐱,猫")
    assert (preview.entries, preview.dropped[0].attempt.word) == (ENTRIES[1:], "APPLE")


def test_a_quoted_line_holds_nothing_that_the_font_lacks():
    (dropped,) = read_text("I /aɪ/ 我 봄 \U0001faff 🙋").dropped
    assert dropped.text == "I /…/ 我 □ □ 🙋"


def test_suggestions_are_marked_and_what_was_given_is_not():
    found = read_text("apple,🍏,青苹果\ndog,狗\ncat\nbecause,因为").found
    assert [(f.entry.emoji, f.suggested_emoji, f.suggested_meaning) for f in found] == [
        ("🍏", False, False), ("🐶", True, False), ("🐱", True, True), ("", False, False),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "case",
    [
        "orange 橙色 🟠", "orange 橙子 🍊", "fly 飞 ✈️", "fly 苍蝇 🪰", "watch 看", "watch 手表 ⌚",
        "bat 球棒", "train 训练", "can 能，会", "class 班级",
        "floor 地板", "weekend 周末", "mouse 鼠标 🖱️", "chicken 鸡肉 🍗",
        "fish 钓鱼 🎣", "fan 风扇",
        "right 右边 ➡️", "wall 墙壁 🧱",
        "dog 小狗 🐶", "apple 一个苹果 🍎", "ice-cream 冰淇淋 🍦", "short 短的",
        "very 很", "May 五月",
        "bike 自行车 🚲", "grape 葡萄 🍇", "carrots 胡萝卜 🥕", "mum 妈妈 👩", "telly 电视 📺",
        "Hungary 匈牙利 🇭🇺", "stethoscope 听诊器 🩺", "sunny 晴天 ☀️", "desk 书桌", "middle 中间",
    ],
)  # fmt: skip
def test_a_suggested_picture_agrees_with_the_meaning(case):
    word, meaning, *emoji = case.split()
    assert suggest(make_entry(word, "", meaning)).pictures == emoji


@pytest.mark.parametrize("emoji", ["🇨🇳", "👍🏽", "1️⃣", "👨‍👩‍👧‍👦", "🏳️‍🌈", "❤", "❤️", "™️", "㊗️"])
def test_one_emoji_is_one_as_people_see_it(emoji):
    assert read_text(f"1.one{emoji}一").entries == (Entry("ONE", emoji, "一"),)
    with pytest.raises(PlayerError, match="只能配一个"):
        make_entry("two", emoji * 2)


TABLE = [("序号", "单词", "图片", "释义"), *((str(n), *row) for n, row in enumerate(ROWS, 1))]


@pytest.mark.parametrize(
    "data",
    [
        *(laid("{w},{e},{m}", "\r\n").encode(each) for each in ("utf-8-sig", "utf-16", "gb18030")),
        laid("{w} /{ipa}/ {m}").encode(),
        documents.xlsx([["单词表"], [], *([at, *row] for at, row in enumerate(ROWS))]),
        documents.xlsx(TABLE[:3], [], [TABLE[0], *TABLE[3:]]),
        documents.xlsx(TABLE, [("姓名", "英文名", "分数"), ("张三", "Tom", 98)]),
        documents.xls(TABLE),
        documents.docx("Unit 2 单词表", TABLE),
        documents.apkg([(f"<b>{w}</b>", f"{e}<br>{m}") for w, e, m in ROWS]),
    ],
    ids=["bom", "utf-16", "gb18030", "ipa", "xlsx", "sheets", "roster", "xls", "docx", "apkg"],
)
def test_a_file_is_read_by_what_it_holds(data, tmp_path):
    (file := tmp_path / "第二单元.csv").write_bytes(data)
    assert_clean(preview := read_file(file))
    assert preview.title in ("第二单元", "Unit 2 单词表")


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_short_files_are_not_taken_for_another_encoding(encoding, tmp_path):
    rng, entries = random.Random(1), packs()["mixed"].entries
    for _ in range(40):
        chosen = rng.sample(entries, 3)
        text = "\n".join(f"{entry.word},{entry.meaning}" for entry in chosen)
        (file := tmp_path / "list.txt").write_bytes(text.encode(encoding))
        assert read_file(file).entries == tuple(chosen)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (documents.xlsx({"A1": "apple", "XFD1048576": "x"}), "范围太大"),
        (documents.xlsx(TABLE)[:-40], "已损坏"),
        (documents.xls(TABLE)[:700], "已损坏"),
        (documents.archive({"xl/workbook.xml": bytes(50_000_000)}), "太长"),
        (documents.archive({"collection.anki2": "", "collection.anki21b": ""}), "纯文本"),
        (documents.archive({"a.txt": "apple"}), "先解压"),
        (bytes(range(256)), "UTF-8"),
        (b"x" * 3_000_000, "最多 5000"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_says_why(data, reason, tmp_path):
    (file := tmp_path / "list.xlsx").write_bytes(data)
    with pytest.raises(PlayerError, match=reason):
        read_file(file)


def test_five_thousand_words_are_the_limit():
    rows = [f"{''.join(letters)},🍎,果" for letters in itertools.product("ABCDEFGHI", repeat=4)]
    entries = read_text("\n".join(rows[:5000])).entries
    assert len(entries) == 5000
    for too_much in ("\n".join(rows[:5001]), "x" * 3_000_000, "x\n" * 100_000, "a/" * 500_000):
        with pytest.raises(PlayerError, match="最多 5000"):
            read_text(too_much)
    with pytest.raises(PlayerError, match="5004"):
        merged(entries, ENTRIES)


def test_a_mark_is_the_picture_only_of_its_own_word():
    assert [e.emoji for e in read_text("⭐ star\n⭐ moon\nyes ✅").entries] == ["⭐", "🌙", "✅"]


def test_appending_replaces_a_word_that_is_already_listed():
    green = Entry("APPLE", "🍏")
    assert merged(ENTRIES, [green]) == (green, *ENTRIES[1:])


def test_an_exported_cell_is_never_a_formula():
    assert ", =1+1" in WordList("x", (Entry("SUM", "", "=1+1"),)).as_csv().decode()


def test_an_exported_list_comes_back_as_it_was(tmp_path):
    odd = (make_entry("feet", "🦶", "foot 的复数"), make_entry("ox", "🐂", "公牛；阉牛"))
    for name in ("family", "clothes", "countries", "home"):
        entries = (*packs()[name].entries, *odd)
        (file := tmp_path / "list.csv").write_bytes(WordList("x", entries).as_csv())
        found = read_file(file).found
        assert [replace(f.entry, emoji="") if f.suggested_emoji else f.entry for f in found] == [
            *entries
        ]
