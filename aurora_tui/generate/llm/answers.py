"""The shapes that a model's answers must have."""

import json
import re
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from aurora_tui.generate.evidence import StepOutcome

HALF_SURROGATE = re.compile(r"[\ud800-\udfff]")

Phrase = Annotated[str, msgspec.Meta(max_length=100)]
Sentence = Annotated[str, msgspec.Meta(max_length=240)]
DraftLines = Annotated[list[Sentence], msgspec.Meta(max_length=20)]
Answer = TypeVar("Answer", bound=msgspec.Struct)


class AnswerError(Exception):
    """An answer cannot be used. The message says why, in words for the model."""


class FeatureGuess(msgspec.Struct):
    """A feature that the model says a numbered widget starts."""

    widget: int
    gesture: Literal["tap", "long press"]
    goal: Phrase
    importance: Literal["main", "minor", "destructive"]


class FeatureGuesses(msgspec.Struct):
    """The answer to "which features start here?"."""

    features: Annotated[list[FeatureGuess], msgspec.Meta(max_length=12)]


class PlannedEvent(msgspec.Struct):
    """The event that the model wants sent next."""

    gesture: Literal[
        "tap", "long press", "type", "back", "enter", "swipe up", "swipe down", "swipe left", "swipe right"
    ]
    widget: int | None = None
    text: Phrase = ""
    column: Phrase | None = None


class ProgressAnswer(msgspec.Struct):
    """The answer to "how did that go, and what next?"."""

    outcome: StepOutcome
    next: PlannedEvent | None = None


class RequestedFeature(msgspec.Struct):
    """The answer to "which control do these words mean?"."""

    feature: FeatureGuess | None


class Draft(msgspec.Struct):
    """A property as the model wrote it.

    The plain words come first, so that a model has said what it means before it writes any code.
    """

    title: Phrase
    when: Sentence
    action: Sentence
    then: Sentence
    precondition: DraftLines
    interaction: DraftLines
    postcondition: DraftLines


class Drafts(msgspec.Struct):
    """The answer to "what always holds?"."""

    properties: Annotated[list[Draft], msgspec.Meta(max_length=2)]


def without_half_surrogates(text: str) -> str:
    """A text with U+FFFD for each half of a surrogate pair, which UTF-8 cannot encode."""
    return HALF_SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text)


def without_thoughts(text: str) -> str:
    """A reply's text without the thoughts that some models put first, whether or not those were finished."""
    return text.rpartition("</think>")[2].partition("<think>")[0]


def parse(text: str, shape: type[Answer]) -> Answer:
    """The answer in a reply's text.

    Raises `AnswerError`. Thoughts, prose or a code fence round the JSON are skipped, since some servers
    ignore the schema.
    """
    _, brace, rest = without_thoughts(text).partition("{")
    try:
        data, _ = json.JSONDecoder().raw_decode(brace + rest)
        # The answer's own \u escapes can spell half surrogates too.
        whole = json.loads(without_half_surrogates(json.dumps(data, ensure_ascii=False)))
        return msgspec.convert(whole, shape)
    except msgspec.ValidationError as error:
        raise AnswerError(str(error)) from None
    except (ValueError, RecursionError):
        raise AnswerError("it is not a JSON object") from None


@cache
def schema_of(shape: type[msgspec.Struct]) -> dict[str, Any]:
    """A shape's strict JSON schema: no references or defaults, every key required and no others."""
    (root,), parts = msgspec.json.schema_components([shape], ref_template="{name}")

    def strict(node: dict[str, Any]) -> dict[str, Any]:
        if "$ref" in node:
            fields = {name: strict(field) for name, field in parts[node["$ref"]]["properties"].items()}
            return {
                "type": "object",
                "properties": fields,
                "required": [*fields],
                "additionalProperties": False,
            }
        plain = {key: value for key, value in node.items() if key != "default"}
        if "enum" in node:
            plain["type"] = "string"
        if "items" in node:
            plain["items"] = strict(node["items"])
        if "anyOf" in node:
            plain["anyOf"] = [strict(option) for option in node["anyOf"]]
        return plain

    return strict(root)
