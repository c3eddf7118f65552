"""The desk's own colours. Styles name only a theme's roles, so Textual's other themes work too."""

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
        "footer-background": "#12151f",
        "footer-key-foreground": "#4fd6be",
        "block-cursor-foreground": "#12151f",
        "block-cursor-text-style": "none",
        "input-selection-background": "#4fd6be 35%",
    },
)
