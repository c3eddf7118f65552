"""The shapes that a model's answers must have."""

import json
import re
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec

HALF_SURROGATE = re.compile(r"[\ud800-\udfff]")
SENTENCE_LENGTH = 300

Sentence = Annotated[str, msgspec.Meta(max_length=SENTENCE_LENGTH)]
Lines = Annotated[list[Sentence], msgspec.Meta(max_length=40)]
Answer = TypeVar("Answer", bound=msgspec.Struct)


class AnswerError(Exception):
    """An answer cannot be used. The message says why, in words for the model."""


class Draft(msgspec.Struct):
    """A property as the model wrote it.

    The plain words come first, so that a model has said what it means before it writes any code.
    """

    title: Sentence
    when: Sentence
    action: Sentence
    then: Sentence
    bug: Sentence
    """What the app did wrong, if the property is meant to fail."""
    route: Lines
    """The steps from the app's first page to where the precondition holds."""
    precondition: Lines
    interaction: Lines
    postcondition: Lines


class Drafts(msgspec.Struct):
    """The answer to "what always holds?"."""

    properties: Annotated[list[Draft], msgspec.Meta(max_length=3)]


class Turn(msgspec.Struct):
    """The answer to "what next?"."""

    notes: Annotated[str, msgspec.Meta(max_length=2000)] = ""
    features: Lines = []
    carried_out: Lines = []
    steps: Lines = []
    properties: Annotated[list[Draft], msgspec.Meta(max_length=5)] = []


class ChangedPart(msgspec.Struct):
    """One part of a property as the model would have it."""

    part: Literal["precondition", "interaction", "postcondition"]
    finding: Sentence
    remedy: Sentence
    lines: Lines


class Remedy(msgspec.Struct):
    """The answer to "why was this a false alarm?"."""

    change: ChangedPart | None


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
