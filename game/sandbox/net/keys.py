"""The code, and the keys of one connection, from libsodium's and Python's own primitives."""

import hashlib
import secrets
import unicodedata
from typing import NamedTuple

from nacl.bindings import crypto_scalarmult, crypto_scalarmult_base
from nacl.pwhash import argon2id

from game.engine.errors import PlayerError

CODE_LENGTH = 6
LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that is mistaken for another
PASSES, MEMORY = 2, 16 * 2**20  # of Argon2id


class Keys(NamedTuple):
    proof: bytes
    to_host: bytes
    to_guest: bytes


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))


def parse_code(text: str) -> str:
    code = "".join(unicodedata.normalize("NFKC", text).upper().replace("-", " ").split())
    if not (len(code) == CODE_LENGTH and code.isascii() and code.isalnum()):
        raise PlayerError("邀请码是六位字母或数字。")
    return code


def stretch(code: str, salt: bytes) -> bytes:
    return argon2id.kdf(32, code.encode(), salt, PASSES, MEMORY)


def new_private_key() -> bytes:
    return secrets.token_bytes(32)


def public_key(private: bytes) -> bytes:
    return crypto_scalarmult_base(private)


def session_keys(stretched: bytes, private: bytes, theirs: bytes, transcript: bytes) -> Keys:
    """They depend on the code and on an X25519 exchange, so a listener cannot even test a guess."""
    secret = crypto_scalarmult(private, theirs) + transcript
    hashes = (
        hashlib.blake2b(secret, digest_size=32, key=stretched, person=n.encode())
        for n in Keys._fields
    )
    return Keys(*(each.digest() for each in hashes))


def guest_id(public: bytes) -> str:
    return "guest-" + hashlib.sha256(public).hexdigest()[:32]
