"""Calls the hooks of the owned cards and of the foe's rule."""

from game.rogue.rules.actions import Hook, Moment
from game.rogue.rules.content import value_at
from game.rogue.rules.effects import blast, combo, fate, foes, four, general, spin, stone
from game.rogue.rules.state import RunEvent, Turn, form
from game.tetromino.play import Event

# Hooks of one moment run in this order, whatever order the cards were taken in.
CARD_HOOKS = (
    blast.HOOKS | four.HOOKS | spin.HOOKS | stone.HOOKS | general.HOOKS | combo.HOOKS | fate.HOOKS
)
BY_MOMENT = {
    moment: tuple((key, hooks[moment]) for key, hooks in CARD_HOOKS.items() if moment in hooks)
    for moment in Moment
}


def call(turn: Turn, moment: Moment, only: str | None = None) -> None:
    run, upgrades = turn.run, turn.content.upgrades
    for key, hook in BY_MOMENT[moment]:
        if key in run.owned and key != run.fight.sealed and only in (None, key):
            _run(turn, key, hook, value_at(upgrades[key], run.owned[key]))
    if run.fight.foe and not only:
        shape = form(run, turn.content)
        if rule := foes.HOOKS[shape.rule].get(moment):
            _run(turn, run.fight.foe, rule, shape.value)


def _run(turn: Turn, source: str, hook: Hook, value: float) -> None:
    turn.source = source
    if hook(turn, value):
        turn.events.append(Event(RunEvent.ACTED, marks=source))
