"""One chat completion from any OpenAI-compatible server."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import httpx2
import msgspec
import openai

from aurora_tui.device.android.logcat import mask_tokens
from aurora_tui.errors import ModelError
from aurora_tui.generate.llm.endpoint import KEY_VARIABLE, Endpoint, read_key
from aurora_tui.generate.llm.request import Request, one_line
from aurora_tui.screen.masking import mask_text

RETRIES = 3
CONNECT_SECONDS = 10
COMPLAINT_LENGTH = 200
REAL_KEY = 12
"""A shorter key is a local server's placeholder, and masking it would spoil answers by chance."""
HEADERS = (
    *("host", "accept", "accept-encoding", "connection", "content-length", "content-type", "user-agent"),
    "x-stainless-raw-response",  # The package reads this one back.
)
DISPENSABLE = {
    "max_tokens": re.compile("max_completion_tokens"),
    "temperature": re.compile("temperature"),
    "response_format": re.compile("response_format|schema", re.IGNORECASE),
}
"""Parameters that some servers refuse, each with what such a refusal mentions."""
ADVICE = {
    401: f"Check {KEY_VARIABLE}.",
    403: f"Check {KEY_VARIABLE}.",
    404: "Check the model's name, and that the endpoint ends as its server expects, often in /v1.",
}

Count = Annotated[int, msgspec.Meta(ge=0)]


class UnavailableError(ModelError):
    """The server is busy, slow or faulty, and a later question may do better."""


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool
    sent: int | None
    received: int | None
    """Tokens, if the server counts them."""


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: Count | None = None
    completion_tokens: Count | None = None


class _Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Usage | None = None


class Client:
    """The package retries timeouts, 429 and 5xx, and waits as long as `Retry-After` says."""

    def __init__(self, endpoint: Endpoint, tell: Callable[[str], None]) -> None:
        self._endpoint, self._tell, self._key = endpoint, tell, read_key()
        self._refused: set[str] = set()
        self._openai = openai.OpenAI(
            base_url=endpoint.url,
            api_key="set by _sign",
            timeout=httpx2.Timeout(endpoint.timeout, connect=CONNECT_SECONDS),
            max_retries=RETRIES,
            on_retry=self._retrying,
            # A redirect, or a proxy for a local server, would take the screens to a host nobody was told of.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, trust_env=not endpoint.is_local, event_hooks={"request": [self._sign]}
            ),
        )

    def close(self) -> None:
        self._openai.close()

    def complete(self, request: Request, limit: int) -> Reply:
        host = self._endpoint.host
        try:
            completion = msgspec.json.decode(self._post(request, limit), type=_Completion)
        except openai.APIStatusError as error:
            raise self._explained(error, request) from None
        except openai.APITimeoutError:
            raise UnavailableError(f"{host} gave no answer in {self._endpoint.timeout:g} s.") from None
        except openai.APIConnectionError as error:
            raise ModelError(f"{host} cannot be reached ({self._quotable(error.__cause__)}).") from None
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise ModelError(f"What {host} sent is no chat completion. {ADVICE[404]}") from None
        choice, usage = completion.choices[0], completion.usage or _Usage()
        text = mask_text(choice.message.content or "", [self._key] if len(self._key) >= REAL_KEY else [])
        return Reply(text, choice.finish_reason == "length", usage.prompt_tokens, usage.completion_tokens)

    def _post(self, request: Request, limit: int) -> bytes:
        """Learns from the server's refusals which parameters to do without."""
        while True:
            parameters = self._parameters(request, limit)
            try:
                return self._openai.chat.completions.with_raw_response.create(**parameters).content
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                blamed = {name for name, sign in DISPENSABLE.items() if sign.search(error.message)}
                if not blamed & parameters.keys():
                    raise
                self._refused |= blamed

    def _parameters(self, request: Request, limit: int) -> dict[str, Any]:
        schema = {"name": "answer", "strict": True, "schema": request.schema}
        parameters = {
            "model": self._endpoint.model,
            "messages": request.messages,
            "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens": limit,
            "temperature": 0,
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
        return {name: value for name, value in parameters.items() if name not in self._refused}

    def _sign(self, request: httpx2.Request) -> None:
        """The package adds credentials from `OPENAI_*` variables, which were not meant for this host."""
        for name in set(request.headers) - set(HEADERS):
            del request.headers[name]
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"

    def _retrying(self, retry: openai.RetryEvent) -> None:
        if retry.status_code == httpx2.codes.TOO_MANY_REQUESTS:
            self._tell(f"{self._endpoint.host} limits the rate; waiting {retry.planned_delay:.0f} s.")

    def _explained(self, error: openai.APIStatusError, request: Request) -> ModelError:
        status, body = error.status_code, error.body
        said = self._quotable(body.get("message", body) if isinstance(body, dict) else body)
        problem = f"{self._endpoint.host} answered {status}{f' ({said})' if said else ''}."
        if error.response.is_redirect:
            return ModelError(f"{problem} Redirects are not followed; give the final address.")
        if request.picture and re.search("image|vision|modal", said, re.IGNORECASE):
            return ModelError(f"{problem} If the model takes no pictures, add --llm-input text.")
        if status in (408, 429) or status >= httpx2.codes.INTERNAL_SERVER_ERROR:
            return UnavailableError(problem)
        return ModelError(f"{problem} {ADVICE.get(status, '')}".strip())

    def _quotable(self, complaint: object) -> str:
        """Servers repeat a key that they refuse."""
        return one_line(mask_tokens(mask_text(str(complaint or ""), [self._key])), COMPLAINT_LENGTH)
