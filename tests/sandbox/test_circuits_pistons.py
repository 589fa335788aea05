import pytest

from game.sandbox.common.inventory import Stack
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.circuits.system import SLOW
from tests.sandbox.test_circuits import EAST, SOUTH, Bench
from tests.sandbox.worlds import FLOOR


def piston_bench(row, kind="piston"):
    bench = Bench()
    bench.put(kind, (0, 0), facing=EAST)
    bench.put("lever", (-1, 0))
    for x, block in enumerate(row, 1):
        bench.put(block, (x, 0))
    return bench


def flip(bench, length):
    bench.use(-1, 0)
    bench.beats(2)
    return [bench.get(x, 0).id for x in range(1, length + 1)]


def test_pistons_push_and_magnets_pull():
    bench = piston_bench(["planks", "glass"])
    assert flip(bench, 3) == ["piston_head", "planks", "glass"]
    assert flip(bench, 3) == ["air", "planks", "glass"]
    bench = piston_bench(["planks", "glass"], "magnet_piston")
    flip(bench, 3)
    assert flip(bench, 3) == ["planks", "air", "glass"]


@pytest.mark.parametrize("row", [["stone"] * 13, ["chest"], ["obsidian"], ["stone", "wire"]])
def test_a_blocked_piston_waits_until_the_way_is_clear(row):
    bench = piston_bench(row)
    assert flip(bench, len(row)) == row
    bench.put("air", (len(row), 0))
    bench.beats(SLOW)
    assert bench.get(1, 0).id == "piston_head"


def test_a_piston_crushes_a_torch_and_shoves_the_player():
    bench = piston_bench(["planks", "torch"])
    bench.seat.actor.teleport((5.5, 3.5, FLOOR))
    assert flip(bench, 2) == ["piston_head", "planks"]
    assert bench.seat.actor.body.position == (6.5, 3.5, FLOOR)
    assert [drop.stack for drop in bench.seat.realm.entities.of(Drop)] == [Stack("torch")]


def test_pistons_that_want_one_cell_jam_and_nothing_is_doubled():
    bench = piston_bench(["planks"])
    bench.put("piston", (1, 1), facing=SOUTH)
    bench.put("wire", (-1, 1), (0, 1))
    assert flip(bench, 2) == ["planks", "air"]
    assert bench.get(1, -1).id == "air"


@pytest.mark.parametrize("broken", [0, 1])
def test_either_half_of_an_extended_piston_yields_one_piston(broken):
    bench = piston_bench([])
    flip(bench, 1)
    bench.seat.realm.break_block(bench.cell(broken, 0))
    assert [bench.get(x, 0).id for x in (0, 1)] == ["air", "air"]
    assert [drop.stack for drop in bench.seat.realm.entities.of(Drop)] == [Stack("piston")]
