import pytest

from astar_game.formats.scenario import Scenario
from tests.formats.samples import picture

MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"
ROW = "3\tmaps/dao/my cave.map\t4\t2\t0\t0\t2\t0\t2.00\n"


@pytest.fixture
def cave(tmp_path):
    (tmp_path / "my cave.map").write_text(MAP)
    return tmp_path / "my cave.map"


@pytest.mark.parametrize(
    "text",
    [
        MAP,
        MAP.replace("\n", "\r\n").rstrip(),
        MAP.replace("\n", "  \n"),
        MAP.replace("\n", "\n\n"),
        MAP.upper(),
        MAP.lower(),
        "A cave\n\n" + MAP + "\nDrawn in 2012.\n",
        MAP.replace("height 2\nwidth 4", "width 4\nheight 2"),
    ],
)
def test_ground_and_swamp_are_floor_and_mark_no_ends(opened, text):
    assert picture(opened(text)) == "...#/##~."


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (MAP[:20], "cut short"),
        (MAP[:-5], "ends after 1 of its 2 rows"),
        (MAP[:-2], "line 6: the row has 3 cells, but the width is 4"),
        (MAP + "....\n", "line 7: the map has more rows"),
        (MAP.replace("W", "?"), "line 6, cell (2, 1): '?'"),
        (MAP.replace("height 2", "height two"), "line 2: height is 'two'"),
        (MAP.replace("height 2", "height 999999999"), "4x999999999"),
        (MAP.replace("width 4\n", ""), "no line `width N`"),
    ],
)
def test_a_faulty_map_is_refused_with_its_place_and_cause(refusal, text, words):
    assert words in refusal(text, "cave.map")


def test_a_scenario_file_opens_its_map_with_the_first_ends(opened, cave):
    loaded = opened("version 1.0\n" + ROW + "\n0 maps/dao/my cave.map 4 2 3 1 3 1 0\n", "runs.scen")
    assert picture(loaded) == "S.G#/##~."
    assert loaded.scenarios == (Scenario(3, (0, 0), (2, 0), 2.0), Scenario(0, (3, 1), (3, 1), 0.0))
    assert loaded.sources == (cave,)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("", "no scenarios"),
        (ROW + ROW[:-8], "line 3"),
        (ROW.replace("my cave", "other"), "line 2: its map 'other.map' is missing"),
        (ROW + ROW.replace("my cave", "other"), "line 3: the map is"),
        (
            ROW + ROW.replace("4\t2", "512\t512"),
            "line 3: the scenario does not fit my cave.map: it is for a 512x512",
        ),
        (ROW + ROW.replace("2\t0\t2.00", "3\t0\t2.00"), "goal (3, 0) is on a wall"),
        (ROW + ROW.replace("2\t0\t2.00", "9\t0\t2.00"), "goal (9, 0) is outside"),
    ],
)
def test_scenarios_that_do_not_fit_are_refused(refusal, cave, rows, words):
    assert words in refusal("version 1\n" + rows, "runs.scen")
