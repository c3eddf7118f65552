"""Pictures generated from a seed, so that apps need no image files."""

import colorsys
import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Literal

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from aurora_tui.virtual.kit.glyphs import icon_character, icon_mask
from aurora_tui.virtual.kit.image_cache import cache_images
from aurora_tui.virtual.kit.theme import BLACK, WHITE, Rgb, mix

Style = Literal["landscape", "city", "object", "cover", "illustration", "map"]
Size = tuple[int, int]

SKIES: tuple[tuple[Rgb, Rgb], ...] = (
    ((52, 122, 204), (208, 230, 246)),
    ((58, 66, 132), (252, 178, 118)),
    ((88, 160, 214), (250, 236, 206)),
    ((34, 96, 150), (176, 220, 226)),
)
LANDS: tuple[Rgb, ...] = ((28, 66, 34), (48, 74, 28), (74, 52, 34), (22, 54, 56))


@dataclass(frozen=True)
class Art:
    """The recipe for a generated picture. The same style, seed and icon always give the same one."""

    style: Style
    seed: str
    icon: str = "star"
    """The Material icon that an object, a cover or an illustration shows."""

    def __post_init__(self) -> None:
        if self.style not in STYLES:
            raise ValueError(f"there is no art style {self.style!r}; choose from {', '.join(STYLES)}")
        icon_character(self.icon)


@cache_images
def render(art: Art, width: int, height: int) -> Image.Image:
    """The picture for `art`, at a size in pixels."""
    return STYLES[art.style](Random(art.seed), (width, height), art.icon)


def _landscape(rng: Random, size: Size, _icon: str) -> Image.Image:
    width, height = size
    zenith, horizon = rng.choice(SKIES)
    land = rng.choice(LANDS)
    image = _sky(rng, size, zenith, horizon)
    for depth in range(4):
        ridge = Image.new("L", size)
        outline = _ridge(rng, width, height * (0.42 + 0.13 * depth), min(size) * (0.26 - 0.05 * depth))
        ImageDraw.Draw(ridge).polygon([(0, height), *outline, (width, height)], fill=255)
        tone = mix(mix(horizon, zenith, 0.5), land, 0.4 + 0.2 * depth)
        image.paste(_blend(mix(tone, BLACK, 0.35), mix(tone, horizon, 0.25), _clouds(rng, size, 14)), ridge)
    return _grainy(rng, image)


def _city(rng: Random, size: Size, _icon: str) -> Image.Image:
    width, height = size
    zenith, horizon = rng.choice(SKIES)
    image = _sky(rng, size, zenith, horizon)
    draw = ImageDraw.Draw(image)
    unit, shore = max(max(size) // 90, 2), height * 3 // 4
    for haze in (0.6, 0.3, 0.0):
        left = -unit
        while left < width:
            right, top = left + unit * rng.randint(5, 11), round(shore * rng.uniform(0.62 - haze / 2, 0.88))
            wall = mix(
                _tone(rng.uniform(0, 0.13), rng.uniform(0.1, 0.5), rng.uniform(0.4, 0.85)), horizon, haze
            )
            draw.rectangle((left, top, right, shore), fill=wall)
            for x in range(left + unit, right - unit, 2 * unit):
                for y in range(top + unit, shore - unit, 3 * unit):
                    draw.rectangle(
                        (x, y, x + unit - 1, y + unit), fill=mix(wall, BLACK, rng.uniform(0.2, 0.6))
                    )
            left = right + unit * rng.randint(0, 2)
    mirror = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).crop((0, height - shore, width, height))
    water = Image.blend(mirror.filter(ImageFilter.BoxBlur(unit)), Image.new("RGB", mirror.size, zenith), 0.4)
    image.paste(water, (0, shore))
    return _grainy(rng, image)


def _object(rng: Random, size: Size, icon: str) -> Image.Image:
    """A product photo: the icon on a plain backdrop, with a shadow."""
    hue = rng.random()
    backdrop = _tone(hue + 0.1, rng.uniform(0.03, 0.16), 0.95)
    image = _gradient(size, backdrop, mix(backdrop, BLACK, 0.14))
    shape = _centred(icon, size, 0.82)
    blur = max(min(size) // 36, 1)
    shadow = ImageChops.offset(shape, blur, 2 * blur).filter(ImageFilter.BoxBlur(blur))
    image.paste(mix(backdrop, BLACK, 0.42), mask=shadow)
    image.paste(_gradient(size, _tone(hue, 0.45, 0.95), _tone(hue, 0.85, 0.25)), mask=shape)
    return _grainy(rng, image)


def _cover(rng: Random, size: Size, icon: str) -> Image.Image:
    hue = rng.random()
    image = _blend(_tone(hue, 0.9, 0.22), _tone(hue + 0.14, 0.75, 0.98), _clouds(rng, size, 3))
    draw = ImageDraw.Draw(image, "RGBA")
    for _ in range(14):
        centre, radius = (rng.random() * size[0], rng.random() * size[1]), rng.uniform(0.03, 0.2) * min(size)
        draw.circle(centre, radius, fill=(*_tone(hue + rng.uniform(0, 0.3), 0.5, 1), rng.randint(20, 90)))
    image = image.filter(ImageFilter.BoxBlur(2))
    image.paste(_gradient(size, WHITE, _tone(hue + 0.14, 0.4, 1)), mask=_centred(icon, size, 0.55))
    return _grainy(rng, image)


def _illustration(rng: Random, size: Size, icon: str) -> Image.Image:
    hue, side = rng.random(), min(size)
    image = Image.new("RGB", size, _tone(hue, 0.14, 0.99))
    for _ in range(9):
        angle, spark = rng.uniform(0, math.tau), max(round(side * rng.uniform(0.04, 0.09)), 1)
        x, y = size[0] / 2 + math.cos(angle) * side * 0.38, size[1] / 2 + math.sin(angle) * side * 0.38
        mask = icon_mask(rng.choice(("circle", "star", "auto_awesome")), spark)
        image.paste(_tone(hue + rng.random(), 0.55, 0.95), (round(x - spark / 2), round(y - spark / 2)), mask)
    image.paste(_tone(hue, 0.3, 0.97), mask=_centred("circle", size, 0.76))
    image.paste(_gradient(size, _tone(hue, 0.7, 0.9), _tone(hue, 0.9, 0.4)), mask=_centred(icon, size, 0.46))
    return image


def _map(rng: Random, size: Size, _icon: str) -> Image.Image:
    # Drawn larger than needed, so that it can be turned without bare corners.
    side, block = round(math.hypot(*size)) + 2, 64
    image = Image.new("RGB", (side, side), (236, 234, 229))
    draw = ImageDraw.Draw(image)
    xs, ys = ([at + rng.randint(-16, 16) for at in range(0, side + block, block)] for _ in range(2))
    for _ in range(len(xs) * 2):
        x, y = rng.choice(xs), rng.choice(ys)
        fill = rng.choice(((190, 228, 190), (190, 228, 190), (250, 240, 220), (224, 224, 228)))
        draw.rectangle((x, y, x + block * rng.randint(1, 2), y + block * rng.randint(1, 2)), fill=fill)
    for x, y in zip(xs, ys, strict=True):
        start, end = rng.choice(((0, side), (0, side), (0, rng.choice(ys)), (rng.choice(ys), side)))
        draw.line((x, start, x, end), fill=WHITE, width=rng.choice((5, 5, 11)))
        draw.line((start, y, end, y), fill=WHITE, width=rng.choice((5, 5, 11)))
    draw.line(_ridge(rng, side, side * 0.62, side * 0.2, 4), fill=(160, 206, 246), width=54, joint="curve")
    for level in (0.3, 0.75):
        road = _ridge(rng, side, side * level, side * 0.15, 3)
        for points in (road, [(y, x) for x, y in road]):
            draw.line(points, fill=(238, 190, 90), width=15, joint="curve")
            draw.line(points, fill=(253, 226, 147), width=11, joint="curve")
    left, top = (side - size[0]) // 2, (side - size[1]) // 2
    turned = image.rotate(rng.uniform(10, 35), Image.Resampling.BILINEAR)
    return turned.crop((left, top, left + size[0], top + size[1]))


def _sky(rng: Random, size: Size, zenith: Rgb, horizon: Rgb) -> Image.Image:
    image = _gradient(size, zenith, horizon)
    image.paste(mix(horizon, WHITE, 0.7), mask=_clouds(rng, size, 4).point(lambda level: (level - 125) * 2))
    return image


def _ridge(
    rng: Random, width: int, level: float, roughness: float, detail: int = 7
) -> list[tuple[float, float]]:
    """A natural line from edge to edge, by midpoint displacement."""
    heights = [level + rng.uniform(-roughness, roughness) / 2 for _ in range(2)]
    for _ in range(detail):
        for place in range(len(heights) - 1, 0, -1):
            heights.insert(
                place, (heights[place - 1] + heights[place]) / 2 + rng.uniform(-roughness, roughness)
            )
        roughness *= 0.52
    return [(width * place / (len(heights) - 1), y) for place, y in enumerate(heights)]


def _clouds(rng: Random, size: Size, cells: int) -> Image.Image:
    coarse, fine = (_noise(rng, (count, count * 2)) for count in (cells, cells * 4))
    layers = Image.blend(coarse.resize(fine.size, Image.Resampling.BICUBIC), fine, 0.22)
    return layers.resize(size, Image.Resampling.BICUBIC)


def _grainy(rng: Random, image: Image.Image) -> Image.Image:
    return Image.blend(image, _noise(rng, image.size).convert("RGB"), 0.03)


def _noise(rng: Random, size: Size) -> Image.Image:
    return Image.frombytes("L", size, rng.randbytes(size[0] * size[1]))


def _gradient(size: Size, top: Rgb, bottom: Rgb) -> Image.Image:
    return _blend(top, bottom, Image.linear_gradient("L").resize(size, Image.Resampling.NEAREST))


def _blend(low: Rgb, high: Rgb, mask: Image.Image) -> Image.Image:
    image = Image.new("RGB", mask.size, low)
    image.paste(high, mask=mask)
    return image


def _centred(icon: str, size: Size, share: float) -> Image.Image:
    side = max(round(min(size) * share), 1)
    mask = Image.new("L", size)
    mask.paste(icon_mask(icon, side), ((size[0] - side) // 2, (size[1] - side) // 2))
    return mask


def _tone(hue: float, saturation: float, value: float) -> Rgb:
    red, green, blue = (round(part * 255) for part in colorsys.hsv_to_rgb(hue % 1, saturation, value))
    return red, green, blue


STYLES: dict[Style, Callable[[Random, Size, str], Image.Image]] = {
    "landscape": _landscape,
    "city": _city,
    "object": _object,
    "cover": _cover,
    "illustration": _illustration,
    "map": _map,
}
