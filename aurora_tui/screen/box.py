"""Geometry, in the pixels of a screen."""

from typing import NamedTuple


class Point(NamedTuple):
    """A position, in pixels from the top left."""

    x: int
    y: int


class Size(NamedTuple):
    """A width and a height in pixels."""

    width: int
    height: int


class Box(NamedTuple):
    """A rectangle. Right and bottom lie just outside it, as in Android's `Rect`."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        """Its width, which is never negative."""
        return max(self.right - self.left, 0)

    @property
    def height(self) -> int:
        """Its height, which is never negative."""
        return max(self.bottom - self.top, 0)

    @property
    def area(self) -> int:
        """The number of pixels in it."""
        return self.width * self.height

    @property
    def centre(self) -> Point:
        """Its middle, rounded down."""
        return Point((self.left + self.right) // 2, (self.top + self.bottom) // 2)

    def contains(self, point: Point) -> bool:
        """Whether the point lies inside it."""
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom

    def intersection(self, other: "Box") -> "Box":
        """The shared part, which has no area if there is none."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(right, left), max(bottom, top))

    def scaled(self, x: float, y: float) -> "Box":
        """The box with its coordinates multiplied by `x` across and by `y` down."""
        return Box(round(self.left * x), round(self.top * y), round(self.right * x), round(self.bottom * y))
