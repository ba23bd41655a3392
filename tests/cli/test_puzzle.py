import pytest
from PIL import Image


@pytest.mark.parametrize(("flags", "estimate"), [("", 9), ("--heuristic weak", 7), ("--heuristic good", 36)])
def test_the_textbook_board(run, flags, estimate):
    outcome = run(f"puzzle 813_45276 --json {flags}")
    assert (outcome.status, outcome.json["found"]) == (0, True)
    assert (outcome.json["moves"], outcome.json["estimate"]) == (9, estimate)


def test_good_expands_fewer_than_weak_and_says_what_it_gives_up(run):
    assert run("puzzle --json --heuristic weak").json["expanded"] in (14, 15)
    out = run("puzzle --heuristic good").out
    assert "A*: 9 moves, 11 expanded" in out
    assert "overestimates" in out
    assert "blank in the centre" in out


@pytest.mark.parametrize("algorithm", ["bfs", "dijkstra"])
def test_blind_searches_use_no_heuristic(run, algorithm):
    result = run(f"puzzle --json --algorithm {algorithm} --heuristic good").json
    assert result == run(f"puzzle --json --algorithm {algorithm} --heuristic zero").json
    assert (result["moves"], result["estimate"]) == (9, 0)


def test_the_solution_is_shown_board_by_board(run):
    assert run("puzzle 1234567_8 --goal 123456780").out.startswith("1 2 3   1 2 3\n4 5 6   4 5 6\n7 _ 8   7 8 _\n")
    assert run("puzzle 123456_78 --goal 123456780 --json").json["slides"] == [7, 8]


def test_a_very_long_solution_is_cut_short(run):
    out = run("puzzle --algorithm dfs").out
    assert "--json lists every slide" in out
    assert out.count("\n") < 30


def test_a_solved_board_takes_no_moves(run):
    assert run("puzzle 1238_4765 --json").json.items() >= {"found": True, "moves": 0, "expanded": 1}.items()


def test_an_unsolvable_board_is_status_1_with_nothing_expanded(run):
    outcome = run("puzzle 2138_4765 --json")
    assert outcome.status == 1
    assert outcome.json.items() >= {"found": False, "moves": None, "expanded": 0, "estimate": 2}.items()
    assert "parity" in run("puzzle 2138_4765").out


def test_the_tree_is_drawn_to_a_png(run):
    assert run("puzzle --tree tree.png --json").json["moves"] == 9
    with Image.open("tree.png") as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("12345678", "missing _"),
        ("--goal 11345678_", "--goal"),
        ("--goal 12345678_ --heuristic good", "blank in the centre"),
        ("--algorithm jps", "astar"),
        ("--tree tree.gif", ".png"),
    ],
)
def test_bad_input_is_refused(run, flags, cause):
    assert cause in run(f"puzzle {flags}").refusal
