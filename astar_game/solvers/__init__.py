"""The algorithms as they run on a level: the table, the grid-only searches, `solve` and `steps`."""
