"""Files that come with the program."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent


def shipped_path(name: str) -> Path:
    """A wheel carries them inside the package; a checkout keeps the one copy at its root."""
    in_wheel = PACKAGE / "shipped" / name
    return in_wheel if in_wheel.exists() else PACKAGE.parent / name
