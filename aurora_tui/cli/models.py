"""`aurora-tui models`: the pretrained encoders in the cache."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aurora_tui.cli.options import json_option
from aurora_tui.cli.output import print_json, print_notice, print_table, progress_bars

if TYPE_CHECKING:
    from aurora_tui.recognize.models.cache import Recipe
    from aurora_tui.recognize.sentences import SentenceEncoder

MEGABYTE = 1_000_000

EXAMPLES = """\b
Examples:
  aurora-tui models list
  aurora-tui models export
"""
LIST_EXAMPLES = """\b
Examples:
  aurora-tui models list --json
"""
EXPORT_EXAMPLES = """\b
Examples:
  aurora-tui models export
  aurora-tui models export offline-models/
"""


@click.group(epilog=EXAMPLES)
def models() -> None:
    """List the pretrained models, or build them ahead of a first run."""


@models.command("list", epilog=LIST_EXAMPLES)
@json_option
def list_models(as_json: bool) -> None:
    """Show where each model comes from, and whether it is built."""
    from aurora_tui.recognize.models.cache import find_built

    _print([(recipe, find_built(recipe)) for recipe in _recipes()], as_json)


@models.command(epilog=EXPORT_EXAMPLES)
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@json_option
def export(folder: Path | None, as_json: bool) -> None:
    """Download the models and build them as int8 ONNX, in your cache or in FOLDER.

    On a machine that cannot reach the hub, point AURORA_MODELS at a copy of FOLDER.
    """
    from aurora_tui.recognize.models import cache

    root = folder or cache.cache_folder() / "models"
    with progress_bars() as progress:
        built = [(recipe, cache.export(recipe, root, progress)) for recipe in _recipes()]
    _print(built, as_json)


def load_encoder_with_progress() -> SentenceEncoder | None:
    """The sentence encoder, or None after a notice. Progress bars show only while it loads."""
    from aurora_tui.runs.models import load_encoder

    with progress_bars() as progress:
        return load_encoder(progress, print_notice)


def _recipes() -> list[Recipe]:
    from aurora_tui.recognize.clip.encoder import image_recipe
    from aurora_tui.recognize.sentences import sentence_recipe

    return [image_recipe(), sentence_recipe()]


def _print(found: Sequence[tuple[Recipe, Path | None]], as_json: bool) -> None:
    rows = [
        {
            "name": recipe.model.name,
            "repo": recipe.model.repo,
            "revision": recipe.model.revision,
            "download_mb": round(sum(file.needed_bytes for file in recipe.model.files) / MEGABYTE),
            "folder": str(folder) if folder else None,
        }
        for recipe, folder in found
    ]
    if as_json:
        print_json({"models": rows})
    else:
        print_table(
            ("model", "from", "download", "built in"),
            ((r["name"], r["repo"], f"{r['download_mb']} MB", r["folder"] or "not built yet") for r in rows),
        )
