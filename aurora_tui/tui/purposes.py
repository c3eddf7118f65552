"""What a run at the desk is for. The engine is imported only on the run's own thread."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NoReturn

from aurora_tui.generate.llm.endpoint import Endpoint
from aurora_tui.launch.request import with_budget
from aurora_tui.runs.options import RunOptions
from aurora_tui.text import counted
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.trust import Risk, python_risks

if TYPE_CHECKING:
    from aurora_tui.check.replay import ReplayResult, SavedBugReplay
    from aurora_tui.runs.context import RunContext, Work

Tell = Callable[[str], None]


class Purpose:
    """One kind of run, which does and asks what the command of the same name does."""

    DOING: ClassVar[str]
    """Its word in the status line."""

    def adjusted(self, options: RunOptions) -> RunOptions:
        """The options that the run has, given the tester's."""
        return options

    def risks(self, workspace: Workspace) -> list[Risk]:
        """What this kind of run would run or send, beyond what every run does."""
        return python_risks(workspace.properties)

    def clears(self, workspace: Workspace) -> bool:
        """Whether it would clear the app's data."""
        return True

    @contextmanager
    def work(self, workspace: Workspace, tell: Tell) -> Iterator[Work[object]]:
        """Yield the run's work, and `tell` the tester what came of it."""
        raise NotImplementedError


class Explore(Purpose):
    """A run that looks only for crashes."""

    DOING = "exploring"

    def risks(self, workspace: Workspace) -> list[Risk]:
        return []

    def clears(self, workspace: Workspace) -> bool:
        return False

    @contextmanager
    def work(self, workspace: Workspace, tell: Tell) -> Iterator[Work[object]]:
        from aurora_tui.check.task import explore_for_failures

        yield explore_for_failures


@dataclass(frozen=True)
class Check(Purpose):
    """A run that checks the workspace's properties as it explores."""

    DOING = "checking"
    include_proposed: bool = False

    def clears(self, workspace: Workspace) -> bool:
        return any(workspace.properties.glob("*"))

    @contextmanager
    def work(self, workspace: Workspace, tell: Tell) -> Iterator[Work[object]]:
        from aurora_tui.check.task import check_workspace

        yield check_workspace(workspace, include_proposed=self.include_proposed)


@dataclass(frozen=True)
class Generate(Purpose):
    """A run that tries the app's features, or the one `goal`, and proposes properties."""

    DOING = "generating"
    goal: str
    llm: Endpoint | None

    def adjusted(self, options: RunOptions) -> RunOptions:
        return replace(with_budget(options), baseline=())

    @contextmanager
    def work(self, workspace: Workspace, tell: Tell) -> Iterator[Work[object]]:
        from aurora_tui.generate.reasoner import Request
        from aurora_tui.generate.reasoning import reasoning
        from aurora_tui.generate.task import Generation

        with reasoning(self.llm, workspace, tell) as (reasoner_for, usage):
            generation = Generation(reasoner_for)

            def work(context: RunContext) -> None:
                if self.goal:
                    generation.request = Request(self.goal, context.options.actions or Request.actions)
                generation(context)

            yield work
        proposed = counted(len(generation.proposals), "property", "properties")
        news = f"Proposed {proposed}. Press 2 to review." if generation.proposals else "No new rule."
        tell(" ".join(filter(None, (news, generation.unfound, f"The model took {usage}." if usage else ""))))


@dataclass(frozen=True)
class Replay(Purpose):
    """A run that replays one saved bug."""

    DOING = "replaying"
    folder: Path
    site_risks: tuple[Risk, ...] = ()
    """The page that it opens, if only the bug names that."""

    def adjusted(self, options: RunOptions) -> RunOptions:
        return RunOptions(persona=options.persona, test_phone=options.test_phone, navigator="off")

    def risks(self, workspace: Workspace) -> list[Risk]:
        from aurora_tui.check.folder import PROPERTY

        return [*self.site_risks, *python_risks(self.folder / PROPERTY)]

    @contextmanager
    def work(self, workspace: Workspace, tell: Tell) -> Iterator[Work[object]]:
        from aurora_tui.check.replay import SavedBugReplay
        from aurora_tui.runs.loop import Loop

        replay = SavedBugReplay(self.folder)

        def work(context: RunContext) -> None:
            try:
                Loop(context, _ReplayTask(context, replay)).run()
            except _Replayed as replayed:
                title, detail = replay.bug.title, replayed.result.detail
                words = {"shown": f"Still there: {title}", "gone": f"Gone: {title}"}
                tell(words.get(replayed.result.outcome, f"The replay is inconclusive: {detail}"))

        yield work


@dataclass
class _Replayed(Exception):  # noqa: N818  (an ending, not an error)
    result: ReplayResult


@dataclass(frozen=True)
class _ReplayTask:
    """A replay in a run's loop, which serves the tester. If they interrupt it, it begins again."""

    context: RunContext
    replay: SavedBugReplay

    def turn(self) -> NoReturn:
        with self.context.watchers.temporarily():
            result = self.replay(self.context)
        raise _Replayed(result)

    def wanted(self) -> set[str]:
        return set()

    def finish(self) -> None:
        """Replay it, though the app fails at every start. That may be the bug."""
        self.turn()
