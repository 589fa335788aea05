"""What a clear or a T-spin is worth, before a game's own factors."""

from game.tetromino.play import Event, Spin, What
from game.tetromino.ruleset import RuleSet


def base_points(rules: RuleSet, event: Event) -> int:
    """For a clear, or for a lock that clears nothing. Any other event is worth 0."""
    if event.what != What.CLEARED and (event.what != What.LOCKED or event.rows):
        return 0
    skill, rows = rules.skill, min(len(event.rows), 4)
    points: float = (0, *rules.scoring.clears)[rows]
    if skill is None:
        return round(points)
    if event.spin is not Spin.NONE:
        table = skill.spins if event.spin is Spin.FULL else skill.minis
        points = max(points, table[min(rows, len(table) - 1)])
    if event.back_to_back:
        points *= skill.back_to_back
    return round(points + (skill.perfect[rows - 1] if event.perfect else 0))
