"""Turns keys, the mouse, sticks and fingers into commands."""

import math

from game.engine.game import Game
from game.engine.geometry import clamp
from game.engine.input.events import Action, Gesture
from game.sandbox.client.client import Client
from game.sandbox.client.ui.finger import FingerAim
from game.sandbox.client.ui.touch import TouchControls
from game.sandbox.common.movement import Controls
from game.sandbox.common.player import HOTBAR
from game.sandbox.protocol.commands import (
    ALL,
    Attack,
    PickBlock,
    Select,
    SwapHands,
    ToggleFlight,
    Toss,
    TurnPiece,
    UseHeld,
)

MOUSE_DEGREES, FINGER_DEGREES = 0.12, 0.42  # for a pixel; for a unit of the layer
KEY_TURN, KEY_TURN_SECONDS = 150.0, 0.25  # degrees a second, and the time to reach that
DOUBLE_PRESS = 0.3  # seconds
POLLED = (
    *("forward", "back", "left", "right", "jump", "sneak", "sprint"),
    *("attack", "use", "guard", "dodge"),
)


class Steering:
    def __init__(self, game: Game, client: Client, touch: TouchControls, finger: FingerAim) -> None:
        self._game, self._client, self._touch = game, client, touch
        self._finger, self._settings = finger, game.services.settings
        self._down: set[str] = set()  # pressed during play, so not the click that closed a menu
        self._tapped: set[str] = set()  # a press counts even if it ends within the frame
        self._latched = {"sneak": False, "sprint": False}
        self._clock, self._last_press = 0.0, ("", -1.0)
        self._turning = 0.0
        self.picking = False  # the next tap takes the block under it
        self._hold: Gesture | None = None
        touch.look_while_jumping(self.drag)

    def turn(self, right: float, down: float) -> None:
        motion, gain = self._client.motion, self._settings.number("sandbox.sensitivity")
        down = -down if self._settings.flag("sandbox.invert_look") else down
        motion.heading = (motion.heading - right * gain) % 360
        motion.pitch = clamp(motion.pitch - down * gain, -89.9, 89.9)

    def look(self, right: float, down: float) -> None:
        self.turn(right * MOUSE_DEGREES, down * MOUSE_DEGREES)

    def drag(self, gesture: Gesture) -> None:
        if gesture.dragging and not self._finger.steers(gesture):
            self.turn(gesture.delta[0] * FINGER_DEGREES, gesture.delta[1] * FINGER_DEGREES)

    def press(self, gesture: Gesture) -> None:
        if not self._hold:
            self._finger.land(gesture)

    def tap(self, gesture: Gesture) -> None:
        with self._finger.tapping(gesture):
            self._client.send(PickBlock() if self.picking else UseHeld(or_strike=True))
        self.picking = False

    def hold(self, gesture: Gesture) -> None:
        if not self._hold:
            self._hold = gesture
            self._finger.land(gesture)

    def release(self, gesture: Gesture) -> None:
        if self._hold is gesture:
            self._hold = None
        self._finger.lift(gesture)

    def act(self, action: Action) -> bool:
        name, send, selected = action.id, self._client.send, self._client.status.selected
        if name == "dodge" and action.pressed and self._turns_piece():
            return True
        if name in POLLED and action.released:
            self._down.discard(name)
        elif name in POLLED and action.pressed:
            self._press(name)
        elif name == "drop" and not action.released:
            send(Toss(("bag", selected), ALL if self._game.held("sprint") else 1))
        elif not action.pressed:
            pass
        elif name.startswith("slot_"):
            send(Select(int(name[-1]) - 1))
        elif name in ("next_slot", "previous_slot"):
            send(Select((selected + (1 if name == "next_slot" else -1)) % HOTBAR))
        elif name == "off_hand":
            send(SwapHands())
        elif name == "split" and self._client.aim.turnable:
            send(TurnPiece())
        elif name == "pick":
            send(PickBlock())
        else:
            return name.startswith("look_")
        return True

    def _turns_piece(self) -> bool:
        """A gamepad has one button for this and for dodging."""
        return self._client.aim.turnable and self._game.held("split")

    def _toggles(self, name: str) -> bool:
        by_finger = name == "sneak" and self._game.desktop.input.finger
        stays = by_finger or self._settings.flag(f"sandbox.toggle_{name}")
        motion = self._client.motion
        return stays and not (name == "sneak" and (motion.flying or motion.swimming or motion.ride))

    def _press(self, name: str) -> None:
        send, riding = self._client.send, self._client.motion.ride
        doubled = self._last_press[0] == name and self._clock - self._last_press[1] < DOUBLE_PRESS
        self._last_press = ("", -1.0) if doubled else (name, self._clock)
        if name in self._latched and self._toggles(name):
            self._latched[name] = not self._latched[name]
            return
        self._down.add(name)
        if name == "attack":
            send(Attack())
        elif name == "use":
            send(UseHeld())
        elif name == "jump" and doubled and self._client.status.creative and not riding:
            self._latched["sneak"] = False
            send(ToggleFlight())
        elif name in ("jump", "guard", "dodge") or (name == "sneak" and riding):
            self._tapped.add(name)
        elif name == "forward" and doubled:
            self._latched["sprint"] = True

    def controls(self, dt: float) -> Controls:
        game = self._game
        self._clock += dt
        right = game.strength("look_right") - game.strength("look_left")
        down = game.strength("look_down") - game.strength("look_up")
        self._turning = min(1.0, self._turning + dt / KEY_TURN_SECONDS) if right or down else 0.0
        if self._turning:  # it starts slowly, so that a tap of an arrow key aims finely
            speed = KEY_TURN * dt * (0.3 + 0.7 * self._turning) * min(1, math.hypot(right, down))
            self.turn(right * speed, down * speed)
        forward, right, sprints = self._touch.joystick.steering
        forward += game.strength("forward") - game.strength("back")
        right += game.strength("right") - game.strength("left")
        if forward <= 0 and not self._settings.flag("sandbox.toggle_sprint"):
            self._latched["sprint"] = False
        elif "sprint" in self._down:  # once begun, a sprint lasts as long as the walk
            self._latched["sprint"] = True
        self._latched["sneak"] &= not self._client.motion.ride
        self._touch.show_sneaking(self._latched["sneak"])
        self._touch.show_arms(self._client, always=not self._finger.chosen)
        self._finger.follow()
        down_now = self._down.union(self._tapped, filter(self._latched.get, self._latched))
        if dt >= 1 / 61 or self._clock - self._last_press[1] > 1 / 30:
            self._tapped.clear()
        jumps = self._settings.choice("sandbox.auto_jump")
        return Controls(
            clamp(forward, -2, 2),
            clamp(right, -2, 2),
            jump="jump" in down_now,
            sneak="sneak" in down_now,
            sprint="sprint" in down_now or sprints,
            auto_jump=jumps == "on" or (jumps == "touch" and game.desktop.input.finger),
            attack="attack" in down_now,
            use="use" in down_now,
            guard="guard" in down_now,
            dodge="dodge" in down_now,
            hold=self._hold is not None,
        )
