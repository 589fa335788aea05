"""The world as an authority: several actors, commands as the only way in, events as the way out."""

import ast
import math
import random
from collections import deque
from contextlib import closing
from typing import get_args

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from game.engine.jobs import Progress
from game.sandbox.client.client import Client
from game.sandbox.common.clock import STEP
from game.sandbox.common.inventory import Stack, totals
from game.sandbox.common.movement import Controls
from game.sandbox.common.player import Cause
from game.sandbox.protocol import commands, events
from game.sandbox.protocol.commands import (
    AnyCommand,
    Attack,
    Craft,
    Look,
    Move,
    Pause,
    QuickMove,
    Respawn,
    RunConsole,
    Select,
    Toss,
    UseHeld,
)
from game.sandbox.protocol.events import AnyEvent, WindowChanged
from game.sandbox.protocol.views import CreatureView
from game.sandbox.voxels.body import middle
from game.sandbox.world.entities import Entity
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.spawning import Spawner
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.world import LocalConnection
from tests.player import ROOT
from tests.sandbox.worlds import Seat, content, flat_world, new_store, open_world, run, settle


def look_at(seat, point):
    dx, dy, dz = (to - at for to, at in zip(point, seat.actor.motion.eye, strict=True))
    heading, pitch = math.atan2(-dx, dy), math.atan2(dz, math.hypot(dx, dy))
    seat.send(Look(math.degrees(heading), math.degrees(pitch)))


def together(seats, seconds, **controls):
    for _ in range(round(seconds / STEP)):
        for seat in seats:
            seat.move(**controls)
        seats[0].world.advance(STEP)


def travel(seat, *lines):
    for line in lines:
        seat.say(line)
        settle(seat, 16)
        run(seat, 0.1)


def clear_around(seat):
    seat.say("fill ~-4 ~-4 ~-1 ~4 ~4 ~-1 dirt")
    seat.say("fill ~-4 ~-4 ~ ~4 ~4 ~4 air")


@pytest.fixture
def pair():
    with closing(open_world(3)) as host:
        guest = Seat(host.world, "guest")
        travel(host, "time noon")
        travel(guest, "realm starsea", "tp ~6 ~ ~")
        for seat in (host, guest):
            seat.realm.system(Spawner).habitats.clear()
            clear_around(seat)
        yield host, guest


def test_two_actors_dig_and_fight_in_different_realms_at_once(pair):
    assert [seat.realm.id for seat in pair] == ["home", "starsea"]
    for seat, block in zip(pair, ("log", "sand"), strict=True):
        x, y, z = seat.actor.body.cell
        seat.realm.set_block((x, y + 2, z + 1), seat.realm.blocks[block])
        seat.realm.set_block((x, y + 2, z), seat.realm.blocks["bedrock"])
        seat.realm.set_block((x, y + 3, z + 1), seat.realm.blocks["bedrock"])
        look_at(seat, (x + 0.5, y + 2.5, z + 1.5))
    together(pair, 2.5, attack=True)
    together(pair, 1.5)
    assert [totals(seat.actor.character.bag) for seat in pair] == [{"log": 1}, {"sand": 1}]

    for seat, kind in zip(pair, ("pig", "sheep"), strict=True):
        x, y, z = seat.actor.body.position
        quarry = seat.realm.system(Wildlife).spawn(kind, (x, y - 2, z))
        quarry.health = 1
        look_at(seat, quarry.middle)
        seat.send(Attack())
    together(pair, 1)
    assert [seat.actor.character.statistics.slain for seat in pair] == [{"pig"}, {"sheep"}]
    ids = [each.id for realm in pair[0].world.realms.values() for each in realm.entities.of(Entity)]
    assert len(set(ids)) == len(ids) > 2


def test_two_actors_share_a_chest_and_no_item_is_taken_twice(pair):
    host, guest = pair
    x, y, z = host.actor.body.cell
    travel(guest, "realm home", f"tp {x + 1} {y} {z}")
    assert list(host.world.realms) == ["home"]
    host.realm.set_block(chest := (x, y + 2, z), host.realm.blocks["chest"])
    host.actor.give(Stack("coal", 9))
    for seat in pair:
        look_at(seat, middle(chest))
        seat.send(UseHeld())
    host.send(QuickMove(("bag", 0)))
    shown = [e for e in guest.world.take_events(guest.actor) if isinstance(e, WindowChanged)]
    assert shown[-1].view.contents[0] == Stack("coal", 9)
    for seat in (guest, host):
        seat.send(QuickMove(("window", 0)))
    assert [totals(seat.actor.character.bag) for seat in pair] == [{}, {"coal": 9}]
    host.realm.break_block(chest)
    together(pair, 0.1)
    assert host.actor.window is guest.actor.window is None


def test_one_dies_and_comes_back_while_the_other_plays_on_and_both_are_saved(pair):
    host, guest = pair
    for seat in pair:
        seat.actor.give(Stack("coal", 3))
    guest.say("fill ~ ~ ~ ~ ~ ~ lava")
    together(pair, 4)
    assert [seat.actor.character.death for seat in pair] == [None, Cause("block", "lava")]
    assert guest.actor.character.last_death[0] == "starsea"
    guest.send(Respawn())
    settle(guest, 16)
    together(pair, 0.2)
    assert (guest.realm, guest.actor.character.health) == (host.realm, 20)
    host.actor.hurt(99, Cause("fell"))
    host.world.leave(guest.actor)
    with closing(open_world(store=host.world.store)) as again:
        assert again.actor.character.death == Cause("fell")
        assert again.world.join("guest").character == replace(
            guest.actor.character, arrival="resume"
        )


def test_land_is_loaded_around_each_actor_and_the_world_waits_only_for_all(pair):
    host, guest = pair
    travel(guest, "realm home", "tp 5000 5000 100")
    land, sky = host.realm.land, host.realm.sky
    assert land.ready(*host.actor.body.position[:2]) and land.ready(5000, 5000)
    for seat, moves in ((host, True), (guest, False)):
        seat.send(Pause(True))
        before = sky.days
        host.world.advance(1)
        assert (sky.days > before) == moves
    host.world.leave(guest.actor)
    assert not land.ready(5000, 5000)


def a_day_out(rng):
    """Each frame's commands."""
    yield [
        RunConsole(f"give {item}") for item in ("stone_pick", "torch 9", "log 9", "water_bucket")
    ]
    yield [RunConsole("time night"), RunConsole("summon stiff ~3 ~3 ~2"), RunConsole("summon hen")]
    for number in range(900):
        if number % 30 == 0:
            held = {key: rng.random() < 0.4 for key in ("jump", "attack", "sprint")}
            move = Controls(rng.random(), **held), rng.uniform(0, 360), rng.uniform(-80, 0)
        extras = (UseHeld(), Attack(), Select(rng.randrange(4)), Toss(("bag", 2), 1), Craft(0))
        yield [Move(number, *move), *(each for each in extras if rng.random() < 0.02)]


def played(frames):
    with closing(open_world(8)) as seat:
        settle(seat, 16)
        for frame in frames:
            seat.send(*frame)
            seat.world.load(wait=True)
            seat.world.advance(STEP)
        seat.world.save(leaving=True)
        return dict(seat.world.store.records(Progress()))


def test_recorded_commands_replay_to_the_same_world():
    frames = list(a_day_out(random.Random(1)))
    record = msgspec.json.encode(frames)
    first = played(frames)
    assert played(msgspec.json.decode(record, type=list[list[AnyCommand]])) == first
    assert any("/built/" in key for key in first)
    assert played(frames[:-200]) != first


class Wire:
    """A connection that carries only bytes, each way so many frames late."""

    def __init__(self, seat, delay):
        self.seat, self.delay, self.frame = seat, delay, 0
        self.up, self.down = deque(), deque([(0, self._news())])

    def _news(self):
        return msgspec.msgpack.encode(self.seat.world.take_events(self.seat.actor))

    def send(self, command):
        self.up.append((self.frame + self.delay, msgspec.msgpack.encode(command)))

    def receive(self):
        arrived = []
        while self.down and self.down[0][0] <= self.frame:
            arrived += msgspec.msgpack.decode(self.down.popleft()[1], type=list[AnyEvent])
        return arrived

    def step(self):
        while self.up and self.up[0][0] <= self.frame:
            self.seat.send(msgspec.msgpack.decode(self.up.popleft()[1], type=AnyCommand))
        self.seat.world.load(wait=True)
        self.seat.world.advance(STEP)
        self.down.append((self.frame + self.delay, self._news()))
        self.frame += 1


def play_over(wire, client, frames, **controls):
    for _ in range(frames):
        client.move(Controls(**controls), STEP)
        wire.step()
        client.receive()


def test_a_replica_fed_only_bytes_comes_to_equal_the_world():
    with closing(open_world(8)) as seat:
        client = Client(content(), seat.world.terrains, wire := Wire(seat, 3))
        play_over(wire, client, 10)
        for frame in a_day_out(random.Random(2)):
            for command in frame:
                client.send(command)
            wire.step()
        client.send(Pause(True))
        for _ in range(10):
            wire.step()
            client.receive()
        land = seat.realm.land
        assert client.land.chunks.keys() == land.chunks.keys() != set()
        for key, chunk in client.land.chunks.items():
            assert np.array_equal(chunk.dense(), land.chunks[key].dense())
        assert all(light.packed == land.lights[k].packed for k, light in client.land.lights.items())
        assert list(client.status.bag) == seat.actor.character.bag
        assert (client.body.position, client.sky) == (seat.actor.body.position, seat.realm.sky)
        seen = seat.realm.entities.near(client.body.position, 64, Creature)
        assert {view.id for view in client.entities(CreatureView)} == {c.id for c in seen} != set()


def test_a_client_moves_at_once_and_a_late_world_agrees_with_every_step():
    seat = flat_world()
    client = Client(content(), seat.world.terrains, wire := Wire(seat, 6))
    play_over(wire, client, 30)
    ahead, behind = [], []
    for _ in range(60):
        play_over(wire, client, 1, forward=1, jump=True, sprint=True)
        ahead.append(client.body.position)
        behind.append(seat.actor.body.position)
    assert ahead[0][1] > behind[0][1] == 0.5
    assert ahead[:-6] == behind[6:]


def test_movement_is_the_same_at_any_frame_rate():
    ends = []
    for rate in (10, 30, 144):
        seat = flat_world()
        client = Client(content(), seat.world.terrains, LocalConnection(seat.world, seat.actor))
        for _ in range(2 * rate):
            client.move(Controls(forward=1, jump=True, sprint=True), 1 / rate)
            seat.world.advance(1 / rate)
        ends.append(seat.actor.body.position)
    assert ends[0] == ends[1] == ends[2]
    assert ends[0][1] > 10


def test_every_command_and_event_can_cross_a_connection():
    assert set(commands.Command.__subclasses__()) == set(get_args(AnyCommand))
    assert set(events.Event.__subclasses__()) == set(get_args(AnyEvent))


def test_every_message_that_the_rules_name_is_worded():
    named = {
        call.args[0].value
        for file in (ROOT / "game" / "sandbox").rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in ("message", "notice")
        and isinstance(call.args[0], ast.Constant)
    }
    assert len(named) > 80
    assert named - content().messages.keys() == set()


def test_a_world_384_high_holds_only_its_surface_and_what_is_built():
    def held(land):
        sections = (each for chunk in land.chunks.values() for each in chunk.sections())
        blocks = sum(len(each) for each in sections if isinstance(each, bytes))
        return blocks + sum(len(light.packed) for light in land.lights.values())

    sizes = []
    for height in (128, 384):
        with closing(open_world(store=new_store(4, height=height))) as seat:
            settle(seat)
            sizes.append(held(land := seat.realm.land))
            x, y, _ = seat.actor.body.cell
            seat.realm.set_block((x, y, height - 2), seat.realm.blocks["lantern"])
            settle(seat)
            assert land.light(x + 1, y, height - 2)[1] > 10
            assert land.light(x, y, height - 40) == (15, 0, 0, 0)
            assert held(land) < 1.25 * sizes[-1]
            seat.world.save()
    assert sizes[1] < 1.5 * sizes[0]
    with closing(open_world(store=seat.world.store)) as again:
        settle(again)
        assert again.realm.land.get(x, y, 382).id == "lantern"
