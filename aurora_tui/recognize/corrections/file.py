"""The tester's corrections, kept in the workspace with the screens that they were made on."""

import json
import secrets as randomness
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.recognize.dataset.names import motif_slug
from aurora_tui.recognize.dataset.passwords import without_passwords
from aurora_tui.screen import Screen
from aurora_tui.screen.files import load_screen, picture_named
from aurora_tui.screen.readers.json_fields import parse_object
from aurora_tui.screen.readers.uiautomator import write_uiautomator
from aurora_tui.screen.reading import read_text
from aurora_tui.workspace.files import check_format, locked, write_atomically, writing
from aurora_tui.workspace.paths import Workspace

FORMAT = 1


@dataclass(frozen=True)
class Correction:
    id: str
    motif: str
    app: str
    picture: str
    """The digest of the picture as it was shown."""
    fingerprint: str


class CorrectionFile:
    """Pictures are kept, not embeddings, so corrections outlive a change of classifier."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folder = workspace.root / "corrections"
        self._path = self._folder / "corrections.json"
        self._made_here: list[Correction] = []

    def stamp(self) -> tuple[int, ...]:
        """Changes whenever any desk changes the file."""
        try:
            status = self._path.stat()
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_size, status.st_ino

    def read(self) -> list[Correction]:
        """Oldest first."""
        if not self._path.exists():
            return []
        stored = parse_object(read_text(self._path), str(self._path))
        check_format(self._path, stored.get("format"), FORMAT)
        rows = stored.get("corrections")
        if not isinstance(rows, list):
            raise InputError.at(self._path, 'there is no list of "corrections"')
        return [self._parse(row, number) for number, row in enumerate(rows, start=1)]

    def add(self, screen: Screen, motif: str, secrets: Collection[str] = ()) -> Correction:
        safe = without_passwords(screen, secrets)
        # A fingerprint hashes the text, so it is taken once the passwords are gone.
        fingerprint = replace(safe, picture=screen.picture).fingerprint
        digest = screen.picture.digest if screen.picture else ""
        correction = Correction(
            randomness.token_hex(6), motif_slug(motif), screen.package, digest, fingerprint
        )
        self._workspace.create()
        with locked(self._path):
            earlier = self.read()
            if safe.picture:
                write_atomically(self._folder / f"{correction.id}{safe.picture.suffix}", safe.picture.data)
                if safe.widgets:
                    write_atomically(self._folder / f"{correction.id}.xml", write_uiautomator(safe))
            self._write([*earlier, correction])
            self._made_here.append(correction)
        return correction

    def undo(self) -> Correction | None:
        """Take back this desk's latest correction or, if it has made none, the latest of all."""
        if not self._path.exists():
            return None
        with locked(self._path):
            corrections = self.read()
            if not corrections:
                return None
            undone = next((c for c in reversed(corrections) if c in self._made_here), corrections[-1])
            corrections.remove(undone)
            self._write(corrections)
            with writing(self._folder):
                for path in self._folder.glob(f"{undone.id}.*"):
                    path.unlink(missing_ok=True)
        return undone

    def screen_of(self, correction: Correction) -> Screen | None:
        path = self._picture_of(correction)
        return load_screen(path) if path else None

    def _picture_of(self, correction: Correction) -> Path | None:
        return picture_named(self._folder, correction.id)

    def _parse(self, row: object, number: int) -> Correction:
        names = [field.name for field in fields(Correction)]
        if not isinstance(row, dict) or not all(isinstance(row.get(name), str) for name in names):
            raise InputError.at(self._path, f"correction {number} needs text for {', '.join(names)}")
        if not row["id"].isalnum() or row["id"] == self._path.stem:
            raise InputError.at(self._path, f"the id of correction {number} must be letters and digits")
        try:
            return Correction(**{name: row[name] for name in names} | {"motif": motif_slug(row["motif"])})
        except InputError as error:
            raise InputError.at(self._path, f"correction {number}: {error}") from None

    def _write(self, corrections: Sequence[Correction]) -> None:
        stored = {"format": FORMAT, "corrections": [asdict(correction) for correction in corrections]}
        write_atomically(self._path, json.dumps(stored, indent=2) + "\n")
