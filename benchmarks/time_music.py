"""The music app: starting and holding long files, a large library, and making levels."""

import io
import random
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import soundfile

from benchmarks.harness import Session, report, session
from benchmarks.known_songs import HARDEST, RATE, STYLES, known_song, share_near
from benchmarks.soft_songs import HELD_OUT, TUNED_ON, soft_song
from benchmarks.song_files import FORMATS, encoded, id3, tone, write
from game.engine.clock import STEP
from game.engine.jobs import Progress
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.report import games
from game.pod.apps.music.levels import analyse_file
from game.pod.game import PodGame
from game.pod.shell.display import Display
from models_procedural.pod.photos import PHOTOS, photo

SONGS, TRACKS = 5000, 10
FRAME_MS = 1000 / 60
SEED = 101  # not one that the chart maker was tuned on


def _display(run: Session) -> Display:
    game = games(run.app.desktop)[0]
    assert isinstance(game, PodGame)
    return game.display


def _until(run: Session, done: Callable[[], object]) -> list[float]:
    """Draw frames at 60 a second without waiting for background work. Returns their times."""
    times = []
    while not done():
        start = time.perf_counter()
        run.app.step(STEP)
        run.app.window.draw()
        times.append(time.perf_counter() - start)
        time.sleep(max(0, STEP - times[-1]))
    return times


def _long_file(path: Path, minutes: int) -> None:
    minute = known_song(STYLES["plain"], 60, SEED).sound
    if path.suffix == ".mp3":  # frames can be strung together, once the first has gone
        write(path, encoded(minute, ".mp3", RATE)[1000:] * minutes)
        return
    with soundfile.SoundFile(path, "w", RATE, 1, format=FORMATS[path.suffix]) as file:
        for second in range(60 * minutes):
            file.write(minute[second % 60 * RATE :][:RATE])


def _streaming(run: Session) -> None:
    library, player = _display(run).system.library, run.app.services.music
    library.folder.mkdir(exist_ok=True)
    for suffix in FORMATS:
        for minutes in (1, 60):
            _long_file(library.folder / f"{suffix[1:]}{minutes}{suffix}", minutes)
    library.rescan()
    run.app.settle()
    ids, process = {song.title: song.id for song in library.catalogue.own}, psutil.Process()

    def wait_for_sound(act: Callable[[], object]) -> float:
        start = time.perf_counter()
        act()
        position = player.position
        _until(run, lambda: player.position > position)
        return time.perf_counter() - start

    def memory(song: str) -> float:
        player.play([song], song)
        _until(run, lambda: player.position > 4)
        return float(process.memory_info().rss / 1e6)

    for kind in (suffix[1:] for suffix in FORMATS):
        hour = ids[f"{kind}60"]
        start = wait_for_sound(lambda: player.play([hour], hour))  # noqa: B023
        report(f"an hour of {kind} starts", start, "s", 0.3, "the allowance", 1)
        seek = wait_for_sound(lambda: player.seek(3000))
        report("  and goes on from minute 50", seek, "s", 0.3, "the allowance", 1)
        short = memory(ids[f"{kind}1"])
        report("  memory while it plays", memory(hour), "MB", short, "a minute's", 1.01)
    player.pause()
    for file in library.folder.iterdir():
        file.unlink()


def _stock(folder: Path) -> None:
    rng, sound, covers = random.Random(SEED), tone(".mp3", 30), []
    common = bytes(b for row in range(0xB0, 0xD7) for col in range(0xA1, 0xFF) for b in (row, col))
    characters = common.decode("gbk")
    for name in PHOTOS:
        photo(name, 500, 500).convert("RGB").save(data := io.BytesIO(), "JPEG")
        covers.append(data.getvalue())

    def words(count: int) -> str:
        return "".join(rng.choices(characters, k=count))

    artists = [words(3) for _ in range(150)]
    for album in range(SONGS // TRACKS):
        tags, cover = {"album": words(4), "artist": rng.choice(artists)}, rng.choice(covers)
        for track in range(1, TRACKS + 1):
            tag = id3(("gbk", "utf-16")[album % 2], cover, title=words(4), track=track, **tags)
            write(folder / str(album) / f"{track}.mp3", tag + sound)


def _library(run: Session) -> None:
    display, library = _display(run), _display(run).system.library
    _stock(library.folder)
    for what in ("scanning 5,000 songs", "looking through them again"):
        start, cpu = time.perf_counter(), time.process_time()
        library.rescan()
        run.app.settle()
        print(
            f"{what}: {time.perf_counter() - start:.2f} s, {time.process_time() - cpu:.2f} s of CPU"
        )
    run.do("tap music")
    end = time.perf_counter() + 3
    calm = np.percentile(_until(run, lambda: time.perf_counter() > end), 95)
    for file in library.folder.rglob("*.mp3"):
        file.touch()
    library.rescan()
    busy = np.percentile(_until(run, lambda: not library.scan), 95)
    report("a frame during a scan, 95th percentile", 1000 * busy, "ms", 1000 * calm, "at rest", 2)

    def scroll(speed: float) -> Callable[[int], object]:
        view = next(each for each in display.front.walk() if isinstance(each, ScrollView))
        return lambda _: view.scroll_to(view.offset + speed)

    def measure(what: str, before: Callable[[int], object] | None) -> None:
        run.frame_times(36, before)
        run.report_against_floor(f"{what}, {view} view", 108, before)

    def flip(frame: int) -> None:
        if frame % 12 == 0:
            run.do("down arrow_right", "up arrow_right")

    run.do("tap shuffle_all", "tap back")
    for view in ("device", "close"):
        run.app.services.settings.set("pod.view", view)
        run.do("tap tab.songs")
        measure("scrolling 5,000 songs", scroll(12))
        measure("flinging them", scroll(60))
        run.do("tap tab.albums", "tap covers")
        measure("flipping through 500 covers", flip)
        run.do("tap back", "tap now_playing")
        measure("the song's page", None)
        run.do("tap back", "key c", "wait 1")
        measure("the control centre", None)
        run.do("key c")
    times = []
    for query in ("q", "qi", "qin", "qing", "qingt", "qingtian", "zjl", "晴", "yi er"):
        start = time.process_time()
        library.catalogue.search(query)
        times.append(1000 * (time.process_time() - start))
    report("searching, the slowest keystroke", max(times), "ms", FRAME_MS, "a frame", 1)


def _levels() -> None:
    print("Notes within 30 ms of a true onset (easy, medium, hard), in four minutes of MP3:")
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        songs = {name: partial(known_song, style) for name, style in (STYLES | HARDEST).items()}
        songs |= {name: partial(soft_song, voice) for name, voice in (TUNED_ON | HELD_OUT).items()}
        for name, make in songs.items():
            song = make(240, SEED)
            file = write(Path(folder, "song.mp3"), encoded(song.sound, ".mp3", RATE))
            start = time.process_time()
            charts = analyse_file(file, 240, Progress()).charts
            slowest = max(slowest, time.process_time() - start)
            times = [[at for at, _ in charts[each]] for each in ("easy", "medium", "hard")]
            shares = "  ".join(f"{share_near(each, song.onsets):6.1%}" for each in times)
            found = share_near(song.onsets, times[-1])
            print(f"  {name:<16}{shares}   hard has {found:.0%} of the onsets", flush=True)
    report("three charts, the slowest", slowest, "s", 3, "the allowance", 1)


def main() -> None:
    parts = sys.argv[1:] or ["levels", "streaming", "library"]
    if "levels" in parts:
        _levels()
    with session("pod", "pod.banners=off", scripted=False) as run:
        run.do("key enter", "wait 1")
        if "streaming" in parts:
            _streaming(run)
        if "library" in parts:
            _library(run)


if __name__ == "__main__":
    main()
