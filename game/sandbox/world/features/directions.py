"""The journal's 问路: it finds a goal's biome on a thread, and marks it on the asker's map."""

from typing import NamedTuple

from game.sandbox.common.worker import Worker
from game.sandbox.content.goals import Visited
from game.sandbox.protocol.commands import AskTheWay, PinGoal
from game.sandbox.protocol.events import notice
from game.sandbox.voxels.arrays import Cell
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.goals import Goals, pin
from game.sandbox.world.features.markers import add_marker
from game.sandbox.world.features.villages.leads import way
from game.sandbox.world.realm import Feature, Realm, System
from game.sandbox.worldgen.finding import nearest_biome


class Question(NamedTuple):
    goal: str
    biome: str
    x: int
    y: int


class Directions(System):
    """Each actor has one question at a time: a new one replaces the last."""

    def __init__(self, realm: Realm, saved: None) -> None:
        super().__init__(realm, saved)
        self._worker: Worker[Question, tuple[Question, Cell | None]] | None = None
        self._asked: dict[int, Question] = {}  # by actor

    def ask(self, actor: Actor, goal: str, biome: str) -> None:
        if biome not in self.realm.terrain.biomes:
            actor.emit(notice("way_unknown", biome))
            return
        self._asked[actor.id] = Question(goal, biome, *actor.body.cell[:2])
        self._worker = self._worker or Worker("directions", self._search)
        self._worker.schedule([(0, each) for each in sorted({*self._asked.values()})])
        actor.emit(notice("way_asking", biome))

    def _search(self, question: Question) -> tuple[Question, Cell | None]:
        return question, nearest_biome(self.realm.terrain, question.biome, question.x, question.y)

    def update(self, *, wait: bool) -> None:
        for question, spot in self._worker.results(wait=wait) if self._worker else ():
            askers = {key for key, each in self._asked.items() if each == question}
            self._asked = {key: each for key, each in self._asked.items() if key not in askers}
            for actor in self.realm.actors:
                if actor.id in askers:
                    self._answer(actor, question, spot)

    def _answer(self, actor: Actor, question: Question, spot: Cell | None) -> None:
        realm, biome = self.realm, question.biome
        if not spot:
            actor.emit(notice("way_unknown", biome))
        elif add_marker(realm, actor, spot[0], spot[1], "way_marker", biome):
            pin(realm, actor, PinGoal(question.goal))
            told = "way_underground" if realm.content.biomes[biome].role == "cave" else "way_told"
            actor.emit(notice(told, biome, way(actor.body.cell, spot), spot[2]))

    def close(self) -> None:
        if self._worker:
            self._worker.close()


def _ask_the_way(realm: Realm, actor: Actor, command: AskTheWay) -> None:
    goal = realm.system(Goals).possible.get(command.goal)
    if goal and isinstance(goal.on, Visited) and goal.on.biome:
        realm.system(Directions).ask(actor, command.goal, goal.on.biome)


FEATURE = Feature([Directions], handlers={AskTheWay: _ask_the_way})
