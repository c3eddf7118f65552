"""Builds each model once, into a folder that is whole or absent, and rebuilds it when it is damaged."""

import json
import os
import shutil
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from aurora_tui.errors import ModelError
from aurora_tui.recognize.models.manifest import HubFile, HubModel, Progress, silent

CHECKSUMS = "checksums.json"
CHUNK_BYTES = 1 << 20
LOCK_POLL_SECONDS = 0.5


@dataclass(frozen=True)
class Recipe:
    """How to build one model.

    `build` turns the hub's files, by name, into files in a folder. Raise `version` when it changes.
    """

    model: HubModel
    version: int
    build: Callable[[Mapping[str, Path], Path, Progress], None]

    @property
    def folder_name(self) -> str:
        """The name of the built model's folder, which changes with the revision and the version."""
        return f"{self.model.name}-{self.model.revision[:8]}-v{self.version}"


def cache_folder() -> Path:
    """The folder in AURORA_CACHE, or else Aurora's own in the user's cache."""
    return _named_folder("AURORA_CACHE") or user_cache_path("aurora-tui", appauthor=False)


def find_built(recipe: Recipe) -> Path | None:
    """The folder that holds the finished model, if there is one."""
    roots = (_named_folder("AURORA_MODELS"), cache_folder() / "models")
    folders = (root / recipe.folder_name for root in roots if root)
    return next(filter(_is_whole, folders), None)


def ensure_built(recipe: Recipe, progress: Progress = silent) -> Path:
    """The folder of the finished model, which is downloaded and built first if need be."""
    return find_built(recipe) or export(recipe, cache_folder() / "models", progress)


def export(recipe: Recipe, root: Path, progress: Progress = silent) -> Path:
    """Put the finished model in a folder under `root`, and return that folder."""
    folder = root / recipe.folder_name
    try:
        root.mkdir(parents=True, exist_ok=True)
        lock = _acquire(root / f".{recipe.folder_name}.lock", recipe, progress)
        try:
            if not _is_whole(folder):
                _build(recipe, folder, progress)
        finally:
            lock.release()
    except OSError as error:
        raise ModelError(f"Could not save the {recipe.model.title} in {root}: {error.strerror}.") from error
    return folder


def _acquire(path: Path, recipe: Recipe, progress: Progress) -> FileLock:
    lock = FileLock(path)
    while True:
        try:
            lock.acquire(timeout=LOCK_POLL_SECONDS)
        except Timeout:
            progress(f"Waiting for another run to build the {recipe.model.title}", 0, 1)
        else:
            return lock


def _build(recipe: Recipe, folder: Path, progress: Progress) -> None:
    # The name is fixed, so that whatever a killed run left behind is cleared by the next.
    scratch = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(scratch, ignore_errors=True)
    built = scratch / "built"
    built.mkdir(parents=True)
    try:
        if finished := find_built(recipe):
            shutil.copytree(finished, built, dirs_exist_ok=True)
        else:
            sources = {file.name: _source(recipe, file, scratch, progress) for file in recipe.model.files}
            recipe.build(sources, built, progress)
            (built / CHECKSUMS).write_text(json.dumps(_checksums(built)), encoding="utf-8")
        shutil.rmtree(folder, ignore_errors=True)
        built.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _source(recipe: Recipe, file: HubFile, scratch: Path, progress: Progress) -> Path:
    from aurora_tui.recognize.models import hub

    model = recipe.model
    named = _named_folder("AURORA_MODELS")
    if named is None:
        return hub.fetch(model, file, scratch, progress)
    path = named / model.repo / file.name
    if not path.is_file():
        raise ModelError(
            f"AURORA_MODELS names {named}, which holds neither an intact {recipe.folder_name} "
            f"nor {model.repo}/{file.name}."
        )
    if not hub.is_intact(path, file):
        raise ModelError(f"{path} is damaged, or is not from revision {model.revision[:8]} of {model.repo}.")
    return path


def _named_folder(variable: str) -> Path | None:
    name = os.environ.get(variable)
    return Path(name).expanduser() if name else None


def _is_whole(folder: Path) -> bool:
    try:
        recorded = json.loads((folder / CHECKSUMS).read_bytes())
        return bool(recorded) and all(_crc(folder / name) == crc for name, crc in recorded.items())
    except (AttributeError, OSError, ValueError):
        return False


def _checksums(folder: Path) -> dict[str, int]:
    # Checked at every start, and only against accidents, so a fast CRC is enough.
    return {path.name: _crc(path) for path in folder.iterdir()}


def _crc(path: Path) -> int:
    crc = 0
    with path.open("rb") as stream:
        while chunk := stream.read(CHUNK_BYTES):
            crc = zlib.crc32(chunk, crc)
    return crc
