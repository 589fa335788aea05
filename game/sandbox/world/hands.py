"""What an actor does to the world: aim, dig, strike, place and use."""

import math

from game.sandbox.common.inventory import Slot, Stack, stow, swap
from game.sandbox.common.movement import DODGE_REST, Controls
from game.sandbox.common.player import BARE_HAND, HOTBAR
from game.sandbox.content.goals import Placed
from game.sandbox.content.items import Item
from game.sandbox.content.sources import weakest_tool
from game.sandbox.protocol.events import Aimed, Edited, Sound, Swing, debris, notice
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import middle
from game.sandbox.voxels.rays import Hit, cast, enter_box
from game.sandbox.world.actor import Actor, Harvested
from game.sandbox.world.guard import STAMINA
from game.sandbox.world.melee import Melee
from game.sandbox.world.placing import Ghost, landing, placement
from game.sandbox.world.realm import PLAIN, Behaviour, Realm, Use

REACH = 5.0
# Seconds between repeats while a button is held.
PLACE_PAUSE, BREAK_PAUSE, SWING_PAUSE = 0.25, 0.2, 0.25
SHIELD_PARRY = 0.25  # seconds


def can_harvest(state: State, item: Item) -> bool:
    block = state.block
    return not block.level or (item.tool == block.tool and item.level >= block.level)


def dig_seconds(state: State, item: Item) -> float:
    block = state.block
    speed = item.speed if item.tool and item.tool == block.tool else 1
    return block.hardness / speed * (1 if can_harvest(state, item) else 1.5)


def toss(realm: Realm, actor: Actor, slot: Slot, count: int) -> None:
    if stack := slot.take(count):
        (x, y, z), (dx, dy, dz) = actor.motion.eye, actor.motion.ray
        drop = realm.drop(stack, (x, y, z - 0.4), (6 * dx, 6 * dy, 6 * dz + 2))
        drop.thrower = actor.name
        actor.emit(Swing(), Sound("toss"))


class Hands:
    def __init__(self, realm: Realm, actor: Actor) -> None:
        self._realm, self._actor = realm, actor
        self.melee = Melee(realm, actor)
        self.ghost = Ghost(realm, actor)
        self.dug = 0.0  # share of the block in `actor.hit`
        self.using: Use | None = None
        self.used = 0.0  # seconds
        self._cast: tuple[object, Hit | None] = None, None  # the last ray, and what it met
        self._using_stack: tuple[int, str] | None = None
        self._finger_uses: bool | None = None  # decided as a finger's hold begins
        self._dig_pause = self._use_pause = self._swing_pause = 0.0

    @property
    def slows(self) -> bool:
        return self.using is not None or self._actor.guard.raised

    def view(self) -> Aimed:
        hit, target, use = self._actor.hit, self._actor.target, self.using
        held = (self.used, use.seconds, use.waits_for_release) if use else (0.0, 0.0, False)
        guard, melee = self._actor.guard, self.melee
        return Aimed(
            *(hit.cell if hit else None, target.name if target else None, self.dug, *held),
            *(melee.readiness, melee.combo, guard.raised, guard.stamina / STAMINA),
            *(guard.riposte > 0, self._actor.bed),
            ghost=self.ghost.cells(),
            turnable=self.ghost.turnable,
        )

    def aim(self) -> None:
        realm, actor = self._realm, self._actor
        eye, ray, before = actor.motion.eye, actor.motion.ray, actor.hit
        if (asked := (eye, ray, realm.land.version)) != self._cast[0]:
            self._cast = asked, cast(realm.land, eye, ray, REACH)
        actor.hit = hit = self._cast[1]
        if not (before and hit and (before.cell, before.state) == (hit.cell, hit.state)):
            self.dug = 0.0
        actor.target = None
        if not (targets := realm.targets_near(eye, REACH + 3)):
            return
        # Tall grass does not shield a creature.
        nearest = min(
            self.melee.weapon.reach, hit.distance if hit and hit.state.boxes else math.inf
        )
        for target in targets:
            if actor.motion.ride and target.body is actor.motion.ride.body:
                continue
            for box in target.hit_boxes:
                entry = enter_box(eye, ray, box)
                # With its snout round the eye, one can still aim away from it.
                if entry and entry[0] < nearest and (entry[0] or box == target.body.box):
                    nearest, actor.target, actor.hit = entry[0], target, None

    def step(self, controls: Controls, dt: float) -> None:
        self._dig_pause -= dt
        self._use_pause -= dt
        self._swing_pause -= dt
        self.aim()
        self.melee.step(dt)
        self._defend(controls, dt)
        self._actor.drawn = min(1.0, self.used / self.using.seconds) if self.using else 0.0
        if self._actor.guard.raised or self._actor.bed:
            self.dug, self.using = 0.0, None
            return
        if not controls.hold:
            self._finger_uses = None
        elif self._finger_uses is None:
            self._finger_uses = self._begin_lasting_use()
        attacks = controls.attack or self._finger_uses is False
        if self.using:
            self._keep_using(self.using, controls.use or controls.hold, dt)
        elif controls.use and self._use_pause <= 0:
            self.use(repeating=True)
        elif attacks:
            self._attack(dt)
        if not attacks:
            self.dug = 0.0

    def _defend(self, controls: Controls, dt: float) -> None:
        """The use button guards too, when what is in hand has nothing else to do with it."""
        actor = self._actor
        if actor.motion.dodge == DODGE_REST:
            actor.tire(0.08)
            actor.emit(Sound("whoosh", "dodge", actor.motion.eye))
        if controls.forward or controls.right or controls.jump or controls.sneak:
            actor.bed = None
        if not (controls.guard or controls.use):
            actor.guard.step(0, 0, dt)
            return
        item, weapon = actor.item, self.melee.weapon
        use = self._realm.rules.uses.get(item.use)
        idle = not (item.block or item.food) and (not use or (item.tool and not use.seconds))
        wanted = controls.guard or (controls.use and idle)
        free = not (self.melee.busy or actor.motion.dodging or self.melee.readiness < 0.4)
        shield = actor.off_item.guard
        share = max(shield, weapon.guard) if wanted and free else 0.0
        actor.guard.step(share, max(SHIELD_PARRY * bool(shield), weapon.parry), dt)

    def cancel_use(self) -> None:
        self.using, self.used = None, 0.0

    def press_attack(self) -> None:
        self.aim()
        self._dig_pause = self._swing_pause = 0.0
        if self._actor.bed:
            self._actor.bed = None
        elif not self._actor.guard.raised:
            self._attack(0, pressed=True)

    def use(self, *, repeating: bool = False) -> bool:
        """Try the creature, the block, the item's own use, placing it, then holding it."""
        realm, actor, item = self._realm, self._actor, self._actor.item
        if actor.bed:
            actor.bed = None
            return True
        self.aim()
        self._use_pause = PLACE_PAUSE
        hit, use = actor.hit, realm.rules.uses.get(item.use)
        answers = hit and not (actor.motion.sneaking and item is not BARE_HAND)
        worked_on = hit and use and use.comes_first(realm, actor, hit.state)
        block = realm.behaviour(hit.state) if hit and answers and not worked_on else PLAIN
        if repeating and any(each.repeat_use(actor) for each in realm.systems.values()):
            return True
        if repeating and type(block).use is not Behaviour.use:
            return False
        if (
            (not repeating and any(each.intercept_use(actor) for each in realm.systems.values()))
            or (actor.target and not repeating and actor.target.use(actor))
            or (hit and block.use(realm, actor, hit.cell, hit.state))
            or (
                use
                and not use.seconds
                and (use.sweeps or not repeating)
                and use.act(realm, actor, 1)
            )
            or (hit and item.block and not use and self._place(hit, actor.character.held))
            or (hit and self._off_hand_places() and self._place(hit, actor.character.off_hand))
        ):
            actor.emit(Swing(), *([Edited(hit.cell)] if hit else []))
            return True
        return self._begin_lasting_use()

    def _off_hand_places(self) -> bool:
        """While the main hand holds a tool, or nothing. A weapon guards instead."""
        item = self._actor.item
        free = item is BARE_HAND or (item.tool and not item.weapon)
        use = self._realm.rules.uses.get(item.use)
        return bool(self._actor.off_item.block and free and not (use and use.seconds))

    def _begin_lasting_use(self) -> bool:
        """Of what does its work by being held, as food does."""
        realm, actor, stack = self._realm, self._actor, self._actor.character.held.stack
        use = realm.rules.uses.get(actor.item.use or ("eat" if actor.item.food else ""))
        if not (stack and use and use.seconds and use.ready(realm, actor)):
            return False
        self.using, self.used, self._using_stack = use, 0.0, (actor.character.selected, stack.item)
        return True

    def pick_block(self) -> None:
        """Bring the block in the crosshair to hand."""
        actor, me = self._actor, self._actor.character
        if not actor.hit or not (wanted := actor.items.placing(actor.hit.state.id)):
            return
        owned = [slot for slot in me.bag_slots if slot.stack and slot.stack.item == wanted]
        if owned and owned[0].place < HOTBAR:
            me.selected = owned[0].place
        elif owned:
            swap(owned[0], me.held)
        elif me.creative:
            displaced = me.held.stack
            me.held.set(Stack(wanted))
            if displaced:  # with no room it is let go, since the catalogue has more
                stow(displaced, me.bag_slots, actor.items)

    def _keep_using(self, use: Use, held: bool, dt: float) -> None:
        actor, me = self._actor, self._actor.character
        before, self.used = self.used, self.used + dt
        if not me.held.stack or self._using_stack != (me.selected, me.held.stack.item):
            self.using = None
        elif not held or (self.used >= use.seconds and not use.waits_for_release):
            self.using, self._use_pause = None, PLACE_PAUSE
            if held or use.waits_for_release:
                use.act(self._realm, actor, min(1, self.used / use.seconds))
            if held and use.repeats:
                self._begin_lasting_use()
        elif actor.item.food and before // SWING_PAUSE != self.used // SWING_PAUSE:
            actor.emit(Sound("chew"))

    def _attack(self, dt: float, *, pressed: bool = False) -> None:
        actor, hit, melee = self._actor, self._actor.hit, self.melee
        if actor.target or (actor.item.weapon and (not hit or melee.victims())):
            self._dig_pause = BREAK_PAUSE  # so that a kill does not dig what lay behind it
            melee.swing(pressed=pressed)
            return
        swings = self._swing_pause <= 0
        if swings:
            self._swing_pause = SWING_PAUSE
            actor.emit(Swing())
        if not hit or self._dig_pause > 0 or not self._breakable(hit):
            return
        seconds = 0 if actor.character.creative else dig_seconds(hit.state, actor.item)
        self.dug += dt * max(0.2, 1 + actor.traits.dig) / seconds if seconds else 1
        if self.dug >= 1:
            self.dug, self._dig_pause = 0.0, BREAK_PAUSE
            if not self._realm.behaviour(hit.state).dig(self._realm, actor, hit.cell, hit.state):
                self._break(hit)
            actor.emit(Edited(hit.cell))
            self.aim()
        elif swings:
            scrape = Sound("dig", hit.state.block.sound, hit.point)
            actor.emit(scrape, debris(hit.point, hit.state, 3))

    def _breakable(self, hit: Hit) -> bool:
        return hit.state.block.hardness >= 0 or (
            self._actor.character.creative and hit.cell[2] > 0 and self._realm.land.holds(hit.cell)
        )

    def _break(self, hit: Hit) -> None:
        realm, actor, item, state = self._realm, self._actor, self._actor.item, hit.state
        harvests = can_harvest(state, item) and not actor.character.creative
        # Shears take a plant whole, and a shovel takes turf whole.
        whole = (item.tool == "shears" and state.block.sways) or (
            item.tool == "shovel" and state.is_a("turf")
        )
        whole &= state.id in realm.items
        realm.break_block(hit.cell, actor, yields=harvests and not whole)
        if harvests:
            actor.report(Harvested(hit.cell, state))
        if harvests and whole:
            realm.drop(Stack(state.id), middle(hit.cell))
        if not harvests and not actor.character.creative:
            tool = weakest_tool(realm.content, state.block)
            actor.emit(notice("needs_tool", tool, state.id))
        if item.tool and (state.block.hardness or whole):
            actor.wear_out()
        actor.tire(0.012)

    def _place(self, hit: Hit, hand: Slot) -> bool:
        realm, actor = self._realm, self._actor
        main = hand.contents is actor.character.bag
        state = realm.blocks[(actor.item if main else actor.off_item).block]
        cell, plan = placement(realm, actor, state, hit, self.ghost.turns_for(state))
        if any(z >= realm.land.height for _, _, z in plan):
            actor.emit(notice("too_high", realm.land.height))
        if not (changes := landing(realm, plan)):
            return False
        if state.block.aquatic and not all(realm.land.get(*each).still_water for each in plan):
            actor.emit(notice("needs_water", state.id))
            return False
        realm.set_blocks(changes, actor)
        actor.report(Placed(state.id))
        actor.emit(Sound("place", state.block.sound, middle(cell)))
        if main:
            actor.use_up()
        elif not actor.character.creative:
            hand.take(1)
        self.aim()
        return True
