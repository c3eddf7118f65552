"""How a widget looks in the picture. Many buttons show their state only so, as a bookmark that fills does."""

from dataclasses import dataclass, field

from PIL import Image

from aurora_tui.screen.screen import Screen
from aurora_tui.screen.widget import Widget

CELLS = 16
"""How many cells a look has along its shorter side."""
LONGEST = 8
"""The most times as many cells that it has along the other."""
CONTRAST = 64
"""A cell has changed if one of its colours is so far off, of 255. A ripple or a JPEG's noise is less."""
CHANGED_CELLS = 3
"""Two looks differ if so many cells have changed."""


@dataclass(frozen=True, eq=False)
class Look:
    """The colours of a widget's box, coarsely. Two looks are equal if a person would see no change."""

    colours: bytes = field(repr=False)
    """The red, green and blue of each cell."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Look):
            return NotImplemented
        if len(self.colours) != len(other.colours):
            return False
        pairs = enumerate(zip(self.colours, other.colours, strict=True))
        changed = {place // 3 for place, (ours, theirs) in pairs if abs(ours - theirs) >= CONTRAST}
        return len(changed) < CHANGED_CELLS

    def __hash__(self) -> int:
        # Equal looks need not have one colour in common.
        return 0


def look_of(widget: Widget, screen: Screen) -> Look | None:
    """The look of a widget, or None if the screen has no picture of it."""
    picture, box = screen.picture, widget.box
    if picture is None or picture.black or not box.area or box.intersection(screen.box) != box:
        return None
    side = min(box.width, box.height)
    across, down = (CELLS * min(round(length / side), LONGEST) for length in (box.width, box.height))
    return Look(picture.image().crop(box).resize((across, down), Image.Resampling.BOX).tobytes())
