"""Contact sheets, and the folder that remembers which screens they show."""

import io
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from aurora_tui.errors import InputError
from aurora_tui.reading import well_formed
from aurora_tui.recognize.discovery.clusters import Cluster
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.files import keep_from_git, write_atomically, writing
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.records import read_record, write_record

FORMAT = 1
THUMBNAIL = (180, 320)
GAP = 12
CAPTION = 24
SCREENS_A_SHEET = 40
MAX_COLUMNS = 10
PAPER, INK, FRAME = "#2b2f3a", "#f0f0f0", "#6b7080"


def contact_sheet(paths: Sequence[Path], first_number: int = 1) -> Image.Image:
    """Numbered thumbnails on a sheet that is wider than tall."""
    rows = max(round(math.sqrt(len(paths) / 3)), math.ceil(len(paths) / MAX_COLUMNS), 1)
    columns = max(math.ceil(len(paths) / rows), 1)
    width, height = THUMBNAIL[0] + GAP, THUMBNAIL[1] + CAPTION + GAP
    sheet = Image.new("RGB", (columns * width + GAP, rows * height + GAP), PAPER)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(CAPTION - 6)
    for place, path in enumerate(paths):
        x, y = GAP + place % columns * width, GAP + place // columns * height
        pen.text((x, y), str(first_number + place), INK, font)
        sheet.paste(ImageOps.expand(_thumbnail(path), 1, FRAME), (x - 1, y + CAPTION - 1))
    return sheet


def _thumbnail(path: Path) -> Image.Image:
    picture = load_screen(path).picture
    assert picture
    image = picture.image(THUMBNAIL)
    image.thumbnail(THUMBNAIL, Image.Resampling.LANCZOS)
    return image


@dataclass
class _Record:
    clusters: list[list[str]]


class DiscoveryFolder:
    """The latest clusters, kept so that a later command can label one by its number."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folder = workspace.discovery
        self._list = self._folder / "clusters.json"

    def write(self, clusters: Sequence[Cluster], progress: Progress = silent) -> list[list[Path]]:
        """Replace the earlier clusters, and return the sheets of each new one."""
        self._workspace.create()
        # The sheets show whatever was on the phone.
        keep_from_git(self._folder, "*\n")
        with writing(self._folder):
            for stale in (self._list, *self._folder.glob("cluster-*.jpg")):
                stale.unlink(missing_ok=True)
        sheets = []
        for number, members in enumerate(clusters, start=1):
            starts = range(0, len(members), SCREENS_A_SHEET)
            sheets.append([self._write_sheet(number, members, start) for start in starts])
            progress("Drawing contact sheets", number, len(clusters))
        listed = [[well_formed(str(path.resolve())) for path in members] for members in clusters]
        write_record(self._list, _Record(listed), FORMAT)
        return sheets

    def members(self, number: int, without: Collection[int] = ()) -> list[Path]:
        """The screens of a cluster, less those whose numbers on its sheet are in `without`."""
        clusters = self._read()
        if not 1 <= number <= len(clusters):
            raise InputError(f"There is no cluster {number}; they run from 1 to {len(clusters)}.")
        members = dict(enumerate(clusters[number - 1], start=1))
        if unknown := set(without) - set(members):
            raise InputError(
                f"Cluster {number} has no screen {min(unknown)}; they run from 1 to {len(members)}."
            )
        return [path for place, path in members.items() if place not in without]

    def _write_sheet(self, number: int, members: Cluster, start: int) -> Path:
        page = f"-{start // SCREENS_A_SHEET + 1}" if len(members) > SCREENS_A_SHEET else ""
        path, encoded = self._folder / f"cluster-{number:02}{page}.jpg", io.BytesIO()
        contact_sheet(members[start : start + SCREENS_A_SHEET], start + 1).save(encoded, "JPEG", quality=88)
        write_atomically(path, encoded.getvalue())
        return path

    def _read(self) -> list[Cluster]:
        if not self._list.exists():
            raise InputError("There are no clusters yet; run `aurora-tui dataset discover` first.")
        stored = read_record(self._list, _Record, FORMAT, "what `dataset discover` wrote, so run it again")
        return [tuple(map(Path, members)) for members in stored.clusters]
