"""`aurora-tui classify`: ranks the motifs of saved screens."""

import time
from pathlib import Path

import click

from aurora_tui.cli.options import classifier_option, json_option, screens_argument, workspace_option
from aurora_tui.cli.output import print_json, print_notice, print_table, progress_bars
from aurora_tui.errors import ExitStatus, InputError
from aurora_tui.workspace.paths import Workspace

GUESSES_SHOWN = 3

EXAMPLES = """\b
Examples:
  aurora-tui classify screen.png
  aurora-tui classify screens/ --classifier light --json
"""


@click.command(epilog=EXAMPLES)
@screens_argument
@click.option("--no-ocr", is_flag=True, help="Give the first ranking, which never waits for OCR.")
@classifier_option
@workspace_option
@json_option
def classify(
    paths: tuple[Path, ...], no_ocr: bool, classifier: str, workspace: Workspace, as_json: bool
) -> None:
    """Rank the motifs of pictures, or of all those in a folder."""
    from aurora_tui.recognize.recognizer import Recognizer
    from aurora_tui.screen.files import find_pictures, load_screen, unpaired_notice

    pictures = find_pictures(paths)
    rows, errors, bare = [], [], []
    with progress_bars() as progress:
        recognizer = Recognizer.open(workspace, classifier, progress)
        if recognizer.notice:
            print_notice(recognizer.notice)
        rank = recognizer.rank if no_ocr else recognizer.refine
        for done, path in enumerate(pictures, start=1):
            started = time.perf_counter()
            try:
                ranking = rank(screen := load_screen(path))
            except InputError as error:
                errors.append(error)
                continue
            if not screen.widgets:
                bare.append(path)
            if as_json:
                print_json(
                    {
                        "path": str(path),
                        "motifs": [{"motif": g.motif, "score": round(g.score, 4)} for g in ranking.guesses],
                        "unsure": ranking.unsure,
                        "source": ranking.source,
                        "ms": round(1000 * (time.perf_counter() - started), 1),
                    }
                )
            else:
                best, *rest = (f"{g.motif} {g.score:.0%}" for g in ranking.guesses[:GUESSES_SHOWN])
                rows.append((path, f"{best} (unsure)" if ranking.unsure else best, ", ".join(rest)))
                progress("Ranking screens", done, len(pictures))
    if rows:
        print_table(("screen", "motif", "or else"), rows)
    if unpaired := unpaired_notice(paths, bare):
        print_notice(unpaired)
    # One broken file does not cost the rest of a folder its answers.
    for failure in errors:
        print_notice(f"Error: {failure}")
    if errors:
        raise SystemExit(ExitStatus.BAD_INPUT)
