"""A screen with what the desk draws over it."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from aurora_tui.screen import Box, Screen, Size
from aurora_tui.screen.silhouette import draw_silhouette

SILHOUETTE_OPACITY = 0.7
OUTLINE = (255, 64, 160)


@dataclass(frozen=True)
class Frame:
    """A screen to draw, with or without its silhouette and an outline."""

    screen: Screen
    silhouette: bool = False
    outline: Box | None = None


def fit(picture: Size, room: Size, cell: Size) -> Size:
    """The most columns and rows within `room` that keep the picture's shape."""
    width, height = max(picture.width, 1), max(picture.height, 1)
    scale = min(room.width * cell.width / width, room.height * cell.height / height)
    return Size(max(round(width * scale / cell.width), 1), max(round(height * scale / cell.height), 1))


def paint(frame: Frame, size: Size) -> Image.Image:
    """The picture in `size` pixels. A screen that has none is shown by its silhouette."""
    screen = frame.screen
    if screen.picture is None:
        return draw_silhouette(screen, size)
    image = screen.picture.image(at_least=size).resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
    return (
        Image.blend(image, draw_silhouette(screen, size), SILHOUETTE_OPACITY) if frame.silhouette else image
    )


def draw_outline(image: Image.Image, frame: Frame, thickness: int) -> None:
    """Draw a frame's outline, if it has one, on its picture."""
    if frame.outline is None:
        return
    box = frame.outline.scaled(image.width / frame.screen.size.width, image.height / frame.screen.size.height)
    # It goes around the widget so as to hide none of it, but stays on the picture.
    around = Box(box.left - thickness, box.top - thickness, box.right + thickness, box.bottom + thickness)
    left, top, right, bottom = around.intersection(Box(0, 0, *image.size))
    if right > left and bottom > top:
        ImageDraw.Draw(image).rectangle((left, top, right - 1, bottom - 1), outline=OUTLINE, width=thickness)
