"""What a skilful lock or clear is called."""

from game.tetromino.play import Event, Spin, What

SPINS = {Spin.FULL: "T 旋", Spin.MINI: "小 T 旋"}
SIZES = ("", "单消", "双消", "三消", "四消")


def praise(event: Event) -> list[str]:
    """Its T-spin, its run of difficult clears and its perfect clear, as far as it has them."""
    if event.what != What.CLEARED and event.rows:
        return []  # a lock that clears is praised with its clear
    words = []
    if event.spin is not Spin.NONE:
        words.append(SPINS[event.spin] + SIZES[min(len(event.rows), 4)])
    if event.back_to_back:
        words.append(f"背靠背 ×{event.back_to_back}")
    return words + ["全消！"] * event.perfect
