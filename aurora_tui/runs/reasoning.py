"""Give runs the reasoner that the tester chose."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from aurora_tui.events import Notice
from aurora_tui.generate.llm.endpoint import Endpoint
from aurora_tui.generate.llm.usage import Usage
from aurora_tui.generate.reasoner import Reasoner
from aurora_tui.runs.bench import Bench
from aurora_tui.runs.generating import local_reasoner
from aurora_tui.workspace.paths import Workspace


@contextmanager
def reasoning(
    endpoint: Endpoint | None, workspace: Workspace, tell: Callable[[str], None]
) -> Iterator[tuple[Callable[[Bench], Reasoner], Usage | None]]:
    """Yield what makes each run's reasoner, and the count of the model's tokens if there is a model."""
    if endpoint is None:
        yield local_reasoner, None
        return
    from aurora_tui.generate.llm.model import Model
    from aurora_tui.generate.llm.reasoner import ModelReasoner

    def reasoner_for(bench: Bench) -> Reasoner:
        controls = bench.driver.controls
        return ModelReasoner(local_reasoner(bench), model, bench.rules.values, lambda: controls.stopped)

    with closing(Model(endpoint, workspace, tell)) as model:
        yield reasoner_for, model.usage


@contextmanager
def reasoner_for_request(bench: Bench) -> Iterator[Reasoner]:
    """For one request of the tester's, which has the whole budget and is accounted for in the run's log."""

    def tell(text: str) -> None:
        bench.driver.recorder.record(Notice(text))

    with reasoning(bench.driver.options.llm, bench.workspace, tell) as (reasoner_for, usage):
        yield reasoner_for(bench)
    if usage:
        tell(f"The model took {usage}.")
