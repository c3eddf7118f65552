"""`aurora-tui plan`: what a heuristic would do on saved screens."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aurora_tui.cli import completion
from aurora_tui.cli.models import load_encoder_with_progress
from aurora_tui.cli.options import classifier_option, json_option, screens_argument, workspace_option
from aurora_tui.cli.output import print_json, print_lines, print_notice, progress_bars
from aurora_tui.errors import ExitStatus, InputError
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.navigate.plan import Plan
    from aurora_tui.screen import Screen

EXAMPLES = """\b
Examples:
  aurora-tui plan screens/
  aurora-tui plan screen.png --motif login --json
"""


@click.command(epilog=EXAMPLES)
@screens_argument
@click.option(
    "--motif",
    shell_complete=completion.motifs,
    help="Run this motif's heuristic, and not that of the motif recognised.",
)
@classifier_option
@workspace_option
@json_option
def plan(
    paths: tuple[Path, ...], motif: str | None, classifier: str, workspace: Workspace, as_json: bool
) -> None:
    """Show a heuristic's steps on saved screens, without a phone."""
    from aurora_tui.navigate.plan import HeuristicPlanner
    from aurora_tui.recognize.ocr import ScreenReader
    from aurora_tui.screen.files import find_pictures, load_screen, unpaired_notice

    pictures = find_pictures(paths)
    reader = ScreenReader(on_disk=True)
    planner = HeuristicPlanner(
        workspace, cache(load_encoder_with_progress) if classifier == "clip" else lambda: None, reader.read
    )
    recognise = _recogniser(workspace, classifier, reader.read) if motif is None else None
    failed, bare = False, []
    for path in pictures:
        try:
            screen = load_screen(path)
            made = planner.plan(
                screen, recognise(screen) if recognise else [_known(motif, planner.motifs(screen))]
            )
        except InputError as error:
            print_notice(f"Error: {error}")  # One broken file does not cost the rest of a folder its plans.
            failed = True
            continue
        if not screen.widgets:
            bare.append(path)
        if as_json:
            print_json({"path": str(path), "motif": made.motif, "steps": made.steps, "skipped": made.skipped})
        else:
            _print(path, made)
    if unpaired := unpaired_notice(paths, bare):
        print_notice(unpaired)
    if failed:
        raise SystemExit(ExitStatus.BAD_INPUT)


def _recogniser(
    workspace: Workspace, classifier: str, read: Callable[[Screen], Screen]
) -> Callable[[Screen], list[str]]:
    from aurora_tui.navigate.policies.policy import MOTIFS_TRIED
    from aurora_tui.recognize.recognizer import Recognizer

    with progress_bars() as progress:
        recognizer = Recognizer.open(workspace, classifier, progress)
    if recognizer.notice:
        print_notice(recognizer.notice)

    def likeliest(screen: Screen) -> list[str]:
        ranking = recognizer.refine(read(screen) if screen.opaque else screen)
        return [guess.motif for guess in ranking.guesses[:MOTIFS_TRIED]]

    return likeliest


def _known(motif: str | None, motifs: list[str]) -> str:
    for known in motifs:
        if motif and known.casefold() == motif.casefold():
            return known
    raise click.BadParameter(
        f"no heuristic is called {motif!r}; use {', '.join(motifs)}.", param_hint="--motif"
    )


def _print(path: Path, made: Plan) -> None:
    lines = [f"{path}: {made.motif}"]
    for step in made.steps:
        place = "{:.2f}, {:.2f}".format(*step["at"]) if step["at"] else ""
        lines.append(f"  {step['action']:<6}{place:<12}{step['why']}")
    if not made.steps:
        lines.append(f"  nothing to do ({made.skipped[-1]})" if made.skipped else "  nothing to do")
    print_lines(lines)
