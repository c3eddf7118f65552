"""What is sent for one question."""

import json
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from aurora_tui.text import printable, shortened

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionContentPartParam, ChatCompletionMessageParam

BYTES_PER_TOKEN = 2.5
PICTURE_TOKENS = 1200
"""The estimate for a picture.

Like `BYTES_PER_TOKEN` it overstates the cost, since both decide whether the budget allows a question.
"""


@dataclass(frozen=True)
class Request:
    """The content of one call to the model."""

    instructions: str
    """The system prompt, which holds only our own words. Whatever an app shows goes into `facts`."""
    facts: dict[str, object]
    schema: dict[str, Any]
    pictures: Sequence[bytes] = field(default=(), repr=False)
    """JPEG files."""
    correction: tuple[str, str] | None = None
    """An answer that was refused, and what to say to it."""

    @property
    def messages(self) -> list["ChatCompletionMessageParam"]:
        """The request as chat messages."""
        content: list[ChatCompletionContentPartParam] = [
            {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{b64encode(each).decode()}"}}
            for each in self.pictures
        ]
        content.append({"type": "text", "text": self._facts})
        messages: list[ChatCompletionMessageParam] = [
            {"role": "system", "content": self.instructions},
            {"role": "user", "content": content if self.pictures else self._facts},
        ]
        if self.correction:
            answer, refusal = self.correction
            messages += [{"role": "assistant", "content": answer}, {"role": "user", "content": refusal}]
        return messages

    @property
    def text(self) -> str:
        """All the words that are sent, the schema included."""
        return "\n".join([self.instructions, self._facts, json.dumps(self.schema), *(self.correction or ())])

    @property
    def estimate(self) -> int:
        """The tokens that sending it is likely to cost."""
        return estimated_tokens(self.text) + PICTURE_TOKENS * len(self.pictures)

    @property
    def _facts(self) -> str:
        return json.dumps(self.facts, ensure_ascii=False, separators=(",", ":"))


def estimated_tokens(text: str) -> int:
    """The tokens that a text is likely to take."""
    return round(len(text.encode()) / BYTES_PER_TOKEN)


def one_line(text: str, length: int) -> str:
    """A text as one printable line of at most `length` characters, for a prompt, a terminal or a title."""
    return shortened(" ".join(printable(text).split()), length)
