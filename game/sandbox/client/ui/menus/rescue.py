"""What the player is offered when a world cannot be opened, or cannot be saved."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.engine.paths import exists
from game.engine.saves.backups import REASON_NAMES, Backup, Backups, Repair
from game.engine.saves.storage import Store
from game.engine.saves.storefile import DamagedStoreError, StoreError
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.backup_list import what_was_kept
from game.engine.ui.dialogs.dialog import Dialog, alert, confirm
from game.engine.ui.dialogs.work import ask_export, work
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.ui.host import Host
from game.sandbox.storage.archive import CHUNK_KEY
from game.sandbox.storage.exchange import export_world, packs_left_behind

RECORD_NAMES = {
    "host": "你的位置和背包",
    "containers": "箱子和熔炉里的东西",
    "creatures": "生物",
    "drops": "地上的物品",
    "circuits": "电路的状态",
    "map": "一部分地图",
    "sky": "时间和天气",
}


def _export(host: Widget, store: Store, name: str) -> None:
    """An open world's store holds all that could not be written, so an export is complete."""

    def export(target: Path, progress: Progress) -> str:
        export_world(store, target, progress)
        return packs_left_behind(host.desktop.services.folders.data)

    ask_export(host, name, [".json"], export)


def offer_export(host: Widget, store: Store, name: str, problem: str) -> None:
    advice = f"{problem}可以接着玩，但建议先把世界导出到别的磁盘。"
    confirm(host, "存档提示", advice, "导出", partial(_export, host, store, name), Tone.PRIMARY)


def ask_before_losing(host: Widget, store: Store, name: str, go: Callable[[], object]) -> None:
    while not store.problems.empty():  # this dialog says it all
        store.problems.get()
    warning = f"{store.failure}。现在离开，上次保存之后的进度就没有了。可以先把世界导出到别的磁盘。"
    leave = Button("仍然离开", lambda: dialog.close_then(go), name="leave", tone=Tone.DANGER)
    rescue = Button("导出", lambda: _export(dialog, store, name), name="export", tone=Tone.PRIMARY)
    dialog: Dialog = host.push(
        Dialog(
            "世界没能保存", Label(warning, muted=True), leave, rescue, cancel="留下", name="unsaved"
        )
    )


def explain_failure(host: Widget, game: Host, path: Path, problem: PlayerError) -> None:
    if isinstance(problem, DamagedStoreError):
        offer = partial(_offer_repair, host, game, path, problem)
        work(host, "查找备份", Backups(path).newest_good, offer)
    else:
        others = "，其他世界不受影响" * isinstance(problem, StoreError)  # a broken pack stops all
        reason = str(problem).removesuffix("。")
        alert(host, "打不开这个世界", f"{reason}。世界的文件没有被改动{others}。")


def _things(keys: Sequence[str]) -> str:
    """Records, in the player's words."""
    chunks = sum(CHUNK_KEY.fullmatch(key) is not None for key in keys)
    parts = (key.split("/")[:2][-1] for key in keys if not CHUNK_KEY.fullmatch(key))
    names = sorted({RECORD_NAMES.get(part, "一些零星的记录") for part in parts})
    return "、".join([f"{chunks} 片土地"] * bool(chunks) + names)


def _offer_repair(
    host: Widget, game: Host, path: Path, problem: PlayerError, backup: Backup | None
) -> None:
    def repaired(repair: Repair) -> None:
        lines = (
            repair.borrowed and f"用备份补上的：{_things(repair.borrowed)}。",
            repair.lost and f"没能救回来的：{_things(repair.lost)}。",
            what_was_kept(repair),
        )
        news = "\n".join(str(line) for line in lines if line)
        alert(host, "世界已恢复", news, partial(game.open_world, path))

    def choice(text: str, name: str, repair: Callable[..., Repair]) -> Button:
        begin = partial(work, host, text, partial(repair, path, backup), repaired)
        return Button(text, lambda: dialog.close_then(begin), name=name)

    salvageable = exists(path) or not backup
    buttons = [choice("尽量抢救", "mend", game.worlds.mend)] if salvageable else []
    advice = "没有可用的备份。抢救会留下还读得出的一切，读不出的土地将重新生成。"
    if backup:
        buttons.append(choice("恢复备份", "restore", game.worlds.restore))
        advice = f"最近的完好备份是 {backup.when} 的（{REASON_NAMES[backup.reason]}）。"
        advice += "也可以抢救：读得出的都留下，其余用备份补上。" * salvageable
    advice += "\n原文件都会另外保留。" * exists(path)
    buttons[-1].tone = Tone.PRIMARY
    body = Label(f"{problem}，其他世界不受影响。\n{advice}", muted=True)
    dialog: Dialog = host.push(
        Dialog("这个世界出了问题", body, *buttons, cancel="取消", name="damaged", span=30)
    )
