"""The orders in which searches take nodes from the open list."""

from astar_game.search.problem import Rank

TIES = ("smaller-h", "oldest", "newest")


def lowest_f(ties: str = "smaller-h") -> Rank:
    """A*, and Dijkstra when H is zero. The tie rule decides between equal F."""
    if ties == "smaller-h":
        return lambda g, h, age, node: (g + h, h, age, g, node)
    order = -1 if ties == "newest" else 1
    return lambda g, h, age, node: (g + h, order * age, g, node)


def lowest_h(ties: str = "smaller-h") -> Rank:
    """Greedy best-first. A tie is between equal H already, so only age can break it."""
    order = -1 if ties == "newest" else 1
    return lambda g, h, age, node: (h, order * age, g, node)


first_in: Rank = lambda g, h, age, node: (age, g, node)  # noqa: E731
last_in: Rank = lambda g, h, age, node: (-age, g, node)  # noqa: E731
