"""Playing together: what guests see, feel and keep."""

import itertools
import math
import random
import shutil
import socket
import time
from contextlib import closing

import msgspec
import pytest

from game.engine.jobs import Progress
from game.sandbox.common.inventory import Stack
from game.sandbox.common.movement import Controls
from game.sandbox.content.loading import load_content
from game.sandbox.net.packs import gather_packs
from game.sandbox.protocol import commands as c
from game.sandbox.protocol.events import Said
from game.sandbox.protocol.views import ActorView
from game.sandbox.storage.character import SavedActor
from game.sandbox.storage.worlds import Meta, Worlds, opened
from game.sandbox.trial import check_world
from game.sandbox.voxels.arrays import beside
from game.sandbox.world.features.containers import Containers
from tests.player import ROOT
from tests.sandbox.network import BadLine, Party
from tests.sandbox.worlds import content, fill


@pytest.fixture
def party():
    with closing(Party()) as each:
        yield each


def differences(party, friend):
    """Chunks that both have loaded, and that differ."""
    theirs, ours = friend.client.land.chunks, party.world.realm_of(party.actor(friend)).land.chunks
    shared = theirs.keys() & ours.keys()
    assert len(shared) >= 16
    return [key for key in shared if theirs[key].sections() != ours[key].sections()]


def look_down(friend, pitch=-60):
    friend.client.motion.pitch = pitch


def test_after_random_play_every_replica_is_the_hosts_world(party):
    x, y, z = party.host.actor.body.cell
    party.world.load(wait=True)
    fill(party.host, (x + 4, y + 4, z), (x + 20, y + 9, z + 5), "bricks")  # before anyone came
    line, rng = BadLine(party.address, 0.04, 0.04), random.Random(3)
    friends = [party.join("甲", "builder"), party.join("乙", "builder", line.address)]
    for friend in friends:
        for item in ("planks 64", "water_bucket", "sand 64", "door 5", "iron_shovel"):
            friend.client.send(c.RunConsole(f"give {item}"))
    for _ in range(30):
        for friend in friends:
            motion = friend.client.motion
            motion.heading, motion.pitch = rng.uniform(0, 360), rng.uniform(-70, -10)
            deed = rng.choice(("attack", "use"))
            friend.controls = Controls(
                forward=rng.random(), jump=rng.random() < 0.3, **{deed: True}
            )
            friend.client.send(c.Select(rng.randrange(5)))
        party.run(0.15)
    for friend in friends:
        friend.controls = Controls()
    party.run(1)
    party.until(lambda: not any(differences(party, each) for each in friends))
    assert (
        len(party.host.realm.archive.built_in(-64, -64, 128)) + len(party.host.realm.land.unsaved)
        > 3
    )
    for friend in friends:
        party.until(lambda f=friend: list(f.client.status.bag) == party.actor(f).character.bag)
        assert friend.has("planks") + friend.has("sand") < 128 and not friend.ended


def test_land_that_an_older_version_stored_reaches_the_guest(party):
    """It is not marked as built on, so only its checksum tells."""
    party.world.load(wait=True)
    (x, y, _), land = party.host.actor.body.cell, party.host.realm.land
    land.set((x, y, 20), land.blocks["gold_block"])
    land.unsaved.clear()
    friend = party.join("甲")
    party.until(lambda: friend.client.land.get(x, y, 20).id == "gold_block")


def test_walking_digging_and_placing_show_before_the_host_has_heard(party):
    line = BadLine(party.address)
    friend = party.join("甲", address=line.address)
    actor, client = party.actor(friend), friend.client
    actor.give(Stack("bricks", 5))
    look_down(friend, -50)
    party.until(lambda: friend.has("bricks") and client.aim.cell and client.body.grounded)
    party.until(lambda: actor.hit and actor.hit.cell == client.aim.cell)
    cell, start = beside(actor.hit.cell, actor.hit.face), client.body.position
    cell = actor.hit.cell if actor.hit.state.block.replaceable else cell
    line.stall(1)
    client.send(c.UseHeld())
    friend.controls = Controls(forward=-1, jump=True)
    for _ in range(20):
        friend.step(1 / 60)
    friend.controls = Controls()
    assert client.land.get(*cell).id == "bricks" != party.host.realm.land.get(*cell).id
    assert math.dist(start, client.body.position) > 0.5 > math.dist(start, actor.body.position)
    party.until(lambda: friend.has("bricks") == 4)
    party.run(1)
    assert party.host.realm.land.get(*cell).id == client.land.get(*cell).id == "bricks"
    assert math.dist(client.body.position, actor.body.position) < 0.05


def test_a_guess_that_the_host_refuses_is_taken_back(party):
    friend = party.join("甲")
    actor, client = party.actor(friend), friend.client
    actor.give(Stack("bricks"))
    look_down(friend, -50)
    party.until(lambda: friend.has("bricks") and client.aim.cell)
    actor.character.held.take(1)  # and the guest has yet to hear of it
    client.send(c.UseHeld())
    assert differences(party, friend)
    party.until(lambda: not differences(party, friend))


def test_a_correction_is_eased(party):
    party.longest_step = 1 / 60  # on a busy machine, one long step would do all the easing
    friend = party.join("甲", address=BadLine(party.address, 0.075).address)
    party.run(0.5)
    actor, client = party.actor(friend), friend.client
    x, y, z = before = client.shown_feet
    actor.body.put((x, y, z + 2))
    party.until(lambda: client.body.z > z + 0.5)
    assert math.dist(client.shown_feet, before) < 0.3
    party.until(lambda: math.hypot(*client.drift) < 0.01)


def test_two_who_grab_one_stack_get_it_once(party):
    friends = [party.join("甲"), party.join("乙")]
    x, y, z = party.actor(friends[0]).body.cell
    realm = party.host.realm
    realm.set_block(cell := (x, y + 1, z), realm.blocks["chest"])
    for friend in friends:
        realm.behaviour(realm.land.get(*cell)).use(
            realm, party.actor(friend), cell, realm.land.get(*cell)
        )
    party.actor(friends[0]).window.slots[0].set(Stack("jade", 9))
    party.until(lambda: all(each.client.stack_in(("window", 0)) for each in friends))
    friends[0].client.send(c.ClickSlot(("window", 0)))
    friends[1].client.send(c.QuickMove(("window", 0)))
    party.until(lambda: not any(each.client.stack_in(("window", 0)) for each in friends))
    party.run(0.2)
    assert sorted(each.has("jade") for each in friends) == [0, 9]


def test_a_stack_on_its_way_out_of_a_chest_outlasts_the_loss_of_either_end(party):
    friend, realm = party.join("甲"), party.host.realm
    actor = party.actor(friend)
    x, y, z = actor.body.cell
    realm.set_block(cell := (x, y + 1, z), chest := realm.blocks["chest"])
    realm.behaviour(chest).use(realm, actor, cell, chest)
    actor.window.slots[0].set(Stack("jade", 9))
    friend.client.send(c.SplitSlot(("window", 0)))
    party.until(lambda: friend.client.status.cursor)
    party.world.save()  # all that a killed host would leave
    saved = party.world.store.load(f"actor/{actor.name}", SavedActor).character
    left = party.world.store.read(f"home/{Containers.key}").decode()
    stayed = actor.window.slots[0].stack
    assert saved.carried[0].count + stayed.count == 9
    assert msgspec.json.encode(stayed).decode() in left
    friend.connection._link._line.shutdown(socket.SHUT_RDWR)
    party.leave(friend)
    assert party.join("甲").has("jade") + stayed.count == 9


def test_a_guest_comes_back_to_their_bag_place_and_goals_under_any_name(party):
    friend = party.join("甲", "builder")
    x, y, z = friend.client.body.cell
    friend.client.send(c.RunConsole("give log 7"))
    friend.client.send(c.RunConsole(f"tp {x + 3} {y} {z + 1}"))
    party.until(lambda: friend.client.progress.goals and friend.client.body.x > x + 2.5)
    goals = friend.client.progress.goals
    party.leave(friend)
    again = party.join("改了名", key="甲".encode().ljust(32, b"."))
    assert (again.has("log"), again.client.progress.goals) == (7, goals)
    assert again.client.body.x > x + 2.5 and again.client.company.me.role == "builder"


def test_players_see_hear_and_find_one_another_across_realms(party):
    one, other = party.join("甲", "builder"), party.join("乙")
    party.until(lambda: len(other.client.entities(ActorView)) == 2)
    one.client.send(c.ShareMarker(120, -40))
    one.client.send(c.RunConsole("realm starsea"))
    party.until(lambda: one.client.realm == "starsea" and one.landed)
    one.client.send(c.Say(" {0}\u202e你好\n\x01吗 "))
    party.until(lambda: any(isinstance(each, Said) for each in other.heard))
    (said,) = (each for each in other.heard if isinstance(each, Said))
    assert (said.name, said.text) == ("甲", "{0}你好 吗")
    assert [(each.x, each.y) for each in other.client.markers.all] == [(120, -40)]
    party.until(
        lambda: (
            {e.persona.name: e.realm for e in other.client.company.others}
            == {"房主": "home", "甲": "starsea"}
        )
    )
    assert len(other.client.entities(ActorView)) == 1 and not differences(party, one)


def test_a_shared_world_passes_the_checks_of_an_import_with_its_guests_bags(tmp_path):
    path = Worlds(tmp_path).create(Meta("同游", 1))
    with opened(path) as store, closing(Party(store)) as party:
        party.actor(party.join("甲", "builder")).give(Stack("jade", 3))
    copy = Worlds(tmp_path).copy(path, Progress())
    check_world(content(), copy, Progress())
    with opened(copy) as store, closing(Party(store)) as party:
        friend = party.join("甲")
        assert (friend.has("jade"), friend.client.company.me.role) == (3, "builder")


def test_a_guest_who_keeps_the_host_busy_waits_for_their_next_command(party, monkeypatch):
    friend = party.join("甲", "builder")
    monkeypatch.setattr(time, "thread_time", itertools.count(0, 9.0).__next__)
    for item in ("jade", "coal"):
        friend.client.send(c.RunConsole(f"give {item}"))
    party.until(lambda: friend.has("jade"))
    seat, ticks = party.server.seats[party.guest(friend)], party.world.ticks
    party.until(lambda: party.world.ticks > ticks + 5)
    assert not friend.has("coal")
    seat.take_commands(10)
    party.until(lambda: friend.has("coal"))


def test_menus_do_not_pause_a_shared_world(party):
    party.host.send(c.Pause(True))
    before = party.world.ticks
    party.run(0.3)
    assert party.world.ticks > before
    party.server.close()
    assert party.world.paused


def test_the_hosts_packs_reach_a_guest_for_the_visit(tmp_path):
    shutil.copytree(ROOT / "docs" / "example-pack", tmp_path / "packs" / "柿子")
    with closing(Party(loaded=load_content(tmp_path), packs=gather_packs(tmp_path))) as party:
        friend, (x, y, z) = party.join("甲"), party.host.actor.body.cell
        party.host.realm.set_block((x, y, z + 5), party.host.realm.blocks["persimmon_tiles"])
        party.until(lambda: friend.client.land.get(x, y, z + 5).block.name == "柿蒂纹砖")
        assert not differences(party, friend)


def test_a_guest_who_stops_reading_delays_nobody(party):
    line = BadLine(party.address)
    party.join("慢", address=line.address)
    quick = party.join("快")
    line.stall(60)
    before = party.world.ticks
    party.actor(quick).give(Stack("jade"))
    party.until(lambda: quick.has("jade") and party.world.ticks > before + 5, 10)
