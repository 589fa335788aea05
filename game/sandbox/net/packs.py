"""The host's content packs, as data. A guest checks them, and keeps them for the visit."""

from pathlib import Path

from game.engine.errors import PlayerError
from game.sandbox.content.loading import MOST_PACKS, load_packs, player_packs
from game.sandbox.content.pack import MOST_FILES, PlayerPack, plain
from game.sandbox.content.registry import Content

LARGEST = 16 * 2**20  # of all packs together
SENT = (".toml", ".png")
Packs = list[dict[str, bytes]]


def gather_packs(data_folder: Path) -> Packs:
    chosen = [
        {n: f for n, f in p.files.items() if n.endswith(SENT)} for p in player_packs(data_folder)
    ]
    if sum(file.stat().st_size for files in chosen for file in files.values()) > LARGEST:
        raise PlayerError(f"内容包加起来超过了 {LARGEST // 2**20} MB，传不给朋友。")
    return [{name: file.read_bytes() for name, file in files.items()} for files in chosen]


class _ReceivedPack(PlayerPack):
    """Its files are written under numbers, so no name that was sent becomes a path."""

    def __init__(self, folder: Path, files: dict[str, bytes]) -> None:
        self._received = files
        super().__init__(folder)

    def _list(self, folder: Path, depth: int) -> None:
        folder.mkdir()
        for number, (name, data) in enumerate(self._received.items()):
            self.files[plain(name)] = file = folder / str(number)
            file.write_bytes(data)


def content_with(packs: Packs, scratch: Path) -> Content:
    try:
        if len(packs) > MOST_PACKS or any(len(files) > MOST_FILES for files in packs):
            raise PlayerError("文件太多了")
        return load_packs([_ReceivedPack(scratch / str(n), files) for n, files in enumerate(packs)])
    except PlayerError as error:
        raise PlayerError("房主的内容包有问题，没能通过检查。") from error
