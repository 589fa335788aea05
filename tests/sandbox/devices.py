"""The same deeds by touch alone and by gamepad alone. Only the console's scenery is typed."""

import math

from tests.sandbox.test_growth_play import command

WIDTH, HEIGHT = 844, 390
FLOOR = 110
BUTTONS = {"sneak": "face_b", "jump": "face_a", "bag": "face_y", "pause": "start"}


class Device:
    def __init__(self, player):
        self.player = player

    def console(self, *lines):
        return self.player.do(*command(*lines))["game"]

    def stage(self, *lines, pitch=0):
        """Empty-handed at the middle of a bare floor, facing north."""
        ground = (
            f"fill -9 -9 {FLOOR - 2} 9 24 {FLOOR - 1} stone",
            f"fill -9 -9 {FLOOR} 9 24 116 air",
        )
        self.console(f"tp 16.5 0.5 {FLOOR}")
        tosses = (line for slot in (3, 2, 1) for line in (f"key {slot}", "key q"))
        self.player.do("down control", *tosses, "up control")
        game = self.console(f"tp 0.5 0.5 {FLOOR}", *ground, f"tp 0.5 0.5 {FLOOR}", *lines)
        right, down = game["heading"], game["pitch"] - pitch
        return self.player.do(f"look {right / 0.12:.0f} {down / 0.12:.0f}", "wait 0.05")


class Touch(Device):
    def press(self, name):
        """Typing puts the thumbs' controls away, so a finger first brings them back."""
        self.player.do("touch 2 down 422 2", "touch 2 cancel 422 2", "wait 0.02")
        return self.player.touch(name)

    def use(self):
        return self.player.touch((WIDTH / 2, HEIGHT / 2))

    def use_crouching(self):
        self.press("sneak")
        return self.use()

    def second_slot(self):
        return self.press("hotbar.2")

    def go(self, seconds):
        push = "touch 1 down 80 320", "touch 1 move 80 250", f"wait {seconds}"
        return self.player.do(*push, "touch 1 up 80 250")

    def hold(self, name, seconds):
        return self.player.touch(name, seconds)

    def back(self):
        return self.press("close")

    def button(self, name):
        return self.press(name)


class Pad(Device):
    def push(self, control, seconds=0.05):
        down, up = f"pad {control} 1", f"pad {control} 0"
        return self.player.do(down, f"wait {seconds}", up, "wait 0.05")

    def press(self, name):
        """Walk the ring to a control, never trying the same way from the same place twice."""
        state, tried = self.player.do(), set()
        while not (focus := state["focus"]) or name not in (focus["name"], focus["text"]):
            (x, y), here = self.player.center(name), str(focus)
            left, top, width, height = focus["rect"] if focus else (0, 0, 0, 0)
            dx, dy = x - left - width / 2, y - top - height / 2
            gains = {"right": dx, "left": -dx, "down": dy, "up": -dy}
            ways = [way for way in gains if (here, way) not in tried]
            assert ways, f"the ring cannot reach {name} from {focus}"
            tried.add((here, way := max(ways, key=gains.get)))
            state = self.push(f"dpad_{way}", 0.02)
        self.push("face_a")
        return self.player.do("wait 0.2")

    def use(self):
        self.push("ltrigger")
        return self.player.do("wait 0.25")

    def use_crouching(self):
        self.player.do("pad face_b 1", "wait 0.1")
        self.use()
        return self.player.do("pad face_b 0")

    def second_slot(self):
        return self.push("rshoulder")

    def go(self, seconds):
        return self.push("left_y", seconds)

    def hold(self, name, seconds):
        return self.push(BUTTONS[name], seconds)

    def back(self):
        return self.push("face_b")

    def button(self, name):
        return self.push(BUTTONS[name])


def travelled(state):
    return math.dist(state["game"]["position"][:2], (0.5, 0.5))
