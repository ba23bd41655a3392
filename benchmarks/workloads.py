"""The maps and the pairs of ends that the benchmarks search."""

import random
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from astar_game import Level, load_level, solve
from astar_game.formats.reader import read_level
from astar_game.formats.scenario import Scenario

TYPICAL = ("den520d", "brc202d", "16room_000", "maze512-32-0", "Berlin_0_256")
"""Game, room, wide-maze and city maps: the ones that the speed targets are set on."""
CLUTTERED = ("random512-10-0", "maze512-1-0")
"""A wall's corner is never far away here, so JPS gains little."""


class Workload(NamedTuple):
    name: str
    level: Level
    scenarios: list[Scenario]

    def levels(self) -> list[Level]:
        return [replace(self.level, start=row.start, goal=row.goal) for row in self.scenarios]


def published(maps: Path, name: str, count: int) -> Workload:
    """A Moving AI map, with the middle scenario of each of `count` equal bands from short to long."""
    loaded = read_level(maps / "movingai" / f"{name}.map.scen")
    rows = sorted(loaded.scenarios, key=lambda row: row.length)
    return Workload(name, loaded.level, [rows[(2 * i + 1) * len(rows) // (2 * count)] for i in range(count)])


def window_sized(count: int) -> Workload:
    """The walls of the opening level, under the rules of the public maps, with seeded pairs of ends."""
    level = Level.from_array(load_level("riverside").grid.passable)
    free = level.grid.cells(np.flatnonzero(level.grid.passable).tolist())
    rng = random.Random(0)
    scenarios: list[Scenario] = []
    while len(scenarios) < count:
        start, goal = rng.sample(free, 2)
        if (cost := solve(level, "dijkstra", start=start, goal=goal).cost) is not None:
            scenarios.append(Scenario(0, start, goal, cost))
    return Workload(f"riverside ({level.width}x{level.height})", level, scenarios)
