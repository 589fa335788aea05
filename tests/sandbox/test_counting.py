"""The console's `count`, and what it and `locate` tell a script."""

import threading
import time
from collections import Counter
from contextlib import closing
from itertools import product

import pytest

from game.sandbox.protocol.commands import RunConsole
from game.sandbox.world.features import counting
from game.sandbox.world.features.answers import Answers
from tests.sandbox.worlds import flat_world, notices, open_world, run, settle


def state(seat):
    return seat.world.describe(seat.actor)


def test_a_count_is_the_same_loaded_saved_or_never_visited():
    with closing(open_world(2)) as seat:
        x, y, z = seat.actor.body.cell
        line = f"count {x + 20} {y - 19} {z + 30} {x - 17} {y + 3} {z - 9}"
        cells = list(product(range(x - 17, x + 21), range(y - 19, y + 4), range(z - 9, z + 31)))
        seat.say(line)
        unvisited = state(seat)["counted"]
        settle(seat)
        assert unvisited == Counter(seat.realm.land.get(*cell).id for cell in cells)
        seat.say("fill ~1 ~1 ~20 ~2 ~2 ~21 neon_tile")
        built = Counter(seat.realm.land.get(*cell).id for cell in cells)
        seat.say("tp 9000 9000 100")
        settle(seat, 8)
        assert seat.say(line).startswith(f"共 {len(cells)} 格")
        assert state(seat)["counted"] == built
        assert built["neon_tile"] == 8 and not seat.realm.land.ready(x, y)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("count 0 0 0 999 999 9", "最多"),
        ("count 0 0 0 3999999 0 0", "细长"),
        ("count 1 2 3", "用法"),
    ],
)
def test_a_refused_count_leaves_no_answer(line, answer):
    seat = flat_world()
    seat.say("count 0 0 0 0 0 0")
    assert state(seat)["counted"] == {"stone": 1}
    assert answer in seat.say(line)
    assert state(seat)["counted"] is None


def test_located_leads_to_the_biome():
    seat = flat_world()
    assert state(seat)["located"] is None
    seat.say("locate desert")
    seat.actor.teleport(state(seat)["located"])
    assert state(seat)["biome"] == "desert"


@pytest.mark.parametrize(("word", "style"), [("oasis", "oasis"), ("沙中遗迹", "sand_ruin")])
def test_locate_knows_each_style(word, style):
    seat = flat_world()
    seat.say(f"locate {word}")
    (found,) = seat.realm.terrain.atlas.within(*state(seat)["located"][:2], 1)
    assert found.style == style


def test_a_shared_world_goes_on_while_it_counts(monkeypatch):
    seat, go, read = flat_world(), threading.Event(), counting.read_batch
    seat.say(line := "count 0 0 0 9 9 9")
    alone, seat.realm.options.shared = state(seat)["counted"], True
    monkeypatch.setattr(counting, "read_batch", lambda *where: go.wait(9) and read(*where))
    seat.say("count 0 0 0 1 1 1")  # the next replaces it
    assert seat.say(line) == "正在查，请稍等"
    run(seat, 0.2)
    assert state(seat)["counted"] is None
    go.set()
    seat.realm.system(Answers).update(wait=True)
    assert state(seat)["counted"] == alone and alone["stone"] >= 100
    assert notices(seat)[-1].startswith("共 1000 格")


def test_a_long_count_holds_up_no_other_answer_and_ends_when_its_asker_leaves(monkeypatch):
    seat, batches, read = flat_world(), [], counting.read_batch
    seat.realm.options.shared, answers = True, seat.realm.system(Answers)
    monkeypatch.setattr(counting, "read_batch", lambda *at: batches.append(at) or read(*at))
    guest = seat.world.join("guest", role="builder")
    seat.world.apply(guest, RunConsole("count 900 900 9 2900 2900 9"))
    while not batches:
        answers.update(wait=False)
    seat.say("count 0 0 0 9 9 9")
    while answers.owes(seat.actor):
        answers.update(wait=False)
        time.sleep(0.01)
    assert state(seat)["counted"] and answers.owes(guest) and len(batches) < 500
    answers.update(wait=True)  # as a host's script does
    assert answers.owes(guest)
    seat.world.leave(guest)
    answers.update(wait=False)
    assert not answers.owes(guest)
