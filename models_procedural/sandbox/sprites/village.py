"""Village."""

SPRITES: dict[str, str] = {}
