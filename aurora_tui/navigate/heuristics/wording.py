"""The text to type into a field: a form value, written the way that the field asks for."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from aurora_tui.analysis.fields.forms import Field
from aurora_tui.analysis.vocabulary import Vocabulary, words
from aurora_tui.workspace.values.columns import DEFAULT_PHONE_IN_FULL, DEFAULT_VALUES
from aurora_tui.workspace.values.form_values import FormValues

FILLER_TEXT = "Test entry"
FILLER_NUMBER = "2"
THREE_PARTS = re.compile(r"(?=\b([^\W\d_]{2,4})([-/. ])([^\W\d_]{2})\2([^\W\d_]{2,4})\b)")
"""What may be a date's format. It only looks ahead, so that "use DD MM" does not hide "DD MM YYYY"."""
DATE_PARTS = {"date_day": "%d", "date_month": "%m", "date_year": "%Y"}
OTHER_DATE_FORMATS = ("%m/%d/%Y", "%d/%m/%Y")
MAX_LENGTH_DIGITS = 2


def first_text(field: Field, values: FormValues, vocabulary: Vocabulary) -> str:
    """What to type into a field at the first try: its column's value, or filler if it has no column."""
    if field.column is None:
        is_number = field.text.replace(".", "").isdecimal() or vocabulary.says(field.label, ["number"])
        filler = FILLER_NUMBER if is_number else FILLER_TEXT
        return _date_as_asked(_filler_date(), field.notes, vocabulary) or filler
    day = values.day(field.column)
    return (day and _date_as_asked(day, field.notes, vocabulary)) or values.value(field.column)


def corrected_text(
    field: Field, complaint: str, tries: int, values: FormValues, vocabulary: Vocabulary
) -> str:
    """What to type into a field after the app has refused the form `tries` times. Secrets stay unaltered."""
    first = first_text(field, values, vocabulary)
    if field.column and values.is_secret(field.column):
        return first
    if field.column and (day := values.day(field.column)):
        other_format = OTHER_DATE_FORMATS[(tries - 1) % len(OTHER_DATE_FORMATS)]
        return _date_as_asked(day, (complaint, *field.notes), vocabulary) or day.strftime(other_format)
    if vocabulary.says(complaint, ["taken"]):
        name, at, domain = first.partition("@")
        return f"{name}+{tries}@{domain}" if at else f"{first}{tries}"
    if field.column is None:
        return _other_filler(complaint, vocabulary) if complaint else first
    if field.column == "phone":
        # The tester's own number gets no country code, since a wrong one could reach a stranger.
        is_built_in = first == DEFAULT_VALUES["phone"]
        return DEFAULT_PHONE_IN_FULL if complaint and is_built_in else re.sub(r"\D", "", first)
    return re.sub(r"[\W_]", "", first) if complaint and field.column == "username" else first


def _filler_date() -> date:
    """A day in the future. It changes only at New Year, so that a seed types the same from day to day."""
    return date(date.today().year + 1, 6, 15)


def _date_as_asked(day: date, notes: Sequence[str], vocabulary: Vocabulary) -> str | None:
    """A day in the first format, such as DD.MM.YYYY, that `notes` give, or None if they give none."""
    for note in notes:
        for first, separator, *others in THREE_PARTS.findall(note):
            codes = [_date_code(part, vocabulary) for part in (first, *others)]
            if {code.lower() for code in codes} == {"%d", "%m", "%y"}:
                return day.strftime(separator.join(codes))
    return None


def _date_code(part: str, vocabulary: Vocabulary) -> str:
    """The `strftime` code for a part of a date's format, or nothing if it is no such part."""
    code = DATE_PARTS.get(vocabulary.says(part, DATE_PARTS) or "", "")
    return code.lower() if len(part) == 2 else code


def _other_filler(complaint: str, vocabulary: Vocabulary) -> str:
    """A date or a number, in the format or of the length that a complaint asks for."""
    if day := _date_as_asked(_filler_date(), [complaint], vocabulary):
        return day
    for number, unit in pairwise(words(complaint)):
        if number.isdecimal() and len(number) <= MAX_LENGTH_DIGITS and vocabulary.says(unit, ["length_unit"]):
            return FILLER_NUMBER * int(number)
    return FILLER_NUMBER
