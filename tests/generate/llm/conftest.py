from contextlib import ExitStack, closing

import pytest

from aurora_tui.generate.llm.endpoint import KEY_VARIABLE, Endpoint
from aurora_tui.generate.llm.model import LanguageModel
from benchmarks._scripted_server import Response, completion, serve


class Server:
    """Gives its answers in turn, and the last for ever. An answer may be a function of the call."""

    def __init__(self, workspace, stack):
        self.answers, self.calls, self.told = [], [], []
        self._workspace, self._stack = workspace, stack
        self.url = stack.enter_context(serve(self._respond))

    def model(self, *answers, name="tiny", **options):
        self.answers = list(answers)
        model = LanguageModel(Endpoint(self.url, name, **options), self._workspace, self.told.append)
        return self._stack.enter_context(closing(model))

    def _respond(self, call):
        self.calls.append(call)
        answer = self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]
        answer = answer(call) if callable(answer) else answer
        return answer if answer is None or isinstance(answer, Response) else completion(answer)


@pytest.fixture
def server(workspace, monkeypatch):
    monkeypatch.delenv(KEY_VARIABLE, raising=False)
    with ExitStack() as stack:
        yield Server(workspace, stack)
