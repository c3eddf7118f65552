"""The page's pictures: made small, embedded once each, and within a budget."""

import base64
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.reading import read_bytes
from aurora_tui.screen import Picture, Size

THUMBNAIL_PIXELS = 340
READABLE_PIXELS = 800
QUALITY = 60
READABLE_BYTES = 3_000_000
"""The budget for readable pictures. Once it is spent, further ones are left out."""


@dataclass(frozen=True)
class Shot:
    """A picture that is embedded in the page, as a data URI under an id."""

    id: str
    size: Size
    """The size of the phone's screen, so that the points of actions can be drawn on it."""
    uri: str


class Gallery:
    """The pictures that one report embeds."""

    def __init__(self) -> None:
        self.left_out = 0
        """How many readable pictures were over the budget."""
        self._shots: dict[tuple[str, int], Shot] = {}
        self._readable_bytes = 0

    @property
    def shots(self) -> list[Shot]:
        """All the pictures that have been embedded so far."""
        return list(self._shots.values())

    def thumbnail(self, path: Path | None) -> Shot | None:
        """Embed a small copy of a picture, and return it. None if the file is missing or damaged."""
        return self._embed(picture, THUMBNAIL_PIXELS) if (picture := _read(path)) else None

    def readable(self, path: Path | None) -> Shot | None:
        """Embed a copy that is large enough to read. None if the file is unusable or the budget is spent."""
        if (picture := _read(path)) is None:
            return None
        if known := self._shots.get((picture.digest, READABLE_PIXELS)):
            return known
        if self._readable_bytes >= READABLE_BYTES:
            self.left_out += 1
            return None
        shot = self._embed(picture, READABLE_PIXELS)
        self._readable_bytes += len(shot.uri) if shot else 0
        return shot

    def _embed(self, picture: Picture, pixels: int) -> Shot | None:
        key = picture.digest, pixels
        if key not in self._shots:
            try:
                image = picture.image(at_least=(pixels // 3, pixels // 3))
            except InputError:
                return None
            image.thumbnail((pixels, pixels))
            encoded = BytesIO()
            image.save(encoded, "WEBP", quality=QUALITY, method=2)
            uri = f"data:image/webp;base64,{base64.b64encode(encoded.getvalue()).decode()}"
            self._shots[key] = Shot(f"shot-{len(self._shots)}", picture.size, uri)
        return self._shots[key]


def _read(path: Path | None) -> Picture | None:
    """The picture in a file, or None if it is damaged, which is no reason to give no report."""
    try:
        return Picture.from_bytes(read_bytes(path)) if path else None
    except InputError:
        return None
