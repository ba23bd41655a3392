import os
import re
import subprocess
import sys

import pytest

from astar_game import InputError, load_level
from astar_game.formats import bundled
from astar_game.formats.reader import read_level
from tests.formats.samples import encoded, layer, picture, pixels, tmx


@pytest.fixture
def levels(tmp_path, monkeypatch):
    folder = tmp_path / "levels"
    folder.mkdir()
    for name in ("100-last", "20-two-rooms", "03-meadow"):
        (folder / f"{name}.toml").write_text(f'name = "{name}"\nmap = "SG"')
    monkeypatch.setattr(bundled, "bundled_folder", lambda _: folder)
    return folder


def test_bundled_levels_come_in_the_order_of_their_numbers(levels):
    assert list(bundled.bundled_levels()) == ["meadow", "two-rooms", "last"]


def test_a_bundled_level_is_never_the_users_own(levels):
    assert read_level("two-rooms").level.name == "20-two-rooms"
    assert not read_level("two-rooms").own
    assert not read_level(levels / "03-meadow.toml").own


def test_a_file_comes_before_a_bundled_level_but_a_folder_does_not(levels, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "meadow").write_text("S#G\n...")
    (tmp_path / "last").mkdir()
    assert [load_level(name).width for name in ("meadow", "last")] == [3, 2]


def test_a_mistyped_name_gets_a_suggestion(levels):
    with pytest.raises(InputError, match=r"medow: no such file or bundled level; did you mean meadow\?"):
        load_level("medow")


@pytest.mark.parametrize(
    ("name", "words"),
    [("gone.tmx", "no such file"), ("", "a folder"), ("x" * 5000, ""), ("a\0b", "")],
    ids=range(4),
)
def test_a_path_that_cannot_be_read_is_named(tmp_path, name, words):
    with pytest.raises(InputError, match=f"^{re.escape(str(tmp_path / name))}: .*{words}"):
        load_level(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not a regular file"):
        load_level(tmp_path / "pipe")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(65 * 2**20)
    with pytest.raises(InputError, match="the limit is 64 MB"):
        load_level(tmp_path / "big.txt")


@pytest.mark.parametrize("name", ["a.toml", "a.map", "a.scen", "a.tmx", "a.json", "a.csv", "a"])
@pytest.mark.parametrize("content", [b"", b" \r\n\n", b"\xef\xbb\xbf"])
def test_an_empty_file_is_called_empty(refusal, name, content):
    assert refusal(content, name) == "the file is empty"


def test_a_binary_file_is_refused(refusal):
    assert "neither an image nor text" in refusal(b"PK\x03\x04\x00\x00\x81\x8d", "book.xlsx")


@pytest.mark.parametrize(
    ("content", "moves"),
    [
        ("type octile\nheight 3\nwidth 4\nmap\n.@..\n....\n...@\n", "8"),
        (tmx(layer("Collision", "0100/0000/0001")), "8"),
        (".#..\n....\n...#\n", "4"),
        ("[[0,1,0,0],[0,0,0,0],[0,0,0,1]]", "4"),
        (encoded(pixels(".#../..../...#")), "4"),
    ],
    ids=["moving-ai", "tiled", "maze", "matrix", "image"],
)
@pytest.mark.parametrize("name", ["cave", "cave.MAP"])
def test_an_import_is_known_by_its_content_and_is_never_the_users_own(opened, content, moves, name):
    loaded = opened(content, name)
    assert picture(loaded) == ".#../..../...#"
    assert (loaded.level.name, loaded.level.moves, loaded.level.costs, loaded.own) == (
        "cave",
        moves,
        "exact",
        False,
    )
    assert loaded.notes


def test_walls_that_do_not_apply_are_not_ignored_in_silence(opened):
    assert "--walls is not used" in opened('map = "S.G"', walls="#").notes[0]


def test_importing_the_library_loads_neither_pillow_nor_the_tiled_reader():
    script = "import sys, astar_game; print([m for m in sys.modules if m in ('PIL', 'astar_game.formats.tiled')])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
