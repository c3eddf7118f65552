"""Make the reasoner that the tester chose."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from aurora_tui.events import Notice
from aurora_tui.generate.llm.endpoint import Endpoint, Usage
from aurora_tui.generate.patterns.reasoner import LocalReasoner
from aurora_tui.generate.reasoner import Reasoner
from aurora_tui.runs.context import RunContext
from aurora_tui.workspace.paths import Workspace


@contextmanager
def reasoning(
    endpoint: Endpoint | None, workspace: Workspace, tell: Callable[[str], None]
) -> Iterator[tuple[Callable[[RunContext], Reasoner], Usage | None]]:
    """Yield what makes each run's reasoner, and the count of the model's tokens if there is a model."""
    if endpoint is None:
        yield local_reasoner, None
        return
    from aurora_tui.generate.llm.model import LanguageModel
    from aurora_tui.generate.llm.reasoner import ModelReasoner

    def reasoner_for(context: RunContext) -> Reasoner:
        return ModelReasoner(local_reasoner(context), model, context)

    with closing(LanguageModel(endpoint, workspace, tell)) as model:
        yield reasoner_for, model.usage


@contextmanager
def reasoner_for_request(context: RunContext, endpoint: Endpoint | None) -> Iterator[Reasoner]:
    """Yield the reasoner for one request of the tester's. It has the whole budget, and logs what it used."""

    def tell(text: str) -> None:
        context.recorder.record(Notice(text))

    with reasoning(endpoint, context.workspace, tell) as (reasoner_for, usage):
        yield reasoner_for(context)
    if usage:
        tell(f"The model took {usage}.")


def local_reasoner(context: RunContext) -> LocalReasoner:
    """The reasoner that needs no language model, with a run's heuristics, form values and seed."""
    rules = context.rules
    seed = context.options.seed
    return LocalReasoner(rules.heuristics.current, lambda: context.models.encoder, rules.values.columns, seed)
