"""What a search is given, and what it gives back.

Nodes are the integers below `Problem.size`, so that a search keeps its state in flat arrays. Steps
are plain tuples, because a million of them are made in a few seconds.
"""

import mmap
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from heapq import heapify
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

UNSEEN, OPEN, CLOSED = 0, 1, 2
NO_NODE = -1
_PAGED_FROM = 600_000

Move = tuple[int, float]
"""(offset, cost): the move leads from `node` to `node + offset`. Offsets let grid cells share one table."""

Change = tuple[int, float, float, int, int]
"""(node, G, H, parent, status): a node's new state. Its H stays the same throughout a search."""

Step = tuple[int, list[Change]]
"""The node taken from the open list, which closes it, and what that changed."""

Rank = Callable[[Any, Any, Any, Any], tuple[Any, ...]]
"""(G, H, age, node) to a sort key that ends in (G, node). The lowest key is expanded next.

Age counts the changes before this one. A search calls its rank with numbers, and the trace calls the
same function with arrays, which is why the open list on screen cannot disagree with the search.
"""


@dataclass(frozen=True)
class Problem:
    size: int
    start: int
    goal: int
    moves: Callable[[int, int], Iterable[Move]]
    """The moves out of (node, its parent). Only a search that prunes by direction looks at the parent."""
    h: Callable[[int], float]


class Found(NamedTuple):
    nodes: list[int]
    cost: float


Steps = Generator[Step, None, Found | None]
"""Yields step 0, which takes NO_NODE and fills the open list, then one step for each expansion."""


@dataclass(frozen=True)
class Search:
    """One run of one algorithm, not yet started."""

    size: int
    steps: Steps
    rank: Rank
    repair: Callable[[Any], "Search"] | None = None
    """Incremental searches only: given the changed world, go on from this run's state, which ends this run."""


def zeros(size: int, dtype: type[np.generic]) -> NDArray[Any]:
    """A table by node. A large one comes from the system a page at a time, as it is touched.

    So a search of a huge map starts at once, which counts when painting restarts it in every frame.
    """
    if size < _PAGED_FROM:
        return np.zeros(size, dtype)
    return np.frombuffer(mmap.mmap(-1, size * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY), dtype)


def node_tables(size: int) -> tuple[Any, Any, Any]:
    """Return status, G and parent for every node. Memory views index at Python's speed, unlike numpy arrays."""
    return zeros(size, np.uint8).data, zeros(size, np.float64).data, zeros(size, np.int32).data


def sweep(frontier: list[tuple[Any, ...]], g: Any) -> int:
    """Clear a heap of the entries that a better G has left behind, and return the length at which to do so again.

    Left alone they pile up until F rises, and then one step pops tens of thousands, which takes several frames.
    """
    frontier[:] = [entry for entry in frontier if entry[-2] == g[entry[-1]]]
    heapify(frontier)
    return 2 * len(frontier) + 64


def follow_parents(parent: Any, node: int) -> list[int]:
    """Return the nodes from the root of the search to `node`."""
    path = []
    while node != NO_NODE:
        path.append(node)
        node = parent[node]
    path.reverse()
    return path


def finish(steps: Steps) -> tuple[Found | None, int]:
    """Run a search to its end, and return what it found and how many nodes it expanded."""
    next(steps)
    expanded = 0
    try:
        while True:
            next(steps)
            expanded += 1
    except StopIteration as end:
        return end.value, expanded
