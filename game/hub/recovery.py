"""A way back into a small game whose saved progress makes it fail each time it is opened."""

from collections.abc import Callable
from functools import partial

from game.engine.jobs import Progress
from game.engine.saves.backups import Reason
from game.engine.saves.storage import LOCAL, Store
from game.engine.services import Listing
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.dialogs.work import work
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.hub.parts import present, progress_in

CRASHES = f"{LOCAL}crashes/"  # then a game's id
SUSPECT = 2  # crashes in a row
WITH_OWN_FILES = ("sandbox",)  # the profile holds none of its progress


def _crashes(profile: Store, game_id: str) -> int:
    return profile.load(CRASHES + game_id, int) or 0


def note_crash(profile: Store, game_id: str) -> None:
    profile.save({CRASHES + game_id: _crashes(profile, game_id) + 1})


def note_clean_exit(profile: Store, game_id: str) -> None:
    if _crashes(profile, game_id):
        profile.save({CRASHES + game_id: None})


def start_afresh(profile: Store, listing: Listing, progress: Progress) -> None:
    """What the player made stays, and the rest becomes a backup that stays."""
    profile.back_up(Reason.RESET, progress)
    old = progress_in(present(profile, listing.id), listing.user_content())
    profile.save(dict.fromkeys([*old, CRASHES + listing.id]))


def before_opening(host: Widget, listing: Listing, go: Callable[[], object]) -> None:
    """Call `go`; but first, if the game keeps crashing, offer to set its progress aside."""
    services = host.desktop.services
    profile = services.profile
    if listing.id in WITH_OWN_FILES or not profile.path or _crashes(profile, listing.id) < SUSPECT:
        go()
        return

    def done(_: None) -> None:
        services.journal.reload()
        go()

    reset = partial(work, host, "重置", partial(start_afresh, profile, listing), done)
    advice = (
        f"{listing.title}接连出错退出，可能是它的进度里有读不懂的内容。可以从头开始："
        "现在的进度会留在“存档 → 备份”里，词表、备忘录、照片和歌单不受影响。"
    )
    buttons = (
        Button("从头开始", lambda: dialog.close_then(reset), name="reset", tone=Tone.DANGER),
        Button("照常打开", lambda: dialog.close_then(go), name="open", tone=Tone.PRIMARY),
    )
    body = Label(advice, muted=True)
    dialog: Dialog = host.push(Dialog("存档提示", body, *buttons, cancel="取消", name="recovery"))
