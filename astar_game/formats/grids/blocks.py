"""Picks a grid's rows out of a file that also has a title, notes and blank lines."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import groupby, pairwise

Block = list[int]
"""The indexes of a grid's lines."""


def has_word(line: str, walls: Collection[str] = ()) -> bool:
    """Even a title such as "# Page" can be spelled in maze characters, so prose is told by its runs of letters."""

    def has_letters(text: str) -> bool:
        return len({symbol.lower() for symbol in set(text) if symbol.isalpha()}.difference("x", walls)) >= 3

    return has_letters(line) and any(map(has_letters, re.findall(r"[^\W\d_]{3,}", line)))


def find_blocks(rows: Sequence[str | None], belongs: Callable[[Block, Block], bool]) -> list[Block]:
    """Return the runs of rows, the largest first. In `rows`, None is a line of prose and "" a blank line.

    A blank line is as often a slip inside a grid as the end of it, so `belongs` is asked whether the
    paragraph below it continues the block above.
    """
    blocks: list[Block] = []
    for is_prose, run in groupby(range(len(rows)), lambda at: rows[at] is None):
        if is_prose:
            continue
        paragraphs = [list(lines) for is_filled, lines in groupby(run, lambda at: bool(rows[at])) if is_filled]
        for number, paragraph in enumerate(paragraphs):
            if number and belongs(blocks[-1], paragraph):
                blocks[-1] += paragraph
            else:
                blocks.append(paragraph)
    return sorted(blocks, key=lambda block: -sum(len(rows[at] or "") for at in block))


def second_grid(block: Block, other: Block) -> str:
    upper, lower = sorted((block, other))
    return (
        f"line {lower[0] + 1}: a second grid begins, after one on lines {upper[0] + 1} to {upper[-1] + 1}; "
        "keep one, or remove what stands between them"
    )


def skipped_lines(block: Block, lines: Sequence[str]) -> tuple[str, ...]:
    """Notes on what was passed over, around the grid and inside it."""
    notes = []
    if any(line.strip() for part in (lines[: block[0]], lines[block[-1] + 1 :]) for line in part):
        notes.append(f"the grid is on lines {block[0] + 1} to {block[-1] + 1}")
    if blank := sum(below - above - 1 for above, below in pairwise(block)):
        notes.append(f"blank lines skipped: {blank}")
    return tuple(notes)
