"""Each part of the game as two guests meet it, on the new land and a slow, uneven line."""

import math
import random
from contextlib import closing
from itertools import pairwise

import pytest

from game.sandbox.client.blueprints.upload import Upload, packed
from game.sandbox.client.bodies import feet_of
from game.sandbox.common.errands import Errand, Spot
from game.sandbox.common.inventory import Stack
from game.sandbox.common.movement import Controls
from game.sandbox.common.player import Cause
from game.sandbox.common.riding.ride import bearing, turn_between
from game.sandbox.content.goals import Slew
from game.sandbox.protocol import commands as c
from game.sandbox.protocol.tools import Fill, Undo
from game.sandbox.protocol.views import ActorView, BossView, FloatView, PetView, VehicleView
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.clips import Region
from game.sandbox.world.actor import Actor
from game.sandbox.world.entities import Entity
from game.sandbox.world.features.bosses.altars import Altars
from game.sandbox.world.features.creatures.spawning import Spawner
from game.sandbox.world.features.creatures.wildlife import Wildlife
from game.sandbox.world.features.growth.fishing import Anglers
from game.sandbox.world.features.tools.clipboard import copy
from game.sandbox.world.features.travel.fleet import Fleet
from game.sandbox.world.features.travel.vehicle import SavedVehicle
from game.sandbox.world.features.villages.errands import wanted
from tests.sandbox.network import BadLine, Party
from tests.sandbox.test_travel import TAME, put_blocks

HIGH = 220  # of the deck, above all land near the spawn


class Deck(Party):
    """A level floor in the sky. Places on it are counted from its middle."""

    def __init__(self):
        super().__init__(height=384, land="continents")
        self.realm, self.lines = self.host.realm, {}
        self.realm.system(Spawner).habitats = []
        self.origin = self.host.actor.body.cell[:2]
        self.world.load(wait=True)

    def at(self, x, y, z=0):
        return self.origin[0] + x, self.origin[1] + y, HIGH + z

    def lay(self, low, high, block):
        put_blocks(self.host, self.at(*low), self.at(*high), block)

    def put(self, block, *place):
        self.realm.set_block(cell := self.at(*place), self.realm.blocks.from_save(block))
        self.until(lambda: all(e.client.land.get(*cell).number for e in self.friends))
        return cell

    def arrive(self, name):
        self.lines[name] = line = BadLine(self.address, 0.06, 0.03)
        return self.join(name, "builder", line.address)

    def clear(self):
        for gone in [each for each in self.friends if each.ended]:
            self.leave(gone)
        for name in sorted({"甲", "乙"} - {each.name for each in self.friends}):
            self.arrive(name)
        self.lay((-10, -6, -3), (10, 24, -1), "stone")
        self.lay((-10, -6, 0), (10, 24, 3), "air")
        for entity in self.realm.entities.near(self.at(0, 0), 64, Entity):  # also what just spilt
            if not isinstance(entity, Actor):
                self.realm.entities.remove(entity)
        self.host.actor.teleport(self.at(-8.5, -4.5))
        for number, friend in enumerate(self.friends):
            actor, friend.controls = self.actor(friend), Controls()
            self.server.set_role(self.guest(friend), "builder")
            me = actor.character
            me.bag[:], me.mode, me.riding, me.selected = [None] * len(me.bag), "survival", None, 0
            me.health, actor.motion.flying = 20, False
            actor.teleport(self.at(0.5 + number, 0.5))
        self.settle()
        for friend in self.friends:
            friend.heard.clear()

    def settle(self):
        """Until the host has had all that was sent, and its answers are back."""
        sent = {each: each.connection._sent for each in self.friends}
        self.until(lambda: all(e.ended or e.connection._applied > n for e, n in sent.items()))
        assert not any(each.ended for each in self.friends)

    def hand(self, friend, item, count=1):
        self.actor(friend).character.held.set(Stack(item, count))
        self.until(lambda: friend.has(item))

    def use(self, friend, point):
        friend.client.motion.heading, friend.client.motion.pitch = toward(friend, point)
        friend.client.send(c.UseHeld())
        self.settle()

    def greet(self, friend, entity):
        body = entity.body
        self.use(friend, (body.x, body.y, body.z + body.height / 2))

    def spawn(self, kind, memory=None):
        creature = self.realm.system(Wildlife).spawn(kind, self.at(0.5, 2.3), memory)
        creature.heading = 0.0
        return creature

    def launch(self, kind, *place):
        return self.realm.system(Fleet).launch(SavedVehicle(kind, self.at(*place)))

    def sees(self, friend, cell):
        return friend.client.land.get(*cell).id


def toward(friend, point):
    dx, dy, dz = (to - at for to, at in zip(point, friend.client.motion.eye, strict=True))
    return bearing(dx, dy), math.degrees(math.atan2(dz, math.hypot(dx, dy)))


@pytest.fixture(scope="module")
def built():
    with closing(Deck()) as each:
        yield each


@pytest.fixture
def deck(built):
    built.clear()
    yield built
    assert not any(each.ended for each in built.friends)


def test_one_feeds_a_furnace_the_other_empties_it_and_a_closed_window_stays_closed(deck):
    one, other = deck.friends
    cell = deck.put("furnace", 0, 2)
    deck.actor(one).give(Stack("raw_iron"), Stack("coal"))
    for friend in deck.friends:
        deck.use(friend, middle(cell))
    for place in (0, 1):
        one.client.send(c.QuickMove(("bag", place)))
    deck.until(lambda: other.client.window.view.cooked)
    one.client.send(c.CloseWindow(one.client.window.number))
    for _ in range(20):  # news of the fire is still on its way
        assert not one.client.window.view
        deck.step()
    for _ in range(220):
        deck.realm.tick()
    other.client.send(c.TakeAll())
    other.client.send(c.QuickMove(("window", 2)))
    other.client.send(c.CloseWindow(other.client.window.number))
    deck.until(lambda: other.has("iron_ingot") == 1, 5)


def test_slots_answer_through_a_stall_and_the_loser_of_a_stack_is_put_right(deck):
    one, _ = deck.friends
    cell = deck.put("furnace", 0, 2)
    deck.actor(one).give(Stack("coal", 8), Stack("jade"))
    for friend in deck.friends:
        deck.use(friend, middle(cell))
    deck.actor(one).window.slots[2].set(Stack("iron_ingot", 5))
    deck.until(lambda: all(e.client.stack_in(("window", 2)) for e in deck.friends), 5)
    client = one.client
    deck.lines[one.name].stall(0.5)
    client.send(c.SplitSlot(("bag", 0)))
    assert client.status.cursor == client.status.bag[0] == Stack("coal", 4)
    for command in (c.ClickSlot(("window", 1)), c.QuickMove(("bag", 1)), c.Toss(("bag", 0), 1)):
        client.send(command)
    for friend in deck.friends:
        friend.client.send(c.QuickMove(("window", 2)))
    assert client.window.view.contents == (None, Stack("coal", 4), None)  # no furnace takes jade
    assert [one.has(item) for item in ("coal", "jade", "iron_ingot")] == [3, 1, 5]
    for friend in deck.friends:
        friend.client.send(c.CloseWindow(friend.client.window.number))
    deck.settle()
    assert [each.has("iron_ingot") for each in deck.friends] == [0, 5]
    assert client.status.bag == tuple(deck.actor(one).character.bag)


@pytest.mark.parametrize("block", ["chest", "furnace", "hopper", None])
def test_foreseen_slot_moves_are_what_the_host_makes_of_them(deck, block, monkeypatch):
    one, rng = deck.friends[0], random.Random(block or "bag")
    client, actor = one.client, deck.actor(one)
    stock = [Stack("coal", 40), Stack("raw_iron", 7), Stack("iron_helmet"), Stack("jade", 3), None]
    actor.character.bag[:] = rng.choices(stock, k=len(actor.character.bag))
    if block:
        deck.use(one, middle(deck.put(block, 0, 2)))
    else:
        client.send(c.OpenBag())
        deck.settle()

    def slot():
        return rng.choice(["bag", "bag", "window", "worn"]), rng.randrange(rng.choice([3, 40]))

    assert client.window.view
    monkeypatch.setattr(deck.realm, "tick", bool)  # or fuel burns, and what is tossed comes back
    deck.settle()
    for _ in range(100):
        plain = (kind(slot()) for kind in (c.ClickSlot, c.SplitSlot, c.PutBack, c.QuickMove))
        whole = rng.choice([c.Tidy(), c.TakeAll(), c.StoreAll(), c.Toss(slot(), 1)])
        client.send(rng.choice([*plain, c.SwapSlots(slot(), slot()), whole]))
    client.send(c.TakeAll())
    client.send(c.CloseWindow(client.window.number))
    foreseen = client.status.bag, client.status.worn, client.status.cursor
    deck.settle()
    assert (client.status.bag, client.status.worn, client.status.cursor) == foreseen


def test_trading(deck):
    one, _ = deck.friends
    resident = deck.spawn("resident", {"trade": "farmer"})
    deck.greet(one, resident)
    deal = next(each for each in one.client.window.view.deals if not each.selling)
    deck.hand(one, deal.offer.item, deal.offer.count)
    one.client.send(c.Exchange(deal.key))
    one.client.send(c.CloseWindow(one.client.window.number))
    deck.until(lambda: one.has("coin") and not one.has(deal.offer.item), 5)


def test_a_lever_drives_a_piston_for_everyone(deck):
    deck.put("piston[facing=3]", 1, 2)
    deck.put("planks", 2, 2)
    deck.use(deck.friends[0], (*middle(deck.put("lever", 0, 2))[:2], HIGH + 0.1))
    deck.until(lambda: all(deck.sees(e, deck.at(3, 2)) == "planks" for e in deck.friends), 5)


def test_a_horse_is_ridden_through_a_stall_and_never_pulled_back(deck):
    one, other = deck.friends
    deck.greet(one, deck.spawn("horse", dict(TAME)))
    one.client.motion.heading, one.controls = 0, Controls(forward=1)
    deck.run(0.3)
    deck.lines[one.name].stall(1)
    for _ in range(90):
        deck.step()
        assert math.hypot(*one.client.drift) < 0.05
    assert one.client.motion.ride and other.client.entities(VehicleView)
    assert deck.actor(one).body.y > deck.at(0, 6)[1]


def test_two_share_a_boat_smoothly_and_it_outlasts_its_helmsman(deck):
    one, other = deck.friends
    deck.lay((-9, 2, -2), (9, 23, -1), "water")
    raft = deck.launch("raft", 0.5, 3.2, -0.2)
    for friend in deck.friends:
        deck.greet(friend, raft)
    assert (one.client.motion.seat, other.client.motion.seat) == (0, 1)
    one.controls = Controls(forward=1)
    deck.run(1)
    track = []
    for _ in range(40):
        deck.step()
        track.append(other.client.shown_feet[1])
        for client in (one.client, other.client):
            mate = next(each for each in client.entities(ActorView) if each.seat)
            apart = math.dist(raft.ride.seat(0), raft.ride.seat(1))
            assert math.dist(feet_of(client, mate), client.shown_feet) < apart + 0.15
    strides = [b - a for a, b in pairwise(track)]
    assert min(strides) > -0.01 and sum(each > 0.01 for each in strides) > len(strides) / 2
    other.client.seconds_aboard = 60
    deck.leave(one)
    deck.settle()
    assert other.client.motion.ride and list(raft.riders) == [0]
    deck.until(lambda: other.client.motion.seat == 0, 5)
    deck.step()
    assert 0 < other.client.seconds_aboard < 9  # so the hint on steering shows
    heading, other.controls = raft.ride.heading, Controls(right=1)
    deck.until(lambda: abs(turn_between(heading, raft.ride.heading)) > 10, 5)
    other.controls = Controls()
    deck.actor(other).hurt(99, Cause("fell"))
    deck.until(lambda: other.client.status.death and not other.client.motion.ride, 5)
    other.client.send(c.Respawn())
    deck.until(lambda: not other.client.status.death, 5)
    assert raft in deck.realm.entities and not raft.riders


def test_a_cart_carries_a_guest(deck):
    one, _ = deck.friends
    for y in range(2, 12):
        deck.realm.set_block(deck.at(0, y), deck.realm.blocks["rail"])
    deck.greet(one, deck.launch("cart", 0.5, 2.5))
    one.client.motion.heading, one.controls = 0, Controls(forward=1)
    deck.until(lambda: deck.actor(one).body.y > deck.at(0, 4)[1], 5)
    assert one.client.motion.ride


def test_both_fight_a_boss_and_even_the_fallen_have_its_spoils(deck):
    one, other = deck.friends
    deck.realm.options.difficulty = "easy"
    deck.hand(one, "jade_sword")
    deck.use(one, middle(deck.put("forge_altar", 0, 2)))
    deck.until(
        lambda: all(e.client.boss.kind and e.client.entities(BossView) for e in (one, other))
    )
    deck.actor(other).hurt(99, Cause("fell"))
    other.client.send(c.Respawn())
    deck.settle()
    assert f"{other.name} 倒下了" in one.notices()
    deck.realm.system(Altars).fights["taotie"].boss.health = 0
    deck.until(lambda: one.has("forge_ember") and other.has("forge_ember"), 5)
    deck.realm.system(Altars).fights.clear()
    deck.realm.options.difficulty = "peaceful"


def test_a_visitor_watches_a_boss_but_keeps_no_fight_going(deck):
    one, visitor = deck.friends
    altars = deck.realm.system(Altars)
    deck.server.set_role(deck.guest(visitor), "visitor")
    deck.host.actor.teleport(deck.at(0, 40))
    altars.wake("taotie", deck.at(0, 2), deck.actor(one))
    deck.until(lambda: visitor.client.boss.kind, 5)
    assert altars.fights["taotie"].boss.fighters() == [deck.actor(one)]
    deck.actor(one).teleport(deck.at(0, 40))
    deck.until(lambda: not altars.fights, 0.5)


def test_a_guest_strikes_a_creature(deck):
    one, _ = deck.friends
    deck.hand(one, "jade_sword")
    horse = deck.spawn("horse")
    one.client.motion.heading, one.client.motion.pitch = toward(one, middle(horse.body.cell))
    one.client.send(c.Attack())
    deck.until(lambda: horse.health < horse.max_health, 5)


def test_a_bite_can_be_answered_in_time(deck):
    one, other = deck.friends
    deck.lay((-9, 2, -2), (9, 23, -1), "water")
    deck.hand(one, "fishing_rod")
    deck.use(one, deck.at(0.5, 7))
    cast = deck.realm.system(Anglers).float_of(deck.actor(one))
    deck.until(lambda: cast.phase == "waiting" and other.client.entities(FloatView), 5)
    while cast.phase != "biting":
        deck.realm.system(Anglers).tick()
    deck.until(lambda: any(each.phase == "biting" for each in one.client.entities(FloatView)), 5)
    one.client.send(c.UseHeld())
    deck.settle()
    assert cast.catch  # on the hook, or already landed


def test_a_pet_obeys_only_its_owner(deck):
    one, other = deck.friends
    dog = deck.spawn("dog")
    deck.hand(one, dog.kind.eats[0], 3)
    for _ in range(3):
        dog.use(deck.actor(one))
    for friend in deck.friends:
        deck.actor(friend).motion.sneaking = True
        dog.use(deck.actor(friend))
        friend.client.send(c.NamePet(f"{friend.name}的狗"))
    deck.settle()
    assert isinstance(one.client.window.view, PetView) and not other.client.window.view
    assert [each.name for each in deck.actor(one).character.pets] == [f"{one.name}的狗"]
    one.client.send(c.FreePet())
    one.client.send(c.CloseWindow(one.client.window.number))
    deck.settle()


def test_the_night_passes_only_when_all_lie_down(deck):
    sky = deck.realm.sky
    sky.wind_to(0.97)
    for x in (0, 1, -9):
        halves = {deck.at(x, 2): "bed", deck.at(x, 3): "bed[head=1]"}
        deck.realm.set_blocks({cell: deck.realm.blocks[name] for cell, name in halves.items()})
    for friend in deck.friends:
        x = friend.client.body.x
        deck.use(friend, (x, *deck.at(0, 2.5, 0.4)[1:]))
    assert all(each.client.aim.bed for each in deck.friends) and sky.night
    assert [each.awaited for each in deck.friends[1].client.company.others] == [True, False]
    assert any(f"{deck.friends[0].name} 躺下了" in text for text in deck.friends[1].notices())
    assert any(getattr(each, "in_chat", False) for each in deck.friends[1].heard)
    deck.host.actor.teleport(deck.at(-8.5, 1.5))
    deck.host.use_block(deck.at(-9, 2))
    deck.until(lambda: not any(e.client.aim.bed or e.client.sky.night for e in deck.friends), 9)


def test_a_finger_places_where_it_points_and_a_turned_piece_stays_turned(deck):
    one, _ = deck.friends
    client, cell = one.client, deck.at(-2, 1)
    deck.hand(one, "planks_stairs", 5)
    client.motion.heading, client.motion.pitch = 0, -45
    client.send(c.PointAt(toward(one, (*middle(cell)[:2], HIGH))))
    ghost = client.aim.ghost
    client.send(c.TurnPiece())
    assert ghost[0][0] == cell and client.aim.ghost != ghost
    client.send(c.UseHeld())
    client.send(c.PointAt())
    foreseen = client.land.get(*cell)
    deck.settle()
    assert foreseen.id == "planks_stairs" and deck.realm.land.get(*cell).name == foreseen.name


def test_flight_begins_at_once(deck):
    one, _ = deck.friends
    one.client.send(c.SetMode("creative"))
    deck.settle()
    one.controls = Controls(jump=True)
    one.client.send(c.ToggleFlight())
    for _ in range(30):
        deck.step()
        assert one.client.motion.flying and math.hypot(*one.client.drift) < 0.01


def test_a_sign_is_read_by_all(deck):
    one, other = deck.friends
    x, y, z = cell = deck.put("signboard", 0, 2)
    left, near, low, right, far, high = deck.realm.land.get(*cell).outline
    deck.use(one, (x + (left + right) / 2, y + (near + far) / 2, z + (low + high) / 2))
    assert one.client.window.view
    one.client.send(c.WriteSign("{0}到此一游", "down", "black"))
    one.client.send(c.CloseWindow(one.client.window.number))
    deck.until(lambda: cell in other.client.displays, 5)
    assert other.client.displays[cell].text == "{0}到此一游"


def test_each_builder_has_their_own_undo_and_pastes_their_own_blueprint(deck):
    one, other = deck.friends
    spots = {one: deck.at(-5, 5), other: deck.at(5, 5)}
    for friend, cell in spots.items():
        friend.client.send(c.SetMode("creative"))
        friend.client.send(c.TakeItem("bricks"))
        friend.client.send(Fill((cell, cell), "bricks"))
        deck.settle()
    clip = copy(deck.realm, Region.between(spots[one], spots[one]))
    one.client.send(Undo())
    line = "paste - {} {} {}".format(*deck.at(0, 9))
    Upload(other.client.send, packed(clip), c.RunConsole(line)).send_next()
    cells, wanted = (*spots.values(), deck.at(0, 9)), ["air", "bricks", "bricks"]
    for friend in deck.friends:
        deck.until(lambda f=friend: [deck.sees(f, cell) for cell in cells] == wanted, 9)
        assert friend.has("bricks")


def test_a_visitor_points_and_reads_the_journal_unscolded_and_a_player_leaves_the_sky_alone(deck):
    visitor, player = deck.friends
    deck.server.set_role(deck.guest(visitor), "visitor")
    deck.server.set_role(deck.guest(player), "player")
    deck.actor(player).character.mode, before = "creative", deck.realm.sky.days
    goal = list(visitor.client.outlook.goals)[-1]
    for command in (c.PointAt((10, -30)), c.PointAt(), c.PinGoal(goal)):
        visitor.client.send(command)
    later = c.SetTime((before + 0.4) % 1)
    for command in (later, c.HoldTime(True), c.RunConsole("weather storm"), Undo()):
        player.client.send(command)
    deck.settle()
    assert len(visitor.notices()) == 1  # that they are now a visitor
    assert visitor.client.progress.journal.pinned == goal
    assert player.notices().count("这要请房主把你设为建造者") == 4
    assert deck.realm.sky.days - before < 0.1 and not deck.realm.sky.held


def test_an_errand_is_its_takers_own(deck):
    one, other = deck.friends
    kind, here = deck.realm.content.tables.errands["bring_ginseng"], Spot(*deck.origin, "此地")
    deck.actor(one).character.errands[:] = [Errand("k", "bring_ginseng", "阿禾", here, here, 1, 30)]
    deck.hand(one, wanted(kind))
    deck.until(lambda: one.client.errands, 5)
    assert one.client.errands[0].giver == "阿禾" and not other.client.errands
    hunt = Errand("h", "hunt_wolves", "阿禾", here, here, 3, 16)
    deck.actor(one).character.errands.append(hunt)
    for y in (0, 40):  # a friend's kill counts while they are near
        deck.actor(other).teleport(deck.at(2, y))
        deck.actor(other).report(Slew("wolf"))
    assert deck.actor(one).character.errands.pop().done == 1
    other.client.send(c.DropErrand("k"))
    deck.settle()
    assert one.client.errands
    one.client.send(c.DropErrand("k"))
    deck.until(lambda: not one.client.errands, 5)
