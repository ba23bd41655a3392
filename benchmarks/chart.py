"""The chart of the race."""

from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.peers import BASELINE, OUR_ASTAR, OUR_JPS

# Told apart by shape as well as by colour.
_MARKS = {
    OUR_ASTAR: ("o", "#0072b2"),
    OUR_JPS: ("D", "#d55e00"),
    "networkx": ("v", "#999999"),
    "tcod": ("s", "#666666"),
    "w9-pathfinding": ("^", "#222222"),
}


def draw_speedups(speedups: dict[str, dict[str, float]], path: Path) -> None:
    """Draw a row for each map, with a mark for how many times faster than the baseline each library is."""
    figure = Figure(figsize=(9, 4.6), layout="constrained")
    axes = figure.subplots()
    for name, (marker, colour) in _MARKS.items():
        ours = name in (OUR_ASTAR, OUR_JPS)
        values = [row[name] for row in speedups.values()]
        face = colour if ours else "white"
        axes.plot(values, list(speedups), marker, color=colour, mfc=face, ms=8, label=name, zorder=3 + ours)
        for place, value in enumerate(values if ours else []):
            text = f"{value:.{int(value < 10)}f}×"
            axes.annotate(text, (value, place), (0, 8), textcoords="offset points", ha="center", color=colour)
    axes.axvline(1, color="#222222", linewidth=1)
    axes.set_xscale("log")
    ticks = [1, 2, 5, 10, 20, 50, 100, 200]
    axes.set_xticks(ticks, [f"{tick}×" for tick in ticks])
    axes.set_ylim(len(speedups) - 0.5, -0.8)
    axes.set_xlabel(f"speed against {BASELINE}'s A* (further right is faster)")
    axes.grid(color="#e6e6e6")
    axes.spines[["top", "right", "left"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=len(_MARKS), frameon=False)
    figure.savefig(path, dpi=110)
