"""Screens of which one shows at a time, with transitions that never swallow a tap."""

from collections.abc import Callable

from game.engine.clock import Ease, Timer
from game.engine.ui.widget import Widget

Transition = Callable[[Widget, Widget, float], object]  # the lower card, the upper, the share

LONGEST_STEP = 1 / 30  # a slow first frame must not eat the start of a transition


class Deck(Widget):
    """A change takes effect at once: the new card is in place, and takes all input.

    What moves on screen meanwhile is a second instance of each card's scene graph.
    """

    def __init__(self) -> None:
        self.film = Widget()  # what is added to it lasts until the end of the transition
        self._slots = Widget()
        super().__init__(self._slots, self.film)
        self.top: Widget | None = None
        self._transition: Timer | None = None

    def settle(self) -> None:
        if self._transition:
            self._transition.finish()

    def cut_to(self, card: Widget) -> None:
        self.settle()
        if card.parent is None:
            self._slots.add(Widget(card))
        self.top = card
        for slot in self._slots.children:
            slot.visible = slot is card.parent

    def change_to(
        self,
        card: Widget,
        animate: Transition,
        seconds: float,
        ease: Ease,
        *,
        backwards: bool = False,
        discard: bool = False,
    ) -> None:
        """The new card comes in on top, from share 0 to 1; or `backwards`, the old one leaves."""
        old = self.top
        assert old
        self.cut_to(card)
        self._slots.node.hide()
        ghosts = (self.film.add(Widget()), self.film.add(Widget()))
        for ghost, shown in zip(ghosts, (card, old) if backwards else (old, card), strict=True):
            shown.node.instance_to(ghost.node)

        def finish() -> None:
            for ghost in ghosts:
                ghost.node.node().remove_all_children()
            self.film.replace()
            self._slots.node.show()
            if discard and old.parent:
                old.parent.destroy()

        self._transition = self.clock.tween(
            seconds, lambda share: animate(*ghosts, 1 - share if backwards else share), ease, finish
        )

    def advance(self, dt: float) -> None:
        super().advance(min(dt, LONGEST_STEP) if self.moving else dt)


def dim(widget: Widget, brightness: float) -> None:
    widget.node.set_color_scale(brightness, brightness, brightness, 1)


def cross_fade(lower: Widget, upper: Widget, share: float) -> None:
    upper.fade(share)
