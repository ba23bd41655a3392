import math
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from astar_game.errors import InputError
from astar_game.world.generators import GENERATORS, generate
from tests.support import reference_cost, reference_graph

SIZES = [(1, 1), (2, 1), (1, 9), (2, 2), (3, 3), (4, 3), (3, 30), (5, 5), (8, 6), (13, 14), (24, 21)]


@pytest.mark.parametrize("kind", GENERATORS)
def test_the_ends_are_apart_and_connected_at_every_size(kind):
    for size in SIZES:
        for seed in range(5):
            level = generate(kind, *size, seed)
            assert (level.width, level.height) == size
            assert level.start != level.goal or size == (1, 1)
            assert reference_cost(replace(level, moves="4")) is not None


@pytest.mark.parametrize("kind", GENERATORS)
def test_the_seed_decides_the_level(kind):
    assert generate(kind, 60, 40, 7) == generate(kind, 60, 40, 7)
    assert generate(kind, 60, 40, 7).grid != generate(kind, 60, 40, 8).grid


@pytest.mark.parametrize("kind", GENERATORS)
def test_a_level_has_obstacles_and_a_long_way_to_go(kind):
    for seed in range(15):
        level = generate(kind, 60, 40, seed)
        assert 0.1 < np.mean(~level.grid.passable) < 0.7
        assert math.dist(*level.ends) > 35


@pytest.mark.parametrize("kind", ["maze", "division"])
def test_a_maze_has_one_way_between_any_two_places(kind):
    level = replace(generate(kind, 19, 15, 3), moves="4")
    assert nx.is_tree(reference_graph(level).to_undirected())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("swamp", 9, 9, 1), "one of: maze"), (("maze", 0, 9, 1), "0x9"), (("maze", 9, 9, -1), "seed is -1")],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        generate(*arguments)
