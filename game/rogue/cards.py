"""The level-up: three cards, of which one is taken."""

import re
from collections.abc import Callable
from functools import partial

from game.engine.clock import ease_in, linear, overshoot
from game.engine.geometry import Point, Rect, clamp
from game.engine.input.events import Action, Gesture, Phase
from game.engine.text.fonts import Face
from game.engine.text.wrap import wrap
from game.engine.ui.canvas import CENTER, LEFT, RIGHT, Canvas
from game.engine.ui.control import Button, Control
from game.engine.ui.display import Drawing
from game.rogue import look
from game.rogue.modes import Rogue
from game.rogue.rules import offers
from game.rogue.rules.content import Content, effect_text
from game.rogue.rules.state import Run
from models_procedural.color import CLEAR, WHITE, fade, mix
from models_procedural.rogue import sounds

GUARD_SECONDS = 0.8  # a player who is still hammering the drop key must not pick by accident
FADE_SECONDS = 0.45  # the clear that earned it is seen first
NEXT_GUARD_SECONDS = 0.5
REROLL_GUARD_SECONDS = 0.25
FAREWELL_SECONDS = 0.3
WAITING_SHADE = 0.7  # of a card that cannot be taken yet; unlike fading, it needs no blending
STEERING = {"left": -1, "right": 1, "ui.up": -1, "ui.down": 1, "ui.next": 1}


def evolution_hint(run: Run, content: Content, key: str) -> str:
    upgrades = content.upgrades
    if upgrades[key].rarity == "evolution":
        return " + ".join(upgrades[need].name for need in upgrades[key].needs)
    for other, evolution in upgrades.items():
        if evolution.rarity == "evolution" and key in evolution.needs and other not in run.owned:
            partner = next(need for need in evolution.needs if need != key)
            return f"与「{upgrades[partner].name}」可进化"
    return ""


class Card(Control):
    focusable = clicks = False

    def __init__(self, table: "Choice", mode: Rogue, index: int) -> None:
        run, content, key = mode.run, mode.content, mode.run.offer[index]
        self._table, self._key, self._upgrade = table, key, content.upgrades[key]
        self._before = run.owned.get(key, 0)
        self._after = self._before + offers.stacks_gained(run, content, key)
        self._hint = evolution_hint(run, content, key)
        super().__init__(self._upgrade.name, partial(table.take, index), name=f"card{index + 1}")
        self.index = index

    def on_press(self, gesture: Gesture) -> None:
        if self._table.ready:
            self._table.highlight(self.index)
            super().on_press(gesture)
        else:
            gesture.held = True  # a press from before the cards were ready never counts

    def on_hover(self, point: Point | None) -> None:
        if point:
            self._table.highlight(self.index)

    def paint(self, pen: Canvas) -> None:
        area, upgrade = self.bounds, self._upgrade
        lit = self._table.lit and self._table.highlighted == self.index
        rarity, frame = look.RARITIES[upgrade.rarity]
        category, color = look.CATEGORIES[upgrade.category]
        upright = area.h > area.w
        x, y = (area.w / 2, 116) if upright else (96, area.h / 2 + 4)
        look.draw_glass(pen, area, frame, lit=lit)
        pen.circle((x, y), 54, fade(color, 0.36 if lit else 0.16), blur=20)
        for radius, angle, alpha in ((47, 0, 0.3), (47, 45, 0.55)):
            square = Rect.around(x, y, 2 * radius, 2 * radius)
            pen.box(
                square, CLEAR, radius=8, angle=angle, border=1.5, border_color=fade(color, alpha)
            )
        pen.circle((x, y), 46, fade(look.NIGHT, 0.85), border=2, border_color=color)
        look.draw_icon(pen, self._key, (x, y), 76, mix(color, WHITE, 0.3))
        pen.text(rarity, 20, 27, frame, size=17, face=Face.BOLD)
        pen.text(category, area.w - 20, 27, color, size=17, face=Face.BOLD, align=RIGHT)

        words = Rect(22, 192, area.w - 44, 0) if upright else Rect(190, 44, area.w - 212, 0)
        align = CENTER if upright else LEFT
        write = partial(pen.text, x=words.x + align * words.w, align=align)
        write(upgrade.name, y=words.y + 20, color=look.INK, size=30, face=Face.BOLD)
        size = 20 if upright else 22
        effect = effect_text(upgrade, self._after, self._after - self._before)
        effect = re.sub(r"(?<=\d) ", "\u00a0", effect)  # a number keeps its unit on its line
        for number, line in enumerate(
            wrap(effect, words.w, lambda part: pen.text_width(part, size))
        ):
            write(line.strip(), y=words.y + 62 + 1.45 * size * number, color=look.INK, size=size)
        write(self._hint, y=area.h - 72, color=look.GOLD, size=16)
        pen.box(Rect(words.x, area.h - 52, words.w, 1), fade(frame, 0.35))
        write(
            self._stacks(), y=area.h - 27, color=look.INK if self._before else look.MUTED, size=17
        )
        if lit and upright:
            pen.text("▲", area.w / 2, area.h + 22, frame, size=20, align=CENTER)

    def _stacks(self) -> str:
        most = self._upgrade.most
        limit = f"最多 {most} 层" if most else "可无限叠加"
        return f"层数 {self._before} → {self._after} · {limit}"


class Choice(look.Page):
    """`changed` follows each pick and reroll at once; `done`, the last card's farewell."""

    navigable = False

    def __init__(
        self,
        mode: Rogue,
        changed: Callable[[], object],
        done: Callable[[], object],
        pause: Callable[[], object],
    ) -> None:
        self._mode, self._changed, self._done, self._pause_game = mode, changed, done, pause
        self._heading = Drawing(self._paint_heading)
        self._reroll = Button("", self.reroll, name="reroll")
        self._pause = Button("暂停", pause, name="pause")
        self._cards: list[Card] = []
        self.highlighted = 1
        super().__init__("levelup", self._heading, self._reroll, self._pause)
        self._deal(GUARD_SECONDS)
        self.clock.tween(FADE_SECONDS, self.fade, ease_in)

    def _deal(self, guard: float) -> None:
        run = self._mode.run
        for card in self._cards:
            card.destroy()
        self._cards = [self.add(Card(self, self._mode, index)) for index in range(len(run.offer))]
        self._reroll.text, self._reroll.enabled = f"重抽（剩 {run.rerolls} 次）", run.rerolls > 0
        self._level, self._waiting, self._doubled = (
            run.level - run.picks + 1,
            run.picks - 1,
            run.doubled,
        )
        self._heading.repaint()
        self.ready = self.lit = False
        self._place_cards()

        self.clock.tween(guard, self._raise_cards, linear, self._unlock)

    def _raise_cards(self, share: float) -> None:
        calm = not self.parent or self.desktop.services.settings.flag("display.reduce_motion")
        for card in self._cards:
            arrived = clamp(2.2 * share - 0.8 - 0.2 * card.index, 0, 1)
            card.pose(dy=0 if calm else 70 * (1 - overshoot(arrived)))
            shade = 1 if share == 1 else WAITING_SHADE
            card.node.set_color_scale(shade, shade, shade, 1)
            card.fade(min(1, 2 * arrived))
            (card.node.show if arrived else card.node.hide)()

    def _unlock(self) -> None:
        self.ready = self.lit = True
        self._cards[self.highlighted].repaint()

    def on_resize(self) -> None:
        self._heading.at(self.spot((0, 24, 1280, 130), (0, 90, 720, 130)))
        self._reroll.at(self.spot((450, 636, 240, 56), (110, 1110, 320, 80)))
        self._pause.at(self.spot((706, 636, 124, 56), (450, 1110, 160, 80)))
        self._place_cards()

    def _place_cards(self) -> None:
        for index, card in enumerate(self._cards):
            card.at(
                self.spot((174 + 320 * index, 168, 292, 424), (40, 250 + 280 * index, 640, 254))
            )

    def highlight(self, index: int) -> None:
        if index != self.highlighted and self._mode.run.offer:
            self.highlighted = index
            self.desktop.services.audio.play(sounds.move)
            for card in self._cards:
                card.repaint()

    def take(self, index: int) -> None:
        if not self.ready:
            return
        self.highlight(index)
        self.ready = False
        offers.pick(self._mode.run, self._mode.content, index)
        self._changed()
        self.desktop.services.audio.play(sounds.pick)

        def leave(share: float) -> None:
            for card in self._cards:
                card.pose(zoom=1 + (0.07 if card.index == index else -0.05) * share)
                card.fade(1 if card.index == index else 1 - share)

        self.clock.tween(FAREWELL_SECONDS, leave, then=self._after_pick)

    def _after_pick(self) -> None:
        if self._mode.run.offer:
            self._deal(NEXT_GUARD_SECONDS)
        else:
            self._done()

    def reroll(self) -> None:
        if self.ready and offers.reroll(self._mode.run, self._mode.content):
            self._changed()
            self.desktop.services.audio.play(sounds.hold)
            self._deal(REROLL_GUARD_SECONDS)

    def on_key(self, key: str, phase: Phase) -> bool:
        if (numbered := key in ("1", "2", "3")) and phase is Phase.PRESS:
            self.take(int(key) - 1)
        return numbered

    def on_action(self, action: Action) -> bool:
        commands: dict[str, Callable[[], object]] = {
            "ui.accept": lambda: self.take(self.highlighted),
            "reroll": self.reroll,
            "pause": self._pause_game,
            "ui.back": self._pause_game,
        }
        if action.pressed and action.id in STEERING:
            self.highlight((self.highlighted + STEERING[action.id]) % len(self._cards))
        elif action.pressed and action.id in commands:
            commands[action.id]()
        return action.id in STEERING or action.id in commands

    def _paint_heading(self, pen: Canvas, area: Rect) -> None:
        x = area.w / 2
        pen.box(Rect.around(x, 50, 270, 36), fade(look.GOLD, 0.2), radius=18, blur=26)
        for side in (-1, 1):
            pen.line((x + side * 190, 50), (x + side * 330, 50), 2, fade(look.GOLD, 0.5))
            pen.box(Rect.around(x + side * 172, 50, 11, 11), look.GOLD, angle=45)
        pen.text(f"升级！Lv.{self._level}", x, 48, look.GOLD, size=48, face=Face.BOLD, align=CENTER)
        notes = ["双倍成长生效：这次直接获得 2 层" if self._doubled else "选择一项强化"]
        notes += [f"之后还有 {self._waiting} 次"] * bool(self._waiting)
        if not (self.tall or self.desktop.input.finger):
            notes.append(f"← → 切换，回车确认，{self.keymap.label('reroll')} 重抽")
        pen.text("　·　".join(notes), x, 106, look.INK, size=19, align=CENTER)
