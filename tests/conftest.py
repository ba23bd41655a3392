import os

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def user_folder(tmp_path_factory, monkeypatch):
    """Keep preferences and recovery copies out of the real user's folder."""
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("ASTAR_GAME_HOME", str(folder))
    return folder
