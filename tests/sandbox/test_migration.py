"""Worlds of format 1. Version 0.1.0 wrote the files in `format1/`, all from one world."""

import shutil
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from game.engine.content import read_toml
from game.engine.jobs import Progress
from game.engine.saves.backups import Backups, Reason
from game.engine.saves.storage import open_profile
from game.hub import importing
from game.sandbox.common.inventory import Stack
from game.sandbox.common.player import Cause
from game.sandbox.content.loading import load_content
from game.sandbox.protocol.commands import Respawn
from game.sandbox.storage.archive import renamed, unpack_names
from game.sandbox.storage.character import Statistics
from game.sandbox.storage.exchange import import_world
from game.sandbox.storage.worlds import Meta, Worlds, opened
from game.sandbox.trial import Inspector, check_world
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.realms.guardian import Guardian
from game.sandbox.worldgen.moongate import Gate
from tests.engine.test_storage import full_disk
from tests.player import ROOT
from tests.sandbox.worlds import content, open_world, settle

SAVED = ROOT / "tests" / "sandbox" / "format1"
CHEST = (-288, -190, 52)


def records(path):
    with opened(path) as store:
        return dict(store.records(Progress()))


def as_store(worlds):
    worlds.folder.mkdir(parents=True, exist_ok=True)
    return shutil.copy(SAVED / "world.db", worlds.folder / "0123456789ab.db")


def as_backup(worlds):
    path = worlds.create(Meta("别的", 1))
    Backups(path).folder.mkdir(parents=True)
    shutil.copy(SAVED / "world.db", Backups(path).folder / "1-20300101-090000.bak")
    worlds.restore(path, Backups(path).all()[0], Progress())
    return path


def as_json(worlds):
    return import_world(
        SAVED / "world.json", worlds, partial(check_world, content()), Progress()
    ).path


def as_zip(worlds):
    data = worlds.folder.parent
    with closing(open_profile(data / "profile.db")) as profile:
        preview = importing.inspect(SAVED / "all.zip", {}, profile, Progress())
        importing.import_all(preview, (), profile, data, Inspector(data), Progress())
    (path,) = worlds.paths()
    return path


def check_whole(path):
    """Its player has beaten the guardian, begun a rematch, and lies dead in the Star Sea."""
    with opened(path, backed_up=True) as store, closing(open_world(store=store)) as seat:
        me, guardian = seat.actor.character, seat.realm.system(Guardian)
        assert (seat.world.meta.name, seat.realm.id) == ("远行", "starsea")
        assert (me.death, me.last_death[0]) == (Cause("creature", "stiff"), "starsea")
        assert (guardian.health, guardian.beaten, me.ending) == (150, True, "earned")
        assert me.statistics == Statistics({"workbench", "torch"}, {"pig"}, {"rogue"})
        assert {"workbench", "torch", "meal", "starsea"} <= me.goals
        assert (me.prizes, me.gates["home"]) == ({"neon_tile"}, Gate((-283, -192, 52), 1))
        (bundle,) = seat.realm.system(Containers).all.values()
        lost = {Stack("iron_pick", 1, 17), Stack("torch", 30), Stack("iron_helmet", 1, 3)}
        assert set(filter(None, bundle.contents)) == lost
        seat.send(Respawn())
        settle(seat, 16)
        assert seat.realm.land.get(*CHEST).id == "chest"
        assert seat.realm.system(Containers).all[CHEST].contents[4] == Stack("jade", 5)
        assert store.problems.empty() and not store.keys("damaged/")


@pytest.mark.parametrize("arrive", [as_store, as_backup, as_json, as_zip])
def test_a_world_opens_whole_and_the_original_is_kept(tmp_path, arrive):
    path = arrive(Worlds(tmp_path))
    original = records(path)
    check_whole(path)
    (kept,) = (each for each in Backups(path).all() if each.reason is Reason.UPGRADE)
    assert "player" in original and "player" not in records(path)
    assert records(shutil.copy(kept.path, tmp_path / "kept.db")) == original


@pytest.mark.parametrize("host_lost", [False, True])
def test_salvage_with_a_backup_of_format_1_says_whose_bag_it_is(tmp_path, host_lost):
    path = as_store(worlds := Worlds(tmp_path))
    with opened(path, backed_up=True) as store:
        open_world(store=store).close()
        store.save({"actor/host": b"garbled"} if host_lost else {})
    repair = worlds.mend(path, Backups(path).all()[-1], Progress())
    assert (repair.borrowed, repair.lost) == (["actor/host"] * host_lost, [])
    check_whole(path)


KILLED = """
import os, sqlite3, sys
from pathlib import Path
from game.sandbox.storage.worlds import opened
from tests.sandbox.worlds import open_world
connect, left = sqlite3.connect, int(sys.argv[2])

def count(statement):
    global left
    if statement.split()[0].upper() in ("INSERT", "REPLACE", "DELETE", "COMMIT"):
        if not (left := left - 1):
            os._exit(9)

def traced(*arguments, **options):
    db = connect(*arguments, **options)
    db.set_trace_callback(count)
    return db

sqlite3.connect = traced
with opened(Path(sys.argv[1])) as store:
    open_world(store=store).close()
"""


def test_a_kill_between_any_two_writes_leaves_the_original(tmp_path):
    original = records(as_store(Worlds(tmp_path)))
    for writes in range(1, 100, 3):
        path = as_store(Worlds(tmp_path / str(writes)))
        done = subprocess.run([sys.executable, "-c", KILLED, path, str(writes)], cwd=ROOT)
        assert done.returncode in (0, 9)
        assert (records(path) == original) == bool(done.returncode)
        check_whole(path)
        if not done.returncode:
            break
    assert 4 < writes < 90


def test_on_a_full_disk_it_plays_and_the_file_stays_in_format_1(tmp_path):
    path = as_store(Worlds(tmp_path))
    original = records(path)
    with full_disk(2000), opened(path, backed_up=True) as store:
        with closing(open_world(store=store)) as seat:
            assert seat.realm.id == "starsea"
        assert not store.flush()
    assert records(path) == original


def test_a_pack_keeps_what_it_named_before_the_game_did(tmp_path):
    pack = tmp_path / "packs" / "old"
    for name, text in {
        "blocks": 'granite = { name = "我的石头", texture = "rock #aa6666", forms = ["slab"] }',
        "items": 'banana = { name = "我的香蕉", icon = "ball #eeee44", food = 9 }',
        "recipes": 'recipes = [{ makes = "banana", needs = { granite_slab = 1 } }]',
    }.items():
        (pack / name).mkdir(parents=True)
        (pack / name / "all.toml").write_text(text, encoding="utf-8")
    loaded, path = load_content(tmp_path), as_store(Worlds(tmp_path / "worlds"))
    with opened(path) as store:
        player, chunk = store.load("player", dict), store.read("home/chunk/-18/-12")
        player["bag"][:2] = ["banana", 5, 0], ["granite_slab", 3, 0]
        store.save({"player": player, "home/chunk/-18/-12": renamed(chunk, {"stone": "granite"})})
    with opened(path) as store, closing(open_world(store=store, loaded=loaded)) as seat:
        names = [loaded.items[stack.item].name for stack in seat.actor.character.bag[:2]]
        palette, _ = unpack_names(store.read("home/chunk/-18/-12"), 128)
    assert names == ["我的香蕉", "我的石头" + loaded.tables.forms["slab"].suffix]
    assert "pack_granite" in palette and "granite" not in palette
    assert loaded.items["granite"].name == "花岗岩"
    assert any(
        r.needs == {"pack_granite_slab": 1} for r in loaded.recipes if r.makes == "pack_banana"
    )


def test_no_id_of_the_first_release_has_gone():
    first = read_toml(ROOT / "config" / "sandbox" / "first-ids.toml")
    assert set(first["things"].split()) <= {*content().items, *content().blocks.declared}
    assert set(first["shapes"].split()) <= content().tables.shapes.keys()
