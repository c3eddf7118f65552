"""The tester's heuristics, safety list and form values, as they stand on disk."""

from collections.abc import Iterator

from aurora_tui.analysis.fields.headings import secret_by_meaning
from aurora_tui.analysis.meanings import EncoderSource
from aurora_tui.errors import InputError
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.safety import Guard
from aurora_tui.workspace.files import FileWatch
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.values.form_values import FormValues
from aurora_tui.workspace.values.sheet import create_sheet


class Rules:
    """The heuristics, the guard and the form values that are in force in a run."""

    def __init__(
        self, workspace: Workspace, app: str, persona: str, encoder: EncoderSource, *, personal: bool
    ) -> None:
        self._workspace, self._app, self._persona = workspace, app, persona
        self.heuristics = HeuristicsSource(workspace.heuristics, app)
        self.guard = Guard(self.heuristics, personal, encoder)
        create_sheet(workspace)
        self._sheet = FileWatch(workspace.values)
        self._sheet.changed()
        self.values = FormValues.load(workspace, app, persona)
        self.values.secrets.add(*self.values.sources.evident())
        self._encoder = encoder
        self._are_headings_judged = False

    def reload(self) -> Iterator[str]:
        """Read the files that have changed, and yield a notice for each.

        A broken one leaves the last in force.
        """
        if self.heuristics.reload():
            yield self.heuristics.error or f"Reloaded {self._workspace.heuristics}."
        if self._sheet.changed():
            try:
                self.values.adopt(FormValues.load(self._workspace, self._app, self._persona))
                self._are_headings_judged = False
                yield f"Reloaded {self._workspace.values}."
            except InputError as error:
                yield str(error)
        self._judge_headings()

    def _judge_headings(self) -> None:
        """Make secret the columns that only the sentence encoder can tell are so, as soon as it is there."""
        if not self._are_headings_judged and (encoder := self._encoder()):
            self._are_headings_judged = True
            values = self.values
            plain = [column for column in values.columns if not values.is_secret(column)]
            values.secrets.add(*map(values.value, secret_by_meaning(plain, encoder)))
