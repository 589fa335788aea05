"""The games, by id. A game's code is imported only when it is opened."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from PIL import Image

from game.engine.game import Game
from game.engine.services import Inspector, Listing, Services
from game.engine.user_content import UserContent


def _listing(
    game_id: str, title: str, blurb: str, *, has_user_content: bool = False, reminds: bool = False
) -> Listing:
    """`game/<id>/game.py` holds the class `<Id>Game`; the cover is in `models_procedural/<id>/`."""

    def cover(width: int, height: int) -> Image.Image:
        image: Image.Image = import_module(f"models_procedural.{game_id}.cover").cover(
            width, height
        )
        return image

    def open_game(services: Services, leave: Callable[[], None]) -> Game:
        kind: type[Game] = getattr(import_module(f"game.{game_id}.game"), f"{game_id.title()}Game")
        return kind(services, leave)

    def inspector(data: Path) -> Inspector:
        made: Inspector = import_module(f"game.{game_id}.trial").Inspector(data)
        return made

    def user_content() -> Sequence[UserContent]:
        return (
            import_module(f"game.{game_id}.user_content").USER_CONTENT if has_user_content else ()
        )

    def reminder(services: Services) -> Callable[[], str] | None:
        return (
            import_module(f"game.{game_id}.reminder").saved_reminder(services) if reminds else None
        )

    return Listing(game_id, title, blurb, cover, open_game, inspector, user_content, reminder)


CATALOG = (
    _listing("sandbox", "方寸世界", "采集、建造、活下去"),
    _listing("handheld", "掌机方块", "九十年代的黄色掌机"),
    _listing("rogue", "肉鸽方块", "消行升级，三选一"),
    _listing("words", "表情猎手", "看表情，找单词", has_user_content=True),
    _listing("pod", "复古触屏", "装得下游戏的播放器", has_user_content=True, reminds=True),
)
