"""Run the benchmarks, and print the tables of docs/speed.md."""

import argparse
import importlib
import os
import platform
from functools import partial

from benchmarks.timing import engine, race_heading, timed

RACES = ["art", "maps", "prototypes", "relevance"]
PARTS = [*RACES, "labs", "limits", "reading", "grading", "exercises", "waiting"]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    chosen = parser.parse_args().parts or PARTS
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    if set(chosen) & set(RACES):
        race_heading()
    for part in sorted(set(chosen), key=PARTS.index):
        with engine("auto" if part in ("grading", "waiting") else "always"):
            timed(partial(importlib.import_module, f"benchmarks.{part}")).result.run()  # quietly


if __name__ == "__main__":
    main()
