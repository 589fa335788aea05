"""Whatever imports must play. `FANGCUN_FUZZ=20` tries twenty times as many worlds."""

import base64
import copy
import json
import os
import random
import subprocess
import sys
from contextlib import closing
from functools import partial

import msgspec
import pytest
from msgspec import inspect

from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.sandbox import trial
from game.sandbox.common.inventory import Stack
from game.sandbox.storage.archive import CHUNK_KEY, Keys
from game.sandbox.storage.exchange import export_world, import_world
from game.sandbox.storage.worlds import Meta, Worlds, opened
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.creatures.missiles import Flight, Missile
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.drops import Drops
from tests.caps import capped
from tests.player import ROOT
from tests.sandbox.worlds import content, flat_world, open_world, reloaded, run, settle

ROUNDS = int(os.environ.get("FANGCUN_FUZZ", "1"))
TYPES = trial.record_types(content())
TRY_OUT = partial(trial.check_world, content())
NUMBERS = (0, -1, 3, 127, 128, 255, 999, 1e-300, 1e9, 1e12, -1e12, 6e7, -6e7, 2**31, 1e308, 10**30)
TEXTS = ("", "x", "air", "furnace", "resident", "starsea", "grain #000000", "\0{a}\n", "长" * 900)
PARTS = ("wire", "lever", "piston", "plate", "lamp", "door", "chest", "furnace", "water", "crop")


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """An exported world in which every system has something to save."""
    folder = tmp_path_factory.mktemp("busy")
    with (
        opened(Worlds(folder).create(Meta("桃源", 1))) as store,
        closing(open_world(store=store)) as seat,
    ):
        settle(seat)
        realm, actor, (x, y, z) = seat.realm, seat.actor, seat.actor.body.cell
        seat.say("fill ~-6 ~-6 ~-1 ~6 ~6 ~-1 stone")
        seat.say("fill ~-6 ~-6 ~ ~6 ~6 ~4 air")
        declared = realm.blocks.declared
        for place, part in enumerate(PARTS, x - 5):
            like = (name for name, block in declared.items() if part in (name, block.behaviour))
            realm.set_block((place, y + 2, z), realm.blocks[next(like, "gate_sill")])
        realm.set_block((x, y - 4, z), realm.blocks["gate_sill"])
        containers = realm.system(Containers)
        containers.at((x + 1, y + 2, z), 27).contents[0] = Stack("torch", 3)
        containers.at((x + 2, y + 2, z), 3, "furnace").contents[:2] = Stack("sand"), Stack("coal")
        for kind in content().creatures:
            realm.system(Wildlife).spawn(kind, (x + 4.5, y - 3.5, z)).kept = True
        realm.options.difficulty, actor.character.mode = "normal", "creative"
        run(seat, 0.2)
        actor.character.mode = "survival"
        actor.give(Stack("bow", 1, 3))
        realm.drop(Stack("torch"), (x + 5.5, y + 5.5, z))
        spark = "spark", (x, y + 1, z + 1), (0, 3, 0), 1, "lantern_ghost"
        realm.entities.add(Missile(Flight(*spark, burst="grain #ffa63c")))
        seat.world.loaders["home"].keep_nearby(4)
        seat.world.save()
        export_world(store, folder / "world.json", Progress())
    return json.loads((folder / "world.json").read_bytes())


def bring(file, folder):
    (folder / "world.json").write_text(json.dumps(file))
    return import_world(folder / "world.json", Worlds(folder), TRY_OUT, Progress()).path


def play(path):
    """Open what is near, walk, dig and use things, save, and read it all back."""
    with opened(path) as store, closing(open_world(store=store)) as seat:
        settle(seat, view=8)
        for cell in list(seat.realm.system(Containers).all):
            seat.use_block(cell)
        for target in seat.realm.targets_near(seat.actor.body.position, 16):
            target.use(seat.actor)
        seat.world.take_events(seat.actor)
        run(seat, 1, forward=1, attack=True)
        run(seat, 0.5, use=True)
        seat.world.take_events(seat.actor)
        seat.world.save()
        assert store.problems.empty()
        return seat.actor


def spots(holder, key):
    """Every place in a record, as its holder and its key there."""
    yield holder, key
    if isinstance(value := holder[key], dict | list):
        for inner in value if isinstance(value, dict) else range(len(value)):
            if value[inner] is not None:
                yield from spots(value, inner)


def odd(value, rng):
    if isinstance(value, bool):
        return not value
    if isinstance(value, list):
        return rng.choice(([], value[:1], value * 3, value[::-1]))
    if isinstance(value, dict):
        return {key: inner for key, inner in value.items() if rng.random() < 0.8}
    return rng.choice(TEXTS if isinstance(value, str) else NUMBERS)


def spoiled(file, rng, changes):
    """With odd values here and there, all of which the records' types allow."""
    records = copy.deepcopy(file["records"])
    for key in rng.choices([key for key in records if key in TYPES], k=changes):
        holder, place = rng.choice(list(spots(records, key)))
        before, holder[place] = holder[place], copy.deepcopy(odd(holder[place], rng))
        try:
            msgspec.json.decode(json.dumps(records[key]), type=TYPES[key])
        except msgspec.ValidationError:
            holder[place] = before
    return file | {"records": records, "blobs": transmuted(file["blobs"], rng)}


def transmuted(blobs, rng):
    """With some kinds of block changed into others, whatever the systems remember of them."""
    states = [state.name for state in content().blocks.states.values() if state.block.behaviour]
    changed = dict(blobs)
    for key in filter(CHUNK_KEY.fullmatch, blobs):
        palette, cells = msgspec.msgpack.decode(base64.b64decode(blobs[key]))
        for place in rng.sample(range(len(palette)), len(palette) // 3):
            if palette[place] not in ("air", "stone"):
                palette[place] = rng.choice([*rng.sample(states, 4), "gone", "chest[facing=9]"])
        changed[key] = base64.b64encode(msgspec.msgpack.encode([palette, cells])).decode()
    return changed


def unbounded(kind, where):
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        if kind.ge is kind.gt is None or kind.le is kind.lt is None:
            yield where
    elif isinstance(kind, inspect.StrType):
        yield from [where] * (kind.max_length is None)
    elif isinstance(kind, inspect.StructType):
        for field in kind.fields:
            yield from unbounded(field.type, f"{kind.cls.__name__}.{field.name}")
    else:
        for name in ("item_type", "item_types", "key_type", "value_type", "types"):
            inner = getattr(kind, name, ())
            for each in inner if isinstance(inner, tuple) else (inner,):
                yield from unbounded(each, where)


def test_every_saved_number_and_text_has_bounds():
    kinds = {**TYPES, "built": Keys}
    found = {each for key in kinds for each in unbounded(inspect.type_info(kinds[key]), key)}
    assert found == {"SavedActor.heading", "SavedActor.pitch"}  # brought into range when read


def test_no_bound_refuses_what_play_can_make():
    seat = flat_world()
    seat.actor.give(*[Stack("water_bucket")] * 400)  # most of which go into one bundle
    saved = {each.key: reloaded(each) for each in seat.realm.systems.values() if each.key}
    assert len(saved["containers"][0].contents) == 400 - len(seat.actor.character.bag)


def changed(file, key, change):
    records = copy.deepcopy(file["records"])
    change(records[key])
    return file | {"records": records}


def test_a_wild_heading_is_brought_into_range(busy, tmp_path):
    file = changed(busy, "actor/host", lambda actor: actor.update(heading=1e308, pitch=-1e308))
    motion = play(bring(file, tmp_path)).motion
    assert (motion.heading, motion.pitch) == (1e308 % 360, -90)


def test_an_unknown_burst_is_refused_by_name(busy, tmp_path):
    file = changed(busy, "home/missiles", lambda missiles: missiles[0].update(burst="nonsense"))
    with pytest.raises(PlayerError, match=r"home/missiles\[0\].burst"):
        bring(file, tmp_path)
    assert not list(Worlds(tmp_path).folder.iterdir())


def test_a_wire_above_the_top_is_forgotten(busy, tmp_path):
    def lift(circuits):
        wires = next(places for name, places in circuits["parts"].items() if "wire" in name)
        wires.append([*wires[0][:2], 200, 0])

    with opened(bring(changed(busy, "home/circuits", lift), tmp_path)) as store:
        pass
    play(store.path)
    with opened(store.path) as store:
        assert b",200," not in store.read("home/circuits")


def test_a_world_whose_rules_fail_or_crawl_is_refused(busy, tmp_path, monkeypatch):
    monkeypatch.setattr(trial, "MOST_CPU_SECONDS", 0)
    with pytest.raises(PlayerError, match="运行不动"):
        bring(busy, tmp_path)
    monkeypatch.undo()
    monkeypatch.setattr(Drops, "tick", lambda drops: [][99])
    with pytest.raises(PlayerError, match="试着进入时出了错"):
        bring(busy, tmp_path)
    assert not list(Worlds(tmp_path).folder.iterdir())


def test_garbled_text_is_refused_or_plays(busy, tmp_path):
    clean, rng, seen = json.dumps(busy).encode(), random.Random(2), set()
    for round_ in range(30 * ROUNDS):
        data = bytearray(clean)
        place = rng.randrange(clean.index(b'"records"') if round_ % 3 else 0, len(data))
        data[place : place + rng.randrange(3)] = rng.choice([b"9e99", b"-", b"\xff", b"7", b"]"])
        (file := tmp_path / "world.json").write_bytes(data)
        try:
            with capped():
                path = import_world(file, Worlds(tmp_path), TRY_OUT, Progress()).path
        except PlayerError:
            seen.add("refused")
            continue
        with capped():
            seen.add(play(path).realm)
    assert seen == {"refused", "home"}


def test_odd_values_are_refused_or_play(busy, tmp_path):
    played = 0
    for seed in range(10 * ROUNDS):
        try:
            with capped():
                path = bring(spoiled(busy, random.Random(seed), 40), tmp_path)
        except PlayerError as error:
            assert "出了错" not in str(error), seed  # the rules stand all that types allow
            continue
        with capped():
            play(path)
        played += 1
    assert played > 5 * ROUNDS


ON_SCREEN = """
import sys
from pathlib import Path
from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.engine.script import Script
from game.engine.ui.report import games
from game.sandbox.storage.exchange import import_world
from game.sandbox.world.features.containers import Containers
from tests.caps import capped
from tests.monkey import released
with released("sandbox", 1) as monkey:
    game, script = games(monkey._app.desktop)[0], Script(monkey._app)
    for file in sys.argv[1:]:
        try:
            path = import_world(Path(file), game.worlds, game.try_world, Progress()).path
        except PlayerError:
            continue
        print(file, flush=True)
        with capped(seconds=30):
            game.open_world(path)
            for line in ("wait 0.5", "key e", "frames 1", "key escape", "key m", "frames 1"):
                script.execute(line)
                monkey._app.services.fonts.missing.clear()
            realm = game.world.realm_of(game.actor)
            for cell in list(realm.system(Containers).all):
                script.execute("key escape")
                realm.behaviour(state := realm.land.get(*cell)).use(realm, game.actor, cell, state)
                script.execute("frames 1")
                monkey._app.services.fonts.missing.clear()
            assert game.play
            game.leave_world()
"""


@pytest.mark.usefixtures("launch")
def test_odd_values_play_on_screen(busy, tmp_path):
    files = [tmp_path / f"{seed}.json" for seed in range(3 * ROUNDS)]
    for seed, file in enumerate(files):
        file.write_text(json.dumps(spoiled(busy, random.Random(-seed), 100)))
    command = [sys.executable, "-c", ON_SCREEN, *files]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout
