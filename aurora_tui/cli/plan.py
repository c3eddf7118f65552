"""`aurora-tui plan`: what a heuristic would do on saved screens."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aurora_tui.cli.options import classifier_option, json_option, screens_argument, workspace_option
from aurora_tui.cli.output import print_json, print_notice, progress_bars
from aurora_tui.errors import InputError, ModelError
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.navigate.finding.similarity import Encoder
    from aurora_tui.navigate.plan import Plan

MOTIFS_TRIED = 3


@click.command()
@screens_argument
@click.option("--motif", help="Run this motif's heuristic, and not that of the motif recognised.")
@classifier_option
@workspace_option
@json_option
def plan(
    paths: tuple[Path, ...], motif: str | None, classifier: str, workspace: Workspace, as_json: bool
) -> None:
    """Show the steps that a heuristic would take on saved screens, without a phone."""
    from aurora_tui.navigate.plan import Planner
    from aurora_tui.recognize.ocr import ScreenReader
    from aurora_tui.recognize.recognizer import Recognizer
    from aurora_tui.screen.files import find_pictures, load_screen

    pictures = find_pictures(paths)
    reader = ScreenReader(on_disk=True)
    planner = Planner(workspace, cache(_load_encoder) if classifier == "clip" else lambda: None, reader.read)
    if motif is None:
        with progress_bars() as progress:
            recognizer = Recognizer.open(workspace, classifier, progress)
        if recognizer.notice:
            print_notice(recognizer.notice)
    for path in pictures:
        screen = load_screen(path)
        if motif is None:
            ranking = recognizer.refine(reader.read(screen) if screen.opaque else screen)
            motifs = [guess.motif for guess in ranking.guesses[:MOTIFS_TRIED]]
        elif motif in (known := planner.motifs(screen)):
            motifs = [motif]
        else:
            raise InputError(f"No heuristic is called {motif!r}; --motif takes one of {', '.join(known)}.")
        made = planner.plan(screen, motifs)
        if as_json:
            print_json({"path": str(path), "motif": made.motif, "steps": made.steps, "skipped": made.skipped})
        else:
            _print(path, made)


def _load_encoder() -> Encoder | None:
    from aurora_tui.recognize.sentences import SentenceEncoder

    try:
        with progress_bars() as progress:
            return SentenceEncoder.load(progress)
    except ModelError as error:
        print_notice(f"Matching labels by their words alone. {error}")
        return None


def _print(path: Path, made: Plan) -> None:
    click.echo(f"{path}: {made.motif}")
    for step in made.steps:
        place = "{:.2f}, {:.2f}".format(*step["at"]) if step["at"] else ""
        click.echo(f"  {step['action']:<6}{place:<12}{step['why']}")
    if not made.steps:
        click.echo(f"  nothing to do ({made.skipped[-1]})" if made.skipped else "  nothing to do")
