"""What only a field's neighbours tell about it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from aurora_tui.analysis.fields.hierarchy import Field
from aurora_tui.analysis.vocabulary import Vocabulary

MIN_CODE_BOXES = 4
MAX_GAP = 3
"""Between two fields of one form, in fields."""
ACCOUNTS = frozenset({"email", "username", "phone"})
NAMES = frozenset({"first_name", "last_name", "full_name"})
HANDLE = re.compile(r"[A-Za-z][\w.]{3,}")
POSTCODE = re.compile(r"\d{5}(-\d{4})?")


def in_context(fields: list[Field], meanings: Vocabulary) -> list[Field]:
    """`fields` are in reading order."""
    fields = list(_with_code_boxes(fields))
    for place, column, evidence in _guesses(fields, meanings):
        if fields[place].column is None:
            fields[place] = replace(fields[place], column=column, evidence=evidence)
    named = {field.column for field in fields}
    if "last_name" in named and "first_name" not in named:
        return [replace(f, column="first_name") if f.column == "full_name" else f for f in fields]
    return fields


def _with_code_boxes(fields: list[Field]) -> Iterator[Field]:
    rows = Counter((field.box.top, field.box.height) for field in fields)
    digit = 0
    for field in fields:
        if rows[field.box.top, field.box.height] >= MIN_CODE_BOXES:
            yield replace(field, column="pin", evidence="it is one box of a code", digit=digit)
            digit += 1
        else:
            yield field


def _guesses(fields: list[Field], meanings: Vocabulary) -> Iterator[tuple[int, str, str]]:
    """A place in the form, its column and the evidence. The surest come first."""
    columns = [field.column for field in fields]
    for place, (before, field) in enumerate(pairwise(fields), start=1):
        if before.column and meanings.hints_at(field.label or field.text, ["repeated"]):
            yield place, before.column, "it repeats the field before"
        if POSTCODE.fullmatch(field.text) and "zip" not in columns:
            yield place, "zip", "it shows such a value"
        if before.column == "first_name" and "last_name" not in columns and _is_unlabelled(field):
            yield place, "last_name", "it follows the first name"
        if (
            field.column == "last_name"
            and not {"first_name", "full_name"} & set(columns)
            and _name_parts(before) == 1
        ):
            yield place - 1, "first_name", "the last name follows"
        if field.column == "password" and not ACCOUNTS & set(columns):
            yield place - 1, "username" if before.label or before.text else "email", "a password follows"
    if ACCOUNTS & set(columns) and not NAMES & set(columns):
        yield from _leading_names(fields)
    if "password" in columns:
        yield from _account_details(fields[: columns.index("password")], columns)


def _account_details(fields: list[Field], columns: list[str | None]) -> Iterator[tuple[int, str, str]]:
    """What else is asked ahead of a password is most often a name, real or made up."""
    for place, field in enumerate(fields):
        if _name_parts(field) == 2 and not NAMES & set(columns):
            yield place, "full_name", "it shows what may be a name"
        elif _is_unlabelled(field) and HANDLE.fullmatch(field.text) and "username" not in columns:
            yield place, "username", "it shows what may be a user name"


def _leading_names(fields: list[Field]) -> Iterator[tuple[int, str, str]]:
    """A form that asks how to reach someone starts with who they are."""
    parts = [_name_parts(field) for field in takewhile(lambda field: field.column is None, fields)]
    last, following = fields[len(parts) - 1].box, fields[len(parts)].box
    if following.top - last.bottom > MAX_GAP * last.height:
        return
    evidence = "it starts the form, and shows what may be a name"
    if parts == [1, 1]:
        yield 0, "first_name", evidence
        yield 1, "last_name", evidence
    elif parts in ([1], [2]):
        yield 0, "full_name", evidence


def _is_unlabelled(field: Field) -> bool:
    return field.label in ("", field.text)


def _name_parts(field: Field) -> int:
    """How many words it shows, if they could be a person's name."""
    parts = field.text.split()
    return len(parts) if _is_unlabelled(field) and all(map(str.isalpha, parts)) else 0
