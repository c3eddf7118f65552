"""The desk's own colours. Styles name only a theme's roles, so Textual's other themes work too."""

from pathlib import Path

from textual.theme import Theme

AURORA = Theme(
    name="aurora",
    primary="#4fd6be",
    secondary="#82aaff",
    accent="#c099ff",
    success="#8bdb81",
    warning="#ffc777",
    error="#ff757f",
    foreground="#d5dbee",
    background="#12151f",
    surface="#1a1e2c",
    panel="#252b3e",
    variables={
        "block-cursor-foreground": "#12151f",
        "block-cursor-text-style": "none",
        "input-selection-background": "#4fd6be 35%",
    },
)
DAWN = Theme(
    name="aurora-light",
    dark=False,
    primary="#0b7f70",
    secondary="#2f5fc4",
    accent="#7847bd",
    success="#2b7d34",
    warning="#b56a00",
    error="#c62f45",
    foreground="#272c3d",
    background="#f7f8fb",
    surface="#ffffff",
    panel="#e2e6f0",
    variables={
        "block-cursor-text-style": "none",
        "input-selection-background": "#0b7f70 25%",
    },
)


def read_choice(path: Path) -> str:
    """The name of the theme that a file remembers, or "" if it cannot be read."""
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""
