"""What a benchmark gives back, and its Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Target(NamedTuple):
    what: str
    wanted: str
    measured: str
    met: bool


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        lines = [self.header, ["---"] * len(self.header), *self.rows]
        return f"### {self.title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


@dataclass(frozen=True)
class Report:
    tables: Sequence[Table]
    targets: Sequence[Target]


def targets_table(targets: Sequence[Target]) -> Table:
    rows = [(target.what, target.wanted, target.measured, "yes" if target.met else "**no**") for target in targets]
    return Table("Targets", ("what", "target", "measured", "met"), rows)


def ms(seconds: float) -> str:
    """Milliseconds, to about three figures."""
    value = seconds * 1000
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"
