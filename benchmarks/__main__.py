"""Run the benchmarks, and print their tables as Markdown."""

import argparse
import os
import platform
from collections.abc import Callable
from pathlib import Path

from benchmarks import family, largest, recording, repair, scaling
from benchmarks.report import Report, Target, targets_table


def _race(args: argparse.Namespace) -> Report:
    from benchmarks import race  # Only this part needs the `bench` extra.

    return race.measure(args.maps, args.rounds, args.chart)


def _frames(args: argparse.Namespace) -> Report:
    from benchmarks import frames  # It imports pygame.

    return frames.measure(args.maps)


PARTS: dict[str, Callable[[argparse.Namespace], Report]] = {
    "race": _race,
    "family": lambda args: family.measure(args.maps),
    "recording": lambda args: recording.measure(args.maps, args.rounds),
    "repair": lambda args: repair.measure(args.maps),
    "scaling": lambda args: scaling.measure(args.rounds),
    "largest": lambda args: largest.measure(),
    "frames": _frames,
}


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument(
        "--maps",
        type=Path,
        default=os.environ.get("ASTAR_GAME_MAPS"),
        help="a folder whose movingai/ holds the public maps (default: $ASTAR_GAME_MAPS)",
    )
    parser.add_argument("--rounds", type=int, choices=range(1, 10), default=3, help="a time is the best of these")
    parser.add_argument("--chart", type=Path, metavar="FILE.png", help="draw the race here")
    args = parser.parse_args()
    if not (args.maps and (args.maps / "movingai").is_dir()):
        parser.error("give --maps, or set ASTAR_GAME_MAPS, to a folder that holds movingai/")

    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    targets: list[Target] = []
    for part in args.only:
        report = PARTS[part](args)
        print(*(table.markdown() for table in report.tables), sep="\n", flush=True)
        targets += report.targets
    if targets:
        print(targets_table(targets).markdown())


if __name__ == "__main__":
    main()
