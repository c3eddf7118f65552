"""Carry out what the tester asks of a run."""

from collections.abc import Callable
from dataclasses import dataclass

from aurora_tui.errors import InputError
from aurora_tui.events import MotifOverridden, Notice
from aurora_tui.navigate.tarpits.outcome import same_place
from aurora_tui.runs.bench import Bench
from aurora_tui.runs.controls import Errand, Override, Undo


@dataclass(frozen=True)
class Requests:
    _bench: Bench
    _take_phone: Callable[[], None]
    _run_heuristic: Callable[[str], None]

    def serve(self) -> None:
        driver = self._bench.driver
        while request := driver.controls.take_request():
            match request:
                case Override():
                    self._override(request)
                case Undo():
                    undone = self._bench.models.recognizer.undo()
                    self._tell(f"Took back {undone.motif}." if undone else "There is nothing to undo.")
                    driver.sight.show()
                case Errand(job):
                    self._take_phone()
                    job(driver.hands("tester"))

    def _override(self, request: Override) -> None:
        driver, meant = self._bench.driver, request.screen
        try:
            self._bench.models.recognizer.correct(meant, request.motif, self._bench.rules.values.secrets)
        except InputError as error:
            self._tell(str(error))
            return
        driver.recorder.record(MotifOverridden(meant.fingerprint, request.motif))
        self._take_phone()
        driver.sight.show()
        screen = driver.sight.look()
        if same_place(meant, screen) or (not meant.widgets and meant.activity == screen.activity):
            self._run_heuristic(request.motif)
        else:
            self._tell("The phone has left that screen, so its heuristic was not run.")

    def _tell(self, text: str) -> None:
        self._bench.driver.recorder.record(Notice(text))
