"""The text to type into a field: a form value, written the way that the field asks for."""

import re
from collections.abc import Sequence
from datetime import date

from aurora_tui.analysis.fields.hierarchy import Field
from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.workspace.values.form_values import FormValues

FILLER_TEXT = "Test entry"
FILLER_NUMBER = "2"
FILLER_DATE = date(2030, 6, 15)
DATE_PATTERN = re.compile(
    r"\b(dd|tt|jj|mm|yyyy|aaaa|jjjj)([-/. ])(dd|tt|mm)\2(dd|yyyy|aaaa|jjjj|yy|aa)\b", re.IGNORECASE
)
DATE_PARTS = {"dd": "%d", "tt": "%d", "jj": "%d", "mm": "%m", "yy": "%y", "aa": "%y"}
OTHER_DATE_FORMATS = ("%m/%d/%Y", "%d/%m/%Y")
LENGTH = re.compile(
    r"\b(\d{1,2})[ -]?(?:digit|d[ií]gito|chiffre|ziffer|stellig|char|car[aá]ct|zeichen|位)", re.IGNORECASE
)


def first_wording(field: Field, values: FormValues, vocabulary: Vocabulary) -> str:
    if field.column is None:
        is_number = field.text.replace(".", "").isdecimal() or vocabulary.says(field.label, ["number"])
        return _as_asked(FILLER_DATE, field.notes) or (FILLER_NUMBER if is_number else FILLER_TEXT)
    value = values.value(field.column)
    if field.digit is not None:
        return value[field.digit % len(value)] if value else ""
    day = values.day(field.column)
    return (day and _as_asked(day, field.notes)) or value


def other_wording(
    field: Field, complaint: str, tries: int, values: FormValues, vocabulary: Vocabulary
) -> str:
    """Another way to write it after `tries` were refused. A secret is never altered."""
    first = first_wording(field, values, vocabulary)
    if field.column and values.is_secret(field.column):
        return first
    if day := values.day(field.column) if field.column else None:
        other_format = OTHER_DATE_FORMATS[(tries - 1) % len(OTHER_DATE_FORMATS)]
        return _as_asked(day, (complaint, *field.notes)) or day.strftime(other_format)
    if vocabulary.says(complaint, ["taken"]):
        name, at, domain = first.partition("@")
        return f"{name}+{tries}@{domain}" if at else f"{first}{tries}"
    if field.column is None:
        return _as_asked(FILLER_DATE, [complaint]) or _invented(first, complaint)
    if field.column == "phone":
        digits = re.sub(r"\D", "", first)
        return digits if digits != first else f"+1{digits}" if complaint and len(digits) == 10 else first
    return re.sub(r"[\W_]", "", first) if complaint and field.column == "username" else first


def _as_asked(day: date, notes: Sequence[str]) -> str | None:
    pattern = next(filter(None, map(DATE_PATTERN.search, notes)), None)
    if pattern is None:
        return None
    return day.strftime(pattern[2].join(DATE_PARTS.get(pattern[part].lower(), "%Y") for part in (1, 3, 4)))


def _invented(first: str, complaint: str) -> str:
    if size := LENGTH.search(complaint):
        return FILLER_NUMBER * int(size[1])
    return FILLER_NUMBER if complaint else first
