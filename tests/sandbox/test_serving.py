"""Real processes: `--serve`, `--join`, the screens, kills, and finding a world nearby."""

import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from game.sandbox.common.movement import Controls
from game.sandbox.net.addresses import parse_address
from game.sandbox.net.joining import LOST, NOT_OPEN
from game.sandbox.protocol import commands as c
from game.sandbox.protocol.views import DropView
from game.sandbox.visiting import SILENCE
from tests.player import COMMAND, ROOT, SMALL_LAND, unavailable
from tests.sandbox.network import CODE, BadLine, Friend

NEAR = ("--set", "sandbox.view_distance=32")
RULES = ("--set", "sandbox.guest_role=builder", "--set", "sandbox.difficulty=peaceful")
KILLS = int(os.environ.get("FANGCUN_KILLS", "8")) // 4


@contextmanager
def serving(folder, listen="127.0.0.1:0", prefix=(), code=CODE):
    options = [
        "--serve",
        "桃源",
        "--listen",
        listen,
        "--code",
        code,
        "--seed",
        "1",
        "--data-dir",
        folder,
    ]
    env = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(
        [*prefix, *COMMAND, *options, *SMALL_LAND, *RULES], env=env, **pipes
    ) as server:
        try:
            server.address = re.search(r"[\d.]+:\d+", server.stdout.readline())[0]
            yield server
        finally:
            server.kill()


def play(friends, done, seconds=30):
    deadline = time.monotonic() + seconds
    while not done():
        assert time.monotonic() < deadline
        time.sleep(1 / 60)
        for friend in friends:
            friend.step(1 / 60)


def typed(line):
    return "key /", f"type {line}", "key enter"


def test_a_served_world_is_joined_from_the_command_line_and_saved_on_ctrl_c(launch, tmp_path):
    with serving(tmp_path / "host") as server:
        player = launch("--join", server.address, "--code", CODE.lower(), "--name", "阿青", *NEAR)
        start, began = player.do()["game"]["position"], time.monotonic()
        game = player.do(*typed("give jade 5"), "down w", "wait 1", "up w", "wait 0.3")["game"]
        assert time.monotonic() - began > 1  # a script's time is real
        assert game["inventory"]["jade"] == 5 and game["position"][1] > start[1] + 2
        assert game["players"] == [{"name": "阿青", "position": game["position"]}]
        server.stdin.write("role visitor 阿青\n")
        server.stdin.flush()
        assert player.do("wait 0.5")["game"]["role"] == "visitor"
        server.send_signal(signal.SIGINT)
        assert server.wait(20) == 0 and server.stdout.read().endswith("已保存。\n")
        assert any("房主关闭了" in text for text in player.do("wait 0.2")["texts"])
    with serving(tmp_path / "host") as server:
        player.do(
            "tap 知道了", "tap 加入世界", "tap address", "tap host_address", *["key backspace"] * 21
        )
        again = player.do(
            f"type {server.address}", "tap code", f"type {CODE}", "key enter", "wait 0.2"
        )
        assert again["game"]["inventory"]["jade"] == 5 and again["game"]["role"] == "visitor"


def test_a_world_that_is_open_elsewhere_is_not_served_as_a_new_empty_one(tmp_path):
    with serving(tmp_path):
        options = ["--serve", "桃源", "--listen", "127.0.0.1:0", "--data-dir", tmp_path]
        run = subprocess.run(
            [*COMMAND, *options], capture_output=True, encoding="utf-8", timeout=60
        )
    assert run.returncode == 1 and "另一个方寸窗口" in run.stderr
    assert len(list(tmp_path.glob("worlds/*.db"))) == 1


def until_shown(player, text):
    for _ in range(200):
        state = player.do("wait 0.1")
        if any(text in each for each in state["texts"]):
            return state
    raise AssertionError(state["texts"])


def test_a_lost_connection_is_rejoined_with_one_press_or_with_the_hosts_new_code(launch, tmp_path):
    with serving(tmp_path / "host") as server:
        address = server.address
        player = launch("--join", address, "--code", CODE, "--name", "阿青", *NEAR, size="844x390")
        player.do(*typed("give jade 5"))
        with closing(Friend(address, "乙")):  # a guest's coming saves the world
            until_shown(player, "乙 来了")
        until_shown(player, "乙 离开了")
    until_shown(player, LOST)
    player.do("tap 重新加入")
    until_shown(player, NOT_OPEN)
    with serving(tmp_path / "host", address):
        assert player.do("tap 知道了", "key enter", "wait 0.2")["game"]["inventory"]["jade"] == 5
    with serving(tmp_path / "host", address, code="AB2345"):
        until_shown(player, LOST)
        assert "AB2345" in player.do("tap 输入新邀请码", "type ab2345")["texts"]
        assert player.do("key enter", "wait 0.2")["game"]["players"][0]["name"] == "阿青"


def test_a_guest_is_told_of_a_silent_host_and_of_a_new_role_and_chats_by_any_device(
    launch, tmp_path
):
    with serving(tmp_path / "host") as server:
        line = BadLine(parse_address(server.address))
        player = launch(
            "--join", line.address, "--code", CODE, "--name", "阿青", *NEAR, size="844x390"
        )
        assert "命令" in player.touch("暂停")["texts"]
        server.stdin.write("role player 阿青\n")
        server.stdin.flush()
        assert "命令" not in until_shown(player, "玩家")["texts"]
        player.touch("resume")
        player.do("key t", "type 你好", "key enter")  # keys and a gamepad may follow a touch
        until_shown(player, "阿青：你好")
        assert press(player, "start", "dpad_down", "dpad_down")["focus"]["name"] == "chat"
        assert press(player, "face_a")["focus"]["text"] == "来我这里"
        press(player, "dpad_right", "face_a")
        until_shown(player, "阿青：跟我来")
        player.do("key t", f"type {'长' * 100}", "key enter")
        assert "阿青：跟我来" not in until_shown(player, "长长")["texts"]
        line.stall(SILENCE + 1)
        player.do(f"wait {SILENCE + 0.5}")  # its `state` waits for the host
        until_shown(player, "连接恢复了")


def press(player, *buttons):
    for button in buttons:
        state = player.do(f"pad {button} 1", "wait 0.05", f"pad {button} 0", "wait 0.1")
    return state


@contextmanager
def kept_running(player):
    """A scripted host stands still between lines. Hold the lock to give it others."""
    lock, stop = threading.Lock(), threading.Event()

    def run():
        while not stop.wait(0.002):
            with lock:
                player.do("wait 0.1")

    (thread := threading.Thread(target=run)).start()
    try:
        yield lock
    finally:
        stop.set()
        thread.join()


@pytest.mark.parametrize("by", ["keys", "touch"])
def test_inviting_finding_joining_talking_and_removing(launch, tmp_path, by):
    def tap(player, *labels):
        for label in labels:
            state = player.touch(label) if by == "touch" else player.do(f"tap {label}")
        return state

    name = f"世界{by}{os.getpid()}"  # other tests' worlds may be open too
    host = launch("--play", "sandbox", *NEAR, size="844x390")
    guest = launch("--play", "sandbox", *NEAR, size="844x390", data_dir=tmp_path / "guest")
    host.do("tap 新建世界", "tap name", f"type {name}", "tap 创建")
    code = next(
        text
        for text in tap(host, "暂停", "邀请朋友")["texts"]
        if re.fullmatch(r"\w{6}", text, re.ASCII)
    )
    with kept_running(host) as lock:
        tap(guest, "加入世界")
        assert any(name in guest.do("wait 0.1")["texts"] or time.sleep(0.2) for _ in range(100))
        tap(guest, name, *["key.hide"] * (by == "touch"), "look.3", "code")
        guest.do("type AAAAAA")
        assert any(
            "邀请码不对" in text for text in tap(guest, "enter") and guest.do("wait 0.1")["texts"]
        )
        tap(guest, "知道了", "code")
        guest.do(*["key backspace"] * 6, f"type {code}")
        tap(guest, "enter")
        me = guest.do("wait 0.2")["game"]["players"][1]["name"]
        if by == "touch":
            tap(guest, "聊天", "等等我")
        else:
            guest.do("key t", "type 等等我", "key enter")
        assert f"{me}：等等我" in guest.do("wait 0.5")["texts"]
        assert {"一起玩的人", "离开世界"} <= set(tap(guest, "暂停")["texts"]) - {"命令"}
        with lock:
            assert "聊天" in tap(host, "close")["texts"]
            assert tap(host, "quit")["screen"] == "sandbox.confirm"
            tap(host, "取消", "invite", f"remove.{me}", "confirm")
            assert f"{me}：等等我" in tap(host, "close", "chat")["texts"]
        assert "房主把你请出了这个世界。" in guest.do("wait 0.5")["texts"]


def test_no_kill_doubles_or_loses_an_item(tmp_path):
    """Two guests throw a stock of jade at each other's feet, while one or the host is killed."""
    rng, stock = random.Random(5), None
    for round_ in range(2 * KILLS + 1):
        with serving(tmp_path) as server, ExitStack() as stack:
            friends = [
                stack.enter_context(closing(Friend(server.address, name))) for name in "甲乙"
            ]
            play(friends, lambda both=friends: all(each.landed for each in both))
            if stock is None:
                friends[0].client.send(c.RunConsole("give jade 40"))
                play(friends, lambda both=friends: both[0].has("jade"))
                with closing(Friend(server.address, "丙")):  # a guest's coming saves the world
                    time.sleep(0.5)
                stock = 40

            def counted(both=friends):
                state = both[0].connection.describe()
                lying = sum(
                    d.stack.count
                    for d in both[0].client.entities(DropView)
                    if d.stack.item == "jade"
                )
                return state["inventory"].get("jade", 0) + both[1].has("jade") + lying

            play(friends, lambda: counted() == 40, 10)
            for friend in friends:
                friend.client.motion.pitch, friend.controls = -88, Controls()
            for _ in range(rng.randrange(5, 25)):
                rng.choice(friends).client.send(c.Toss(("bag", 0), rng.randrange(1, 9)))
                end = time.monotonic() + 0.08
                play(friends, lambda end=end: time.monotonic() > end)
            if round_ % 2:  # the guest's end goes dead, which saves the world; then the host dies
                friends[1].connection._link._line.shutdown(socket.SHUT_RDWR)
                time.sleep(rng.uniform(0, 0.3))
            server.kill()
            play(friends[:1], lambda both=friends: both[0].ended)
            assert friends[0].ended == LOST


SEARCH = """
import time
from game.sandbox.net.discovery import Browser
from tests.sandbox.network import Friend
browser = Browser(loopback=False)
for _ in range(100):
    if browser.worlds:
        (world,) = browser.worlds
        print(world.listing.name, world.address, Friend(world.address, "远客").client.joined.name)
        break
    time.sleep(0.1)
"""


@pytest.fixture
def two_hosts():
    """Network namespaces, joined by one cable and to nothing else."""
    names = [f"fangcun{os.getpid()}{side}" for side in "ab"]
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", names[0]]).returncode:
        unavailable("making a network namespace needs iproute2 and root")
    lines = [
        f"netns add {names[1]}",
        f"link add lan netns {names[0]} type veth peer lan netns {names[1]}",
    ]
    for number, name in enumerate(names, 1):
        lines += [
            f"-n {name} address add 192.168.77.{number}/24 dev lan",
            f"-n {name} link set lan up",
        ]
    try:
        for line in lines:
            subprocess.run(["ip", *line.split()], check=True)
        yield [("ip", "netns", "exec", name) for name in names]
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name])


def test_a_world_is_found_from_another_host_with_no_address(tmp_path, two_hosts):
    with serving(tmp_path, "0.0.0.0:47821", two_hosts[0]):
        command = [*two_hosts[1], sys.executable, "-c", SEARCH]
        found = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=60)
    assert found.stdout.split() == ["桃源", "192.168.77.1", "桃源"], found.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_playing_alone_opens_no_socket(launch):
    player = launch("--play", "sandbox", *NEAR)
    player.do("tap 新建世界", "tap 创建", "wait 1", "key escape")

    def sockets():
        folder = Path(f"/proc/{player.process.pid}/fd")
        return sum(str(each.readlink()).startswith("socket:") for each in folder.iterdir())

    before = sockets()
    player.do("tap 邀请朋友")
    assert (before, sockets()) == (0, 2)
    player.do("tap 结束邀请", "wait 0.1")
    assert any(not sockets() or time.sleep(0.1) for _ in range(50))
