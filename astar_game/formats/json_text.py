"""Parses JSON, for the formats that use it."""

import json
from typing import Any

from astar_game.errors import InputError


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it ends too soon; is the file cut short?" if cut else error.msg
        raise InputError(f"line {error.lineno}, column {error.colno}: not valid JSON: {cause}") from None
    except ValueError:
        raise InputError("the JSON holds a number with thousands of digits") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply to be a map") from None
