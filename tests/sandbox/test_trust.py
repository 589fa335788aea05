"""What the host decides, and what neither side can do to the other."""

import math
import random
import shutil
import socket
from contextlib import closing, suppress

import msgspec
import pytest

from game.engine.errors import PlayerError
from game.sandbox.common.guests import MOST_PLAYERS, Persona
from game.sandbox.common.inventory import Stack
from game.sandbox.common.movement import Controls
from game.sandbox.net import door, joining, messages
from game.sandbox.net.addresses import parse_address
from game.sandbox.net.discovery import read_hello
from game.sandbox.net.guest import blaming_the_host
from game.sandbox.net.joining import Ticket, knock
from game.sandbox.net.keys import parse_code
from game.sandbox.net.link import send_frame
from game.sandbox.net.messages import REASONS, Commands
from game.sandbox.net.packs import content_with
from game.sandbox.protocol import commands as c
from tests.sandbox.network import CODE, BadLine, Friend, Party


@pytest.fixture
def party():
    with closing(Party()) as each:
        yield each


def refusal(party, name="甲", code=CODE, key=b"k" * 32, address=None):
    with pytest.raises(PlayerError) as caught:
        party.meanwhile(lambda: knock(Ticket(address or party.address, code, Persona(name)), key))
    return str(caught.value)


def raw_link(party, number=0):
    ticket = Ticket(party.address, CODE, Persona(f"客{number}"))
    return party.meanwhile(lambda: knock(ticket, bytes([number + 1]) * 32)).link


def test_addresses_and_codes_are_read_as_people_type_them():
    assert parse_address(" １９２。１６８.1.5：5000 ") == ("192.168.1.5", 5000)
    assert parse_address("LocalHost") == ("127.0.0.1", 47821)
    assert parse_code(" ｋ７m-2qx ") == CODE
    for text, cause in (("8.8.8.8", "互联网"), ("example.org", "样子"), ("10.0.0.1:70000", "样子")):
        with pytest.raises(PlayerError, match=cause):
            parse_address(text)


def test_wrong_codes_are_refused_and_then_not_even_looked_at(party, monkeypatch):
    monkeypatch.setattr(door, "WRONG_PAUSE", 0)
    answers = [refusal(party, code="AAAAAA") for _ in range(door.WRONG_FROM_ONE)]
    assert answers == [REASONS["code"]] * door.WRONG_FROM_ONE
    assert refusal(party) == REASONS["slow"]
    monkeypatch.setattr(door, "FORGET_SECONDS", 0)
    party.join("甲")
    party.server.door.set_code("BBBBBB")
    assert refusal(party, "乙") == REASONS["code"] and not party.friends[0].ended


def test_neither_code_nor_key_nor_words_cross_the_wire(party):
    line, key = BadLine(party.address), b"0123456789abcdef" * 2
    friend = party.join("某某某", address=line.address, key=key)
    friend.client.send(c.Say("悄悄话"))
    party.run(0.2)
    assert "测试".encode() in line.copy  # the listing
    assert not any(
        each in line.copy for each in (CODE.encode(), key, "某某某".encode(), "悄悄话".encode())
    )


def test_each_way_of_being_shut_out_has_its_message(party, monkeypatch):
    friend = party.join("Ann")
    assert refusal(party, "ＡＮＮ ") == refusal(party, "房主") == REASONS["name"]
    party.server.set_removed(party.guest(friend), True)
    party.until(lambda: friend.ended)
    assert (
        friend.ended == refusal(party, "新名字", key=b"Ann".ljust(32, b".")) == REASONS["removed"]
    )
    links = [raw_link(party, number) for number in range(MOST_PLAYERS - 1)]
    assert refusal(party) == REASONS["full"]
    for link in links:
        link.close()
    monkeypatch.setattr(joining, "version", lambda: "0.0.1")
    assert "同一个版本" in refusal(party)
    party.server.close()
    assert refusal(party) == joining.NOT_OPEN


def test_a_connection_that_is_made_and_passes_nothing_is_put_down_to_a_firewall(monkeypatch):
    monkeypatch.setattr(joining, "CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(PlayerError, match="防火墙"):
        Friend("{}:{}".format(*mute.getsockname()), "甲")


def test_joining_again_replaces_a_connection_that_has_gone_quiet(party):
    first = party.join("甲")
    party.actor(first).give(Stack("jade", 3))
    second = party.join("甲")
    party.until(lambda: first.ended)
    assert (first.ended, second.has("jade")) == (REASONS["replaced"], 3)
    assert len(party.world.shared.everyone) == 2


def test_roles(party):
    friend = party.join("甲")
    actor, client, options = party.actor(friend), friend.client, party.world.shared.options
    for command in (
        c.RunConsole("give jade"),
        c.SetMode("creative"),
        c.TakeItem("jade"),
        c.ToggleFlight(),
    ):
        client.send(command)
    party.until(lambda: friend.notices())
    party.server.set_role(party.guest(friend), "builder")
    client.send(c.SetOptions("hard", "storm"))
    party.until(lambda: "这只有房主能改" in friend.notices())
    assert not (friend.has("jade") or actor.character.creative or actor.motion.flying)
    assert options.difficulty == "peaceful"
    client.send(c.SetMode("creative"))
    party.until(lambda: actor.character.creative)
    party.server.set_role(party.guest(friend), "visitor")
    party.host.realm.drop(Stack("jade"), actor.body.position)
    party.host.actor.teleport((actor.body.x + 9, actor.body.y, actor.body.z + 9))
    client.motion.pitch, friend.controls = -80, Controls(attack=True)
    party.host.realm.land.unsaved.clear()
    party.run(1.2)
    assert not (actor.character.creative or friend.has("jade") or party.host.realm.land.unsaved)


def test_steps_sent_too_fast_are_taken_no_faster_than_time(party):
    link = raw_link(party)
    (seat,) = party.server.seats.values()
    party.until(lambda: not seat.actor.character.arrival)
    seat.actor.character.mode, seat.actor.motion.flying = "creative", True
    seat.actor.teleport(start := (*seat.actor.body.position[:2], 120))
    ticks = party.world.ticks
    for batch in range(12):
        link.send(
            Commands([c.Move(256 * batch + n, Controls(forward=1), 0, 0) for n in range(256)])
        )
    party.run(0.5)
    steps = seat._applied
    assert 20 < steps < 200 + 4 * (party.world.ticks - ticks)
    assert math.dist(start, seat.actor.body.position) < steps / 3
    link.close()


def mangled(value, rng):
    """The same message, with something in it replaced."""
    if isinstance(value, list) and value and rng.random() < 0.85:
        at = rng.randrange(len(value))
        return [*value[:at], mangled(value[at], rng), *value[at + 1 :]]
    return rng.choice(
        (None, -1, 2**40, 1e300, math.nan, "", "../x", b"\xff", [], [[0] * 3], {}, True, 7)
    )


def test_nonsense_from_a_guest_ends_that_connection_at_worst(party):
    bystander, rng = party.join("好人"), random.Random(1)
    party.server.new_role = "builder"
    samples = [
        *(
            c.Move(1, Controls(use=True), 0, 0),
            c.ClickSlot(("bag", 3)),
            c.Craft(5),
            c.TakeItem("jade"),
        ),
        *(c.Survey(((2, 0, 0),)), c.FetchChunk((0, 0)), c.FetchSheet((1, 1)), c.SetView(64, 48)),
        *(
            c.Say("话"),
            c.RunConsole("time day"),
            c.AddMarker(1, 2),
            c.Select(3),
            c.Toss(("worn", 0)),
        ),
    ]
    link, dropped = raw_link(party), 0
    for _ in range(60):
        message = mangled(msgspec.to_builtins(Commands([rng.choice(samples)])), rng)
        link.send(msgspec.msgpack.decode(msgspec.msgpack.encode(message)))
        party.run(0.03)
        if link.closed:
            link, dropped = raw_link(party), dropped + 1
    for noise in (b"", b"GET / HTTP/1.1\r\n\r\n", rng.randbytes(200)):
        with socket.create_connection(party.address) as line, suppress(OSError):
            read_hello(line, 5)
            send_frame(line, noise)
            assert line.recv(1) == b""
    link.close()
    party.actor(bystander).give(Stack("jade"))
    party.until(lambda: bystander.has("jade"))
    assert dropped > 10 and not bystander.ended


@pytest.mark.parametrize("way", ["up", "down"])
def test_a_changed_byte_ends_the_connection(party, way):
    line = BadLine(party.address)
    friend = party.join("甲", address=line.address)
    line.tamper[way] = lambda data: data[:-1] + bytes([data[-1] ^ 1])
    party.until(lambda: friend.ended and not party.server.seats)
    assert friend.ended in (joining.LOST, REASONS["broken"])


def test_nonsense_from_a_host_ends_the_visit_at_worst(party, monkeypatch):
    rng, ended, send = random.Random(2), set(), door.Link.send

    def garble(link, message):
        if isinstance(message, messages.Events) and garbling and rng.random() < 0.5:
            message = mangled(msgspec.msgpack.decode(msgspec.msgpack.encode(message)), rng)
        send(link, message)

    monkeypatch.setattr(door.Link, "send", garble)
    for _ in range(8):
        garbling = False
        friend = party.join("甲", "builder")
        garbling = True
        friend.client.send(c.RunConsole("give jade"))
        try:
            with blaming_the_host():
                party.until(lambda f=friend: f.ended)
        except PlayerError as error:
            friend.ended = str(error)
        ended.add(friend.ended)
        party.leave(friend)
    assert ended <= {joining.LOST, REASONS["broken"]}


def test_no_name_in_a_pack_that_was_sent_becomes_a_path(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    block = b'thing = { name = "x", texture = "plain #808080" }'
    assert "thing" in content_with([{"blocks/../../../a.toml": block}], scratch).items
    assert sorted(str(p.relative_to(tmp_path)) for p in tmp_path.rglob("*")) == [
        "scratch",
        "scratch/0",
        "scratch/0/0",
    ]
    shutil.rmtree(scratch / "0")
    with pytest.raises(PlayerError, match="没能通过检查"):
        content_with([{"blocks/a.toml": b"[["}], scratch)
