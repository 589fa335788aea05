import sys

import pytest

from game.engine.errors import PlayerError
from tests.caps import OverrunError, capped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")


def test_a_reader_that_spins_is_stopped():
    with pytest.raises(OverrunError, match="long"), capped(seconds=0.05):
        while True:
            pass


def test_a_reader_that_swells_is_stopped_even_if_it_calls_that_a_refusal():
    def read():
        try:
            bytearray(200 << 20)
        except MemoryError:
            raise PlayerError("读不了") from None

    with pytest.raises(OverrunError, match="memory"), capped(megabytes=50):
        read()
