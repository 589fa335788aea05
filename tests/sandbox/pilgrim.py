"""A bot that sees only a script's `state`, and acts only by keys, mouse or fingers."""

import math

from game.sandbox.client.ui.steering import FINGER_DEGREES, MOUSE_DEGREES
from game.sandbox.common.movement import EYE
from game.sandbox.voxels.body import direction, middle
from game.sandbox.world.features.realms.attacks import Lane, Meteor, Wave
from game.sandbox.world.features.realms.boss_ai import CENTRE

GEAR = ("tide_helmet", "tide_cuirass", "tide_greaves", "tide_boots")
KIT = ("tide_sword", "gate_sill", "gate_stone 15", "moon_incense")


class Pilgrim:
    def __init__(self, player):
        self.player, self.moves = player, set()
        self.do("tap 新建世界", "tap 创建", "wait 0.2")
        for item in (*GEAR, *KIT):
            self.do("key /", f"type give {item}", "key enter")
        for item in GEAR:
            self.hold(item)
            self.use()

    def do(self, *lines):
        self.state = self.player.do(*lines)
        self.game = self.state["game"]

    def hold(self, item):
        self.select([each.split()[0] for each in (*GEAR, *KIT)].index(item) + 1)

    def select(self, slot):
        self.do(f"key {slot}")

    def use(self):
        self.do("key mouse3", "wait 0.1")

    def strike(self):
        self.do("key mouse1", "wait 0.46")

    def turn(self, right, down):
        self.do(f"look {right / MOUSE_DEGREES} {down / MOUSE_DEGREES}")

    def stride(self, seconds):
        self.do("down w", f"wait {seconds}", "up w")

    def jump(self):
        self.do("key space", "wait 0.7")

    def away(self, point):
        return math.dist(point[:2], self.game["position"][:2])

    def face(self, point):
        x, y, z = (to - at for to, at in zip(point, self.game["position"], strict=True))
        heading = math.degrees(math.atan2(-x, y))
        pitch = math.degrees(math.atan2(z - EYE, math.hypot(x, y)))
        self.turn((self.game["heading"] - heading + 180) % 360 - 180, self.game["pitch"] - pitch)

    def walk_to(self, point, within=0.6):
        realm = self.game["realm"]
        for _ in range(60):
            if self.game["realm"] != realm or self.away(point) < within:
                return
            self.face((*point[:2], self.game["position"][2] + EYE))
            self.stride(min(2, self.away(point) / 5))
        raise AssertionError(f"stuck at {self.game['position']} on the way to {point}")

    def build_gate(self):
        """Try the ground all round until the sill fits, then fill each gap of the ring."""
        self.hold("gate_sill")
        x, y, z = self.game["position"]
        for heading in range(0, 360, 90):
            dx, dy, _ = direction(heading)
            if not self.game["gates"]:
                self.face((x + 3 * dx, y + 3 * dy, z))
                self.use()
        self.hold("gate_stone")
        for gap in self.game["gates"][0]["missing"]:
            self.face(middle(gap))
            if not (self.game["target"] or {}).get("block", "").startswith("gate_"):
                self.face(middle((*self.game["gates"][0]["sill"][:2], z - 0.2)))
            self.use()

    def pass_gate(self):
        self.walk_to(middle(self.game["gates"][0]["sill"]), within=0)
        self.do("wait 0.2")

    def fight(self):
        self.hold("tide_sword")
        for _ in range(2000):
            guardian = self.game["guardian"]
            if not guardian["health"] or not self.game["health"]:
                return
            self.moves.add((guardian["phase"], guardian["move"]))
            if not any(self.dodge(**peril) for peril in guardian["perils"]):
                self.press(guardian)
        raise AssertionError("the fight does not end")

    def press(self, guardian):
        if guardian["move"] != "rest":
            self.do("wait 0.3")
            return
        x, y, z = coil = min(guardian["coils"], key=self.away)
        self.face((x, y, z + 1))
        if self.away(coil) > 3.4:
            self.stride(0.3)
        else:
            self.strike()

    def dodge(self, kind, at, heading, age, reach=0, **_):
        x, y, z = self.game["position"]
        if kind == "meteor" and self.away(at) < Meteor.radius + 0.3:
            dx, dy, _ = direction(math.degrees(math.atan2(CENTRE[0] - x, y - CENTRE[1])) + 50)
            self.face((CENTRE[0] + 7 * dx, CENTRE[1] + 7 * dy, z + EYE))
            self.stride(0.35)
            return True
        if kind == "zone" and self.away(at) < reach + 0.3:
            self.face((2 * x - at[0], 2 * y - at[1], z + EYE))
            self.stride(0.3)
            return True
        if kind == "lane":
            dx, dy, _ = direction(heading)
            if abs((x - at[0]) * dy - (y - at[1]) * dx) < Lane.half_width + 0.5:
                side = math.copysign(4, (CENTRE[0] - x) * dy - (CENTRE[1] - y) * dx)
                self.walk_to((x + side * dy, y - side * dx, z), within=1.2)
                return True
        if kind == "wave" and 0 < (wait := self.away(at) / Wave.speed - age) < 0.7:
            self.do(f"wait {max(0.02, wait - 0.3)}")
            self.jump()
            return True
        return False


class TouchPilgrim(Pilgrim):
    """For a window of 1280×720, where a unit of the play screen is two pixels."""

    def select(self, slot):
        self.tap(*self.player.center(f"hotbar.{slot}"))

    def tap(self, x, y, then=0.1):
        self.do(f"touch 1 down {x} {y}", "wait 0.02", f"touch 1 up {x} {y}", f"wait {then}")

    def use(self):
        self.tap(640, 360)

    def strike(self):
        self.tap(640, 360, then=0.45)

    def jump(self):
        self.tap(*self.player.center("jump"), then=0.7)

    def turn(self, right, down):
        before = self.game["heading"]
        self.do("touch 1 down 700 300", "touch 1 move 740 300")
        right -= (before - self.game["heading"]) % 360
        to = f"{740 + 2 * right / FINGER_DEGREES} {300 + 2 * down / FINGER_DEGREES}"
        self.do(f"touch 1 move {to}", f"touch 1 up {to}")

    def stride(self, seconds):
        push = ("touch 2 down 160 580", "touch 2 move 160 510")
        self.do(*push, f"wait {seconds}", "touch 2 up 160 510")
