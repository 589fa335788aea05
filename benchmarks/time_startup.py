"""From the command to the first drawn frame: the Linux program against the source."""

import statistics
import subprocess
import tempfile
import time

from benchmarks.built import built_program
from benchmarks.harness import PROGRAM, report
from game.cli import GAMES

RUNS = 7


def _start_time(*command: str) -> float:
    start = time.perf_counter()
    pipes = subprocess.PIPE
    with subprocess.Popen([*command, "--script", "-"], stdin=pipes, stdout=pipes) as program:
        assert program.stdin and program.stdout
        program.stdin.write(b"frames 1\nstate\n")
        program.stdin.flush()
        assert program.stdout.readline()
        return 1000 * (time.perf_counter() - start)


def main() -> None:
    with built_program(__doc__) as binary, tempfile.TemporaryDirectory() as folder:
        for game in (None, *GAMES):
            arguments = ("--data-dir", f"{folder}/data", *(("--play", game) if game else ()))
            # Turn about, so that a busy spell slows both alike.
            pairs = [
                [_start_time(*command, *arguments) for command in (binary, PROGRAM)]
                for _ in range(RUNS)
            ]
            built, source = map(statistics.median, zip(*pairs, strict=True))
            report(f"starting the binary: {game or 'hub'}", built, "ms", source, "the source", 1)


if __name__ == "__main__":
    main()
