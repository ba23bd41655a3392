"""Measurements of the product against its targets and its peers. Run them with `python -m benchmarks`."""
