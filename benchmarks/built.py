"""The Linux program, for benchmarks that set it beside the source."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.harness import PROGRAM
from game.engine.paths import ROOT

PLATFORM = "manylinux_2_28_x86_64"


@contextmanager
def built_program(description: str) -> Iterator[tuple[str, ...]]:
    """Its command. It is built now, unless the command line names one."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--program", help="a `fangcun` built from this checkout")
    program = parser.parse_args().program
    with tempfile.TemporaryDirectory() as folder:
        if not program:
            build = ["setup.py", "build_apps", "--platforms", PLATFORM, "--build-base", folder]
            subprocess.run([sys.executable, *build], cwd=ROOT, check=True, capture_output=True)
        yield (program or f"{folder}/{PLATFORM}/fangcun", *PROGRAM[2:])
