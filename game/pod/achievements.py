"""The device's own achievements."""

from game.engine.journal import Achievement
from game.pod.system import System
from models_procedural.pod.photos import PHOTOS

SNAKE_SPEEDS = ("slow", "normal", "fast")


def achievements(system: System) -> list[Achievement]:
    def best(key: str) -> int:
        return system.best(key) or 0

    solved = sum(bool(best(f"puzzle/{name}")) for name in PHOTOS)
    snake = max(best(f"snake/{speed}") for speed in SNAKE_SPEEDS)
    endings = sum(len(thread.endings) for thread in system.conversations.threads.values())
    return [
        Achievement("shutter", "快门不停", "用相机拍 5 张照片", best("camera/shots"), 5),
        Achievement("puzzles", "拼图能手", "拼好相册里的 3 张画", solved, 3),
        Achievement("snake", "长蛇出洞", "贪吃蛇得到 200 分", snake, 200),
        Achievement("bricks", "破壁而出", "打通打砖块的前 3 关", best("bricks/level"), 3),
        Achievement("combo", "一气呵成", "在音乐里达成 100 连击", best("music/combo"), 100),
        Achievement("endings", "聊得来", "在信息里聊出 6 个结局", endings, 6),
    ]
