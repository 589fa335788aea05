"""The real program, with a quick player who continues their world or else makes one.

It prints a line once they stand in it: the tile under them is loaded and lit, and a frame of the
scene has been drawn, with the curtain about to lift. It prints another once a frame has had that
tile's mesh. A script cannot do this, since it waits for all the land in view.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game import cli

if TYPE_CHECKING:
    from game.app import App


def _play(app: "App") -> Iterator[None]:
    from benchmarks.pressing import press
    from game.sandbox.client.ui.play import PlayScreen

    returning = any((app.services.folders.data / "worlds").glob("*.db"))
    for name in ("continue",) if returning else ("new_world", "create"):
        press(app.desktop, name)
        yield
    play = app.desktop.active_screen
    assert isinstance(play, PlayScreen)
    while not play.client.land.ready(play.client.body.x, play.client.body.y):
        yield
    print("standing", flush=True)
    body = play.client.body
    while all(tile.distance(body.x, body.y) for tile in play.scene.streamer.shown):
        yield
    print("drawn", flush=True)
    app.window.quit()


def main() -> None:
    run = cli._play

    def run_with_player(app: "App") -> None:
        moves = _play(app)
        app.base.taskMgr.add(lambda task: next(moves, None) or task.cont, "player", sort=60)
        run(app)

    cli._play = run_with_player
    cli.main()


if __name__ == "__main__":
    main()
