"""The sandbox as a game: its start menu, and one open world."""

import io
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.achievements import Achievement
from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.engine.machine import Machine
from game.engine.pacing import LONGEST_STEP
from game.engine.saves.storage import Store
from game.engine.system import memory
from game.engine.ui.dialogs.dialog import alert, confirm, meanwhile, toast
from game.engine.ui.dialogs.work import work
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.render.screenshots import photograph
from game.sandbox.client.ui.host import Host, Invitation, Search
from game.sandbox.client.ui.menus.rescue import ask_before_losing, explain_failure, offer_export
from game.sandbox.client.ui.menus.start import RotateNotice, StartMenu
from game.sandbox.client.ui.play import PlayScreen
from game.sandbox.client.ui.theme import wear_theme
from game.sandbox.client.ui.together.join import RejoinDialog
from game.sandbox.client.ui.together.persona import saved_persona
from game.sandbox.common.guests import LONGEST_PLAYER_NAME, Persona, one_line, same_name
from game.sandbox.content.loading import PACKS, load_content
from game.sandbox.content.nature import LandId
from game.sandbox.content.registry import Content
from game.sandbox.preparation import Preparation
from game.sandbox.storage.worlds import THUMBNAIL, Meta, Worlds, opened, peek
from game.sandbox.trial import check_world
from game.sandbox.world.features import RULES
from game.sandbox.world.world import LocalConnection, World

if TYPE_CHECKING:  # the network is imported only when a player asks for it
    from game.sandbox.sharing import OpenWorld
    from game.sandbox.visit import Visit
    from game.sandbox.visiting import Visiting

LAST_WORLD = "sandbox/last"


class State(Enum):
    MENU = auto()
    WORLD = auto()
    VISIT = auto()


def _thumbnail(play: PlayScreen) -> bytes:
    picture = io.BytesIO()
    photograph(play.scene, THUMBNAIL).save(picture, "JPEG", quality=85)
    return picture.getvalue()


class SandboxGame(Host):
    """It runs the world, and joins it with a client like any other."""

    id = "sandbox"
    _achieved: tuple[object, Sequence[Achievement]] = None, ()  # and what they were made from

    def start(self) -> None:
        wear_theme(self)
        self.worlds = Worlds(self.services.folders.data)
        self.world: World | None = None
        self.play: PlayScreen | None = None
        self._has_played = False
        self.open: OpenWorld | None = None
        self._visiting: Visiting | None = None
        self._ticket: tuple[str, str, Persona] | None = None  # of the last visit
        self._due = 0.0  # when a script's next step is, while time is real
        self.latest = None
        self._rotate: RotateNotice | None = None
        self._preparation = Preparation(self.services.folders.data, self.services.jobs)
        self._file = self.cleanup.enter_context(ExitStack())  # the open world's store
        self._machine = Machine(
            {
                State.MENU: (self._enter_menu, [State.WORLD, State.VISIT]),
                State.WORLD: (self._enter_world, [State.MENU]),
                State.VISIT: (self._enter_visit, [State.MENU]),
            }
        )
        self.cleanup.callback(self._machine.close)
        self._machine.go(State.MENU)

    @property
    def content(self) -> Content:
        return self._preparation.content

    def _plain_content(self) -> Content:
        return load_content() if (self.services.folders.data / PACKS).exists() else self.content

    def expect_world(self, seed: int, height: int, land: LandId) -> None:
        self._preparation.expect(seed, height, land)

    def _enter_menu(self, scope: ExitStack, problem: PlayerError | None = None) -> None:
        self._file.close()
        self.next_seed = self.services.random("world").randrange(10**9)
        menu = self.show(scope, StartMenu(self))
        if problem and self.latest:
            explain_failure(menu, self, self.latest.path, problem)

    def _enter_world(self, scope: ExitStack, store: Store) -> None:
        if self._has_played:  # a closed world is megabytes of cycles, which play never collects
            memory.release()
        self._has_played = True
        services = self.services
        try:
            content, rng = self.content, services.random("sandbox")
            world = World(store, content, RULES, rng, self._now, self._preparation.take_terrains)
            scope.callback(world.close)
            self.actor = world.join(persona=saved_persona(services.profile))
            world.load_underfoot(self.actor)
        except PlayerError as error:
            self._machine.go(State.MENU, error)
            return
        scope.callback(self._forget_world)
        client = Client(content, world.terrains, LocalConnection(world, self.actor))
        self.world, self.play = world, self.show(scope, PlayScreen(self, client))
        scope.callback(self._save_with_picture, world, self.play)
        scope.callback(self.stop_inviting)

    def _now(self) -> str:
        return self.services.calendar.now().isoformat()

    def _enter_visit(self, scope: ExitStack, visit: "Visit") -> None:
        from game.sandbox.visiting import Visiting

        self._has_played, self._visiting = True, self.add(Visiting(self, visit, self._end_visit))
        scope.callback(setattr, self, "_visiting", None)
        scope.callback(self._visiting.destroy)
        self._visiting.begin()

    def invite(self) -> Invitation:
        from game.sandbox.sharing import OpenWorld

        assert self.world and self.play
        self.open = self.open or OpenWorld(
            self.world, self.services.settings, self.services.folders.data
        )
        self.open.server.show_picture(_thumbnail(self.play))
        return self.open

    def stop_inviting(self) -> None:
        if self.open:
            self.open.server.close()
            self.open = None

    def take_persona(self, persona: Persona) -> bool:
        guests = self.open.guests.values() if self.open else ()
        if free := not any(same_name(each.persona.name, persona.name) for each in guests):
            self.actor.persona = persona
        return free

    def search(self) -> Search:
        from game.sandbox import sharing

        return sharing.Search(self.services.settings)

    def join_world(self, screen: Widget, address: str, code: str, persona: Persona) -> None:
        from game.sandbox.sharing import private_key
        from game.sandbox.visit import Visit

        key, self._ticket = private_key(self.services.profile), (address, code, persona)
        work(
            screen,
            "加入",
            lambda progress: Visit(address, code, persona, key, progress, self._plain_content()),
            partial(self._machine.go, State.VISIT),
        )

    def obey(self, options: Mapping[str, str]) -> None:
        usual = saved_persona(self.services.profile) or Persona("旅人", 1)
        name = one_line(options.get("name", "")) or usual.name
        if len(name) > LONGEST_PLAYER_NAME:
            raise PlayerError(f"名字最多 {LONGEST_PLAYER_NAME} 个字。")
        self.join_world(
            self.children[0], options["join"], options.get("code", ""), Persona(name, usual.look)
        )

    def _end_visit(self, reason: str) -> None:
        from game.sandbox.net.joining import LOST
        from game.sandbox.net.messages import REASONS

        self._machine.go(State.MENU)
        menu, ticket = self.children[-1], self._ticket
        if reason in (LOST, REASONS["broken"]) and ticket:
            menu.push(RejoinDialog(self, reason, *ticket))
        else:
            alert(menu, "已离开这个世界", reason)

    @property
    def _shown(self) -> PlayScreen | None:
        """Of this world or another's."""
        return self._visiting.play if self._visiting else self.play

    def _forget_world(self) -> None:
        self.world = self.play = None
        del self.actor

    def try_world(self, file: Path, progress: Progress) -> None:
        check_world(self.content, file, progress)

    def create_world(self, meta: Meta) -> None:
        try:
            path = self.worlds.create(meta)
        except PlayerError as error:
            alert(self.desktop.active_screen or self, "无法新建世界", str(error))
        else:
            self.open_world(path)

    def open_world(self, path: Path) -> None:
        screen = self.desktop.active_screen or self
        with meanwhile(screen, "正在打开世界…"):
            try:
                store = self._file.enter_context(opened(path, backed_up=True))
            except PlayerError as error:
                explain_failure(screen, self, path, error)
                return
            self.services.profile.save({LAST_WORLD: path.name})
            self._machine.go(State.WORLD, store)

    def find_latest(self) -> None:
        last = self.services.profile.load(LAST_WORLD, str)
        found = [peek(path) for path in self.worlds.paths() if path.name == last]
        self.latest = next(iter(found or self.worlds.entries()), None)

    def resume(self) -> None:
        if self.latest:
            self.open_world(self.latest.path)

    def left_off(self) -> str:
        meta = self.world.meta if self.world else self.latest and self.latest.meta
        return f"第{meta.day}天·{meta.name}" if meta else ""

    def achievements(self) -> Sequence[Achievement]:
        """The goals, whichever world each was reached in."""
        page = self.services.journal[self.id]
        if not self._shown:
            return page.achievements
        client = self._shown.client
        goals, earned = client.content.goals, {*page.earned, *client.progress.goals}
        if (goals, earned) != self._achieved[0]:
            self._achieved = (
                (goals, earned),
                [
                    Achievement(goal.title, goal.plain_hint, id=key, reached=int(key in earned))
                    for key, goal in goals.items()
                ],
            )
        return self._achieved[1]

    def before_leaving(self, go: Callable[[], object]) -> None:
        self.save()
        if (world := self.world) and not world.store.flush():
            ask_before_losing(self.desktop.active_screen or self, world.store, world.meta.name, go)
        else:
            go()

    def stores(self) -> Sequence[Store]:
        return [self.world.store] if self.world else []

    def leave_to_hub(self) -> None:
        self._leave_for(self.leave)

    def leave_world(self) -> None:
        self._leave_for(lambda: self._machine.go(State.MENU))

    def _leave_for(self, go: Callable[[], object]) -> None:
        def leave() -> None:
            with meanwhile(self.desktop.active_screen or self, "正在保存…"):
                self.before_leaving(go)

        if self.open and self.open.server.seats:
            warning = "还有朋友在玩。你一离开他们就会断开，东西都会存好。"
            confirm(self.desktop.active_screen or self, "离开世界", warning, "离开", leave)
        else:
            leave()

    def save(self) -> None:
        if self.world:
            self.world.save()

    def save_by_hand(self) -> None:
        assert self.world and self.play
        self.world.save()
        store = self.world.store
        if store.flush():
            toast(self.play, "已保存")
        elif store.problems.empty():
            store.problems.put(f"仍然无法保存：{store.failure}。")

    def _save_with_picture(self, world: World, play: PlayScreen) -> None:
        for overlay in play.overlays:
            overlay.destroy()
        world.save(leaving=True)
        if not (self._rotate or play.client.status.death or play.scene.streamer.progress < 0.2):
            world.save({"thumbnail": _thumbnail(play)})

    def suspend(self) -> None:
        if self._shown:
            self._shown.pause()

    def settle(self) -> None:
        """The view, the near land and the surveys of the far land each wait for the one before."""
        world, play = self.world, self.play
        if self._visiting:
            self._visiting.settle()
        while world and play:
            play.scene.stream()
            world.load(wait=True)
            play.catch_up()
            play.scene.settle()
            if play.scene.streamer.progress == 1:
                break

    def step(self, dt: float) -> None:
        if self.services.scripted and (self._visiting or self.open):  # time is real, for the others
            self._due = max(self._due + dt, time.monotonic() - LONGEST_STEP)
            time.sleep(max(0.0, self._due - time.monotonic()))
        if self.world and self.play:
            self._run(self.world, self.play, dt)
        upright = self.rect.h > self.rect.w
        if self._rotate and (not upright or self.children[-1] is not self._rotate):
            self._rotate.destroy()
            self._rotate = None
        if upright and not self._rotate:
            self.suspend()
            self._rotate = self.add(RotateNotice(self))

    def _run(self, world: World, play: PlayScreen, dt: float) -> None:
        problem: PlayerError | None = None
        try:
            play.steer(dt)
            if self.open:
                self.open.server.take_commands()
            world.advance(dt)
            if self.open:
                self.open.server.send_events()
                if self.open.server.seats:  # a still screen is stepped too seldom for guests
                    self.desktop.redraw()
        except PlayerError as error:  # such as land with too many blocks of missing packs
            problem = error
        if problem := problem or world.store.damage:
            self._machine.go(State.MENU, problem)
        elif not world.store.problems.empty():
            offer_export(play, world.store, world.meta.name, world.store.problems.get())

    def describe(self) -> dict[str, object]:
        if self._visiting:
            return self._visiting.describe()
        if not (self.world and self.play):
            return {}
        self.play.client.send_look()
        return self.world.describe(self.actor) | self.play.client.workbench.describe()
