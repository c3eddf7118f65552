"""Train the desk's classifiers on the workspace's dataset."""

from aurora_tui.errors import InputError
from aurora_tui.recognize.dataset.store import Dataset
from aurora_tui.recognize.models.manifest import Progress
from aurora_tui.recognize.motifs import OTHER
from aurora_tui.runs.models import Models
from aurora_tui.text import counted
from aurora_tui.workspace.paths import Workspace


def train(workspace: Workspace, dataset: Dataset, models: Models, progress: Progress) -> str:
    """Train as `aurora-tui train` does, put better weights to use, and say what came of it. Blocks."""
    from aurora_tui.recognize.training.examples import find_examples
    from aurora_tui.recognize.training.tuning import tune_all

    if all(entry.motif == OTHER for entry in dataset.entries()):
        raise InputError("There is nothing to train on yet. Label some screens first.")
    examples = find_examples(workspace.dataset)
    names = list(dict.fromkeys((models.classifier, "light")))
    outcomes = tune_all(examples, names, workspace.models, 0, progress)
    if outcomes[models.classifier].is_better:
        models.take_new_weights(progress)
    results = (
        f"{name} went from {each.before:.0%} to {each.after:.0%} right, so it has new weights"
        if each.is_better
        else f"{name} got no better than {each.before:.0%} right, so its weights stay"
        for name, each in outcomes.items()
    )
    return f"Trained on {counted(len(examples), 'screen')}: {'; '.join(results)}."
