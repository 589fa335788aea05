"""Streaming and the player, with no sound device."""

import os
import random
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.song_files import FORMATS, RATE, encoded, id3, tone, write
from game.engine.errors import PlayerError
from game.engine.playback import mp3
from game.engine.playback.player import CUT_SHORT, MusicPlayer
from game.engine.playback.sources import DAMAGED, MISSING, decode, file_source
from game.engine.playback.stream import Stream
from game.engine.saves.storage import Store


def silent_audio():
    audio = SimpleNamespace(generation=0, stream=lambda _: None, hushed=False)
    audio.hush_music = lambda hushed: setattr(audio, "hushed", hushed)
    return audio


def pitch(chunk):
    return np.abs(np.fft.rfft(chunk[:RATE, 0], RATE)).argmax()


def ladder(seconds):
    """Each second has a pitch that names it."""
    time = np.arange(seconds * RATE) / RATE
    return 0.4 * np.sin(2 * np.pi * (300 + 20 * np.floor(time)) * time)


@pytest.mark.parametrize("suffix", FORMATS)
def test_each_format_is_read_from_any_place_of_a_chinese_path(tmp_path, suffix):
    file = write(tmp_path / "我的 音乐" / f"晴天{suffix}", encoded(ladder(6), suffix))
    assert sum(map(len, decode(file, RATE))) / RATE == pytest.approx(6, abs=0.1)
    assert [pitch(next(decode(file, RATE, start))) for start in (0, 4)] == [300, 380]
    assert not list(decode(file, RATE, 60))


@pytest.mark.skipif(os.name != "posix", reason="only there is a name any bytes")
def test_a_name_that_is_not_unicode_is_read(tmp_path):
    file = write(tmp_path / os.fsdecode("晴天.mp3".encode("gbk")), tone(".mp3", 2))
    assert pitch(next(decode(file, RATE))) == 440


def test_a_far_place_in_an_mp3_is_found_by_its_headers(tmp_path):
    data = encoded(ladder(70), ".mp3")
    file = write(tmp_path / "a.mp3", id3(title="长", cover=b"\xff\xfb\x90" * 9000) + data)
    rest = np.concatenate(list(decode(file, RATE, 65, exact=False)))
    assert (pitch(rest), len(rest) / RATE) == (300 + 20 * 65, pytest.approx(5, abs=0.15))
    with file.open("rb") as opened:
        assert mp3.counted_seconds(opened) is None  # it states its length
        second_frame = list(mp3.frames(opened))[1][0]
    with write(tmp_path / "b.mp3", file.read_bytes()[second_frame:]).open("rb") as opened:
        assert mp3.counted_seconds(opened) == pytest.approx(70, abs=0.15)


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    for file, reason in (
        (tmp_path / "gone.mp3", MISSING),
        (write(tmp_path / "empty.flac", b""), DAMAGED),
        (write(tmp_path / "page.mp3", b"<html>404</html>" * 99), DAMAGED),
    ):
        with pytest.raises(PlayerError, match=reason):
            next(decode(file, RATE))


def test_an_ogg_with_a_damaged_header_never_reaches_the_decoder(tmp_path):
    whole, rng = tone(".ogg", 2), random.Random(1)
    for _ in range(200):
        data = bytearray(whole)
        data[rng.randrange(4, 3000)] ^= rng.randrange(1, 256)
        with pytest.raises(PlayerError, match=DAMAGED):
            next(decode(write(tmp_path / "a.ogg", bytes(data)), RATE))


def test_a_long_song_takes_no_more_memory_than_a_short_one(tmp_path):
    def peak(minutes):
        file = write(tmp_path / f"{minutes}.mp3", tone(".mp3", 6)[1000:] * (10 * minutes))
        tracemalloc.start()
        stream = Stream(silent_audio(), file_source(file, RATE), 0, scripted=True)
        while not stream.finished:
            stream.update(1)
        stream.close()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert stream.position > 50 * minutes
        return most

    peak(1)  # which imports the decoder
    assert peak(20) < 1.2 * peak(1)


class Folder:
    """Songs of two seconds, by name."""

    def __init__(self, folder, names):
        self.folder = folder
        for name in names:
            write(folder / f"{name}.wav", tone(".wav", 2))

    def source(self, song):
        return file_source(self.folder / f"{song}.wav", RATE)

    def seconds(self, song):
        return 20 if song == "cut" else 2

    def caption(self, song):
        return song

    def close(self):
        pass


@pytest.fixture
def player(tmp_path):
    made = MusicPlayer(silent_audio(), Store(None), random.Random(1), scripted=True)
    made.attach(Folder(tmp_path, [*"abcdefgh", "cut"]))
    yield made
    made.detach()


def heard(player, seconds):
    """The songs that sounded, in order; one that was repeated is there twice."""
    songs, last = [], 9.0
    for _ in range(seconds * 10):
        player.update(0.1)
        if player.playing and 0 < player.position < last:
            songs.append(player.current)
        last = player.position or 9.0
    return "".join(songs)


@pytest.mark.parametrize(
    ("repeat", "songs", "playing"),
    [("off", "bc", False), ("all", "bcab", True), ("one", "bbbb", True)],
)
def test_the_queue_ends_or_repeats(player, repeat, songs, playing):
    player.set_repeat(repeat)
    player.play("abc", "b")
    assert (heard(player, 8), player.playing, player._audio.hushed) == (songs, playing, playing)


def test_shuffle_plays_each_song_once_and_can_be_taken_back(player):
    player.play("abcdefgh", "d")
    player.set_shuffled(True)
    songs = heard(player, 20)
    assert songs[0] == "d" and sorted(songs) == list("abcdefgh") and songs != "dabcefgh"
    player.set_shuffled(False)
    assert player.queue.order == list("abcdefgh")


def test_the_position_is_the_sum_of_the_steps_and_survives_a_restart(player):
    player.play("abc", "b")
    for _ in range(90):
        player.update(1 / 60)
    songs = player.songs
    player.detach()
    player.attach(songs)
    assert (player.current, player.position, player.playing) == ("b", pytest.approx(1.5), False)
    player.resume()
    player.update(0.25)
    assert (player.position, player.queue.order) == (pytest.approx(1.75), list("abc"))


def test_a_bad_song_is_passed_over_unless_it_was_chosen(player):
    player.play(["a", "gone", "b"], "a")
    assert (heard(player, 5), player.failure) == ("ab", ("gone", MISSING, True))
    player.jump_to("gone")
    assert (heard(player, 1), player.failure) == ("", ("gone", MISSING, False))
    player.play(["cut", "a"], "cut")
    assert (heard(player, 5), player.failure) == ("cuta", ("cut", CUT_SHORT, True))


def test_a_queue_of_bad_songs_does_not_go_round_for_ever(player):
    player.set_repeat("all")
    player.play("xyz")
    assert (heard(player, 1), player.playing) == ("", False)


def test_the_queue_can_be_edited_while_it_plays(player):
    player.play("abcd", "a")
    player.play_next("d")
    player.remove("b")
    player.remove("a")
    assert heard(player, 6) == "dc"
    player.remove("d")
    player.remove("c")
    assert (player.current, player.playing) == ("", False)


def test_the_sleep_timer_pauses_it(player):
    player.play("abcd", "a")
    player.sleep_in = 3
    assert (heard(player, 8), player.playing, player.current) == ("ab", False, "b")
