"""Run the benchmarks, or those named, each in a process of its own on a private X server.

Options after a name go to that benchmark.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

NAMES = sorted(file.stem.removeprefix("time_") for file in Path(__file__).parent.glob("time_*.py"))
X_SERVER = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    chosen, options = parser.parse_known_args()
    failed = False
    with subprocess.Popen(X_SERVER, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        env = os.environ | {
            "DISPLAY": f":{int(server.stdout.readline())}",
            "OPENBLAS_NUM_THREADS": "1",
            "ALSOFT_DRIVERS": "null",
            "ALSOFT_LOGLEVEL": "0",
        }
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # players do not compile the game at each launch
        try:
            for name in chosen.names or NAMES:
                print(f"== {name}", flush=True)
                command = [sys.executable, "-m", f"benchmarks.time_{name}", *options]
                failed |= subprocess.run(command, env=env, check=False).returncode != 0
        finally:
            server.terminate()
    sys.exit(failed)


main()
