"""`aurora-tui train` and `evaluate`: teach the classifiers with labelled screens, and measure them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aurora_tui.cli.options import classifier_option, json_option, workspace_option
from aurora_tui.cli.output import print_json, print_notice, print_table, progress_bars
from aurora_tui.errors import InputError, RunError
from aurora_tui.text import counted
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.recognize.training.evaluation import Ocr
    from aurora_tui.recognize.training.examples import Example
    from aurora_tui.recognize.training.tuning import Outcome

TRAINING_PACKAGES = ("torch", "sklearn", "scipy")
LARGEST_SEED = 2**31 - 1

folder_argument = click.argument("folder", required=False, type=click.Path(path_type=Path))

TRAIN_EXAMPLES = """\b
Examples:
  aurora-tui train
  aurora-tui train screens/ --classifier light --out weights/
  aurora-tui train corpus/ --from-scratch
"""
EVALUATE_EXAMPLES = """\b
Examples:
  aurora-tui evaluate
  aurora-tui evaluate screens/ --picture-only --json
"""


@click.command(epilog=TRAIN_EXAMPLES)
@folder_argument
@click.option(
    "--classifier",
    type=click.Choice(["clip", "light", "both"]),
    default="both",
    show_default=True,
    help="Which to train.",
)
@click.option(
    "--from-scratch",
    is_flag=True,
    help="Start from nothing, and replace the weights whatever the result. It takes thousands of screens.",
)
@click.option(
    "--encoder",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A CLIP image encoder of your own, in ONNX. It implies --from-scratch.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the weights go.  [default: the workspace's models folder, which every command uses]",
)
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=0, show_default=True)
@workspace_option
@json_option
def train(
    folder: Path | None,
    classifier: str,
    from_scratch: bool,
    encoder: Path | None,
    out: Path | None,
    seed: int,
    workspace: Workspace,
    as_json: bool,
) -> None:
    """Train the classifiers on labelled screens, on top of what the shipped ones know.

    FOLDER has a labels.csv or a subfolder for each motif. By default it is the workspace's dataset.
    The old weights stay unless the new ones do better on screens that they did not train on.
    """
    if encoder and classifier == "light":
        raise InputError("The light classifier has no image encoder; leave out --encoder.")
    examples = _examples(folder, workspace)
    if out is None:
        workspace.create()
        out = workspace.models
    names = ("clip", "light") if classifier == "both" else (classifier,)
    if from_scratch or encoder:
        held_out = _train_from_scratch(examples, names, encoder, out, seed)
        replaced = dict.fromkeys(names, True)
    else:
        from aurora_tui.recognize.training.tuning import tune_all

        with progress_bars() as progress:
            outcomes = tune_all(examples, names, out, seed, progress)
        held_out = {name: asdict(outcome) for name, outcome in outcomes.items()}
        replaced = {name: outcome.is_better for name, outcome in outcomes.items()}
    if as_json:
        print_json(
            {"screens": len(examples), "path": str(out), "held_out_top1": held_out, "replaced": replaced}
        )
    elif from_scratch or encoder:
        click.echo(f"Trained on {len(examples)} screens; the weights are in {out}.\n")
        rows = (
            (name, part, f"{top1:.1%}") for name, parts in held_out.items() for part, top1 in parts.items()
        )
        print_table(("classifier", "part", "top-1 on apps held out"), rows)
    else:
        _print_outcomes(outcomes, len(examples), out)


def _examples(folder: Path | None, workspace: Workspace) -> list[Example]:
    """The labelled screens in a folder, or else in the workspace's dataset."""
    from aurora_tui.recognize.training.examples import find_examples

    if not (folder or workspace.dataset.exists()):
        ways = "save some at the desk, use `dataset import`, or name a folder"
        raise InputError.at(workspace.dataset, f"there are no labelled screens yet; {ways}")
    return find_examples(folder or workspace.dataset)


def _print_outcomes(outcomes: Mapping[str, Outcome], screens: int, out: Path) -> None:
    click.echo(
        f"Top-1 on your {counted(screens, 'screen')}, each judged by weights that did not train on it:\n"
    )
    rows = (
        (
            name,
            f"{each.before:.1%}",
            f"{each.after:.1%}",
            "new" if each.is_better else "old, as the new are no better",
        )
        for name, each in outcomes.items()
    )
    print_table(("classifier", "before", "after", "weights in use"), rows)
    if any(outcome.is_better for outcome in outcomes.values()):
        click.echo(f"\nThe new weights are in {out}. Delete that folder to go back to the shipped ones.")


def _train_from_scratch(
    examples: Sequence[Example], names: Sequence[str], encoder: Path | None, out: Path, seed: int
) -> dict[str, dict[str, float]]:
    """Write new weights into `out`. Returns the top-1 of each part of each classifier."""
    from aurora_tui.recognize.training import INSTALL_EXTRA

    if not all(map(find_spec, TRAINING_PACKAGES)):
        raise RunError(f"Training from scratch needs PyTorch and scikit-learn. {INSTALL_EXTRA}")
    from aurora_tui.recognize.motifs import MOTIFS
    from aurora_tui.recognize.training.cache import CachedEncoder, read_all
    from aurora_tui.recognize.training.clip import train_clip
    from aurora_tui.recognize.training.light import train_light

    held_out = {}
    with progress_bars() as progress:
        own = CachedEncoder(encoder) if encoder else None
        examples = read_all(examples, progress)
        if "clip" in names:
            held_out["clip"] = train_clip(examples, out, seed, own, progress)
        if "light" in names:
            held_out["light"] = train_light(examples, out, seed, progress)
    if missing := sorted(MOTIFS.keys() - {example.motif for example in examples}):
        print_notice(
            f"No screen was labelled {', '.join(missing)}, so these weights never name them. "
            f"Delete {out} to go back to the shipped weights."
        )
    return held_out


@click.command(epilog=EVALUATE_EXAMPLES)
@folder_argument
@click.option(
    "--ocr",
    type=click.Choice(["never", "needed", "always"]),
    default="needed",
    show_default=True,
    help="When to read the picture's text. A run does so when needed.",
)
@click.option("--picture-only", is_flag=True, help="Ignore hierarchies, as when a fuzzer has locked them.")
@classifier_option
@workspace_option
@json_option
def evaluate(
    folder: Path | None, ocr: Ocr, picture_only: bool, classifier: str, workspace: Workspace, as_json: bool
) -> None:
    """Measure a classifier on labelled screens.

    FOLDER has a labels.csv or a subfolder for each motif. By default it is the workspace's dataset.
    """
    from aurora_tui.cli.figures import print_figures
    from aurora_tui.recognize.training import evaluation
    from aurora_tui.recognize.training.tuning import load_classifier

    examples = _examples(folder, workspace)
    with progress_bars() as progress:
        measured = load_classifier(classifier, workspace.models, progress)
        metrics, read = evaluation.evaluate(
            examples, measured, ocr, hierarchy=not picture_only, progress=progress
        )
    if as_json:
        print_json({"classifier": measured.name, "read_by_ocr": read, **asdict(metrics)})
    else:
        print_figures(measured.name, metrics, read)
