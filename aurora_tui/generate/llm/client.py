"""One chat completion from any OpenAI-compatible server."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass

import httpx2
import openai
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletion, ChatCompletionMessage
from openai.types.chat.chat_completion import Choice
from openai.types.shared_params import ResponseFormatJSONSchema

from aurora_tui.errors import ModelError
from aurora_tui.generate.llm.answers import without_half_surrogates
from aurora_tui.generate.llm.endpoint import KEY_VARIABLE, Endpoint, read_key
from aurora_tui.generate.llm.request import Request, one_line
from aurora_tui.screen.masking import mask_code, mask_text

RETRIES = 3
CONNECT_SECONDS = 10
COMPLAINT_LENGTH = 200
REAL_KEY = 12
"""The length from which a key is masked in replies.

A shorter one is a local server's placeholder, and masking it would spoil answers by chance.
"""
DISPENSABLE = {
    "max_tokens": re.compile("max_completion_tokens"),
    "temperature": re.compile("temperature"),
    "response_format": re.compile("response_format|schema", re.IGNORECASE),
}
"""Parameters that some servers refuse, each with what such a refusal mentions."""
TOO_LONG = re.compile("context (length|size|window)|too large", re.IGNORECASE)
"""What a server says if the question and the room for its answer do not fit the model's context."""
LEAST_ANSWER_TOKENS = 200
ADVICE = {
    401: f"Check {KEY_VARIABLE}.",
    403: f"Check {KEY_VARIABLE}.",
    404: "Check the model's name, and that the endpoint ends as its server expects, often in /v1.",
}


class UnavailableError(ModelError):
    """The server is busy, slow or faulty, and a later question may do better."""


@dataclass(frozen=True)
class Reply:
    """What the model said, and what that cost."""

    text: str
    cut_off: bool
    sent: int | None
    received: int | None
    """The tokens received. Like `sent`, it is None if the server does not count them."""


class ChatClient:
    """The connection to one endpoint.

    The `openai` package retries timeouts, 429 and 5xx, and waits as long as `Retry-After` says.
    """

    def __init__(self, endpoint: Endpoint, tell: Callable[[str], None]) -> None:
        self._endpoint, self._tell, self._key = endpoint, tell, read_key()
        self._refused: set[str] = set()
        self._openai = openai.OpenAI(
            base_url=endpoint.url,
            api_key="replaced in each request",
            timeout=httpx2.Timeout(endpoint.timeout, connect=CONNECT_SECONDS),
            max_retries=RETRIES,
            on_retry=self._retrying,
            # A redirect, or a proxy for a local server, would take the screens to a host nobody was told of.
            http_client=openai.DefaultHttpxClient(follow_redirects=False, trust_env=not endpoint.is_local),
        )

    def close(self) -> None:
        """Close the connection."""
        self._openai.close()

    def complete(self, request: Request, limit: int) -> Reply:
        """The model's reply, of at most `limit` tokens. Raises `ModelError` if there is none."""
        host = self._endpoint.host
        try:
            completion = self._negotiate(request, limit)
        except openai.APIStatusError as error:
            raise self._explained(error, request) from None
        except openai.APITimeoutError:
            raise UnavailableError(f"{host} gave no answer in {self._endpoint.timeout:g} s.") from None
        except openai.APIConnectionError as error:
            raise ModelError(f"{host} cannot be reached ({self._quotable(error.__cause__)}).") from None
        except (openai.APIResponseValidationError, ValueError, RecursionError):
            completion = None  # The package lets the errors of its JSON decoder through.
        # The package does not validate a response, so a wrong server's may have any shape.
        match completion:
            case ChatCompletion(
                choices=[Choice(message=ChatCompletionMessage(content=content)) as choice, *_]
            ) if (text := _text_in(content)) is not None:
                return Reply(self._cleaned(text), choice.finish_reason == "length", *_tokens(completion))
        raise ModelError(f"What {host} sent is no chat completion. {ADVICE[404]}")

    def _negotiate(self, request: Request, limit: int) -> ChatCompletion:
        """Send the request, and again with a lower limit or without a parameter if the server refuses one."""
        while True:
            try:
                return self._create(request, limit)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                blamed = {name for name, sign in DISPENSABLE.items() if sign.search(error.message)}
                if TOO_LONG.search(error.message):
                    if (limit := limit // 2) < LEAST_ANSWER_TOKENS:
                        raise
                elif blamed <= self._refused:
                    raise
                else:
                    self._refused |= blamed

    def _create(self, request: Request, limit: int) -> ChatCompletion:
        refused = self._refused
        schema: ResponseFormatJSONSchema = {
            "type": "json_schema",
            "json_schema": {"name": "answer", "strict": True, "schema": request.schema},
        }
        return self._openai.chat.completions.create(
            model=self._endpoint.model,
            messages=request.messages,
            max_tokens=openai.omit if "max_tokens" in refused else limit,
            max_completion_tokens=limit if "max_tokens" in refused else openai.omit,
            temperature=openai.omit if "temperature" in refused else 0,
            response_format=openai.omit if "response_format" in refused else schema,
            reasoning_effort=self._endpoint.effort or openai.omit,
            extra_headers=_credentials(self._key),
        )

    def _cleaned(self, text: str) -> str:
        """A reply's text, without half surrogates or the key."""
        return mask_code(without_half_surrogates(text), [self._key] if len(self._key) >= REAL_KEY else [])

    def _retrying(self, retry: openai.RetryEvent) -> None:
        if retry.status_code == httpx2.codes.TOO_MANY_REQUESTS:
            self._tell(f"{self._endpoint.host} limits the rate; waiting {retry.planned_delay:.0f} s.")

    def _explained(self, error: openai.APIStatusError, request: Request) -> ModelError:
        status, body = error.status_code, error.body
        said = self._quotable(body.get("message", body) if isinstance(body, dict) else body)
        problem = f"{self._endpoint.host} answered {status}{f' ({said})' if said else ''}."
        if error.response.is_redirect:
            return ModelError(f"{problem} Redirects are not followed; give the final address.")
        if TOO_LONG.search(error.message):
            return ModelError(f"{problem} Serve the model with a context of 16,000 tokens or more.")
        if request.pictures and re.search("image|vision|modal", said, re.IGNORECASE):
            return ModelError(f"{problem} If the model takes no pictures, add --llm-input text.")
        if status in (408, 429) or status >= httpx2.codes.INTERNAL_SERVER_ERROR:
            return UnavailableError(problem)
        return ModelError(f"{problem} {ADVICE.get(status, '')}".strip())

    def _quotable(self, complaint: object) -> str:
        """A complaint on one short line, with the key masked, since servers repeat a key that they refuse."""
        return one_line(mask_text(str(complaint or ""), [self._key]), COMPLAINT_LENGTH)


def _credentials(key: str) -> dict[str, str | openai.Omit]:
    """The header with our key, if any, and `omit` for each that the package fills from `OPENAI_*` variables.

    Those variables were not set for this host.
    """
    custom = os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n")
    names = [
        "openai-organization",
        "openai-project",
        *(line.partition(":")[0].strip().lower() for line in custom),
    ]
    omitted = dict.fromkeys(filter(None, names), openai.omit)
    return {**omitted, "authorization": f"Bearer {key}" if key else openai.omit}


def _text_in(content: object) -> str | None:
    """The text of a message, or None if it is malformed. Some servers send parts, thoughts among them."""
    if isinstance(content, str | None):
        return content or ""
    if isinstance(content, list) and all(isinstance(part, dict) for part in content):
        return "".join(str(part.get("text", "")) for part in content if part.get("type") == "text")
    return None


def _tokens(completion: ChatCompletion) -> tuple[int | None, int | None]:
    """The tokens sent and received, each None unless the server gave a usable count."""
    usage = completion.usage
    if not isinstance(usage, CompletionUsage):
        return None, None
    sent, received, total = (
        count if isinstance(count, int) and count >= 0 else None
        for count in (usage.prompt_tokens, usage.completion_tokens, usage.total_tokens)
    )
    # Some servers count a model's thoughts only in the total.
    if sent and total and total - sent > (received or 0):
        received = total - sent
    return sent, received
