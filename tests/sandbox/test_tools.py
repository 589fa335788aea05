"""Builders' tools and undo, in a world with no window."""

import random
import threading

import numpy as np
import pytest

from game.sandbox.common.displays import Display
from game.sandbox.common.inventory import Stack
from game.sandbox.common.roofing import roof
from game.sandbox.protocol.commands import Attack, Look, SetMode, UseHeld
from game.sandbox.protocol.rights import may
from game.sandbox.protocol.tools import Copy, Draw, Fill, LayRoof, Paste, Sculpt, SetMirror, Undo
from game.sandbox.voxels.clips import Region
from game.sandbox.voxels.joins import cut_of
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.circuits.system import Circuits
from game.sandbox.world.features.containers import Containers
from game.sandbox.world.features.displays import Displays
from game.sandbox.world.features.tools import history
from game.sandbox.world.features.tools.clipboard import copy
from game.sandbox.world.features.tools.editor import Editor
from game.sandbox.world.features.tools.edits import Edit, Stroke
from tests.sandbox.worlds import (
    FLOOR,
    Seat,
    content,
    fill,
    flat_world,
    new_store,
    notices,
    open_world,
    settle,
    ticks,
)

ALL = Region((-32, -32, 0), (32, 32, 48))
CHEST, GEMS = (0, 2, FLOOR), Stack("gold_block", 7)


@pytest.fixture
def seat():
    seat = flat_world()
    seat.send(SetMode("creative"))
    return seat


def do(seat, *commands):
    for command in commands:
        seat.send(command)
        seat.world.load(wait=True)


def land(seat, region=ALL):
    return copy(seat.realm, region).numbers(seat.realm.blocks)


def count(seat, block, region=ALL):
    clip = copy(seat.realm, region)
    places = [n for n, name in enumerate(clip.palette) if name.partition("[")[0] == block]
    return int(np.isin(clip.cells, places).sum())


def name(seat, *cell):
    return seat.realm.land.get(*cell).name


def stock(seat, cell=CHEST):
    fill(seat, cell, cell, "chest")
    seat.realm.system(Containers).find(cell).contents[0] = GEMS


def gems(seat):
    """Where they are."""
    chests = seat.realm.system(Containers).all
    drops = [each.stack for each in seat.realm.entities.near((0, 0, FLOOR), 60, Drop)]
    return [cell for cell, chest in chests.items() if GEMS in chest.contents] + drops


BOX = (2, 2, 12), (6, 6, 16)


@pytest.mark.parametrize(
    "command, cells",
    [
        (Fill(BOX, "bricks"), 125),
        (Fill(BOX, "bricks", "walls"), 80),
        (Fill(((0, 0, 0), (4, 4, 20)), "bricks", "replace", "grass"), 25),
        (Fill(((0, 0, 1), (4, 4, 20)), "bricks", "replace"), 225),
        (Draw("line", (-20, -5, 12), (25, 20, 30), "bricks"), 46),
        (Draw("cylinder", (8, 8, 12), (10, 8, 12), "bricks", 3), 63),
        (Draw("cylinder", (8, 8, 12), (10, 8, 12), "bricks", 3, True), 36),
        (Draw("sphere", (8, 8, 20), (8, 8, 21), "bricks"), 19),
        (Draw("sphere", (8, 8, 20), (8, 8, 21), "bricks", hollow=True), 18),
    ],
)
def test_each_tool_builds_its_figure_and_is_undone(seat, command, cells):
    before = land(seat)
    do(seat, command)
    after = land(seat)
    assert count(seat, "bricks") == cells
    do(seat, Undo())
    assert np.array_equal(land(seat), before)
    do(seat, Undo(redo=True))
    assert np.array_equal(land(seat), after)


def test_hollowing_leaves_a_skin_and_replacing_keeps_facings(seat):
    do(seat, Fill(BOX, "bricks"), Fill(((0, 0, 11), (9, 9, 19)), "air", "hollow"))
    assert count(seat, "bricks") == 125 - 27
    fill(seat, (9, 9, 10), (9, 9, 10), "planks_stairs[facing=3,upper=1]")
    do(seat, Fill(((9, 9, 10), (9, 9, 10)), "bricks_stairs", "replace", "planks_stairs"))
    assert name(seat, 9, 9, 10) == "bricks_stairs[facing=3,upper=1]"


def test_a_hundred_and_twenty_mixed_steps_are_undone_and_redone_exactly(seat):
    rng, lands = random.Random(1), [land(seat)]
    blocks = ("air", "bricks", "planks_fence", "planks_stairs", "lantern", "glass_pane", "wire")
    while len(lands) <= 120:
        a = rng.randint(-8, 8), rng.randint(-8, 8), rng.randint(8, 13)
        b = tuple(part + rng.randint(0, 3) for part in a)
        commands = rng.choice(
            [
                [Fill((a, b), rng.choice(blocks))],
                [Sculpt(a, rng.choice(("raise", "lower", "smooth")), 3)],
                [Copy((a, b), rng.random() < 0.5), Paste(b, rng.randrange(4), rng.random() < 0.5)],
            ]
        )
        do(seat, *commands)
        if seat.world.describe(seat.actor)["undos"] == len(lands):
            lands.append(land(seat))
    for redo, expected in ((False, lands[-2::-1]), (True, lands[1:])):
        for each in expected:
            do(seat, Undo(redo))
            assert np.array_equal(land(seat), each)


def test_history_is_bounded(seat, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 5000)
    for n in range(40):
        do(seat, Fill(BOX, ("bricks", "planks")[n % 2]))
    steps = seat.realm.system(Editor).history(seat.actor).undos
    assert 1 < len(steps) < 40
    assert sum(step.weight for step in steps) <= 5000


def test_a_chest_broken_by_hand_comes_back_full_and_nothing_is_doubled(seat):
    stock(seat)
    do(seat, Look(0, -30), Attack())
    assert (name(seat, *CHEST), gems(seat)) == ("air", [])
    assert seat.say("undo").startswith("已撤销")
    assert gems(seat) == [CHEST]
    seat.realm.system(Containers).all[CHEST].contents[0] = None  # someone takes them
    do(seat, Undo(redo=True), Undo())
    assert (name(seat, *CHEST), gems(seat)) == ("chest", [])


def test_a_moved_chest_takes_its_contents_there_and_back(seat):
    stock(seat)
    do(seat, Copy((CHEST, (1, 4, FLOOR)), to_move=True), Paste((10, 10, FLOOR), turns=1))
    assert (gems(seat), name(seat, 12, 10, FLOOR)) == ([(12, 10, FLOOR)], "chest[facing=1]")
    do(seat, Undo())
    assert gems(seat) == [CHEST]
    do(seat, Undo(redo=True))
    seat.realm.system(Containers).all[12, 10, FLOOR].contents[0] = None
    do(seat, Undo())
    assert (name(seat, *CHEST), gems(seat)) == ("chest", [])


def test_a_copy_has_the_contents_and_a_console_fill_over_it_is_undone(seat):
    stock(seat)
    do(seat, Copy((CHEST, CHEST)), Paste((5, 5, FLOOR)))
    seat.say("fill -1 -1 10 6 6 12 stone")
    assert gems(seat) == []
    seat.say("undo")
    assert sorted(gems(seat)) == [CHEST, (5, 5, FLOOR)]


def test_a_signs_words_are_copied_and_come_back(seat):
    signs, words = seat.realm.system(Displays), Display("方寸堂")
    fill(seat, CHEST, CHEST, "plaque")
    signs.put_cell_data(CHEST, words)
    do(seat, Copy((CHEST, CHEST)), Paste((5, 5, FLOOR), flip=True), Fill((CHEST, CHEST), "air"))
    assert signs.all == {(5, 5, FLOOR): words}
    do(seat, Undo(), Undo())
    assert signs.all == {CHEST: words}


def test_survival_has_no_tools_and_cannot_undo_creative_edits(seat):
    do(seat, Fill(BOX, "gold_block"), Fill(BOX, "air"), SetMode("survival"))
    do(seat, Undo(), Fill(BOX, "gold_block"))
    assert "创造模式" in notices(seat)[-1]
    assert (seat.say("undo"), count(seat, "gold_block")) == ("没有可以撤销的了", 0)
    assert not any(may("player", kind) for kind in (Fill, Undo, Paste, SetMirror))
    assert may("builder", Fill)


def test_each_actor_undoes_their_own(seat):
    other = Seat(seat.world, "客")
    do(other, SetMode("creative"), Fill(BOX, "bricks"))
    do(seat, Fill(((9, 9, 12), (9, 9, 12)), "planks"))
    do(other, Undo())
    assert (count(seat, "bricks"), count(seat, "planks")) == (0, 1)


def test_the_mirror_repeats_hands_and_tools_in_one_step(seat):
    seat.actor.character.held.set(Stack("planks_stairs"))
    do(seat, SetMirror((10, None)), Look(270, -40), UseHeld())
    assert name(seat, 2, 0, FLOOR) == "planks_stairs[facing=1]"
    assert name(seat, 8, 0, FLOOR) == "planks_stairs[facing=3]"
    do(seat, Undo(), SetMirror((1, 1)), Fill(BOX, "bricks"))
    assert (count(seat, "planks_stairs"), count(seat, "bricks")) == (0, 500)


def test_fences_join_torches_fall_and_circuits_know_of_it(seat):
    fill(seat, (5, 5, FLOOR), (5, 5, FLOOR), "torch")
    do(seat, Fill(((0, 8, FLOOR), (4, 8, FLOOR)), "planks_fence"))
    assert name(seat, 2, 8, FLOOR) == "planks_fence[east=1,west=1]"
    do(seat, Fill(((5, 5, 9), (5, 5, 9)), "air"))
    assert (name(seat, 5, 5, FLOOR), gems(seat)) == ("air", [])
    do(seat, Undo(), Fill(((0, 12, FLOOR), (4, 12, FLOOR)), "wire"))
    assert (name(seat, 5, 5, FLOOR), len(seat.realm.system(Circuits).parts)) == ("torch", 5)
    do(seat, Undo())
    assert not seat.realm.system(Circuits).parts


def test_water_flows_into_a_cut(seat):
    do(seat, Fill(((2, 2, 8), (4, 4, 9)), "water"), Fill(((5, 3, 9), (7, 3, 9)), "air"))
    ticks(seat, 2)
    assert seat.realm.land.get(6, 3, 9).liquid


def test_brushes_keep_turf_and_plants_on_top(seat):
    fill(seat, (8, 8, FLOOR), (8, 8, FLOOR), "peony")
    do(seat, *[Sculpt((8, 8, 9), "raise", 4)] * 3)
    column = [name(seat, 8, 8, z) for z in range(11, 18)]
    assert column == ["stone"] * 4 + ["grass", "peony", "air"]
    assert count(seat, "grass") == 64 * 64
    do(seat, *[Sculpt((8, 8, 12), "smooth", 6)] * 3)
    assert name(seat, 8, 8, 15) == "air"
    do(seat, *[Sculpt((8, 8, 9), "level", 8)] * 3)
    assert count(seat, "grass", Region((-32, -32, 9), (32, 32, 10))) == 64 * 64


@pytest.mark.parametrize("kind", ["gable", "hip_gable", "pyramid", "hip"])
@pytest.mark.parametrize("size", [(1, 1), (2, 5), (5, 5), (6, 6), (11, 7), (8, 13)])
def test_a_roof_covers_any_rectangle_evenly(kind, size):
    width, depth = size
    corners = (0, 0, 4), (width - 1, depth - 1, 4)
    laid = roof(content().blocks, LayRoof(corners, kind, "roof_tiles_roof", "planks").plan)
    assert len({cell[:2] for cell in laid}) == (width + 4) * (depth + 4)
    assert {(width - 1 - x, depth - 1 - y, z) for x, y, z in laid} == laid.keys()
    cuts = [cut for state in laid.values() if (cut := cut_of(state))]
    assert sum(cut.form == "hip" and cut.eave for cut in cuts) >= 4 * (kind != "gable")
    assert any(cut.form == "ridge" or cut.crest for cut in cuts)
    top = [cell for cell in laid if cell[2] == max(z for *_, z in laid)]
    assert kind != "pyramid" or len(top) <= 4


@pytest.mark.parametrize(
    "command, answer",
    [
        (Fill(((0, 0, 0), (299, 299, 99)), "stone"), "范围太大"),
        (Draw("line", (0, 0, 12), (9_000_000, 0, 12), "stone"), "范围太大"),
        (Draw("sphere", (0, 0, 12), (9_000_000, 0, 12), "stone"), "范围太大"),
        (Fill(BOX, "darkness"), "材料"),
        (Fill(BOX, "red_door"), "两格"),
        (Fill(((-30, -30, 12), (30, 30, 20)), "wire"), "分几次"),
        (LayRoof(((0, 0, 12), (99, 9, 12)), "hip", "roof_tiles_roof", "planks"), "每边最多"),
        (LayRoof(BOX, "hip", "planks", "planks"), "材料"),
        (Paste((0, 0, 12)), "还没有复制"),
    ],
)
def test_what_cannot_be_done_is_refused_whole(seat, command, answer):
    before = land(seat)
    do(seat, command)
    assert answer in notices(seat)[-1]
    assert np.array_equal(land(seat), before)


def test_a_large_edit_is_whole_or_absent_in_every_save_and_keeps_what_happened_meanwhile():
    store, region = new_store(), Region((40, 0, 60), (168, 64, 100))  # most of it is not loaded
    seat, gate = open_world(store=store), threading.Event()
    settle(seat)
    seat.send(SetMode("creative"))

    def saved():
        seat.world.save()
        again = open_world(store=store)
        again.close()
        return count(again, "glass", region), count(again, "gold_block", region.grown(1))

    seat.realm.land.chunks.setdefault(
        (2, 0), seat.realm.land.chunks[next(iter(seat.realm.land.chunks))]
    )
    glass = seat.realm.blocks["glass"].number
    edit = Edit([Stroke(region, lambda _: gate.wait() and glass)])
    seat.realm.system(Editor).submit(seat.actor, edit)
    fill(seat, (39, 1, 70), (39, 1, 70), "gold_block")
    try:
        assert saved() == (0, 1)
    finally:
        gate.set()
    seat.world.load(wait=True)
    assert saved() == (region.volume, 1)
    do(seat, Undo())
    assert saved() == (0, 1)
    seat.close()
