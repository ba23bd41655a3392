"""The commands that list and write levels."""

import tomllib
from pathlib import Path

import pytest

from astar_game.world.generators import GENERATORS

MOVING_AI = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"


def written(name):
    return tomllib.loads(Path(name).read_text(encoding="utf-8"))


def test_every_listed_name_is_a_level_of_that_size(run):
    levels, table = run("levels --json").json, run("levels").out
    assert len(levels) >= 19
    for level in levels:
        assert f": {level['width']}x{level['height']}, " in run(f"solve {level['name']}").out
        assert f"\n{level['name']} " in table


def test_convert_leaves_out_the_ends_that_the_source_lacks(run):
    Path("old.map").write_text(MOVING_AI)
    assert run("convert old.map new.toml").out == "Wrote new.toml: 3x2, no start, no goal.\n"
    level = written("new.toml")
    assert (level["map"].split(), level["costs"]) == ([".#.", "..."], "exact")
    assert not level.keys() & {"start", "goal"}


def test_convert_saves_the_flags(run):
    Path("old.map").write_text(MOVING_AI)
    run("convert old.map new.toml --start 0,0 --goal 2,0 --costs 10/14 --algorithm bfs")
    assert run("solve new.toml --json").json.items() >= {"algorithm": "bfs", "cost": 40}.items()


def test_convert_never_overwrites_an_imported_source(run):
    Path("old.map").write_text(MOVING_AI)
    Path("link.toml").hardlink_to("old.map")
    assert ".toml" in run("convert old.map old.map").refusal
    assert "never overwritten" in run("convert old.map link.toml").refusal
    assert Path("old.map").read_text() == MOVING_AI


def test_convert_may_rewrite_a_level_of_our_own(run, write_level):
    write_level("S.G")
    assert run("convert level.toml level.toml --goal 1,0").status == 0
    assert written("level.toml")["goal"] == [1, 0]


@pytest.mark.parametrize("kind", GENERATORS)
def test_a_generated_level_can_be_solved(run, kind):
    assert run(f"generate {kind} -o new.toml --size 31x17 --seed 4").status == 0
    assert [len(row) for row in written("new.toml")["map"].split()] == [31] * 17
    assert run("solve new.toml --moves 4").status == 0


def test_the_seed_that_was_picked_is_printed_and_repeats_the_level(run):
    seed = run("generate caves -o first.toml").out.split()[-1].rstrip(".")
    run(f"generate caves -o second.toml --seed {seed}")
    assert written("first.toml") == written("second.toml")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o a.toml --size 60", "60x40"),
        ("-o a.toml --size 5000x9", "4096"),
        ("-o none/a.toml", "folder"),
        ("-o a.png", ".toml"),
    ],
)
def test_generate_refuses_and_writes_nothing(run, tmp_path, flags, cause):
    assert cause in run(f"generate maze {flags}").refusal
    assert not list(tmp_path.iterdir())
