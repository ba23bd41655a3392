"""Makes `python -m astar_game` the same as `astar-game`."""

import sys

from astar_game.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
