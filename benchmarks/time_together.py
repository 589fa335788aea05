"""Playing together: the host's tick with eight guests far apart, what each is sent, and joining."""

import math
import multiprocessing
import random
import re
import statistics
import subprocess
import tempfile
import time
from contextlib import closing

import numpy as np

from benchmarks.harness import PROGRAM, report
from game.engine.saves.storage import Store
from game.sandbox.common.clock import STEP, TICK
from game.sandbox.common.guests import MOST_PLAYERS, Persona
from game.sandbox.common.movement import Controls
from game.sandbox.common.player import FULL
from game.sandbox.content.loading import load_content
from game.sandbox.net.addresses import LOOPBACK, Address
from game.sandbox.net.joining import Ticket, knock
from game.sandbox.net.messages import Commands
from game.sandbox.net.server import Server
from game.sandbox.protocol.commands import Move, SetView
from game.sandbox.storage.worlds import Meta
from game.sandbox.world.arrivals import send
from game.sandbox.world.features import RULES
from game.sandbox.world.world import World

CODE, SEED = "K7M2QX", 2718
APART = 900  # blocks from the spawn, in a ring
SETTLING, MEASURED = 25, 25  # seconds
VIEW = ("--set", "sandbox.view_distance=96")


def bots(address: Address) -> None:
    """Each wanders, jumps and digs. They make no land: their own machines would."""
    rng = random.Random(1)
    tickets = (Ticket(address, CODE, Persona(f"客{n}")) for n in range(MOST_PLAYERS))
    links = [knock(ticket, rng.randbytes(32)).link for ticket in tickets]
    headings, start = [rng.uniform(0, 360) for _ in links], time.monotonic()
    for link in links:
        link.send(Commands([SetView(256, 72)]))
    for number in range(1, 10**6):
        time.sleep(max(0.0, start + number * STEP - time.monotonic()))
        for n, link in enumerate(links):
            headings[n] = (headings[n] + rng.uniform(-3, 3)) % 360
            digs = (number // 120 + n) % 4 == 0
            controls = Controls(forward=float(not digs), auto_jump=True, attack=digs)
            link.send(Commands([Move(number, controls, headings[n], -30)]))
            list(link.receive())
        if all(link.closed for link in links):
            return


def hosting(hour: str) -> None:
    store = Store(None)
    store.save({"meta": Meta("测速", SEED, 384, land="continents")})
    with (
        closing(World(store, load_content(), RULES, random.Random(1))) as world,
        closing(Server(world, Address(LOOPBACK, 0), CODE, [])) as server,
    ):
        multiprocessing.get_context("spawn").Process(
            target=bots, args=[server.door.address]
        ).start()

        def run(seconds: float) -> list[float]:
            """The main thread's milliseconds from each tick to the next."""
            costs, last = [0.0], time.monotonic()
            end = last + seconds
            while last < end:
                time.sleep(max(0.0, last + STEP - time.monotonic()))
                dt, last = time.monotonic() - last, time.monotonic()
                began, ticks = time.thread_time(), world.ticks
                server.take_commands()
                world.advance(dt)
                server.send_events()
                costs[-1] += 1000 * (time.thread_time() - began)
                if passed := world.ticks - ticks:
                    costs[-1:] = [costs[-1] / passed] * passed + [0.0]
                for seat in server.seats.values():
                    seat.actor.character.health = FULL
            return costs[:-1]

        while len(server.seats) < MOST_PLAYERS:
            run(0.2)
        terrain = world.terrains["home"]
        for number, seat in enumerate(server.seats.values()):
            angle, (x, y, _) = math.tau * number / MOST_PLAYERS, terrain.spawn()
            x, y = x + round(APART * math.cos(angle)), y + round(APART * math.sin(angle))
            column = terrain.column(x, y)
            send(
                world.realm_of(seat.actor),
                seat.actor,
                (x, y, int(max(column.height, column.water))),
            )
        world.shared.sky.days += 1
        world.shared.sky.set_time(hour)
        while any(seat.actor.character.arrival for seat in server.seats.values()):
            run(0.2)
        run(SETTLING)
        before = [seat.link.bytes_sent for seat in server.seats.values()]
        costs = run(MEASURED)
        sent = max(
            s.link.bytes_sent - b for s, b in zip(server.seats.values(), before, strict=True)
        )
    report(
        f"Eight guests at {hour}: a tick, mean",
        statistics.mean(costs),
        "ms",
        1000 * TICK,
        "its period",
        0.5,
    )
    report(
        "    99th percentile", float(np.percentile(costs, 99)), "ms", 1000 * TICK, "its period", 1
    )
    report("    sent to the busiest guest", sent / MEASURED / 1000, "kB/s", 30, "the limit", 1)


def until_standing(folder: str, *options: str, script: str = "") -> float:
    """From launch until all the land in view is drawn."""
    start = time.perf_counter()
    command = [
        *PROGRAM,
        "--data-dir",
        folder,
        "--seed",
        str(SEED),
        *VIEW,
        *options,
        "--script",
        "-",
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        assert game.stdin and game.stdout
        game.stdin.write(f"{script}frames 1\nstate\n".encode())
        game.stdin.close()
        assert b"sandbox.play" in game.stdout.readline()
        return time.perf_counter() - start


def joining() -> None:
    """The host shares this machine, and has nobody in it, so it too must make the land."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as away:
        until_standing(home, "--play", "sandbox", script="tap 新建世界\ntap 创建\n")
        options = (
            "--serve",
            "测速",
            "--listen",
            f"{LOOPBACK}:0",
            "--code",
            CODE,
            "--seed",
            str(SEED),
        )
        with subprocess.Popen(
            [*PROGRAM, "--data-dir", away, *options], stdout=subprocess.PIPE
        ) as server:
            assert server.stdout
            (address,) = re.findall(r"[\d.]+:\d+", server.stdout.readline().decode())
            rounds = [
                (
                    until_standing(home, "--join", address, "--code", CODE),
                    until_standing(home, "--play", "sandbox", script="tap continue\n"),
                )
                for _ in range(5)
            ]
            server.terminate()
    joined, alone = np.median(rounds, axis=0)
    report("Launch to standing in another's world", joined, "s", alone, "one's own", 1.5)


if __name__ == "__main__":
    hosting("noon")
    hosting("night")
    joining()
