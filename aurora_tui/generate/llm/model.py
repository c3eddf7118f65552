"""Put a question to the model: from the cache or within the budget, checked, and repaired once."""

import hashlib
import json
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import msgspec

from aurora_tui.errors import ModelError
from aurora_tui.generate.llm.answers import Answer, AnswerError, parse, schema_of, without_thoughts
from aurora_tui.generate.llm.client import LEAST_ANSWER_TOKENS, ChatClient, UnavailableError
from aurora_tui.generate.llm.endpoint import Endpoint, Usage
from aurora_tui.generate.llm.request import Request, estimated_tokens, one_line
from aurora_tui.workspace.files import keep_from_git, write_atomically
from aurora_tui.workspace.paths import Workspace

ANSWER_TOKENS, MOST_ANSWER_TOKENS = 4000, 32_000
"""The limit for one answer: at first, and after doubling for a reasoning model, whose thoughts count too."""
FAILURES_IN_A_ROW = 3
REFUSALS_IN_A_ROW = 10
ECHO_LENGTH = 3000
REASON_LENGTH = 400
TOLD_SHARES = 10
"""The number of times, over the whole budget, that the tester is told the tokens spent."""

Result = TypeVar("Result")

FORMAT = 1
"""The cache's version. It is part of each file's name, so another version's files are never read."""
GITIGNORE = "# A model's replies may repeat what was on the phone.\n*\n"


@dataclass(frozen=True)
class Question(Generic[Answer, Result]):
    """What to ask the model, and how to check and use its answer."""

    instructions: str
    facts: dict[str, object]
    shape: type[Answer]
    accept: Callable[[Answer], Result]
    """Turns an answer of the right shape into the result, or raises `AnswerError`."""
    pictures: Sequence[bytes | None] = ()
    """The screenshots as JPEG files, with None for a screen that has none to show."""


class CachedReply(msgspec.Struct):
    """A reply as the cache keeps it."""

    text: str
    cut_off: bool


class LanguageModel:
    """A language model with a cache and a budget of tokens. Several phones may share one."""

    def __init__(self, endpoint: Endpoint, workspace: Workspace, tell: Callable[[str], None]) -> None:
        """Tell the tester at once where the screens will go."""
        self.endpoint = endpoint
        self.usage = Usage(endpoint.prices)
        self._tell = tell
        self._client = ChatClient(endpoint, tell)
        self._cache = ReplyCache(workspace, endpoint)
        self._lock = threading.Lock()
        self._retired = self._is_short = False
        self._failures = self._refusals = 0
        self._answer_tokens = ANSWER_TOKENS
        tell(endpoint.disclosure)

    def close(self) -> None:
        """Close the connection to the server."""
        self._client.close()

    def ask(self, question: Question[Answer, Result]) -> tuple[Result | None, int]:
        """The result, if one can be had, and the tokens spent. A wrong set-up raises `ModelError`."""
        with self._lock:
            spent = self.usage.tokens
            return self._result(question), self.usage.tokens - spent

    def _result(self, question: Question[Answer, Result]) -> Result | None:
        pictures = list(dict.fromkeys(filter(None, question.pictures))) if self.endpoint.images else []
        request = Request(question.instructions, question.facts, schema_of(question.shape), pictures)
        while said := self._cached(request) or self._call(request):
            try:
                result = question.accept(_parsed(said, question.shape))
            except AnswerError as error:
                reason = one_line(str(error), REASON_LENGTH)
                if request.correction:
                    self._refuse(reason)
                    return None
                request = replace(request, correction=_correction(said, reason))
            else:
                self.usage.repaired += bool(request.correction)
                self._refusals = 0
                return result
        self.usage.unanswered += 1
        return None

    def _cached(self, request: Request) -> CachedReply | None:
        said = self._cache.get(request)
        self.usage.cached += said is not None
        return said

    def _call(self, request: Request) -> CachedReply | None:
        if self._retired or not (limit := self._room_to_answer(request)):
            return None
        try:
            reply = self._client.complete(request, limit)
        except ModelError as error:
            self._fail(error)
            return None
        self._failures = 0
        self._count(request, reply.text, reply.sent, reply.received)
        only_thought = reply.cut_off and "{" not in without_thoughts(reply.text)
        if only_thought and limit == self._answer_tokens < MOST_ANSWER_TOKENS:
            self._answer_tokens *= 2
            return self._call(request)
        said = CachedReply(reply.text, reply.cut_off)
        # With more room, or at another time, the same question may get a whole answer.
        if reply.text.strip() and not reply.cut_off:
            self._cache.put(request, said)
        return said

    def _room_to_answer(self, request: Request) -> int:
        budget = self.endpoint.budget
        room = budget - self.usage.tokens - request.estimate
        if room >= LEAST_ANSWER_TOKENS:
            return min(room, self._answer_tokens)
        if not self._is_short:
            self._tell(f"The budget of {budget:,} tokens is running out, so questions go unasked.")
        self._is_short = True
        return 0

    def _count(self, request: Request, text: str, sent: int | None, received: int | None) -> None:
        usage, budget = self.usage, self.endpoint.budget
        share = usage.tokens * TOLD_SHARES // budget
        usage.calls += 1
        usage.sent += sent or request.estimate
        usage.received += received or estimated_tokens(text)
        usage.estimated |= not sent
        if usage.tokens * TOLD_SHARES // budget > share:
            self._tell(f"So far {usage}.")

    def _fail(self, error: ModelError) -> None:
        if not self.usage.calls and not isinstance(error, UnavailableError):
            self._retired = True
            raise error
        self._tell(str(error))
        self._failures += 1
        if self._failures == FAILURES_IN_A_ROW:
            self._retire(f"The model's server failed {FAILURES_IN_A_ROW} questions in a row.")

    def _refuse(self, reason: str) -> None:
        self.usage.refused += 1
        self._refusals += 1
        if self._refusals == REFUSALS_IN_A_ROW:
            self._retire(f"{REFUSALS_IN_A_ROW} answers in a row were unusable (the last: {reason}).")

    def _retire(self, why: str) -> None:
        self._tell(f"{why} The local reasoner goes on alone.")
        self._retired = True


def _parsed(said: CachedReply, shape: type[Answer]) -> Answer:
    try:
        return parse(said.text, shape)
    except AnswerError:
        if said.cut_off:
            raise AnswerError("it was cut off; be brief") from None
        raise


def _correction(said: CachedReply, reason: str) -> tuple[str, str]:
    # The reason may quote the screen, so it is data too. Some servers refuse an empty message.
    refusal = json.dumps({"refused_because": reason}, ensure_ascii=False)
    return said.text[:ECHO_LENGTH] or "…", f"{refusal}\nAnswer again, with the corrected JSON object alone."


class ReplyCache:
    """The replies of one model, kept as files in the workspace."""

    def __init__(self, workspace: Workspace, endpoint: Endpoint) -> None:
        self._workspace, self._endpoint = workspace, endpoint
        self._folder = workspace.llm_cache

    def get(self, request: Request) -> CachedReply | None:
        """The kept reply to a request, or None if it is missing or damaged."""
        try:
            return msgspec.json.decode((self._folder / self._name(request)).read_bytes(), type=CachedReply)
        except (OSError, msgspec.DecodeError, UnicodeDecodeError):
            return None

    def put(self, request: Request, said: CachedReply) -> None:
        """Keep the reply to a request."""
        self._workspace.create()
        keep_from_git(self._folder, GITIGNORE)
        write_atomically(self._folder / self._name(request), msgspec.json.encode(said))

    def _name(self, request: Request) -> str:
        asked = [FORMAT, self._endpoint.url, self._endpoint.model, request.messages, request.schema]
        return f"{hashlib.blake2b(json.dumps(asked).encode(), digest_size=16).hexdigest()}.json"
