"""Text mazes and number grids. Each layout is first found as a `Drawing`; one legend then gives it meaning."""
