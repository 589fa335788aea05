"""From format 1, which knew one player and kept all that they had done as a set of strings.

It is one transaction: after a kill, a world is wholly in one format or the other. Maps stay as
they are, and so do chunks, unless a pack's blocks in them have new ids.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from game.engine.jobs import Progress
from game.engine.saves.storage import Store
from game.engine.saves.storefile import DamagedStoreError
from game.sandbox.common.bounds import UNREADABLE, Coordinate, Place, Text
from game.sandbox.common.player import Cause
from game.sandbox.content.creatures import CreatureKind
from game.sandbox.content.goals import (
    Ate,
    Bred,
    CameHome,
    Found,
    FreedMoon,
    GateOpened,
    Looted,
    Placed,
    Reached,
    Slept,
    Summoned,
    Switched,
    Traded,
    Trigger,
)
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.content.realms import STAR_SEA
from game.sandbox.content.registry import Content
from game.sandbox.storage.archive import CHUNK_KEY, renamed
from game.sandbox.storage.character import DAMAGED_ACTOR, HOST, Character, SavedActor, Statistics
from game.sandbox.voxels.blocks import Block
from game.sandbox.worldgen.moongate import Gate
from game.sandbox.worldgen.moonway import OLD_GATE

MOVED_RECORDS = ("home/left_by", "starsea/left_by", "home/borne", "starsea/borne")
# The deed of each trigger that took no subject, or was named otherwise.
PLAIN_DEEDS: dict[str, Trigger] = {
    "ate": Ate(),
    "slept": Slept(),
    "bred": Bred(),
    "traded": Traded(),
    "switched": Switched(),
    "gate_opened": GateOpened(),
    "summoned": Summoned(),
    "guardian": FreedMoon(),
    "homecoming": CameHome(),
}
SUBJECT_DEEDS: dict[str, Callable[[Any], Trigger]] = {
    "placed": Placed,
    "opened": Looted,
    "found": Found,
    "reached": Reached,
}


class _Player(msgspec.Struct):
    """Less what `Character` has kept as it was."""

    position: Place
    realm: Text = HOME_REALM
    heading: float = 0.0
    pitch: float = 0.0
    fallen: Coordinate = 0.0
    flying: bool = False
    death: Text = ""
    deeds: set[Text] = set()

    def subjects(self, verb: str) -> set[str]:
        return {deed.removeprefix(verb) for deed in self.deeds if deed.startswith(verb)}


def is_format_1(store: Store) -> bool:
    return store.read("player") is not None


def migrate(store: Store, content: Content) -> None:
    if not is_format_1(store):
        return
    moved = _with_new_ids(store, content.tables.renamed)
    try:
        data = moved.get("player") or store.read("player") or b""
        fields = msgspec.json.decode(data, type=dict[str, Any])
        player = msgspec.convert(fields, _Player)
        character = msgspec.convert(fields | {"death": None}, Character)
    except UNREADABLE as error:
        raise DamagedStoreError(DAMAGED_ACTOR) from error
    if player.realm not in content.realms:
        raise DamagedStoreError(DAMAGED_ACTOR)
    records: dict[str, object] = {**moved, **dict.fromkeys(("player", *MOVED_RECORDS))}
    for realm in content.realms:
        records |= _realm_records(store, realm, player, content)
    if store.read(f"actor/{HOST}") is None:  # a salvaged world may hold both formats
        records[f"actor/{HOST}"] = _actor(store, player, character, content)
    store.save(records)


def _with_new_ids(store: Store, ids: dict[str, str]) -> dict[str, bytes]:
    """The records that hold something of a pack's whose id the game has since taken."""
    changed = {}
    stacks = re.compile(rb'(?<=\[")(%s)(?="[,\]])' % "|".join(map(re.escape, ids)).encode())
    for key, data in store.records(Progress()) if ids else ():
        new = data
        if CHUNK_KEY.fullmatch(key):
            with suppress(*UNREADABLE):  # whoever loads it deals with that
                new = renamed(data, ids)
        elif key.rpartition("/")[2] in ("player", "containers", "drops"):
            new = stacks.sub(lambda found: ids[found[0].decode()].encode(), data)
        if new != data:
            changed[key] = new
    return changed


def _peek(store: Store, key: str, kind: Any) -> Any:
    """None if it is missing or not of that kind. Whoever loads it later deals with that."""
    with suppress(*UNREADABLE):
        return msgspec.json.decode(store.read(key) or b"", type=kind)
    return None


def _realm_records(
    store: Store, realm: str, player: _Player, content: Content
) -> dict[str, object]:
    records: dict[str, object] = {}
    if (health := _peek(store, f"{realm}/guardian", float)) is not None:
        beaten = realm == STAR_SEA and "guardian" in player.deeds
        records[f"{realm}/guardian"] = {"health": health, "beaten": beaten}
    if realm == STAR_SEA and "welcomed" in player.deeds:
        records[f"{realm}/welcomed"] = True
    if missiles := _peek(store, f"{realm}/missiles", list[dict[str, Any]]):
        kinds = {kind.name: key for key, kind in content.creatures.items()}
        for missile in missiles:
            missile["thrower"] = kinds.get(str(named := missile.get("thrower", "")), named)
        records[f"{realm}/missiles"] = missiles
    return records


def _actor(store: Store, player: _Player, character: Character, content: Content) -> SavedActor:
    deeds = player.deeds
    done = [trigger for deed, trigger in PLAIN_DEEDS.items() if deed in deeds]
    done += [make(s) for verb, make in SUBJECT_DEEDS.items() for s in player.subjects(f"{verb}:")]
    character.goals = player.subjects("goal:") | {
        k for k, g in content.goals.items() if g.on in done and g.count == 1
    }
    character.prizes = player.subjects("prize:")
    character.statistics = Statistics(*map(player.subjects, ("placed:", "slew:", "played_")))
    character.ending = "seen" if "ending" in deeds else "earned" if "guardian" in deeds else ""
    character.death = _cause(player.death, content) if player.death else None
    character.borne = bool(_peek(store, f"{player.realm}/borne", bool))
    gates = {realm: _peek(store, f"{realm}/left_by", Gate) for realm in content.realms}
    character.gates = {realm: gate for realm, gate in gates.items() if gate}
    aim = player.heading, player.pitch
    actor = SavedActor(character, player.position, player.realm, *aim, player.fallen, player.flying)
    if "crossing" in deeds:  # already counted in the other realm, but not yet placed there
        gate = character.gates.get(player.realm, OLD_GATE if player.realm == STAR_SEA else None)
        character.crossing, character.arrival = True, "footing" if gate else "home"
        actor.position = gate.front if gate else character.home
    return actor


def _cause(sentence: str, content: Content) -> Cause:
    """Format 1 kept the end of the sentence itself."""
    subjects: dict[str, Mapping[str, Block | CreatureKind]] = {
        "block": content.blocks.declared,
        "creature": content.creatures,
    }
    for key, template in content.messages.items():
        if key.startswith("death_"):
            cause = key.removeprefix("death_")
            named = {name: entry.name for name, entry in subjects.get(cause, {}).items()}
            for subject, name in (named or {"": ""}).items():
                if template.replace(f"{{0:{cause}}}", name) == f"你{sentence}":
                    return Cause(cause, subject)
    return Cause("unknown")
