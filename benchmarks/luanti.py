"""Runs Luanti (Debian's `minetest`) alone on this machine, in a throw-away home, and times it."""

import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import platformdirs
import psutil
from PIL import ImageGrab

from benchmarks.harness import SIZE, cpu_seconds, peak_megabytes

PROGRAM = "/usr/games/minetest"
# Savanna is Luanti's grass with scattered trees, as our open ground is; its grassland is bare lawn.
BIOMES = {"open": "savanna=1", "forest": "deciduous_forest=1"}
COLUMN = 16 * 16 * 128
MAPCHUNK = 80**3
STEADY_REPORTS = 4
PATIENCE = 120  # seconds

# The server finds a stretch of the wanted biome, and stands the player in a gap there at noon.
SERVER = """
local wanted = {%s}
local function suits(x, z)
    for dx = -48, 48, 48 do for dz = -24, 96, 40 do
        local y = minetest.get_spawn_level(x + dx, z + dz)
        local data = y and minetest.get_biome_data({x = x + dx, y = y, z = z + dz})
        if not (data and wanted[minetest.get_biome_name(data.biome)]) then return false end
    end end
    return minetest.get_spawn_level(x, z)
end
local function find()
    for ring = 0, 200 do for i = -ring, ring do for _, side in ipairs({-ring, ring}) do
        local y = suits(48 * i, 48 * side)
        if y then return {x = 48 * i, y = y, z = 48 * side} end
    end end end
end
local function step_into_gap(player, spot)
    for dx = 0, 24 do for dy = -3, 3 do
        local feet = vector.add(spot, {x = dx, y = dy, z = 0})
        local eye = vector.add(feet, {x = 0, y = 1, z = 0})
        local floor = minetest.get_node(vector.add(feet, {x = 0, y = -1, z = 0})).name
        local ahead = vector.add(eye, {x = 0, y = 0, z = 10})
        if floor:find("dirt") and minetest.line_of_sight(eye, ahead) then
            return player:set_pos(feet)
        end
    end end
end
minetest.register_on_generated(function() minetest.log("action", "mark generated") end)
minetest.register_on_joinplayer(function(player)
    minetest.set_timeofday(0.5)
    player:set_lighting({shadows = {intensity = 0.33}})
    if next(wanted) then
        local spot = find()
        player:set_pos(spot)
        minetest.after(4, step_into_gap, player, spot)
    end
end)
"""
CLIENT = """
local frames, standing = 0, false
minetest.register_globalstep(function()
    local player = minetest.localplayer
    if not player then return end
    local under = minetest.get_node_or_nil(vector.add(player:get_pos(), {x = 0, y = -0.6, z = 0}))
    if not standing and under and under.name ~= "air" and under.name ~= "ignore" then
        standing = true
        minetest.log("action", "mark standing")
    end
    frames = frames + 1
    if frames % 5 == 0 then minetest.log("action", "mark frames " .. frames) end
end)
"""


@dataclass
class Figures:
    launch: float = 0  # seconds until the player stands
    frame: float = 0  # CPU milliseconds, here and below
    generate: float = 0  # for each column
    mesh: float = 0
    megabytes: float = 0


def _prepare(home: Path, scene: str, seed: int, view: int, shadows: bool) -> list[str]:
    settings = f"""
        screen_w = {SIZE[0]}\n screen_h = {SIZE[1]}\n vsync = false\n enable_sound = false
        fps_max = 1000\n fps_max_unfocused = 1000\n viewing_range = {view}
        max_block_send_distance = {max(12, view // 16 + 1)}
        max_block_generate_distance = {max(10, view // 16 + 1)}
        enable_dynamic_shadows = {str(shadows).lower()}\n fixed_map_seed = {seed}\n mg_name = v7
        time_speed = 0\n enable_damage = false\n profiler_print_interval = 1
        enable_client_modding = true\n csm_restriction_flags = 0
        bind_address = 127.0.0.1\n port = {30000 + os.getpid() % 10000}\n enable_ipv6 = false
        update_information_url =\n enable_remote_media_server = false
    """
    files = {
        "settings.conf": settings,
        "world/world.mt": "gameid = minetest\nbackend = sqlite3\n",
        "world/worldmods/scene/init.lua": SERVER.replace("%s", BIOMES.get(scene, "")),
        ".minetest/clientmods/mods.conf": "load_mod_marks = true\n",
        ".minetest/clientmods/marks/init.lua": CLIENT,
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    paths = ["--config", str(home / "settings.conf"), "--world", str(home / "world")]
    return [PROGRAM, "--go", "--info", "--color", "never", "--logfile", "", *paths]


def _thread_milliseconds(process: psutil.Process, prefix: str) -> float:
    names = Path(f"/proc/{process.pid}/task")
    chosen = (
        t for t in process.threads() if (names / f"{t.id}/comm").read_text().startswith(prefix)
    )
    return 1000 * float(sum(thread.user_time + thread.system_time for thread in chosen))


def measure(
    scene: str, seed: int, view: int, *, shadows: bool = False, shot: Path | None = None
) -> Figures:
    """With no `scene`, it stops as soon as the player stands at Luanti's own spawn."""
    with tempfile.TemporaryDirectory() as home:
        command = _prepare(Path(home), scene, seed, view, shadows)
        env = {"HOME": home, "DISPLAY": os.environ["DISPLAY"], "LANG": "C"}
        env["XDG_CACHE_HOME"] = str(platformdirs.user_cache_path())  # it may keep shaders, as we do
        launched = time.perf_counter()
        with psutil.Popen(
            command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as game:
            try:
                figures = _watch(game, launched, settles=bool(scene))
                if shot:
                    ImageGrab.grab(xdisplay=env["DISPLAY"]).save(shot)
                return figures
            finally:
                game.kill()


def _watch(game: psutil.Popen, launched: float, *, settles: bool) -> Figures:
    """Frames are timed for five seconds, once map blocks have stopped arriving."""
    figures, chunks, loaded = Figures(), 0, [0.0]
    start: tuple[float, float, int] | None = None
    for line in game.stdout:
        now = time.perf_counter() - launched
        if now > PATIENCE:
            break
        chunks += b"mark generated" in line
        if b"mark standing" in line:
            figures.launch = now
            if not settles:
                return figures
        if match := re.search(rb"MapBlocks loaded \[#\].* ([\d.]+)\s*$", line):
            loaded.append(float(match[1]))
        recent = loaded[-STEADY_REPORTS:]
        steady = now > figures.launch + 6 > 6 and min(recent) > 0.99 * max(recent)
        if (match := re.search(rb"mark frames (\d+)", line)) and (start or steady):
            start = start or (now, cpu_seconds(game), int(match[1]))
            if now > start[0] + 5:
                figures.frame = 1000 * (cpu_seconds(game) - start[1]) / (int(match[1]) - start[2])
                figures.generate = _thread_milliseconds(game, "Emerge") / (
                    chunks * MAPCHUNK / COLUMN
                )
                figures.mesh = _thread_milliseconds(game, "MeshUpdate") / (max(loaded) / 8)
                figures.megabytes = peak_megabytes(game)
                return figures
    raise RuntimeError("Luanti never settled")
