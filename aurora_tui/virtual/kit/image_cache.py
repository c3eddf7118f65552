"""A cache of drawn pictures, bounded in pixels because their sizes differ a thousandfold."""

from collections.abc import Callable
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from PIL import Image

PIXELS_KEPT = 6_000_000

Arguments = ParamSpec("Arguments")


def cache_images(draw: Callable[Arguments, Image.Image]) -> Callable[Arguments, Image.Image]:
    """Cache the pictures that a function draws, up to `PIXELS_KEPT` pixels in all."""
    return cached(LRUCache(PIXELS_KEPT, lambda image: image.width * image.height), lock=Lock())(draw)
