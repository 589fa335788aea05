"""A bot that plays the real program by keys and mouse. It plans on a twin of the seeded land."""

import functools
import itertools
import math

from benchmarks.playthrough.paths import SIDES, Goal, Planner, Step, near
from game.sandbox.client.ui.steering import MOUSE_DEGREES
from game.sandbox.common.movement import EYE
from game.sandbox.storage.worlds import Meta
from game.sandbox.voxels.chunks import CHUNK
from game.sandbox.worldgen.terrain import BATCH
from tests.sandbox.worlds import content, terrain


@functools.cache
def offsets():
    """Of the cells around one, nearest first."""
    return sorted(itertools.product(range(-24, 25), repeat=3), key=lambda it: math.hypot(*it))


class Twin(dict):
    """The state in each cell: as generated, unless the bot has written its own change here."""

    def __init__(self, seed):
        self._terrain = terrain(seed, Meta("", seed).height)
        self._batches = {}

    def __missing__(self, cell):
        x, y, z = cell
        column, row = (x + CHUNK) % BATCH, (y + CHUNK) % BATCH  # batches are offset by a chunk
        corner = (x - column, y - row)
        if corner not in self._batches:
            self._batches[corner] = self._terrain.generate(*corner)
        number = self._batches[corner].item(z, row, column)
        return self.setdefault(cell, content().blocks.states[number])

    def planner(self, level):
        """For a pick of that level."""

        def seconds(state):
            return state.block.hardness / 2 if state.block.level <= level else math.inf

        return Planner(lambda *cell: self[cell], seconds)

    def route(self, start, kind, level):
        """The cheapest steps that end by digging out a block of this kind."""
        planner = self.planner(level)

        def within_reach(feet):
            x, y, z = feet
            cells = ((x + dx, y + dy, z + up) for dx, dy in SIDES for up in (0, 1))
            return [it for it in cells if self[it].is_a(kind) and not planner.floods(*it)]

        cells = (tuple(map(sum, zip(start, offset, strict=True))) for offset in offsets())
        nearest = next(it for it in cells if self[it].is_a(kind) and not planner.floods(*it))
        steps = planner.route(start, Goal(near(nearest).distance, within_reach))
        end = steps[-1].to if steps else start
        assert within_reach(end), f"no {kind} within reach of {start}"
        return [*steps, Step(end, tuple(within_reach(end)[:1]))]


class Bot:
    """Give it a `tests.player.Player` who has just entered a new world of this seed."""

    def __init__(self, player, seed):
        self._player, self.twin = player, Twin(seed)
        self.do("wait 0.2")

    def do(self, *lines):
        self.state = self._player.do(*lines)
        self.game = self.state["game"]
        assert self.game["health"], "the bot died"

    @property
    def cell(self):
        return tuple(math.floor(part + 0.01) for part in self.game["position"])

    def count(self, wanted):
        owned = self.game["inventory"].items()
        return sum(count for item, count in owned if content().items.matches(item, wanted))

    def look_line(self, point):
        x, y, z = self.game["position"]
        dx, dy, dz = point[0] - x, point[1] - y, point[2] - z - EYE
        turn = (self.game["heading"] - math.degrees(math.atan2(-dx, dy)) + 180) % 360 - 180
        dip = self.game["pitch"] - math.degrees(math.atan2(dz, math.hypot(dx, dy)))
        return f"look {turn / MOUSE_DEGREES} {dip / MOUSE_DEGREES}"

    def hold(self, item):
        """Fetch it to the first slot of the hotbar, and take it in hand."""
        if self.game["held"] != item:
            self.do("key e")
            self.tap_slot(item)
            self.do("tap slot.1", "key e", "key 1")
        assert self.game["held"] == item

    def tap_slot(self, item):
        name = content().items[item].name
        slots = (each for each in self.state["controls"] if each["name"].startswith("slot."))
        self.do("tap " + next(each["name"] for each in slots if name in each["text"].split()))

    def dig(self, cell):
        """Also whatever is in the line of sight, such as tall grass."""
        for _ in range(8):
            if not self.twin[cell].boxes:
                return
            self.do(self.look_line([part + 0.5 for part in cell]), "wait 0.02")
            target = self.game["target"]
            if not target:  # an animal is in the way
                self.do("key mouse1", "wait 1")
            elif math.dist(target["position"], self.cell) > math.dist(cell, self.cell) + 1.5:
                break  # it has gone already, as leaves do
            else:
                self._dig_target(target)
        self.twin[cell] = content().blocks.air

    def _dig_target(self, target):
        self.do("down mouse1")
        for _ in range(80):
            if self.game["target"] != target:
                self.do("up mouse1")
                self.twin[tuple(target["position"])] = content().blocks.air
                return
            self.do("wait 0.15")
        raise AssertionError(f"could not dig {target}")

    def step_to(self, cell):
        goal = (cell[0] + 0.5, cell[1] + 0.5, cell[2] + EYE)
        for _ in range(12):
            away = math.dist(self.game["position"][:2], goal[:2])
            if away < 0.2 and self.cell == cell:
                return
            jump = ["key space", "wait 0.1"] if self.cell[2] < cell[2] else []
            walk = ["down w", f"wait {max(0.017, away / 4.3)}", "up w"] if away >= 0.2 else []
            self.do(self.look_line(goal), *jump, *walk, "wait 0.2")
        raise AssertionError(f"stuck at {self.game['position']}, on the way to {cell}")

    def gather(self, kind, item, count):
        """Dig its way to blocks of a kind until it has this many of an item."""
        level = content().items[self.game["held"]].level if self.game["held"] else 0
        for _ in range(4 * count):
            if self.count(item) >= count:
                return
            for cell, cleared, _ in self.twin.route(self.cell, kind, level):
                for each in cleared:
                    self.dig(each)
                self.step_to(cell)
            self.do("wait 0.4")
        raise AssertionError(f"found too little {item}: {self.game['inventory']}")

    def craft(self, item, times=1):
        before = self.count(item)
        find = "tap search", f"type {item}", f"tap recipe.{item}"
        self.do("key e", *find, *["tap craft"] * times, "tap close")
        assert self.count(item) > before

    def place(self, item):
        """In a niche beside its feet, where it is left looking."""
        x, y, z = self.cell
        twin, clearing = self.twin, self.twin.planner(1).clearing

        def effort(side):
            u, v = x + side[0], y + side[1]
            firm = twin[u, v, z - 1].opaque and not twin[u, v, z].block.behaviour
            return clearing(u, v, z) + clearing(u, v, z + 1) if firm else math.inf

        dx, dy = min(SIDES, key=effort)
        niche = (x + dx, y + dy, z)
        self.dig((x + dx, y + dy, z + 1))
        self.dig(niche)
        self.hold(item)
        self.do(self.look_line((niche[0] + 0.5, niche[1] + 0.5, z)), "wait 0.02")
        if not twin[tuple(self.game["target"]["position"])].boxes:
            self._dig_target(self.game["target"])
        self.do("key mouse3", "wait 0.1")
        assert self.game["target"] == {"block": item, "position": list(niche)}
        twin[niche] = content().blocks["darkness"]  # so that it is never dug out

    def smelt(self, item, fuel, seconds):
        """In the furnace that it is looking at."""
        self.do("key mouse3", "wait 0.1")
        for wanted, slot in ((item, "input"), (fuel, "fuel")):
            self.tap_slot(wanted)
            self.do(f"tap furnace.{slot}")
        self.do(f"wait {seconds}", "tap furnace.output", "tap close")


def make_an_iron_pick(bot):
    sawn = (each for each in content().recipes if each.makes.endswith("planks") and not each.at)
    planks = {next(iter(each.needs)): each.makes for each in sawn}
    while bot.count("group:planks") < 24:
        bot.gather("logs", "group:logs", 3)
        for log in filter(bot.count, planks):
            bot.craft(planks[log], bot.count(log))
    bot.craft("stick", 2)
    bot.craft("workbench", 3)
    bot.place("workbench")
    bot.craft("wooden_pick")
    bot.hold("wooden_pick")
    bot.gather("stone", "cobblestone", 3)
    bot.place("workbench")
    bot.craft("stone_pick")
    bot.hold("stone_pick")
    bot.gather("iron_ore", "raw_iron", 3)
    bot.gather("stone", "cobblestone", 8)
    bot.place("workbench")
    bot.craft("furnace")
    bot.hold("stone_pick")
    bot.place("furnace")
    bot.smelt("raw_iron", max(planks.values(), key=bot.count), 18.5)
    bot.craft("iron_pick")
