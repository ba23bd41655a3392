"""Tiled has no notion of a wall or a start. These are the names that game developers give them."""

import re
from typing import Any

from astar_game.formats.tiled.fields import Fields
from astar_game.formats.tiled.objects import MapObject

_COLLISION_WORDS = {"collision", "collisions", "obstacle", "obstacles", "blocked"}
_FILLER_WORDS = {"layer", "tile", "tiles", "object", "objects", "map"}
_NEGATIONS = {"no", "non", "not", "without"}
_BLOCKING_PROPERTIES = ("collides", "solid", "blocked")
_WALL_OBJECTS = {"wall", "blocker", "collision"}
_END_OBJECTS = {"start": {"start", "player", "spawnpoint"}, "goal": {"goal", "exit", "end"}}


def is_collision_name(name: str) -> bool:
    """
    >>> [is_collision_name(name) for name in ("TreeCollisions", "solid_2", "No collision", "Solid colour")]
    [True, True, False, False]
    """
    # The name is split both as it stands and at its capitals, so that letter case never hides a word.
    for spelling in (name, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)):
        words = set(re.findall(r"[^\W\d_]+", spelling.lower())) - _FILLER_WORDS
        if words in ({"solid"}, {"solids"}) or (words & _COLLISION_WORDS and not words & _NEGATIONS):
            return True
    return False


def is_walls_name(name: str) -> bool:
    return name.lower() == "walls"


def blocking_property(properties: dict[str, Any]) -> str | None:
    return next((name for name in _BLOCKING_PROPERTIES if Fields(properties).flag(name)), None)


def _labels(item: MapObject) -> list[str]:
    return [re.sub(r"[\s_-]", "", label.lower()) for label in (item.name, item.kind)]


def wall_label(item: MapObject) -> str | None:
    return next((label for label in _labels(item) if label in _WALL_OBJECTS), None)


def end_of(item: MapObject) -> str | None:
    """Return "start" or "goal". Names match whole: a `spawn` is a monster, and a `dead end` is no goal."""
    return next((end for label in _labels(item) for end, names in _END_OBJECTS.items() if label in names), None)
