"""A pick: three cards, of which one is taken, unless they are rerolled, banished or skipped."""

from collections.abc import Callable
from functools import partial

from game.engine.geometry import Rect
from game.engine.input.events import Action
from game.rogue import look
from game.rogue.choices.chooser import GAP, Chooser
from game.rogue.choices.tiles import Tile, TileFace, card_face
from game.rogue.rules import offers
from game.rogue.rules.content import effect_text
from models_procedural.rogue import sounds

SPARE_HEIGHT = 140
TITLES = {"rare": "稀有的收获", "forge": "温故知新"}


class CardChooser(Chooser):
    """A choice in which cards can be taken, so that one may have to make room."""

    _replacing = False

    def with_room(self, key: str, take: Callable[[str | None], object]) -> None:
        """Call `take`, with the card to give up if the slots are full."""
        run, content = self.run, self.content
        if not offers.needs_room(run, content, key):
            take(None)
            return

        def replace(discard: str) -> None:
            self._replacing = False
            take(discard)

        tiles = [
            self.tile(self._spare_face(spare), partial(replace, spare), f"discard.{spare}")
            for spare in offers.discardable(run, content, key, last_resort=True)[:9]
        ]
        self._replacing = True
        card, stacks = content.upgrades[key], offers.stacks_gained(run, content, key)
        note = f"换上「{card.name}」：{effect_text(card, stacks)}"
        self.say("换掉哪一张？", note, look.ORANGE)
        self.present(tiles, [self.button("不换了", self.go_back, "cancel")], tiles[0])

    def _spare_face(self, key: str) -> TileFace:
        upgrade, stacks = self.content.upgrades[key], self.run.owned[key]
        color, coins = look.color_of(upgrade), offers.refund(self.run, self.content, key)
        text, foot = effect_text(upgrade, stacks), f"{stacks} 层 · 退 {coins} 铜钱"
        if lost := offers.dependents(self.run, self.content, key):
            text = f"会一并失去「{'」「'.join(self.content.upgrades[each].name for each in lost)}」"
        return TileFace(upgrade.name, text, key, color, color, foot=foot, foot_color=look.GOLD)

    def go_back(self) -> None:
        if self._replacing:
            self._replacing = False
            self.refresh()
        else:
            super().go_back()

    def lay_out(self, area: Rect) -> list[Rect]:
        count = len(self.tiles)
        if not self._replacing or count <= 3:
            return super().lay_out(area)
        columns = 2 if self.tall else 3
        rows = -(-count // columns)
        width, height = (area.w + GAP) / columns, (area.h + GAP) / rows
        height = max(height, (SPARE_HEIGHT + GAP) * self.enlarged)
        cells = (divmod(index, columns) for index in range(count))
        return [
            Rect(area.x + x * width, area.y + y * height, width - GAP, height - GAP)
            for y, x in cells
        ]


class Picks(CardChooser):
    _banishing = False

    def refresh(self, *, deal: bool = True, lit: int = 1) -> None:
        run, content = self.run, self.content
        tiles = [
            self.tile(
                card_face(run, content, key), partial(self._choose, index), f"card{index + 1}"
            )
            for index, key in enumerate(run.offer)
        ]
        word = (
            f"重抽（{run.rerolls}）" if run.rerolls else f"重抽 -{content.tuning.reroll_price} 钱"
        )
        reroll = self.button(word, self._reroll, "reroll")
        word = "不放逐了" if self._banishing else f"放逐（{run.banishes}）"
        banish = self.button(word, self._toggle_banishing, "banish")
        skip = self.button(f"跳过 +{content.tuning.skip_coins} 钱", self._skip, "skip")
        reroll.enabled, banish.enabled = offers.can_reroll(run, content), run.banishes > 0
        self.present(tiles, [reroll, banish, skip], tiles[lit], deal=deal)
        self._head()

    def _head(self) -> None:
        run = self.run
        if self._banishing:
            self.say("放逐哪一张？", "它这一局不会再出现，空位会补上另一张。", look.RED)
            return
        notes = ["双倍成长生效：这次直接获得 2 层" if run.doubled else "选择一项强化"]
        notes += [f"之后还有 {offers.owed(run) - 1} 次"] * (offers.owed(run) > 1)
        if self.parent and not (self.tall or self.desktop.input.finger):
            keys = (self.keymap.label(a).split(" / ")[0] for a in ("reroll", "banish", "skip"))
            notes.append("{} 重抽　{} 放逐　{} 跳过".format(*keys))
        title = TITLES.get(offers.pick_kind(run), f"升级！Lv.{run.level - run.picks + 1}")
        self.say(title, "　·　".join(notes))

    def on_resize(self) -> None:
        super().on_resize()
        if self.run.offer and not self._replacing:
            self._head()

    def _choose(self, index: int) -> None:
        def take(discard: str | None) -> None:
            offers.pick(self.run, self.content, index, discard)
            self.farewell(self.focus, self._go_on)

        if self._banishing:
            self._banish(index)
        else:
            self.with_room(self.run.offer[index], take)

    def _go_on(self) -> None:
        (self.refresh if self.run.offer else self.done)()

    def _reroll(self) -> None:
        if offers.reroll(self.run, self.content):
            self._redealt(1)

    def _toggle_banishing(self) -> None:
        self._banishing = not self._banishing
        self.refresh(deal=False)

    def _banish(self, index: int) -> None:
        if offers.banish(self.run, self.content, index):
            self._redealt(index)

    def _redealt(self, lit: int) -> None:
        self._banishing = False
        self.changed()
        self.desktop.services.audio.play(sounds.hold)
        self.refresh(lit=lit)

    def _skip(self) -> None:
        self._banishing = False
        offers.skip(self.run, self.content)
        self.farewell(None, self._go_on)

    def go_back(self) -> None:
        if self._banishing:
            self._toggle_banishing()
        else:
            super().go_back()

    def on_action(self, action: Action) -> bool:
        if action.id not in ("reroll", "banish", "skip"):
            return super().on_action(action)
        if not action.pressed or not self.ready or self._replacing:
            return True
        if action.id != "banish":
            (self._reroll if action.id == "reroll" else self._skip)()
        elif isinstance(self.focus, Tile):
            self._banish(self.tiles.index(self.focus))
        return True
