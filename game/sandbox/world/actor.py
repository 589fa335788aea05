"""Someone who plays in the world: a body, a character, and what they have in hand and in view."""

import math
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from game.sandbox.common.areas import faces
from game.sandbox.common.guests import Persona, Role
from game.sandbox.common.inventory import Slot, Stack, stow
from game.sandbox.common.movement import Motion
from game.sandbox.common.player import BARE_HAND, FULL, Cause, stance
from game.sandbox.common.riding.ride import Jolt
from game.sandbox.content.goals import Trigger
from game.sandbox.content.items import Item, Items
from game.sandbox.protocol.commands import ALL
from game.sandbox.protocol.events import Event, Guarded, Hurt, Sound, Swing, Turned
from game.sandbox.protocol.messages import Message
from game.sandbox.protocol.views import ActorView, AnyWindow
from game.sandbox.storage.character import SavedActor
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Vector
from game.sandbox.voxels.land import Land
from game.sandbox.voxels.rays import Hit
from game.sandbox.voxels.shapes import Box
from game.sandbox.world.blows import Blow, through_armour
from game.sandbox.world.entities import Entity
from game.sandbox.world.guard import FRONT, Guard

GRACE = 0.5  # seconds after a hurt in which only a worse one counts
KNOCK, KNOCK_LIFT, BLOCKED_KNOCK = 8.0, 5.0, 0.35


class Died(Trigger, frozen=True):
    spot: Vector


class Driven(Trigger, frozen=True):
    """A step on something ridden."""

    jolt: Jolt
    leaves: bool  # they ask to get off


class Wore(Trigger, frozen=True):
    """Of gear that has talismans."""

    slot: Slot


class Harvested(Trigger, frozen=True):
    cell: Cell
    state: State


class BagOverflowed(Trigger, frozen=True):
    stack: Stack


class Parried(Trigger, frozen=True):
    source: Vector


class Struck(Trigger, frozen=True):
    target: "Target"
    blow: Blow


class Target(Entity):
    """What can be aimed at, besides blocks."""

    @property
    def targetable(self) -> bool:
        return True

    @property
    def hit_boxes(self) -> list[Box]:
        """Where a blow, a shot or the crosshair meets it."""
        return [self.body.box]

    @property
    def hostile(self) -> bool:
        """A weapon's arc strikes only those that are."""
        return False

    @property
    def whole(self) -> "Target":
        """The part that stands for all of it: a swing, a blast or a spell falls on it once."""
        return self

    @property
    def fireproof(self) -> bool:
        return False

    @property
    def name(self) -> Message:
        raise NotImplementedError

    def hit(self, damage: float, source: Vector, actor: "Actor | None") -> None:
        """A blow. An arrow that was in flight when the world was saved has no actor."""

    def graze(self, damage: float, source: Vector, actor: "Actor") -> None:
        """A blow too weak to push it or put it off its stroke."""
        self.hit(damage, source, actor)

    def wither(self, burn: float, poison: float) -> None:
        """A second's harm from its effects. Poison alone kills no creature."""

    def stagger(self, seconds: float) -> None:
        """It drops what it was doing, and reels."""

    def parried(self, seconds: float) -> None:
        self.stagger(seconds)

    def take(self, blow: Blow, actor: "Actor") -> None:
        body, source = self.body, blow.source or actor.body.position
        vx, vy, vz = body.vx, body.vy, body.vz
        (self.hit if blow.knock else self.graze)(blow.damage, source, actor)
        body.vx, body.vy = vx + (body.vx - vx) * blow.knock, vy + (body.vy - vy) * blow.knock
        body.vz = vz + (body.vz - vz) * min(1.0, blow.knock)
        if blow.stagger and self.targetable:
            self.stagger(blow.stagger)

    def use(self, actor: "Actor") -> bool:
        """They offer what they hold, or a greeting. False if nothing comes of it."""
        return False


class Window:
    """What an actor has open beside their bag. The world goes on meanwhile."""

    slots: Sequence[Slot] = ()
    tidies = False  # its slots are put in order with the bag's

    def view(self) -> AnyWindow:
        raise NotImplementedError

    def usable(self) -> bool:
        return True

    def closed(self) -> None: ...


class Actor(Entity):
    def __init__(self, name: str, saved: SavedActor, items: Items) -> None:
        self.name, self.character, self.realm, self.items = (
            name,
            saved.character,
            saved.realm,
            items,
        )
        self.motion = motion = Motion(saved.position)
        motion.heading, motion.pitch = saved.heading, saved.pitch
        motion.fallen, motion.flying = saved.fallen, saved.flying
        motion.flight_speed = saved.flight_speed
        self.body, self.effects = motion.body, saved.character.effects
        if not (saved.buried or self.character.arrival):
            self.character.arrival = "resume"
        self.safe_spot = saved.position  # where they last stood
        self.destination: tuple[str, Vector] | None = None  # the world then takes them there
        self.hit: Hit | None = None
        self.target: Target | None = None  # nearer than any block
        self.window: Window | None = None
        self.windows_opened = 0
        self.grace = self._last_hurt = 0.0
        self.reprieve = 0.0  # seconds for which creatures leave them alone
        self.guard = Guard()
        self.persona = Persona()
        self.role: Role = "host"
        self.trail = saved.position, saved.position  # at the last two ticks, for others to see
        self.drawn, self.swings, self.hurts = 0.0, 0, 0  # as in `ActorView`
        self.bed: Cell | None = None  # the head of the one that they lie in
        self.events: list[Event] = []  # for their client
        # Their realm sets these: to tell all who are there, and to tell its systems.
        self.broadcast: Callable[[Event], object] = self.events.append
        self.report: Callable[[Trigger], object] = bool
        self.soften: Callable[[Blow], object] = bool

    def saved(self, land: Land) -> SavedActor:
        motion = self.motion
        aim = motion.heading, motion.pitch
        buried = not self.character.arrival and not self.body.fits(land)
        place = self.body.position, self.realm
        return SavedActor(
            self.character, *place, *aim, motion.fallen, motion.flying, buried, motion.flight_speed
        )

    def view(self) -> ActorView:
        body, motion, me = self.body, self.motion, self.character
        gait = motion.dodging, motion.sneaking, motion.flying
        return ActorView(
            *(self.id, *self.trail, motion.heading, motion.pitch),
            me.held.stack.item if me.held.stack else "",
            tuple(stack.item if stack else "" for stack in me.worn),
            stance(self.item, bool(me.death), self.guard.raised, self.drawn, *gait),
            *(math.hypot(body.vx, body.vy), self.drawn, self.swings, self.hurts),
            *(self.bed, motion.posture),
            (motion.ride.state.vehicle, motion.seat) if motion.ride else None,
        )

    @property
    def unharmed(self) -> bool:
        return self.character.creative or self.role == "visitor"

    @property
    def takes_part(self) -> bool:
        """A fight or a night waits on neither the dead nor a visitor."""
        return not self.character.death and self.role != "visitor"

    def emit(self, *events: Event) -> None:
        """What happens at a place is for everyone there, and the rest for this actor alone."""
        for event in events:
            self.swings += isinstance(event, Swing)
            self.hurts += isinstance(event, Hurt)
            (self.broadcast if getattr(event, "at", None) else self.events.append)(event)

    def teleport(self, position: Vector) -> None:
        """Unchecked: rules use `arrivals`."""
        self.body.put(position)
        self.motion.fallen, self.motion.ride, self.motion.seat = 0.0, None, 0

    def turn_to(self, heading: float, pitch: float) -> None:
        self.motion.heading, self.motion.pitch = heading, pitch
        self.emit(Turned(heading, pitch))

    # Belongings

    @property
    def item(self) -> Item:
        stack = self.character.bag[self.character.selected]
        return self.items[stack.item] if stack else BARE_HAND

    @property
    def off_item(self) -> Item:
        stack = self.character.off_hand.stack
        return self.items[stack.item] if stack else BARE_HAND

    def give(self, *stacks: Stack) -> None:
        """Into the bag. What does not fit goes into a bundle at their feet."""
        for stack in stacks:
            if left := stow(stack, self.character.bag_slots, self.items):
                self.report(BagOverflowed(left))

    def give_in_hand(self, stack: Stack) -> None:
        if left := stow(stack, [self.character.held], self.items):
            self.give(left)

    def use_up(self) -> None:
        """Spend one of the held item, and hand back whatever it leaves."""
        leaves = self.item.leaves
        if not self.character.creative:
            self.character.held.take(1)
            if leaves:
                self.give_in_hand(Stack(leaves))

    def wear_out(self, slot: Slot | None = None) -> None:
        """One use of a piece of armour, or by default of the held tool."""
        slot = slot or self.character.held
        stack = slot.stack
        if not stack or self.character.creative or not (life := self.items[stack.item].durability):
            return
        if stack.wear + 1 < life:
            slot.set(replace(stack, wear=stack.wear + 1))
            if stack.talismans:
                self.report(Wore(slot))
        else:  # of several, as after a pack has changed, one breaks
            slot.set(replace(stack, wear=0).resized(stack.count - 1))
            self.emit(Sound("snap"))

    def open(self, window: Window) -> None:
        self.close_window()
        self.window, self.windows_opened = window, self.windows_opened + 1

    def close_window(self) -> None:
        if window := self.window:
            self.window = None
            window.closed()
            if carried := self.character.cursor.take(ALL):
                self.give(carried)

    # Health

    def tire(self, hunger: float) -> None:
        if not self.unharmed:
            hunger *= max(0.0, 1 - self.traits.stamina)
            self.character.hunger = max(0.0, self.character.hunger - hunger)

    def feed(self, food: float, heal: float = 0) -> None:
        character = self.character
        character.hunger = min(FULL, character.hunger + food)
        character.health = min(FULL, character.health + heal)

    def hurt(
        self,
        amount: float,
        cause: Cause,
        *,
        source: Vector | None = None,
        armoured: bool = True,
        blockable: bool = True,
        level: int = 0,
    ) -> bool:
        """Every hurt of an actor's is worked out here. False if it did them no harm."""
        character, body = self.character, self.body
        fresh = amount - (self._last_hurt if self.grace > 0 else 0)
        if self.unharmed or character.death or fresh <= 0 or (source and self.motion.dodging):
            return False
        self.grace, self._last_hurt, self.bed = GRACE, amount, None
        blow = Blow(fresh, source, cause, level=level, armoured=armoured)
        if source and blockable and faces(self.body.position, self.motion.heading, source, FRONT):
            self._block(blow, source)
        self.soften(blow)
        if source and blow.knock:
            self._knock_back(source, blow.knock)
        if (fresh := blow.damage) <= 0:
            return False
        if blow.armoured:
            fresh *= through_armour(blow, character.armour, self.items)
            for slot in character.worn_slots(self.items)[:-1]:
                self.wear_out(slot)
        character.health = max(0.0, round(character.health - fresh, 2))
        self.emit(Hurt(fresh), Sound("hurt"))
        if not character.health:
            spot = body.position if body.z >= 0 else self.safe_spot
            character.death, character.last_death = cause, (self.realm, spot)
            character.left_bundle = False
            self.report(Died(spot))
            self.close_window()
        return True

    def _block(self, blow: Blow, source: Vector) -> None:
        share, outcome = self.guard.share, self.guard.meet(blow.damage)
        if outcome == "open":
            return
        self.emit(Guarded(outcome), Sound("guard", outcome, self.motion.eye))
        if outcome == "parried":
            blow.damage = blow.knock = 0.0
            self.report(Parried(source))
            return
        blow.damage *= 1 - (share if outcome == "blocked" else share / 2)
        blow.knock = BLOCKED_KNOCK if outcome == "blocked" else 1
        self.wear_out(self.character.off_hand if self.off_item.guard else None)

    def _knock_back(self, source: Vector, share: float) -> None:
        body = self.body
        away = math.atan2(body.y - source[1], body.x - source[0])
        body.vx, body.vy = share * KNOCK * math.cos(away), share * KNOCK * math.sin(away)
        if share > BLOCKED_KNOCK:
            body.vz, body.grounded = share * KNOCK_LIFT, False
