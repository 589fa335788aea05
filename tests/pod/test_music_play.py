"""The music app, the shell's controls for it, and levels, in the real program."""

import time

import numpy as np
import pytest
from PIL import Image, ImageChops

from benchmarks.known_songs import RATE, STYLES, known_song
from benchmarks.song_files import encoded, id3, picture, tone, write
from game.engine.saves.storage import Store


def title(state):
    return (state["game"]["playing"] or {}).get("title")


def position(state):
    return state["game"]["playing"]["position"]


@pytest.fixture
def music(tmp_path):
    """The data folder's songs: 晴天 of twenty seconds, and 夜曲 of three."""
    folder = tmp_path / "data" / "music"
    tag = id3("gbk", picture("red"), title="晴天", artist="周杰伦", album="叶惠美")
    write(folder / "a.mp3", tag + tone(".mp3", 20, 1000))
    write(folder / "a.lrc", "[00:01.00]故事的小黄花\r\n[00:12.00]童年的荡秋千".encode("gbk"))
    write(folder / "周杰伦 - 夜曲.flac", tone(".flac", 3))
    return folder


def test_play_through_by_keys(launch):
    states = launch("--play", "pod").run("pod_music_keys.txt")
    games = [state["game"] for state in states]
    assert (title(states[0]), position(states[0])) == ("晨光单车", pytest.approx(2, abs=0.1))
    assert position(states[1]) == pytest.approx(12, abs=0.2)
    assert (games[2]["playing"], games[2]["paused"]["title"]) == (None, "月下小河")
    assert [games[3][key] for key in ("shuffle", "repeat", "volume")] == [True, "all", 0.7]
    assert games[3]["queue"][0] == "月下小河"
    assert games[4]["found"] == games[5]["playlist"] == ["彗星快递"]
    assert states[6]["screen"] == "pod.music.album"
    assert (states[7]["screen"], title(states[7])) == ("pod.calculator", "月下小河")
    assert (states[8]["screen"], games[8]["app"]) == ("pod.music_controls", "calculator")
    assert states[9]["screen"] == "pod.controls"
    assert (games[10]["locked"], title(states[10])) == (True, games[3]["queue"][1])
    assert (games[11]["phase"], games[11]["playing"]) == ("playing", None)


def test_play_through_by_touch(launch):
    states = launch("--play", "pod").run("pod_music_touch.txt")
    games = [state["game"] for state in states]
    assert position(states[1]) == pytest.approx(50, abs=1)
    assert [title(state) for state in states[:3]] == ["晨光单车", "晨光单车", "月下小河"]
    assert [game["playlist"] for game in games[3:5]] == [["彗星快递", "月下小河"], ["月下小河"]]
    assert games[5]["found"] == ["月下小河"]
    assert (states[6]["screen"], games[6]["volume"]) == ("pod.music_controls", 0.85)
    assert states[7]["screen"] == "pod.controls" and "15 分钟" in states[7]["texts"]
    assert (games[8]["locked"], title(states[8])) == (True, "霓虹末班车")
    assert games[9]["phase"] == "playing"
    assert games[10]["time"] > 1


def test_a_song_of_the_data_folder_plays_with_its_lyrics_and_is_there_next_time(pod, music):
    player = pod()
    assert player.do()["game"]["playing"] is None
    state = player.do("tap music", "tap 晴天", "wait 2")
    assert (title(state), position(state)) == ("晴天", pytest.approx(2.3, abs=0.1))
    assert {"周杰伦 — 叶惠美", "故事的小黄花"} <= set(state["texts"])
    state = player.do("tap lyrics", "wait 0.5", "tap 童年的荡秋千", "focus off", "wait 1")
    assert (state["game"]["lyric"], position(state)) == ("童年的荡秋千", pytest.approx(13, abs=0.5))
    assert title(player.do("wait 8")) == "夜曲"
    player.quit()
    player = pod()
    assert player.do()["game"]["paused"]["title"] == "夜曲"
    assert title(player.do("key l", "wait 0.4", "tap play")) == "夜曲"


def test_bad_files_are_explained_and_passed_over(pod, music):
    write(music / "坏.mp3", b"<html>" * 99)
    write(music / "加密.ncm", bytes(99))
    player = pod()
    player.do("tap music", "key tab", "key arrow_down", "mouse 640 300", *["key wheel_down"] * 9)
    assert "文件已损坏" in "".join(player.do("tap 坏.mp3")["texts"])
    assert "加密了" in "".join(player.do("tap close", "tap 加密.ncm")["texts"])
    player.do("tap close", *["key wheel_up"] * 9, "tap 晴天", "wait 1")
    (music / "周杰伦 - 夜曲.flac").unlink()
    state = player.do("tap next", "wait 0.5")
    assert title(state) == "晨光单车" and "跳过了《夜曲》" in state["game"]["notices"]
    assert "找不到文件" in "".join(player.do("key n", "wait 0.3")["texts"])


def test_folders_are_added_by_browsing_or_dropping_and_taken_away(pod, tmp_path):
    write(tmp_path / "data" / "老歌" / "甲.wav", tone(".wav", 1))
    dropped = write(tmp_path / "下载" / "乙.ogg", tone(".ogg", 1))
    player = pod()
    assert player.do(f"drop {dropped}", "wait 0.5")["game"]["songs"] == 5
    state = player.do("tap folders", "tap add_folder", "tap 老歌", "tap pick")
    assert state["game"]["folders"] == [str(dropped), str(tmp_path / "data" / "老歌")]
    texts = player.do("tap singles", "tap 不再从这里找歌", "tap back")["texts"]
    assert "甲" in texts and "乙" not in texts and dropped.exists()
    listed = write(dropped.with_name("晚上.m3u"), "乙.ogg".encode())
    state = player.do(f"drop {listed}", "wait 0.3", "tap confirm", "tap tab.playlists", "tap 晚上")
    assert state["game"]["playlist"] == ["乙"]


def test_long_lists_and_titles_in_any_script_by_keys(pod, tmp_path):
    long = "贝多芬：第九交响曲 D小调 作品125 合唱 第四乐章"
    for number, name in enumerate(["봄날", "ความรัก", long, *(f"Track {n}" for n in range(30))]):
        write(tmp_path / "data" / "music" / f"{number}.mp3", id3(title=name) + tone(".mp3", 20))
    player = pod()
    assert "Track 9" in player.do("tap music", "key page_down")["texts"]
    assert title(player.do("key page_down", "key enter", "wait 0.4")) == "Track 10"
    assert position(player.do("key arrow_right", "wait 0.1")) > 5
    assert "봄날" in player.do("key backspace", "wait 0.4", "key end", "key page_up")["texts"]
    state = player.do("key end", "key end", f"tap {long}", "wait 3", "tap more", "tap 歌曲信息")
    assert any(long in text and "2.mp3" in text for text in state["texts"])


def test_a_playlist_is_reordered_renamed_deleted_and_brought_back(pod):
    player = pod()
    player.do("tap music", "tap tab.playlists", "tap new_playlist", "key enter", "wait 0.4")
    player.do("tap add", "tap 晨光单车", "tap 月下小河", "tap back")
    x, y = player.center("月下小河")
    state = player.do(f"mouse {x} {y}", "key mouse3", "wait 0.2", "tap 上移")
    assert state["game"]["playlist"] == ["月下小河", "晨光单车"]
    player.do("tap more", "tap 重命名", "type 夜跑", "key enter", "tap more", "tap 删除歌单")
    assert "夜跑" not in player.do()["texts"]
    player.do("tap undo")
    player.quit()
    state = pod().do("tap music", "tap tab.playlists", "tap 夜跑")
    assert state["game"]["playlist"] == ["月下小河", "晨光单车"]


def test_an_own_song_is_a_level_that_can_be_paused_resumed_and_won(pod, tmp_path):
    song = known_song(STYLES["swing"], 12, seed=1)
    write(tmp_path / "data" / "music" / "我的歌.ogg", encoded(song.sound, ".ogg", RATE))
    player = pod("--set", "pod.music_difficulty=easy")
    game = player.do("tap music", "tap tab.rhythm", "tap 我的歌")["game"]
    assert game["notes"][0][0] - game["time"] > 2
    while game["notes"]:
        if game["combo"] == 3:
            player.quit()
            player = pod()
            game = player.do("tap music", "tap tab.rhythm", "tap continue")["game"]
        moment, lane = game["notes"][0]
        assert np.abs(song.onsets - moment).min() < 0.03
        game = player.do(f"wait {moment - game['time']}", f"key {'dfjk'[lane]}")["game"]
    state = player.do("wait 5")
    assert game["counts"]["perfect"] == game["combo"] > 8
    assert "S" in state["texts"] and "分享成绩" not in state["texts"]
    texts = player.do("tap quit", "tap pod.music_difficulty.easy")["texts"]
    assert any(text.startswith("S · ") for text in texts)


def test_calibration_sets_the_latency(pod):
    player = pod()
    player.do("tap music", "tap tab.rhythm", "tap tune", "tap calibration", "key space")
    for click in range(5, 17):
        game = player.do()["game"]
        player.do(f"wait {0.75 * click + 0.15 - game['time']}", "key space")
    assert player.do("key space")["game"]["measured"] == pytest.approx(150, abs=10)
    texts = player.do("key enter", "wait 0.5")["texts"]
    assert any(f"{late} 毫秒" in texts for late in range(140, 161, 5))


def test_a_level_and_a_record_of_the_released_version_are_still_there(pod, tmp_path):
    (tmp_path / "data").mkdir()
    store = Store(tmp_path / "data" / "profile.db")
    level = (
        b'{"song":"river","difficulty":"medium","notes":[{"time":5.4,"lane":1,"judged":true},'
        b'{"time":9.0,"lane":2,"judged":false}],"time":6.0,"counts":{"perfect":1,"great":0,'
        b'"good":0,"miss":0},"combo":1,"best_combo":1,"score":202,"error_sum":0.0,"next_note":1}'
    )
    records = {"music/comet/medium": 4321, "music/comet/medium/rank": 1}
    store.save({"pod/music.play": level, "pod/records": records})
    store.close()
    player = pod()
    assert "A · 4,321" in player.do("tap music", "tap tab.rhythm")["texts"]
    game = player.do("tap continue")["game"]
    assert (game["score"], game["notes"]) == (202, [[9.0, 2]])


def test_an_alarm_has_the_speaker_to_itself(pod):
    player = pod()
    player.do("tap music", "tap 晨光单车", "key c", "wait 0.4", "tap open.timer", "tap tab.alarms")
    state = player.do("tap add", "tap save", "date 2030-01-08T00:28:59", "wait 2")
    assert (state["screen"], title(state)) == ("pod.alarm", None)
    assert title(player.do("wait 1", "tap stop")) == "晨光单车"


def test_music_goes_on_in_the_sandbox_while_the_pod_is_carried(launch, music, tmp_path):
    config, mix = tmp_path / "openal.conf", tmp_path / "mix.wav"
    config.write_text(
        f"[general]\nchannels=mono\nsample-type=int16\nfrequency=8000\n[wave]\nfile={mix}\n"
    )
    player = launch(
        *("--play", "sandbox", "--set", "sandbox.view_distance=32", "--set", "audio.effects=0"),
        env={"ALSOFT_CONF": str(config), "ALSOFT_DRIVERS": "wave"},
    )

    def share_of_the_song():
        """Of what the mixer makes next, in real time."""
        start, deadline = mix.stat().st_size + 8000, time.monotonic() + 30
        while mix.stat().st_size < start + 8000 and time.monotonic() < deadline:
            time.sleep(0.05)
        power = np.abs(np.fft.rfft(np.frombuffer(mix.read_bytes()[start:][:8000], "<i2"))) ** 2
        return power[495:506].sum() / max(1, power.sum())

    raise_pod = ("key mouse3", "wait 0.6")
    player.do("tap 新建世界", "tap 创建", "wait 0.5", "key /", "type give pod", "key enter")
    player.do(*raise_pod, "key enter", "wait 0.5", "tap music", "tap 晴天", "tap leave", "wait 13")
    assert share_of_the_song() > 0.999  # the sandbox's own tune has begun by now
    assert "♪ 夜曲 · 周杰伦（F7 F8 F9）" in player.do("key f9", "wait 0.1")["texts"]
    for control in ("pause", "previous_song"):
        state = player.touch(control)
    assert "♪ 晴天 · 周杰伦" in state["texts"]
    assert "播放" in player.touch("play_song")["texts"]
    for control in ("next_song", "play_song", "resume"):
        player.touch(control)
    state = player.do("mouse 600 300", *raise_pod)
    assert (state["screen"], title(state)) == ("pod.music.now", "夜曲")
    player.do("tap previous", "tap leave", "wait 0.2", "key q", "wait 0.2")
    assert share_of_the_song() < 0.5
    assert np.abs(np.frombuffer(mix.read_bytes()[-4000:], "<i2")).max() > 3


def test_the_volume_gauge_hides_only_the_status_bar(launch, tmp_path):
    player = launch("--play", "pod")
    plain, loud = tmp_path / "plain.png", tmp_path / "loud.png"
    player.do(
        "key enter", "wait 1", "tap music", "wait 1", f"shot {plain}", "key ]", f"shot {loud}"
    )
    _, top, _, bottom = ImageChops.difference(
        *(Image.open(p).convert("RGB") for p in (plain, loud))
    ).getbbox()
    assert bottom - top < 27  # pixels; the status bar has 25
