import json
from contextlib import closing
from functools import partial
from unittest import mock

import numpy as np
import pytest

from game.engine.errors import PlayerError
from game.engine.jobs import CancelledError, Progress
from game.engine.saves import storage
from game.engine.saves.backups import Backups, Reason
from game.engine.saves.storage import Store
from game.sandbox.common.inventory import Stack
from game.sandbox.storage import exchange
from game.sandbox.storage.archive import CHUNK_KEY, Archive, unpack_names
from game.sandbox.storage.exchange import export_world, import_world
from game.sandbox.storage.worlds import Meta, Worlds, opened, peek
from game.sandbox.trial import check_world
from game.sandbox.voxels.chunks import Chunk
from game.sandbox.world.features.maps import Map
from tests.engine.test_storage import full_disk
from tests.sandbox.worlds import content, flat_world, open_world, run, settle

ODD_NAMES = [
    "../../x",
    "a\\b:c*?",
    "'; DROP TABLE record; --",
    "a\x01\n\tb",
    "🏠🐉",
    "CON",
    "长" * 32,
]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The file of a world with a lamp placed and torches in the bag."""
    path = Worlds(tmp_path_factory.mktemp("played")).create(Meta("桃源", 1))
    with opened(path) as store, closing(open_world(store=store)) as seat:
        settle(seat)
        seat.realm.set_block((*seat.actor.body.cell[:2], 120), seat.realm.blocks["lantern"])
        seat.actor.give(Stack("torch", 7))
        seat.world.loaders["home"].keep_nearby(6)
        seat.world.save()
    return path.read_bytes()


@pytest.fixture
def worlds(tmp_path):
    return Worlds(tmp_path / "data")


@pytest.fixture
def world(worlds, played):
    path = worlds.create(Meta("x", 1))
    path.write_bytes(played)
    return path


@pytest.fixture
def exported(world, tmp_path):
    with opened(world) as store:
        export_world(store, tmp_path / "world.json", Progress())
    return tmp_path / "world.json"


def records(path):
    with opened(path) as store:
        return dict(store.records(Progress()))


def bring(file, worlds):
    return import_world(file, worlds, partial(check_world, content()), Progress()).path


def files(worlds):
    return {path: path.read_bytes() for path in worlds.folder.rglob("*") if path.is_file()}


def test_a_world_comes_back_as_it_was_left(world):
    with opened(world) as store, closing(open_world(store=store)) as seat:
        settle(seat)
        x, y, _ = seat.actor.body.cell
        assert seat.realm.land.get(x, y, 120).id == "lantern"
        assert seat.actor.character.bag[0] == Stack("torch", 7)
        assert seat.realm.archive.built_in(x // 16 - 40, y // 16 - 40, 80) == [(x // 16, y // 16)]
        assert seat.realm.archive.built_in(x // 16 + 1, y // 16, 4) == []


def test_marking_a_chunk_built_saves_only_its_region():
    with closing(Store(None)) as store:
        archive = Archive(store, "home", content().blocks, 128)
        for key in ((0, 0), (-1, 31), (500, 500)):
            archive.keep(key, Chunk(()), built=True)
        store.save(archive.waiting)
        assert [store.read(key) for key in store.keys("home/built/")] == [
            b"[[-1,31]]", b"[[0,0]]", b"[[500,500]]",
        ]  # fmt: skip


def test_export_and_import_keep_every_record(world, exported, tmp_path):
    assert records(bring(exported, Worlds(tmp_path / "other"))) == records(world)


def test_an_import_whose_name_is_taken_gets_its_own(worlds, world, exported):
    name = peek(world).name
    names = [peek(bring(exported, worlds)).name for _ in range(2)]
    assert names == [f"{name}（导入）", f"{name}（导入 2）"]
    assert Meta("e\u0301", 1).name == "é"


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n") + "\r\n\r\n",
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True),
    ],
)
def test_an_export_saved_again_by_an_editor_still_imports(world, exported, resave, tmp_path):
    exported.write_bytes(resave(exported.read_text("utf-8")).encode())
    assert peek(bring(exported, Worlds(tmp_path / "other"))).meta == peek(world).meta


FAR_AWAY = {"position": [1e99, 0, 0], "character": {"home": [0, 0, 0]}}


def changed(part, key, value):
    def change(data):
        file = json.loads(data)
        (file[part] if part else file)[key] = value
        return json.dumps(file).encode()

    return change


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda data: b"", "已损坏"),
        (lambda data: data[: len(data) // 2], "已损坏"),
        (lambda data: data.decode().encode("utf-16"), "UTF-8"),
        (lambda data: data.decode().encode("gbk"), "UTF-8"),
        (lambda data: b'{"x":' + b"[" * 100_000, "已损坏"),
        (lambda data: b'{"name": "other game"}', "不是方寸"),
        (lambda data: b'{\n\n"format": oops}', "第 3 行"),
        (changed("records", "sky", {"days": -1}), "sky"),
        (changed("", "version", 99), "更新的版本"),
        (changed("records", "actor/host", FAR_AWAY), "已损坏"),
        (changed("records", "home/built/0/0", "x"), "已损坏"),
        (changed("records", "meta", {"name": "长" * 1000, "seed": 1}), "已损坏"),
        (changed("blobs", "home/chunk/0/0", "AAAA"), "已损坏"),
        (changed("blobs", "actor/host", "AAAA"), "已损坏"),
        (changed("blobs", "", "AAAA"), "已损坏"),
    ],
)
def test_a_bad_import_says_why_and_changes_nothing(worlds, exported, spoil, says):
    before = files(worlds)
    exported.write_bytes(spoil(exported.read_bytes()))
    with pytest.raises(PlayerError, match=says):
        bring(exported, worlds)
    assert files(worlds) == before


def test_an_oversized_import_is_refused(worlds, exported, monkeypatch):
    monkeypatch.setattr(exchange, "LARGEST_FILE", 100)
    with pytest.raises(PlayerError, match="太大"):
        bring(exported, worlds)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_names_stay_text(worlds, world, tmp_path, name):
    worlds.rename(world, name)
    with opened(world) as store:
        export_world(store, tmp_path / "out.json", Progress())
    copy = bring(tmp_path / "out.json", Worlds(tmp_path / "other"))
    assert [peek(path).name for path in (world, copy)] == [name.replace("\x01\n\t", "   ")] * 2
    bring(tmp_path / "out.json", worlds)
    assert all(path.stem.isalnum() for path in files(worlds))


def test_on_a_full_disk_nothing_is_left_half_made(worlds, world, exported, tmp_path):
    def export():
        with opened(world) as store:
            export_world(store, tmp_path / "again.json", Progress())

    before = files(worlds)
    attempts = (
        export,
        lambda: bring(exported, worlds),
        lambda: worlds.copy(world, Progress()),
        lambda: worlds.back_up(world, Progress()),
        lambda: worlds.compact(world, Progress()),
        lambda: worlds.create(Meta("新", 1)),
    )
    for attempt in attempts:
        with pytest.raises(PlayerError, match="磁盘"), full_disk(5000):
            attempt()
    assert files(worlds) == before
    assert not list(tmp_path.glob("again*"))


def test_a_copy_is_its_own_world(worlds, world):
    copy = worlds.copy(world, Progress())
    assert peek(copy).name == "桃源 副本"
    assert records(copy) | {"meta": None} == records(world) | {"meta": None}
    worlds.delete(copy)
    assert worlds.paths() == [world]


def test_a_cancelled_copy_leaves_nothing(worlds, world):
    before, progress = files(worlds), Progress()
    progress.cancelled = True
    with pytest.raises(CancelledError):
        worlds.copy(world, progress)
    assert files(worlds) == before


def test_compaction_shrinks_the_file_and_keeps_every_block(worlds, world):
    before = records(world)
    with opened(world) as store:
        store.save({"junk": bytes(200_000)})
        store.flush()
        store.save({"junk": None})
    old, new = worlds.compact(world, Progress())
    assert world.stat().st_size == new < old - 200_000
    for key, data in records(world).items():
        if CHUNK_KEY.fullmatch(key):
            (names, cells), (old_names, old_cells) = (
                unpack_names(d, 128) for d in (data, before[key])
            )
            assert names == old_names
            assert np.array_equal(cells, old_cells)
        else:
            assert data == before[key]
    assert records(world).keys() == before.keys()


def visit(world, name):
    with opened(world, backed_up=True) as store:
        store.save({"meta": Meta(name, 1)})


def kept(world):
    return {peek(each.path).name: each for each in Backups(world).all()}


def test_restoring_again_and_again_never_loses_the_latest_progress(worlds, world):
    for name in "一二三":
        visit(world, name)
    worlds.rename(world, "最新")
    for number, name in enumerate("一二一二"):
        assert worlds.restore(world, kept(world)[name], Progress()).backed_up
        assert peek(world).name == name
        with opened(world, backed_up=True) as store:  # a look
            store.save({"looked": number})
    for number in range(10):
        visit(world, f"又{number}")
    assert kept(world)["最新"].reason is Reason.RESTORE
    worlds.restore(world, kept(world)["最新"], Progress())
    assert peek(world).name == "最新"


def test_short_visits_flush_neither_a_backup_by_hand_nor_one_of_long_play(
    worlds, world, monkeypatch
):
    worlds.back_up(world, Progress())
    with monkeypatch.context() as patch:
        patch.setattr(storage, "SHORT_VISIT", 0)
        for name in ("长一", "长二", "长三"):
            visit(world, name)
    for number in range(20):
        visit(world, f"短{number}")
    assert {"桃源", "长一", "长二", "长三", "短19"} <= kept(world).keys()
    assert len(kept(world)) <= 4 + 5


def test_backups_of_version_0_1_0_are_listed_restored_and_never_thinned(worlds, world):
    (folder := Backups(world).folder).mkdir(parents=True)
    for serial in range(1, 7):
        worlds.rename(world, f"旧{serial}")
        (folder / f"{serial}-20261231-12000{serial}.bak").write_bytes(world.read_bytes())
    for number in range(8):
        visit(world, f"新{number}")
    assert {f"旧{serial}" for serial in range(1, 7)} <= kept(world).keys()
    worlds.restore(world, kept(world)["旧2"], Progress())
    assert peek(world).name == "旧2"


def test_rescue_prefers_the_restored_past_to_the_one_given_up(worlds, world):
    worlds.back_up(world, Progress())
    worlds.rename(world, "不要了")
    worlds.restore(world, kept(world)["桃源"], Progress())
    assert peek(Backups(world).newest_good(Progress()).path).name == "桃源"


def test_a_world_whose_file_has_gone_is_listed_and_comes_back(worlds, world):
    worlds.back_up(world, Progress())
    before = records(world)
    world.unlink()
    (entry,) = worlds.entries()
    assert (entry.name, str(entry.problem)) == ("桃源", "这个世界的文件已经不在了")
    worlds.restore(world, Backups(world).all()[0], Progress())
    assert records(world) == before
    worlds.delete(world)
    assert worlds.entries() == []


def test_mending_takes_the_backups_player_for_one_that_cannot_be_read(worlds, world):
    worlds.back_up(world, Progress())
    before = records(world)
    with opened(world) as store:
        store.save({"actor/host": {"position": "nowhere"}})
    assert worlds.mend(world, Backups(world).all()[0], Progress()).borrowed == ["actor/host"]
    assert records(world) == before


@pytest.mark.parametrize("emoji", ["👨‍👩‍👧‍👦", "🇨🇳", "👍🏽", "1️⃣"])
def test_a_copy_keeps_emoji_whole(worlds, world, emoji):
    for name, copied in (("长" * 28 + emoji * 4, "长" * 28 + emoji), (emoji * 20, emoji * 20)):
        worlds.rename(world, name)
        assert peek(worlds.copy(world, Progress())).name == f"{copied} 副本"


def test_no_name_makes_a_world_unreadable(worlds, world):
    worlds.rename(world, "👨\u200d" * 600)
    assert peek(worlds.copy(world, Progress())).meta


def test_an_open_world_cannot_be_changed_from_elsewhere(worlds, world):
    worlds.back_up(world, Progress())
    backup = Backups(world).all()[0]
    with opened(world):
        for attempt in (
            lambda: worlds.delete(world),
            lambda: worlds.rename(world, "x"),
            lambda: worlds.restore(world, backup, Progress()),
            lambda: worlds.mend(world, backup, Progress()),
            lambda: worlds.compact(world, Progress()),
        ):
            with pytest.raises(PlayerError, match="另一个"):
                attempt()


def spoil_chunk(world):
    key, chunk = next(item for item in records(world).items() if CHUNK_KEY.fullmatch(item[0]))
    data = world.read_bytes()
    place = data.index(key.encode(), data.index(b"CREATE TABLE"))
    while chunk[:12] not in data[place : place + 60]:  # its row, not its entry in the index
        place = data.index(key.encode(), place + 1)
    world.write_bytes(data[: place + 50] + b"????" + data[place + 54 :])
    return key


@pytest.mark.parametrize("backed_up", [True, False])
def test_mending_keeps_all_that_can_be_read(worlds, world, backed_up):
    before = records(world)
    if backed_up:
        worlds.back_up(world, Progress())
    lost, damaged = spoil_chunk(world), world.read_bytes()
    with pytest.raises(PlayerError, match="损坏"):
        worlds.back_up(world, Progress())
    repair = worlds.mend(world, Backups(world).newest_good(Progress()), Progress())
    assert repair.aside.read_bytes() == damaged
    assert (repair.borrowed, repair.lost) == (([lost], []) if backed_up else ([], [lost]))
    assert records(world) == {k: v for k, v in before.items() if backed_up or k != lost}


def test_an_emptied_world_with_no_backup_is_left_alone(worlds, world):
    world.write_bytes(b"")
    with pytest.raises(PlayerError, match="没能救回来"):
        worlds.mend(world, None, Progress())
    assert files(worlds) == {world: b""}
    assert "损坏" in str(worlds.entries()[0].problem)


def test_land_made_in_place_of_a_damaged_chunk_is_never_saved(world):
    spoil_chunk(world)
    damaged = world.read_bytes()
    with (
        mock.patch.object(storage, "CHECKED_ON_OPENING", 0),
        opened(world, backed_up=True) as store,
        closing(open_world(store=store)) as seat,
    ):
        settle(seat, view=96)
        seat.world.save(leaving=True)
        assert store.damage
    assert world.read_bytes() == damaged


def test_the_map_knows_where_the_player_has_been_and_follows_building():
    seat = flat_world()
    run(seat, 1)
    red, green, blue, height = seat.realm.system(Map).sheet((-1, -1))[-1, -1].tolist()
    assert (green > red > blue, height) == (True, 11)
    seat.realm.set_block((-1, -1, 30), seat.realm.blocks["bricks"])
    seat.world.save()
    again = Map(seat.realm, None)
    assert again.sheet((-1, -1))[-1, -1, 3] == 32
    assert again.sheet((-1, 0))[30, -30, 3]
    assert not again.sheet((0, 0))[0, 100, 3]
    assert not seat.world.store.keys("starsea/map/")


def test_the_map_draws_empty_columns_and_falling_water():
    seat = flat_world()
    seat.realm.land.chunks[0, 0] = Chunk(())
    seat.realm.land.set((1, 0, 50), seat.realm.blocks["water"])
    seat.realm.system(Map).redraw((0, 0))
    assert seat.realm.system(Map).sheet((0, 0))[0, :2, 3].tolist() == [1, 52]
