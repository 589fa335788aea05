"""Tags, lyrics, search, and what a scan makes of files that come, change, move and go."""

import random
from types import SimpleNamespace

import pytest

from benchmarks.song_files import commented, id3, id3v1, picture, tone, wav_with_info, write
from game.engine.jobs import Jobs
from game.engine.paths import Folders
from game.engine.playback.player import MusicPlayer
from game.engine.saves.storage import Store
from game.engine.text.fonts import Fonts
from game.engine.text.readings import SearchIndex, initial, sort_key
from game.pod.music.library import SOURCES_KEY, open_library
from game.pod.music.m3u import read_m3u, write_m3u
from game.pod.music.tags import describe, read_cover, read_lyrics
from game.pod.rules.music.catalogue import Catalogue, SongInfo
from game.pod.rules.music.lyrics import Line, parse_lyrics
from game.pod.rules.music.naming import named

TAGS = {"title": "晴天", "artist": "周杰伦", "album": "叶惠美"}
LRC = "[ti:晴天]\n[00:01.50]故事的小黄花\n[00:04.00]从出生那年就飘着\n"


def described(path):
    song = SongInfo("", "", b"x")
    describe(song, path)
    return named([song])[0]


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.mp3", lambda: id3("utf-16", **TAGS) + tone(".mp3", 2)),
        ("a.mp3", lambda: id3("gbk", **TAGS) + tone(".mp3", 2)),
        ("A.MP3", lambda: id3("utf-8", **TAGS) + tone(".mp3", 2)),
        ("a.mp3", lambda: tone(".mp3", 2) + id3v1(*TAGS.values())),
        ("a.mp3", lambda: id3(title="晴天") + tone(".mp3", 2) + id3v1(*TAGS.values())),
        ("a.wav", lambda: wav_with_info(2, *TAGS.values())),
        ("a.wav", lambda: wav_with_info(2, *TAGS.values(), "utf-8")),
        ("a.flac", lambda: commented(".flac", 2, **TAGS)),
        ("a.ogg", lambda: commented(".ogg", 2, **TAGS)),
        ("really-flac.mp3", lambda: commented(".flac", 2, **TAGS)),
    ],
)
def test_tags_are_read_however_they_were_written(tmp_path, name, make):
    song = described(write(tmp_path / name, make()))
    assert (song.title, song.artist, song.album, song.problem) == (*TAGS.values(), "")
    assert song.seconds == pytest.approx(2, abs=0.15)


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *(
            (title, "latin-1")
            for title in ("Björk", "Beyoncé", "Coração", "À bientôt", "Hyvää yötä")
        ),
        *(
            (title, "gbk")
            for title in (
                "爱",
                "雪",
                "陶喆",
                "劉德華",
                "K歌之王",
                "联通",
                "小毛",
                "未",
                "爱 (Live)",
            )
        ),
        *((title, "big5") for title in ("聽海", "張惠妹", "月亮代表我的心", "K歌之王")),
        *((title, "gbk") for title in ("聽海", "張惠妹", "さくら", "愛情轉移")),
        *((title, "gbk") for title in ("周傑倫", "傑倫", "我們的傳說", "偉大的傷")),
        *((title, "cp932") for title in ("さくら", "残酷な天使のテーゼ", "宇多田ヒカル")),
        *((title, "cp932") for title in ("紅蓮華", "米津玄師")),
        *((title, "gbk") for title in ("i想", "A妹", "爱you", "K歌", "張學", "從來")),
        *((title, "latin-1") for title in ("Ääni", "CORAÇÃO", "¿Él?", "Größe")),
        *((title, "utf-8") for title in ("爱", "Björk", "さくら")),
    ],
)
def test_short_tags_are_not_mistaken(tmp_path, title, encoding):
    file = write(tmp_path / "a.mp3", id3(encoding, title=title) + tone(".mp3", 2))
    assert described(file).title == title


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_tag_that_was_cut_within_a_character_keeps_the_rest(tmp_path, encoding):
    title = "a" + "很长的名字" * 4
    file = write(tmp_path / "a.mp3", tone(".mp3", 2) + id3v1(title, "我", title, encoding))
    song = described(file)
    assert song.title == song.album == title[: 15 if encoding == "gbk" else 10]


@pytest.mark.parametrize(
    ("name", "tag", "facts"),
    [
        ("周杰伦 - 晴天.mp3", b"", ("晴天", "周杰伦", 0)),
        ("03. 晴天.mp3", id3(title="????"), ("晴天", "", 3)),
        ("Sabai Sabai.mp3", id3(title="สบาย สบาย"), ("Sabai Sabai", "", 0)),
        ("x.mp3", id3(title="봄날 はる"), ("봄날 はる", "", 0)),
        ("2002年的第一场雪.mp3", b"", ("2002年的第一场雪", "", 0)),
        ("x.mp3", id3(title=" 晴\n天\1 "), ("晴 天", "", 0)),
    ],
)
def test_a_name_stands_in_for_tags(tmp_path, name, tag, facts):
    song = described(write(tmp_path / name, tag + tone(".mp3", 2)))
    assert (song.title, song.artist, song.track) == facts


@pytest.mark.parametrize(
    ("name", "data", "problem"),
    [
        ("a.mp3", b"", "damaged"),
        ("a.mp3", id3(**TAGS), "damaged"),
        ("a.flac", b"fLaC" + bytes(200), "damaged"),
        ("a.wav", random.Random(1).randbytes(9000), "damaged"),
        ("a.m4a", bytes(99), "unsupported"),
        ("a.mp3", b"\0\0\0\x20ftypM4A " + bytes(99), "unsupported"),
        ("a.ogg", b"OggS" + bytes(24) + b"OpusHead" + bytes(99), "unsupported"),
        ("a.ncm", bytes(99), "encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_play_is_told_apart(tmp_path, name, data, problem):
    assert described(write(tmp_path / name, data)).problem == problem


def test_a_cover_comes_from_the_file_and_else_from_its_folder(tmp_path):
    def color(name, cover):
        found = read_cover(write(tmp_path / name, id3(cover=cover) + tone(".mp3", 2)), 8)
        return found and max(range(3), key=found.getpixel((4, 4)).__getitem__)

    assert color("a.mp3", None) is None
    write(tmp_path / "Folder.JPG", picture("blue"))
    assert [color("a.mp3", each) for each in (picture("lime"), None, b"not a picture")] == [1, 2, 2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_lyrics_are_read_however_they_were_saved(tmp_path, encoding, newline):
    write(tmp_path / "Song.LRC", LRC.replace("\n", newline).encode(encoding))
    lyrics = read_lyrics(write(tmp_path / "song.mp3", tone(".mp3", 2)))
    assert lyrics.lines == [Line(1.5, "故事的小黄花"), Line(4, "从出生那年就飘着")]
    assert [lyrics.line_at(time) for time in (0, 1.5, 3.9, 99)] == [-1, 0, 0, 1]


def test_lyrics_in_every_dialect():
    text = """[offset:+500]
        {"t":0,"c":[{"tx":"作词"}]}
        [01:00.5][0:10]副歌
        [00:20:25]<00:20.25>word <00:21.00>by word
        [00:20.250] 逐字
        ［00：30.00］
        [1:00:00.00][Chorus] late"""
    assert parse_lyrics(text).lines == [
        Line(9.5, "副歌"),
        Line(19.75, "word by word", "逐字"),
        Line(29.5, ""),
        Line(60, "副歌"),
        Line(3599.5, "[Chorus] late"),
    ]
    assert parse_lyrics("[ar:我]\n第一句\n\n第二句") == (
        [Line(0, "第一句"), Line(0, "第二句")],
        False,
    )


NAMES = ["晴天", "七里香", "音乐盒", "快乐崇拜", "K歌之王", "Déjà Vu", "绿光", "重来", "愛情轉移"]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        *((each, "晴天") for each in ("晴", "qingtian", "qt", "晴tian", "QingT", "ｑｔ")),
        ("qlx", "七里香"), ("yinyue", "音乐盒"), ("kuaile", "快乐崇拜"), ("kgzw", "K歌之王"),
        ("dejavu", "Déjà Vu"), ("lvguang", "绿光"), ("lüguang", "绿光"), ("chonglai", "重来"),
        ("aiqing", "愛情轉移"), ("爱情转移", "愛情轉移"),
        ("綠光", "绿光"), ("青天", ""), ("tianqi", ""), ("！", ""),
    ],
)  # fmt: skip
def test_search_by_characters_pinyin_and_initials(query, names):
    assert "".join(NAMES[number] for number in SearchIndex(NAMES).find(query)) == names


def test_names_are_sorted_by_pinyin_among_latin_ones():
    names = ["阿飞", "Apple", "白鸽", "第2章", "第10章", "《晴天》", "Zoo", "1234"]
    assert sorted(set(names), key=sort_key) == names
    assert "".join(map(initial, names)) == "AABDDQZ#"


def test_albums_are_grouped_as_their_owner_thinks_of_them():
    def song(path, artist, album, track=0):
        return SongInfo(path, path, path.encode(), artist=artist, album=album, track=track)

    songs = [
        song("x/b", "甲", "合辑", 1), song("x/a", "乙", "合辑", 2),
        song("y/c", "甲", "精选", 1), song("y/d", "乙", "精选", 1),
        song("cd1/e", "甲、乙", "双碟", 1), song("cd2/f", "甲", "双碟", 2),
        song("z/g", "AC/DC", ""),
    ]  # fmt: skip
    catalogue = Catalogue(songs, [song("", "乐队", "内置")])
    albums = [(a.title, a.credit, [s.id[-1] for s in a.songs]) for a in catalogue.albums[:-1]]
    assert albums == [
        ("合辑", "群星", ["b", "a"]), ("精选", "甲", ["c"]), ("精选", "乙", ["d"]),
        ("双碟", "甲", ["e", "f"]), ("未知专辑", "AC/DC", ["g"]),
    ]  # fmt: skip
    artists = [(a.title, len(a.songs)) for a in catalogue.artists[:-1]]
    assert artists == [
        ("AC/DC", 1),
        ("甲", 4),
        ("乙", 3),
    ]
    assert [each.id for each in catalogue.search("yi 精选").songs] == ["y/d"]


@pytest.fixture
def scanned(tmp_path):
    """Opens the library afresh on one profile, as a new run would, and scans."""
    profile, jobs = Store(None), Jobs()

    def scan(*sources):
        services = SimpleNamespace(
            profile=profile, jobs=jobs, fonts=Fonts(), folders=Folders(tmp_path, tmp_path)
        )
        services.music = MusicPlayer(None, profile, random.Random(), scripted=True)
        library = open_library(services)
        library.add_sources(sources)
        jobs.deliver(wait=True)
        return library

    scan.profile = profile
    yield scan
    jobs.close()


def tagged(path, title):
    return write(path, id3(title=title) + tone(".mp3", 2))


def test_a_playlist_outlives_moved_retagged_and_missing_files(scanned, tmp_path, tmp_path_factory):
    def listed(*sources):
        library = scanned(*sources)
        return [(s.title, s.problem) for s in map(library.song, library.playlists[1].songs)]

    drive = tmp_path_factory.mktemp("drive")
    files = [tagged(tmp_path / "music" / f"{title}.mp3", title) for title in "甲乙丙丁"]
    library = scanned()
    by_title = {song.title: song.id for song in library.catalogue.own}
    library.add_to(library.new_playlist("跑步"), map(by_title.get, "甲乙丙丁"))
    files[0].rename(tmp_path / "music" / "renamed.mp3")
    tagged(files[1], "乙（现场）")
    files[2].rename(drive / "丙.mp3")
    files[3].write_bytes(b"broken")
    assert listed() == [("甲", ""), ("乙（现场）", ""), ("丙", "missing"), ("丁.mp3", "damaged")]
    tagged(files[3], "丁")
    assert listed(drive) == [("甲", ""), ("乙（现场）", ""), ("丙", ""), ("丁", "")]
    assert len(scanned().catalogue.own) == 4


def test_a_scan_reads_each_file_once_and_changes_none(scanned, tmp_path, monkeypatch):
    folder = tmp_path / "music"
    files = [tagged(folder / str(number % 3) / f"{number}.mp3", number) for number in range(230)]
    write(folder / "._0.mp3", b"a resource fork")
    (folder / "0" / "loop").symlink_to(folder)
    before = [(file.read_bytes(), file.stat().st_mtime_ns) for file in files]
    assert len(scanned(folder / "1", files[0]).catalogue.songs) == 230 + 4
    monkeypatch.setattr("game.pod.music.scan.describe", None)
    library = scanned()
    assert (len(library.catalogue.own), library.catalogue.unplayable, library.scan) == (
        230,
        [],
        None,
    )
    assert [(file.read_bytes(), file.stat().st_mtime_ns) for file in files] == before


def test_a_save_from_elsewhere_opens_no_file_outside_the_added_folders(scanned, tmp_path_factory):
    file = tagged(tmp_path_factory.mktemp("elsewhere") / "a.mp3", "甲")
    library = scanned(file.parent)
    library.add_to(library.favourites, [library.catalogue.own[0].id])
    scanned.profile.save({SOURCES_KEY: None})  # which an export leaves behind
    library = scanned()
    song = library.song(library.favourites.songs[0])
    assert (song.title, song.problem, library.path(song).exists()) == ("甲", "missing", False)


def test_a_song_in_the_cloud_is_listed_unopened_until_it_has_come(scanned, tmp_path, monkeypatch):
    tagged(tmp_path / "music" / "名字.mp3", "标签")
    with monkeypatch.context() as patch:
        patch.setattr("game.pod.music.scan._in_cloud", lambda facts: True)
        patch.setattr("game.pod.music.tags.decode", None)
        patch.setattr("game.pod.music.tags._open_tags", None)
        (before,) = scanned().catalogue.own
    (after,) = scanned().catalogue.own
    assert (before.title, after.title, after.id) == ("名字", "标签", before.id)


def test_a_folder_that_cannot_be_listed_says_why(scanned, tmp_path, monkeypatch):
    def refuse(folder):
        raise PermissionError(13, "denied", str(folder))

    monkeypatch.setattr("os.scandir", refuse)
    library = scanned(tmp_path / "gone.mp3")
    assert [error.filename for error in library.refusals] == [str(tmp_path / "music")]


def test_an_untagged_collection_is_named_by_its_files_and_folders(scanned, tmp_path):
    expected = {
        "王菲/唱游/01 感情生活": ("感情生活", "王菲", "唱游", 0, 1),
        "王菲/唱游/02 脸": ("脸", "王菲", "唱游", 0, 2),
        "王菲/唱游/10 童": ("童", "王菲", "唱游", 0, 10),
        "Queen - Live/CD2/1. Go": ("Go", "Queen", "Live", 2, 1),
        "周杰伦-七里香": ("七里香", "周杰伦", "", 0, 0),
        "晴天 - 周杰伦": ("晴天", "周杰伦", "", 0, 0),
        "1874 - 陈奕迅": ("1874", "陈奕迅", "", 0, 0),
        "稻香-伴奏": ("稻香-伴奏", "", "", 0, 0),
        "下载/2019/x": ("x", "", "2019", 0, 0),
        "下载 - 副本/a": ("a", "", "", 0, 0),
        "百度网盘下载/叶惠美/b": ("b", "", "叶惠美", 0, 0),
        "Downloads (2)/手机音乐/范特西/c": ("c", "", "范特西", 0, 0),
        "车载音乐/经典老歌/d": ("d", "", "经典老歌", 0, 0),
        "华语/新裤子/龙虎人丹/e": ("e", "新裤子", "龙虎人丹", 0, 0),
        "下载-晚风": ("下载-晚风", "", "", 0, 0),
        "CloudMusic/y": ("y", "", "", 0, 0),
        "7 Years": ("7 Years", "", "", 0, 0),
        "Anti-Hero": ("Anti-Hero", "", "", 0, 0),
    }
    for name in expected:
        write(tmp_path / "music" / f"{name}.wav", tone(".wav", 0.1))
    for library in (scanned(), scanned()):
        assert expected == {
            "/".join(s.names): (s.title, s.artist, s.album, s.disc, s.track)
            for s in library.catalogue.own
        }
    assert [song.title for song in library.catalogue.search("cd2").songs] == ["Go"]


@pytest.mark.parametrize(
    ("name", "artist"),
    [
        ("WeChat Files/wxid_ab12/FileStorage/File/2024-05/录音", ""),
        ("Tencent Files/12345/FileRecv/新歌/录音", ""),
        ("Telegram Desktop/夏天/录音", ""),
        ("有声书/三体/第一回", ""),
        ("无损音乐/[FLAC] 王菲 - 寓言/01 寒武纪", "王菲"),
        ("【无损】朴树/我去2000年/01 New Boy", "朴树"),
    ],
)
def test_a_chat_programs_folder_or_a_label_is_no_singer(scanned, tmp_path, name, artist):
    write(tmp_path / "music" / f"{name}.mp3", tone(".mp3", 1))
    assert [song.artist for song in scanned().catalogue.own] == [artist]


def test_m3u_files_become_playlists_once_and_can_be_written(scanned, tmp_path):
    for name in ("甲/a", "乙/a", "乙/b c"):
        tagged(tmp_path / "music" / f"{name}.mp3", name)
    lines = ["#EXTM3U", r"D:\音乐\乙\A.MP3", "../甲/a.mp3", "file:///x/b%20c.mp3", "gone.mp3"]
    write(tmp_path / "music" / "乙" / "开车.m3u", "\r\n".join(lines).encode("gbk"))
    library = scanned()
    playlist = library.playlists.pop()
    songs = list(map(library.song, playlist.songs))
    assert (playlist.name, [song.title for song in songs]) == ("开车", ["乙/a", "甲/a", "乙/b c"])
    write_m3u(tmp_path / "out.m3u8", [(song, library.path(song)) for song in songs])
    assert read_m3u(tmp_path / "out.m3u8", songs) == ("out", playlist.songs, 0)
    library.save_playlists()
    assert len(scanned().playlists) == 1
