"""Runs Luanti (Debian's `minetest`) alone on this machine, in a throw-away home, and times it."""

import json
import math
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import platformdirs
import psutil
from PIL import ImageGrab

from benchmarks.harness import SIZE, peak_megabytes
from benchmarks.luanti_map import their_position
from benchmarks.scene_paths import LOOKS, Pose
from game.sandbox.common.movement import EYE

PROGRAM = "/usr/games/minetest"
MODS = Path(__file__).with_name("luanti_mods")
# Savanna is Luanti's grass with scattered trees, as our open ground is; its grassland is bare lawn.
BIOMES = {"open": "savanna", "forest": "deciduous_forest"}
STYLES: dict[str, dict[str, object]] = {
    "usual": {},
    "shadows": {"enable_dynamic_shadows": "true"},
    "leaves": {"leaves_style": "simple"},  # a crown's outer faces alone, as ours
}
FIELD_OF_VIEW = 70  # degrees from top to bottom, as ours
COLUMN, MAPCHUNK = 16 * 16 * 128, 80**3
LEAST_LOADING = 10  # frames, at four a second: it rests two seconds when it has nothing to send
QUIET_FRAMES, QUIET_MILLISECONDS = 3, 15
PATIENCE = 600  # seconds
LOADERS = ("Emerge", "MeshUpdate")  # threads


class Walk(NamedTuple):
    """CPU milliseconds a frame."""

    frame: float  # in all threads
    serving: float  # in those that serve, load and mesh the land


class Luanti:
    def __init__(self, process: psutil.Popen, world: Path, frames: int) -> None:
        self._process, self._world, self._frames = process, world, frames
        self._launched = time.perf_counter()
        self.map_blocks, self._generated = 0.0, 0  # that the client holds; mapchunks

    def _wait_for(self, mark: str) -> str:
        """Returns the rest of its line."""
        line = b""
        for line in self._process.stdout:
            self._generated += b"mark generated" in line
            if match := re.search(rb"MapBlocks loaded \[#\].* ([\d.]+)\s*$", line):
                self.map_blocks = float(match[1])
            if match := re.search(rf"mark {mark}(.*)".encode(), line):
                return match[1].decode()
            if b"ERROR[" in line or time.perf_counter() > self._launched + PATIENCE:
                break
        raise RuntimeError(f"Luanti never reached `{mark}`. Its last line: {line!r}")

    def _order(self, mode: str, view: int, turn: int = 0) -> None:
        (self._world / "next").write_text(f"{mode} {view} {turn}")
        (self._world / "next").replace(self._world / "order")

    def seconds_to_stand(self) -> float:
        self._wait_for("standing")
        return time.perf_counter() - self._launched

    def load(self, view: int) -> None:
        """It looks both ways from the path's start, each until no land is read, made or meshed."""
        for turn in (0, 180):
            self._order("load", view, turn)
            work: list[float] = []
            while (
                len(work) < LEAST_LOADING or work[-1] > work[-1 - QUIET_FRAMES] + QUIET_MILLISECONDS
            ):
                self._wait_for(f"load {turn}")
                work.append(self._thread_milliseconds(*LOADERS))

    def walk(self, view: int, shot: Path) -> Walk:
        """Pictures are from the path's start."""
        self.load(view)
        for look, turn in LOOKS.items():
            self._order("hold", view, turn)
            self._wait_for("held")
            picture = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
            picture.save(shot.with_stem(f"{shot.stem}-{look}"), compress_level=1)
        self._order("walk", view)
        began, ended = (self._spent() for _ in range(2))
        return Walk(*((b - a) / self._frames for a, b in zip(began, ended, strict=True)))

    def _spent(self) -> Walk:
        """Since launch, at the next reading of its clock."""
        clock = 1000 * float(self._wait_for("clock"))
        return Walk(clock, self._thread_milliseconds("Server", "Connection", *LOADERS))

    @property
    def megabytes(self) -> float:
        return peak_megabytes(self._process)

    def column_costs(self) -> tuple[float, float]:
        """CPU milliseconds so far to generate and light, and to mesh, each 16×16×128."""
        making = self._thread_milliseconds("Emerge") / (self._generated * MAPCHUNK / COLUMN)
        return making, self._thread_milliseconds("MeshUpdate") / (self.map_blocks / 8)

    def _thread_milliseconds(self, *prefixes: str) -> float:
        tasks = Path(f"/proc/{self._process.pid}/task")
        return 1000 * sum(
            float(thread.user_time + thread.system_time)
            for thread in self._process.threads()
            if (tasks / f"{thread.id}/comm").read_text().startswith(prefixes)
        )


def _settings(seed: int) -> dict[str, object]:
    """All that differs from its defaults."""
    return {
        "screen_w": SIZE[0],
        "screen_h": SIZE[1],
        "fov": FIELD_OF_VIEW,
        "viewing_range": 96,
        "max_block_send_distance": 13,  # enough for view 192; it sends no further than the view
        "max_block_generate_distance": 13,
        "vsync": "false",
        "fps_max": 1000,
        "fps_max_unfocused": 1000,
        "enable_sound": "false",
        "fixed_map_seed": seed,
        "mg_name": "v7",
        "time_speed": 0,
        "enable_damage": "false",
        "enable_client_modding": "true",
        "enable_mod_channels": "true",
        "csm_restriction_flags": 0,
        "bind_address": "127.0.0.1",  # playing alone, it picks its own port
        "enable_ipv6": "false",
        "update_information_url": "",
        "enable_remote_media_server": "false",
    }


@contextmanager
def running(
    seed: int, path: Sequence[Pose] = (), land: Path | str = "", style: str = "usual"
) -> Iterator[Luanti]:
    """`land` is a folder with a map of ours, or one of `BIOMES`. With no path, it only spawns."""
    poses = [
        dict(zip("xyz", their_position(pose.feet), strict=True), yaw=math.radians(pose.heading))
        for pose in path
    ]
    settings, scene = _settings(seed) | STYLES[style], {"path": poses or None, "eye": EYE}
    if path:
        settings["movement_gravity"] = 0
        # The rest is only so that it has loaded sooner.
        settings["max_simultaneous_block_sends_per_client"] = 1000
        settings["emergequeue_limit_diskonly"] = settings["emergequeue_limit_total"] = 10_000
    if isinstance(land, Path):
        settings["mg_name"] = "singlenode"
        settings["static_spawnpoint"] = "{x},{y},{z}".format(**poses[0])
    files = {
        "settings.conf": "".join(f"{key} = {value}\n" for key, value in settings.items()),
        "world/world.mt": "gameid = minetest\nbackend = sqlite3\n",
        "world/scene.json": json.dumps(scene | {"biome": BIOMES.get(str(land))}),
        "world/nodes.json": "{}",
        "world/order": "load 96 0",
        "world/worldmods/scene/init.lua": (MODS / "server.lua").read_text(),
        ".minetest/clientmods/mods.conf": "load_mod_marks = true\n",
        ".minetest/clientmods/marks/init.lua": (MODS / "client.lua").read_text(),
    }
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        for name, text in files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_text(text)
        if isinstance(land, Path):
            shutil.copytree(land, home / "world", dirs_exist_ok=True)
        command = [PROGRAM, "--go", "--info", "--color", "never", "--logfile", ""]
        command += ["--config", f"{home}/settings.conf", "--world", f"{home}/world"]
        env = {"HOME": folder, "DISPLAY": os.environ["DISPLAY"], "LANG": "C"}
        env["XDG_CACHE_HOME"] = str(platformdirs.user_cache_path())  # it may keep shaders, as we do
        pipe, merged = subprocess.PIPE, subprocess.STDOUT
        with psutil.Popen(command, env=env, stdout=pipe, stderr=merged) as process:
            try:
                yield Luanti(process, home / "world", len(path))
            finally:
                process.kill()


def launch_seconds(seed: int) -> float:
    """Until the block under the player has arrived, in a new world at view 96."""
    with running(seed) as luanti:
        return luanti.seconds_to_stand()
