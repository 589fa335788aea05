"""Panda's FSM, with enum states, declared transitions and automatic clean-up."""

from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from enum import Enum
from typing import Any, Generic, TypeVar

from direct.fsm.FSM import FSM

S = TypeVar("S", bound=Enum)


class Machine(FSM, Generic[S]):
    """`states` maps each state to its enter function and the states that may follow it.

    An enter function takes an `ExitStack`, then any arguments given to `go`. Whatever it puts on
    that stack is undone when the state is left.
    """

    def __init__(self, states: Mapping[S, tuple[Callable[..., object], Collection[S]]]) -> None:
        super().__init__(type(next(iter(states))).__name__)
        self.current: S | None = None
        self._enter = {state: enter for state, (enter, _) in states.items()}
        self._scope = ExitStack()
        self.defaultTransitions = {
            state.name: [follower.name for follower in followers]
            for state, (_, followers) in states.items()
        }

    def go(self, state: S, *arguments: object) -> None:
        """Change state; from inside an enter function, as soon as that has finished."""
        self.demand(state.name, state, *arguments)

    def defaultEnter(self, *arguments: Any) -> None:
        self.current = arguments[0]
        self._enter[arguments[0]](self._scope, *arguments[1:])

    def defaultExit(self) -> None:
        self._scope.close()

    def close(self) -> None:
        """Leave the last state. Unlike `FSM.cleanup`, this works after a failed transition."""
        self.current = None
        self._scope.close()
