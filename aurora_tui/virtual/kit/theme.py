"""Material 3 colour roles, derived from one seed colour."""

from dataclasses import dataclass
from functools import cache

from PIL import ImageColor

Rgb = tuple[int, int, int]
Rgba = tuple[int, int, int, int]

WHITE: Rgb = (255, 255, 255)
BLACK: Rgb = (0, 0, 0)
OPAQUE = 255


@dataclass(frozen=True)
class Theme:
    """A light or dark colour scheme, derived from one seed colour."""

    seed: str = "#1a5fd0"
    dark: bool = False


def mix(base: Rgb, other: Rgb, share: float) -> Rgb:
    """The colour that lies `share` of the way from `base` to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


@cache
def resolve(color: str, theme: Theme) -> Rgba:
    """The RGBA value of a role such as `primary`, or of a CSS colour such as `white` or `#00000080`."""
    if role := _roles(theme).get(color):
        return (*role, OPAQUE)
    red, green, blue, *alpha = ImageColor.getrgb(color)
    return red, green, blue, alpha[0] if alpha else OPAQUE


@cache
def _roles(theme: Theme) -> dict[str, Rgb]:
    red, green, blue = ImageColor.getrgb(theme.seed)[:3]
    seed = (red, green, blue)
    paper, ink = ((18, 18, 20), (236, 234, 240)) if theme.dark else (WHITE, (28, 27, 31))
    return {
        "primary": seed,
        "on_primary": paper,
        "container": mix(paper, seed, 0.2),
        "surface": mix(paper, seed, 0.015),
        "raised": mix(mix(paper, ink, 0.045), seed, 0.05),
        "text": ink,
        "muted": mix(paper, ink, 0.7),
        "outline": mix(paper, ink, 0.48),
        "divider": mix(paper, ink, 0.14),
        "error": (242, 150, 145) if theme.dark else (179, 38, 30),
    }
