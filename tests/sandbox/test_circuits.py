import itertools
import random

import msgspec
import pytest

from game.sandbox.common.inventory import Stack
from game.sandbox.protocol.events import Sound
from game.sandbox.voxels.chunks import Chunk
from game.sandbox.world.entities import Drop
from game.sandbox.world.features.circuits.system import BEAT, SLOW, Circuits, Saved
from game.sandbox.world.features.creatures.creature import Creature
from game.sandbox.world.features.creatures.wildlife import Wildlife
from tests.sandbox.worlds import FLOOR, flat_world, open_world, run, settle

NORTH, WEST, SOUTH, EAST = range(4)


class Bench:
    """Builds in its own coordinates, which may be turned and moved."""

    def __init__(self, turn=0, origin=(3, 3), seat=None, floor=FLOOR):
        self.seat = seat or flat_world("stone", at=(origin[0] + 16, origin[1] + 16))
        self.turn, self.origin, self.floor = turn, origin, floor
        self.seat.actor.teleport((origin[0] - 12.5, origin[1] - 12.5, floor))

    def cell(self, x, y, z=0):
        for _ in range(self.turn):
            x, y = -y, x
        return self.origin[0] + x, self.origin[1] + y, self.floor + z

    def put(self, block, *places, **props):
        seat = self.seat
        if "facing" in props:
            props["facing"] = (props["facing"] + self.turn) % 4
        state = seat.realm.blocks.get(block, **props)
        for x, y, z in (self.cell(*place) for place in places):
            if (state.block.support or block == "lever") and not seat.realm.land.get(
                x, y, z - 1
            ).number:
                seat.realm.set_block((x, y, z - 1), seat.realm.blocks["stone"])
            seat.realm.set_block((x, y, z), state)

    def get(self, *place):
        return self.seat.realm.land.get(*self.cell(*place))

    def use(self, *place):
        assert self.seat.use_block(self.cell(*place))

    def set(self, place, on):
        if self.get(*place).props["on"] != on:
            self.use(*place)

    def lit(self, *place):
        return self.get(*place).props["lit"]

    def level(self, *place):
        return self.seat.realm.system(Circuits).level(self.cell(*place))

    def beats(self, count=1):
        for _ in range(count * BEAT):
            self.seat.realm.wake_blocks()
            self.seat.realm.system(Circuits).tick()

    def watch(self, place, beats):
        return "".join(self.beats() or str(self.lit(*place)) for _ in range(beats))

    def saved(self):
        return msgspec.json.encode(self.seat.realm.system(Circuits).snapshot())


def build_clock(bench, setting=1):
    bench.put("inverter", (0, 0), facing=NORTH)
    bench.put("delay", (2, 0), facing=SOUTH, setting=setting)
    bench.put("wire", *((x, y) for x in range(3) for y in (1, -1)))
    bench.put("lamp", (1, 2))


def build_adder(bench, bits=4):
    """A full adder a storey; the carry climbs to the next."""
    for z in range(0, 4 * bits, 4):
        for x, y in ((0, 0), (2, 0), (1, 4), (3, 4)):
            bench.put("wire", *((x, y, z + up) for up in range(3)))
        bench.put("lever", (-1, 0, z), (3, 0, z))
        bench.put("xor_gate", (1, 0, z), (2, 4, z), facing=NORTH)
        bench.put("and_gate", (1, 0, z + 2), facing=NORTH)
        bench.put("and_gate", (2, 4, z + 2), facing=SOUTH)
        bench.put("wire", (1, 1, z), (1, 2, z), (1, 3, z))
        bench.put("wire", *((x, y, z + 2) for x, y in ((1, 1), (1, 2), (2, 2), (2, 3), (3, 2))))
        bench.put("wire", (3, 2, z + 3), (3, 2, z + 4), (3, 3, z + 4))
        bench.put("lamp", (2, 5, z))
    bench.put("lamp", (3, 4, 4 * bits))


def test_wire_weakens_by_one_a_block_and_climbs():
    bench = Bench()
    bench.put("lever", (0, 0))
    line = [(x, 0, 0) for x in range(1, 14)] + [(13, 0, z) for z in (1, 2, 3)]
    bench.put("wire", *line)
    bench.put("lamp", (13, 1, 2), (13, -1, 3))
    bench.use(0, 0)
    bench.beats()
    assert [bench.level(*place) for place in line] == list(range(15, -1, -1))
    assert [bench.lit(*line[n]) for n in (0, 12, 15)] == [2, 1, 0]
    assert (bench.lit(13, 1, 2), bench.lit(13, -1, 3)) == (1, 0)
    assert bench.get(13, 0).props == {
        "west": 1,
        "east": 0,
        "north": 0,
        "south": 0,
        "up": 1,
        "lit": 1,
    }
    bench.put("air", (5, 0))
    bench.beats()
    assert (bench.level(4, 0), bench.level(6, 0), bench.lit(13, 1, 2)) == (12, 0, 0)


def test_a_ring_of_wire_does_not_keep_itself_alive():
    bench = Bench()
    bench.put("wire", *itertools.product(range(3), range(3)))
    bench.put("lever", (-1, 0), on=1)
    bench.beats()
    assert bench.level(2, 2) == 11
    bench.use(-1, 0)
    bench.beats()
    assert bench.level(2, 2) == 0


@pytest.mark.parametrize(("setting", "beats"), [(0, 1), (1, 2), (2, 4), (3, 8)])
def test_a_delay_passes_a_pulse_late_whole_and_one_way(setting, beats):
    bench = Bench()
    bench.put("lever", (0, 0))
    bench.put("delay", (0, 1), facing=NORTH, setting=setting)
    bench.put("lamp", (0, 2), (1, 1))
    bench.use(0, 0)
    seen = bench.watch((0, 2), 2)
    bench.use(0, 0)
    assert seen + bench.watch((0, 2), 10) == ("0" * beats + "11").ljust(12, "0")
    assert not bench.lit(1, 1)


@pytest.mark.parametrize("turn", range(4))
@pytest.mark.parametrize("origin", [(3, 3), (-1, 15), (-29_999_999, 29_000_000)])
def test_a_clock_ticks_alike_in_every_direction_and_place(turn, origin):
    bench = Bench(turn, origin)
    build_clock(bench)
    assert bench.watch((1, 2), 19) == "0" + "111000" * 3


def test_a_latch_remembers_and_then_rests():
    bench = Bench()
    bench.put("inverter", (0, 0), facing=NORTH)
    bench.put("inverter", (2, 0), facing=SOUTH)
    bench.put("wire", *((x, y) for x in range(3) for y in (1, -1)))
    bench.put("button", (-1, 1), (-1, -1))
    bench.put("lamp", (1, 2))
    for button, shown in (((-1, 1), "1"), ((-1, -1), "0"), ((-1, -1), "0"), ((-1, 1), "1")):
        bench.use(*button)
        bench.beats(15)
        assert bench.get(*button).props["on"] == 0
        assert bench.watch((1, 2), 5) == shown * 5
        assert not bench.seat.realm.system(Circuits).busy


@pytest.mark.parametrize(("turn", "origin"), [(0, (3, 3)), (3, (-2, 1))])
def test_a_four_bit_adder_adds(turn, origin):
    bench = Bench(turn, origin)
    build_adder(bench)
    for a, b in itertools.product(range(16), repeat=2):
        for bit in range(4):
            bench.set((-1, 0, 4 * bit), a >> bit & 1)
            bench.set((3, 0, 4 * bit), b >> bit & 1)
        bench.beats(7)
        lamps = [*((2, 5, 4 * bit) for bit in range(4)), (3, 4, 16)]
        assert sum(bench.lit(*lamp) << bit for bit, lamp in enumerate(lamps)) == a + b


@pytest.mark.parametrize("seed", range(4))
def test_any_tangle_behaves_alike_however_turned_moved_and_built(seed):
    rng = random.Random(seed)
    kinds = ["wire"] * 6 + ["inverter"] * 4 + ["delay", "xor_gate", "and_gate", "lamp", "piston"]
    kinds += ["magnet_piston", "cobblestone", "air", "air"]
    plan = [
        (p, rng.choice(kinds), rng.randrange(4)) for p in itertools.product(range(10), repeat=2)
    ]
    histories = []
    for turn, origin in ((0, (3, 3)), (1, (-3, 12)), (2, (100_004, -5))):
        bench = Bench(turn, origin)
        for place, kind, facing in rng.sample(plan, len(plan)):
            turns = "facing" in bench.seat.realm.blocks[kind].props
            bench.put(kind, place, **({"facing": facing} if turns else {}))
        histories.append(
            [
                bench.beats() or [(bench.level(*p), bench.get(*p).id) for p, _, _ in plan]
                for _ in range(12)
            ]
        )
    assert histories[0] == histories[1] == histories[2]
    assert histories[0][0] != histories[0][2]


@pytest.mark.parametrize("ticks", range(7, 11))
def test_a_saved_clock_goes_on_in_step(ticks):
    first = Bench(origin=(-1, 0))
    build_clock(first, 2)
    for _ in range(ticks):
        first.seat.realm.system(Circuits).tick()
    saved = {"circuits": msgspec.json.decode(first.saved(), type=Saved)}
    second = Bench(origin=(-1, 0), seat=flat_world(saved=saved))
    second.seat.realm.land.chunks.update(
        {k: Chunk(c.sections()) for k, c in first.seat.realm.land.chunks.items()}
    )
    assert first.watch((1, 2), 25) == second.watch((1, 2), 25)


def test_a_clock_survives_closing_a_real_world():
    seat = open_world()
    settle(seat, 16)
    origin = (seat.actor.body.cell[0] | 15, seat.actor.body.cell[1])
    bench = Bench(origin=origin, seat=seat, floor=120)
    build_clock(bench)
    assert bench.watch((1, 2), 5) == "01110"
    seat.world.save()
    seat.close()
    seat = open_world(store=seat.world.store)
    settle(seat, 16)
    assert Bench(origin=origin, seat=seat, floor=120).watch((1, 2), 8) == "00111000"
    seat.close()


def test_logic_runs_through_land_that_is_not_loaded():
    bench = Bench(origin=(12, 3))
    bench.put("lever", (0, 0))
    bench.put("wire", *((x, 0) for x in range(1, 7)), (6, 1), *((x, 2) for x in range(1, 7)))
    bench.put("lamp", (0, 2), (7, 0))
    bench.beats()
    away = bench.seat.realm.land.chunks.pop((1, 0))
    bench.use(0, 0)
    bench.beats(3)
    assert bench.lit(0, 2)
    bench.seat.realm.land.chunks[1, 0] = away
    assert not bench.lit(7, 0)
    bench.beats(SLOW // BEAT)
    assert bench.lit(7, 0)


def test_parts_that_the_land_has_lost_are_forgotten():
    bench = Bench()
    build_clock(bench)
    fresh = flat_world(saved={"circuits": msgspec.json.decode(bench.saved(), type=Saved)})
    run(fresh, 1)
    assert not fresh.realm.system(Circuits).parts
    assert not fresh.realm.land.unsaved


def test_an_idle_circuit_touches_nothing():
    bench = Bench()
    build_adder(bench)
    bench.beats(SLOW)
    bench.seat.realm.land.changed_tiles.clear()
    bench.seat.realm.system(Circuits)._network.beat = None
    bench.beats(SLOW)
    assert not bench.seat.realm.land.changed_tiles


def test_a_lever_opens_a_door_through_the_wall_and_hands_still_can():
    bench = Bench()
    bench.put("stone", (0, 0, 1))
    bench.put("door", (1, 0, 0))
    bench.put("door", (1, 0, 1), upper=1)
    bench.put("lever", (0, 1, 1), wall=1, facing=NORTH)

    def halves():
        bench.beats(2)
        return [bench.get(1, 0, z).props["open"] for z in (0, 1)]

    bench.use(0, 1, 1)
    assert halves() == [1, 1]
    bench.use(0, 1, 1)
    assert halves() == [0, 0]
    bench.use(1, 0)
    assert halves() == [1, 1]


@pytest.mark.parametrize("plate", ["plate", "jade_plate"])
@pytest.mark.parametrize("weight", ["player", "creature", "drop"])
def test_plates_feel_their_weights(plate, weight):
    bench = Bench()
    seat, spot = bench.seat, (3.5, 3.5, FLOOR)
    bench.put(plate, (0, 0))
    bench.put("gate", (0, 1))
    if weight == "player":
        seat.actor.teleport(spot)
    elif weight == "creature":
        seat.realm.system(Wildlife).spawn("pig", spot)
    else:
        seat.realm.drop(Stack("dirt"), spot, (0, 0, -0.1))
    bench.beats(20)
    assert bench.get(0, 1).props["open"] == (plate == "plate" or weight == "player")
    seat.actor.teleport((20, 20, FLOOR))
    for entity in (*seat.realm.entities.of(Drop), *seat.realm.entities.of(Creature)):
        seat.realm.entities.remove(entity)
    bench.beats(7)
    assert not bench.get(0, 1).props["open"]


def test_a_sensor_follows_the_sun_or_the_night():
    bench = Bench()
    bench.put("sensor", (0, 0), (0, 3))
    bench.use(0, 3)
    readings = []
    for time in ("day", "noon", "midnight"):
        bench.seat.realm.sky.set_time(time)
        bench.beats(SLOW)
        readings.append((bench.level(0, 0), bench.level(0, 3)))
    assert readings == [(9, 0), (15, 0), (0, 15)]


def test_a_note_block_sounds_once_for_each_pulse():
    bench = Bench()
    bench.put("planks", (0, 0, -1))
    bench.put("note_block", (0, 0), pitch=14)
    bench.put("lever", (1, 0), on=1)
    bench.beats(5)
    notes = [e for e in bench.seat.actor.events if isinstance(e, Sound) and e.name == "note"]
    assert [(note.of, note.rate) for note in notes] == [("木鱼", 2)]


@pytest.mark.parametrize("hands", ["keys", "touch"])
def test_a_first_circuit_is_made_laid_and_switched_in_the_real_game(launch, hands):
    near = ("--set", "sandbox.view_distance=48", "--set", "sandbox.difficulty=peaceful")
    states = launch("--play", "sandbox", *near).run(f"sandbox_circuits_{hands}.txt")
    made, *built = (state["game"] for state in states)
    assert made["inventory"] == {"lever": 1, "lamp": 1, "wire": 12}
    assert [game["circuits"] for game in built] == [{"parts": 3, "powered": n} for n in (0, 3, 0)]
