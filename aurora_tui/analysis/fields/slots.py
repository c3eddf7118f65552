"""The places in a picture that look made for typing: outlined or filled boxes, and ruled lines."""

from collections.abc import Iterator
from dataclasses import dataclass

from aurora_tui.analysis.pixels import Edge, Pixels
from aurora_tui.screen import Box, Point, Size

HEIGHTS = (0.035, 0.19)
"""The least and greatest height of a one-line field, as shares of the picture's short side."""
WRITING_HEIGHT = 0.075
"""How far above its underline a field's text reaches, in the same measure."""
ROUNDING = 0.07
"""How much longer than its straight edge a box may be at each end, in the same measure."""
CARD_HEIGHT = 1.5
"""A box that is this many times as high as a slot inside it is a card, and no slot."""


@dataclass(frozen=True)
class Slot:
    """A box, or the room above a ruled line, that may be a text field."""

    box: Box
    is_boxed: bool


def find_slots(pixels: Pixels, size: Size, texts: list[Box]) -> list[Slot]:
    """The slots of a picture, from the top down.

    Buttons and the rows of a list are among them, since only their words tell them from fields.
    """
    found = dict.fromkeys(_slots(pixels, min(size)))
    slots = [
        slot for slot in found if slot.is_boxed or not any(_belongs_to(text, slot.box) for text in texts)
    ]
    return [slot for slot in slots if not any(_surrounds(slot.box, other.box) for other in slots)]


def _surrounds(outer: Box, inner: Box) -> bool:
    """Whether a box lies around a much lower one, as a card does around its field."""
    return outer.height > CARD_HEIGHT * inner.height and outer.intersection(inner) == inner


def _belongs_to(text: Box, ruled: Box) -> bool:
    """Whether a line only underlines a link, or is made of a text's own strokes."""
    is_as_long = text.left - text.height // 2 < ruled.left and ruled.right < text.right + text.height // 2
    return is_as_long and text.top < ruled.bottom < text.bottom + text.height // 4


def _slots(pixels: Pixels, side: int) -> Iterator[Slot]:
    lowest, highest = (share * side for share in HEIGHTS)

    def box_along(edge: Edge, y: int) -> Box | None:
        """The box that an edge borders. It is sought at two places, as a letter may be in the way."""
        line = edge.box
        for x in (line.right - line.width // 4, line.left + line.width // 20):
            box = pixels.surface(Point(x, y))
            if box and box.height > lowest and abs(box.width - line.width) < 2 * ROUNDING * side:
                return box if box.height < highest else None
        return None

    for edge in pixels.edges:
        line, step = edge.box, side // 150
        if box := box_along(edge, line.top - step):
            yield Slot(box, is_boxed=True)
        elif edge.is_line and not box_along(edge, line.bottom + step):
            room = line._replace(top=line.top - round(WRITING_HEIGHT * side), bottom=line.top)
            top = max([room.top, *(e.box.bottom for e in pixels.edges if e.box.intersection(room).area)])
            if line.top - top > lowest:
                yield Slot(room._replace(top=top), is_boxed=False)
