"""Finds the folders that ship with the program."""

from pathlib import Path


def bundled_folder(name: str) -> Path:
    """Return `levels` or `assets`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
