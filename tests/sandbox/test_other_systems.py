"""Playing together, against stand-ins for what Windows and macOS do differently."""

import errno
import os
import signal
import socket
import sys
import time
from queue import SimpleQueue
from types import SimpleNamespace

import ifaddr
import pytest

from game.engine.errors import PlayerError
from game.sandbox import serving
from game.sandbox.common.guests import Persona
from game.sandbox.net import discovery, joining
from game.sandbox.net.addresses import LOOPBACK, Address, is_local, own_networks
from game.sandbox.net.link import Limits, Link
from game.sandbox.net.messages import Listing, Refusal
from tests.sandbox.test_serving import serving as served


def test_the_adapters_of_a_windows_laptop(monkeypatch):
    listed = [
        ("169.254.3.4", 16),  # unplugged
        ("172.20.0.1", 20),  # Hyper-V
        ("192.168.56.1", 24),  # VirtualBox
        ("10.8.0.6", 255),
        ("10.9.0.2", 0),
        ("127.0.0.1", 8),
        ("192.168.1.5", 24),
    ]
    adapters = [SimpleNamespace(ips=[ifaddr.IP(*each, "")]) for each in listed]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    first, *_, last = (str(each.ip) for each in own_networks())
    assert (first, last) == ("192.168.1.5", LOOPBACK)
    assert not is_local("8.8.8.8")


def test_a_world_on_this_machine_is_found_without_a_broadcast(monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as spare:
        spare.bind((LOOPBACK, 0))
        monkeypatch.setattr(discovery, "DISCOVERY_PORT", spare.getsockname()[1])
    monkeypatch.setattr(discovery, "THIS_MACHINE", LOOPBACK)
    monkeypatch.setattr(discovery, "_fetch_picture", id)
    beacon = discovery.Beacon(LOOPBACK, lambda: Listing("1", "a", "桃源", "", 1, 1))
    browser, deadline = discovery.Browser(loopback=True), time.monotonic() + 10
    while not browser.worlds and time.monotonic() < deadline:
        time.sleep(0.02)
    beacon.close()
    browser.close()
    assert [each.listing.name for each in browser.worlds] == ["桃源"]


def test_a_mac_that_bars_the_local_network_is_explained(monkeypatch):
    def barred(*_):
        raise OSError(errno.EHOSTUNREACH, "No route to host")

    monkeypatch.setattr(socket, "create_connection", barred)
    monkeypatch.setattr(joining, "sys", SimpleNamespace(platform="darwin"))
    with pytest.raises(PlayerError, match="本地网络"):
        joining.knock(joining.Ticket(Address(LOOPBACK, 1), "", Persona()), b"")


def test_a_closing_link_waits_for_the_other_side(monkeypatch):
    monkeypatch.setattr("game.sandbox.net.link.LINGER", 20)
    with socket.create_server((LOOPBACK, 0)) as server:
        far, near = socket.create_connection(server.getsockname()), server.accept()[0]
    link = Link(near, (bytes(32), bytes(32)), Refusal, Limits(100, 100, 100))
    link.close()
    with far:
        assert far.recv(1) == b""
        assert near.fileno() >= 0
    link._writer.join(5)
    assert near.fileno() < 0


def test_orders_are_read_in_the_consoles_code_page(monkeypatch, tmp_path):
    (typed := tmp_path / "typed").write_bytes("remove 阿青\r\n".encode("gbk"))
    console = SimpleNamespace(
        device_encoding=lambda _: "cp936",
        dup=lambda _: os.open(typed, os.O_RDONLY),
        fdopen=os.fdopen,
    )
    monkeypatch.setattr(serving, "os", console)
    monkeypatch.setattr(serving, "signal", SimpleNamespace())
    serving._read_orders(orders := SimpleQueue())
    assert orders.get_nowait().split() == ["remove", "阿青"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
def test_closing_the_terminal_saves_a_served_world(tmp_path):
    ignored = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
    with served(tmp_path) as server:
        signal.signal(signal.SIGHUP, ignored)
        server.send_signal(signal.SIGHUP)
        assert "已保存" in server.stdout.read()
