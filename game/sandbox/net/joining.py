"""A guest's way in. It waits on the network, so it is run off the main thread."""

import errno
import secrets
import socket
import sys
import time
from typing import NamedTuple

import msgspec

from game.engine.errors import PlayerError
from game.sandbox.common.guests import Persona
from game.sandbox.net.addresses import Address
from game.sandbox.net.discovery import read_hello
from game.sandbox.net.keys import public_key, session_keys, stretch
from game.sandbox.net.link import BROKEN, PATIENCE, Limits, Link, read_frame, send_frame
from game.sandbox.net.messages import (
    REASONS,
    Accepted,
    FromHost,
    Knock,
    Refusal,
    Request,
    Welcome,
    version,
)

HOST_LIMITS = Limits(message=24 * 2**20, unread=96 * 2**20, rate=1000)
CONNECT_SECONDS = 5.0
NO_ANSWER = (
    "连不上这台电脑。请确认两台电脑连着同一个网络；如果是，多半是房主的防火墙拦住了，"
    "请房主允许方寸使用专用网络。"
)
NOT_ALLOWED = "连不上这台电脑。请在“系统设置 → 隐私与安全性 → 本地网络”里允许方寸，并核对地址。"
NOT_OPEN = "这个地址上没有开放的世界。请房主先在暂停菜单里点“邀请朋友”，并核对地址。"
NOT_FANGCUN = "对方没有按方寸的方式回答，请核对地址。"
LOST = "和房主的连接断了。你的东西都存在房主那里，重新加入就能接着玩。"


class Ticket(NamedTuple):
    address: Address
    code: str
    persona: Persona


class Admission(NamedTuple):
    link: Link
    welcome: Welcome


def knock(ticket: Ticket, private: bytes) -> Admission:
    """Raises PlayerError, which says why not."""
    try:
        line = socket.create_connection(ticket.address, CONNECT_SECONDS)
    except OSError as error:
        raise PlayerError(_why_unreached(error)) from error
    try:
        link = _shake_hands(line, ticket.code, private)
    except (PlayerError, *BROKEN) as error:
        line.close()
        if isinstance(error, PlayerError):
            raise
        # Some firewalls let a connection be made, and then pass nothing.
        raise PlayerError(NO_ANSWER if isinstance(error, TimeoutError) else NOT_FANGCUN) from None
    link.send(Request(ticket.persona))
    deadline = time.monotonic() + 2 * PATIENCE
    while link.arrival.wait(deadline - time.monotonic()):
        link.arrival.clear()
        closed, answer = link.closed, next(link.receive(), None)
        if isinstance(answer, Welcome):
            return Admission(link, answer)
        if answer or closed:
            link.close()
            raise PlayerError(REASONS[answer.reason] if isinstance(answer, Refusal) else LOST)
    link.close()
    raise PlayerError("房主那边一直没有回答，请稍后再试。")


def _why_unreached(error: OSError) -> str:
    # This is how macOS refuses a program that has not been allowed onto the local network.
    barred = error.errno == errno.EHOSTUNREACH and sys.platform == "darwin"
    if isinstance(error, ConnectionRefusedError):
        return NOT_OPEN
    return NOT_ALLOWED if barred else NO_ANSWER


def _shake_hands(line: socket.socket, code: str, private: bytes) -> Link:
    hello, said = read_hello(line, CONNECT_SECONDS)
    if hello.listing.version != version():
        raise PlayerError("房主的方寸和你的不是同一个版本，请换成同一个版本再试。")
    public, nonce = public_key(private), secrets.token_bytes(32)
    keys = session_keys(stretch(code, hello.salt), private, hello.key, said + public + nonce)
    send_frame(line, msgspec.msgpack.encode(Knock(public, nonce, keys.proof)))
    answer = msgspec.msgpack.decode(read_frame(line, 256, CONNECT_SECONDS), type=Accepted | Refusal)
    if isinstance(answer, Refusal):
        raise PlayerError(REASONS[answer.reason])
    return Link(line, (keys.to_host, keys.to_guest), FromHost, HOST_LIMITS)
