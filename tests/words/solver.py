"""Finds words in a grid by brute force. It shares no code with the generator."""

STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def readings(rows):
    """Every straight run of three cells or more, in all eight directions, with what it spells."""
    size = len(rows)
    for y in range(size):
        for x in range(size):
            for dx, dy in STEPS:
                text, cells = "", ()
                while 0 <= x + dx * len(text) < size and 0 <= y + dy * len(text) < size:
                    cell = (x + dx * len(text), y + dy * len(text))
                    text, cells = text + rows[cell[1]][cell[0]], (*cells, cell)
                    if len(text) >= 3:
                        yield text, cells


def locate(rows, word):
    """The (column, row) of each letter of a word."""
    return next(cells for text, cells in readings(rows) if text == word)


def check(rows, answers, forbidden):
    """Assert all that a puzzle promises. A palindrome's two readings are one place."""
    places = {}
    for text, cells in readings(rows):
        if text in forbidden or text in answers:
            places.setdefault(text, set()).add(frozenset(cells))
    homes = []
    for word in answers:
        assert len(places.get(word, ())) == 1, f"{word} is not in {rows} exactly once"
        homes += places[word]
    assert len(frozenset().union(*homes)) == sum(map(len, answers)), "two words share a cell"
    for word, found in places.items():
        for cells in found:
            assert any(cells <= home for home in homes), f"{rows} spells {word} by accident"
