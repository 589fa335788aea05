"""Staying alive on the way: defence, meals, sleep, a spare pick, and coming back after a death."""

import contextlib
import math

from benchmarks.playthrough.avatar import Avatar, StuckError
from benchmarks.playthrough.crafting import Crafter
from benchmarks.playthrough.fighting import Fighter
from benchmarks.playthrough.gathering import MEATS, Gatherer
from benchmarks.playthrough.paths import Goal
from benchmarks.playthrough.walking import Walker
from game.sandbox.common.player import FULL
from game.sandbox.content.items import Item
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.world.features.creatures.wildlife import UNDER_SKY
from game.sandbox.world.vitals import WELL_FED

ROASTS = dict(zip(MEATS, ("roast_meat", "roast_fowl"), strict=True))
LOW_RATIONS, SHORT_OF_BREATH, WOUNDED = 60, 5, 11
RETRY_SECONDS = 20


class Needs:
    def __init__(
        self, avatar: Avatar, walker: Walker, fighter: Fighter, gatherer: Gatherer, crafter: Crafter
    ) -> None:
        self._avatar, self._walker, self._fighter = avatar, walker, fighter
        self._gatherer, self._crafter = gatherer, crafter
        self._busy = False  # with a chore, which no other interrupts
        self._next_chore = 0.0
        self.diving = False  # on purpose
        walker.interrupt = self.attend

    def attend(self) -> bool:
        """See to whatever is most pressing. True if there was anything."""
        avatar = self._avatar
        if avatar.submerged:
            return avatar.me.breath < SHORT_OF_BREATH and not self.diving and self._surface()
        if self._fighter.defend() or self._eat():
            return True
        if self._busy or avatar.seconds < self._next_chore or avatar.actor.motion.swimming:
            return False
        self._busy, self._next_chore = True, avatar.seconds + 1
        try:
            return self._sleep() or self._heal() or self._replace_pick() or self._find_food()
        except StuckError:
            self._next_chore = avatar.seconds + RETRY_SECONDS
            return True
        finally:
            self._busy = False

    def _surface(self) -> bool:
        avatar, self.diving = self._avatar, True
        try:
            with contextlib.suppress(StuckError):
                self._walker.go(
                    Goal(lambda at: -at[2], lambda at: not avatar.block((*at[:2], at[2] + 1)).fluid)
                )
            avatar.wait(2)
        finally:
            self.diving = False
        return True

    # Food

    def _is_meal(self, item: Item) -> bool:
        effects = self._avatar.content.effects
        return item.food > 1 and not any(effects[key].harmful for key in item.effects)

    def rations(self) -> float:
        """The hunger that what it carries would still, once cooked."""
        avatar = self._avatar
        stacks = filter(None, avatar.me.bag)
        foods = ((avatar.items[ROASTS.get(it.item, it.item)], it.count) for it in stacks)
        return sum(item.food * count for item, count in foods if self._is_meal(item))

    def _eat(self, below: float = 0) -> bool:
        """Raw meat is for when it is starving."""
        avatar, me = self._avatar, self._avatar.me
        if me.hunger >= (below or (WELL_FED + 0.5 if me.health < FULL - 3 else 10)):
            return False
        meals = {
            slot: item.food
            for slot, item in avatar.carried().items()
            if self._is_meal(item) and (me.hunger < 5 or item not in map(avatar.items.get, MEATS))
        }
        if not meals:
            return False
        avatar.hold(max(meals, key=lambda slot: meals[slot]))
        avatar.pitch, hunger = 90, me.hunger
        return avatar.wait(1.6, lambda: me.hunger > hunger, use=True)

    def _cook(self) -> bool:
        avatar, raw = self._avatar, [meat for meat in MEATS if self._avatar.count(meat)]
        for meat in raw:
            self._crafter.obtain(ROASTS[meat], avatar.count(ROASTS[meat]) + avatar.count(meat))
        return bool(raw)

    def _find_food(self) -> bool:
        avatar = self._avatar
        if not avatar.count("furnace"):
            return False
        if self.rations() < LOW_RATIONS and self._outdoors() and self._gatherer.hunt(20):
            return True
        return avatar.me.hunger < 9 and self._cook()

    def provision(self, rations: float) -> None:
        while self.rations() < rations:
            if not self._gatherer.hunt(60):
                self._gatherer.explore()
        self._cook()

    def _heal(self) -> bool:
        me = self._avatar.me
        wounded: bool = me.health < WOUNDED and me.hunger >= WELL_FED
        if wounded:
            self.rest(FULL - 3)
        return wounded

    def rest(self, health: float = FULL) -> None:
        """For as long as its food lets it heal."""
        me = self._avatar.me
        while self._eat(WELL_FED + 2) or (me.health < health and me.hunger >= WELL_FED):
            self._avatar.wait(0.25)
            self._fighter.defend()

    # Nights and tools

    def _outdoors(self) -> bool:
        realm = self._avatar.realm
        sky = realm.land.light(*self._avatar.body.cell)[0]
        return realm.id == HOME_REALM and sky >= UNDER_SKY

    def _sleep(self) -> bool:
        avatar = self._avatar
        if not (avatar.realm.sky.night and self._outdoors() and avatar.count("bed")):
            return False
        with self._crafter.placed("bed") as cell:
            avatar.use(cell)
            avatar.wait(30, lambda: not avatar.actor.bed)
            self._fighter.defend()
        self._next_chore = avatar.seconds + RETRY_SECONDS
        return True

    def make_camp(self) -> None:
        """Leave a bed here, to come back to life beside."""
        self._crafter.obtain("bed")
        if not self._avatar.use(self._crafter.place("bed")):
            raise StuckError("cannot get at the bed")

    def _replace_pick(self) -> bool:
        avatar = self._avatar
        stacks = ((avatar.items[it.item], it.wear) for it in filter(None, avatar.me.bag))
        life = math.fsum(item.durability - wear for item, wear in stacks if item.tool == "pick")
        if life > 10 or avatar.count("group:stones") < 3 or not avatar.count("workbench"):
            return False
        self._crafter.obtain("stone_pick", avatar.count("stone_pick") + 1)
        return True
