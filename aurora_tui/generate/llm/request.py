"""What is sent for one question."""

import base64
import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from aurora_tui.text import printable, shortened

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionContentPartParam, ChatCompletionMessageParam

BYTES_PER_TOKEN = 2.5
PICTURE_TOKENS = 1200
"""Both err on the dear side, since they decide whether the budget allows a question."""


@dataclass(frozen=True)
class Request:
    instructions: str
    """Ours alone. Whatever an app shows goes into `facts`."""
    facts: dict[str, object]
    schema: dict[str, Any]
    picture: bytes | None = field(default=None, repr=False)
    """A JPEG file."""
    correction: tuple[str, str] | None = None
    """An answer that was refused, and what to say to it."""

    @property
    def messages(self) -> list["ChatCompletionMessageParam"]:
        content: str | list[ChatCompletionContentPartParam] = self._facts
        if self.picture:
            url = f"data:image/jpeg;base64,{base64.b64encode(self.picture).decode()}"
            content = [
                {"type": "image_url", "image_url": {"url": url}},
                {"type": "text", "text": self._facts},
            ]
        messages: list[ChatCompletionMessageParam] = [
            {"role": "system", "content": self.instructions},
            {"role": "user", "content": content},
        ]
        if self.correction:
            answer, refusal = self.correction
            messages += [{"role": "assistant", "content": answer}, {"role": "user", "content": refusal}]
        return messages

    @property
    def text(self) -> str:
        return "\n".join([self.instructions, self._facts, json.dumps(self.schema), *(self.correction or ())])

    @property
    def estimate(self) -> int:
        return estimated_tokens(self.text) + (PICTURE_TOKENS if self.picture else 0)

    @property
    def _facts(self) -> str:
        return json.dumps(self.facts, ensure_ascii=False, separators=(",", ":"))


def estimated_tokens(text: str) -> int:
    return round(len(text.encode()) / BYTES_PER_TOKEN)


def one_line(text: str, length: int) -> str:
    """Fit for a prompt, a terminal or a title."""
    return shortened(" ".join(printable(text).split()), length)
