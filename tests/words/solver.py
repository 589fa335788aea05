"""Finds words in a grid by brute force. It shares no code with the generator."""

STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def readings(rows):
    """Every straight run of two cells or more, in all eight directions, with what it spells."""
    size = len(rows)
    for y in range(size):
        for x in range(size):
            for dx, dy in STEPS:
                text, cells = "", ()
                while 0 <= x + dx * len(text) < size and 0 <= y + dy * len(text) < size:
                    cell = (x + dx * len(text), y + dy * len(text))
                    text, cells = text + rows[cell[1]][cell[0]], (*cells, cell)
                    if len(text) >= 2:
                        yield text, cells


def locate(rows, word):
    """The (column, row) of each letter of a word."""
    return next(cells for text, cells in readings(rows) if text == word)


def check(rows, answers, forbidden):
    """Assert all that a puzzle promises, and return each word's places.

    A palindrome's two readings are one place. An answer may also be read inside another.
    """
    places = {}
    for text, cells in readings(rows):
        if text in forbidden or text in answers:
            places.setdefault(text, set()).add(frozenset(cells))

    def homes(words, taken):
        if not words:
            return []
        for cells in places.get(words[0], ()):
            if not cells & taken and (rest := homes(words[1:], taken | cells)) is not None:
                return [cells, *rest]
        return None

    found = homes(sorted(answers, key=len, reverse=True), frozenset())
    assert found, f"{answers} do not each have cells of their own in {rows}"
    for word, each in places.items():
        for cells in each:
            assert any(cells <= home for home in found), f"{rows} spells {word} by accident"
    return places
