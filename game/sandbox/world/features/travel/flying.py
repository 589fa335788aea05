"""Taking off on a sword or a cloud, and what staying up costs."""

from game.sandbox.common.clock import TICK
from game.sandbox.common.player import can_sprint
from game.sandbox.protocol.events import Burst, Sound, notice
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.travel.vehicle import SavedVehicle, Vehicle, summon
from game.sandbox.world.realm import Realm

SPRING = 6.0  # blocks a second, upwards
HOVERING = 0.3  # of the cost of full speed
PUFF = "grain #e8f4ff"


def _pay(realm: Realm, actor: Actor, kind_id: str, seconds: float) -> bool:
    """False if they have nothing to pay with. Fuel that is partly burnt keeps for next time."""
    me, kind = actor.character, realm.content.vehicles[kind_id]
    if me.creative:
        return True
    if not kind.fuel:
        actor.tire(kind.hunger * seconds)
        return can_sprint(me.mode, me.hunger)
    if me.fuel <= seconds:
        stock = (slot for slot in me.bag_slots if slot.stack and slot.stack.item == kind.fuel)
        if not (slot := next(stock, None)):
            return False
        slot.take(1)
        me.fuel += kind.fuel_seconds
    me.fuel -= seconds
    return True


def take_off(realm: Realm, actor: Actor, kind_id: str) -> None:
    kind, record = realm.content.vehicles[kind_id], SavedVehicle(kind_id, actor.body.position)
    record.heading = actor.motion.heading
    if not _pay(realm, actor, kind_id, TICK):
        actor.emit(notice("needs_fuel", kind.fuel) if kind.fuel else notice("too_hungry_to_fly"))
    elif vehicle := summon(realm, actor, record, None):
        vehicle.body.vz = SPRING
        vehicle.board(actor, 0)
        actor.emit(Sound("ride", kind.travel), Burst(record.position, PUFF, 24, 2.5, True))


def tick(vehicle: Vehicle, actor: Actor) -> None:
    """With nothing left it glides down, and ends on landing."""
    me, kind, state = actor.character, vehicle.kind, vehicle.ride.state
    if not any(s and s.item == vehicle.kind_id for s in (*me.bag, *me.worn, *me.carried)):
        vehicle.alight(actor)
        return
    seconds = TICK * max(HOVERING, state.speed / kind.speed)
    was_spent, state.spent = state.spent, not _pay(vehicle.realm, actor, vehicle.kind_id, seconds)
    left = me.fuel / kind.fuel_seconds if kind.fuel else (me.hunger - 4) / 16
    state.energy = 1.0 if me.creative else max(0.0, min(1.0, left))
    if state.spent and not was_spent:
        actor.emit(notice("flight_spent"), Sound("hiss"))
    if state.spent and (vehicle.body.grounded or state.afloat):
        vehicle.alight(actor)
