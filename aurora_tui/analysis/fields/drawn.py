"""Text fields that exist only in the picture, put together from labels, values and the slots they lie in.

Each rule that finds or rejects a field helps on real screens of at least three apps, which
tests/analysis/test_drawn_fields.py names.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aurora_tui.analysis.controls import same_row
from aurora_tui.analysis.fields.columns import ColumnMatcher, column_by_look
from aurora_tui.analysis.fields.forms import Field
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.analysis.vocabulary import Vocabulary, length
from aurora_tui.screen import Box

if TYPE_CHECKING:
    from aurora_tui.analysis.fields.slots import Slot

MIN_SHARE_NAMED, MIN_CENTRED_SHARE_NAMED = 0.33, 0.5
"""How much of a label must be the name of a column."""
VALUES_START = 0.55
"""A value beside its label starts within this share of the screen's width."""
PREFIX_SHARE = 0.2
"""How much of a slot an icon or a fixed label may take, before its text begins."""
CAPTION_REACH = 1.2
"""How far above its field a label may stand, in lines."""
ASKED_TWICE = ("password", "email")
"""The columns that a form may ask for again, to confirm them."""
HINT_WORDS = 4
"""The most words in the hint of such a second field."""
DOTS = "••••"
"""The text that a row of dots in the picture is taken for."""


@dataclass(frozen=True)
class Line:
    """A line of text in the picture, or of a password's dots."""

    box: Box
    text: str
    column: str | None = None
    """The column that it names, if it is a label."""


def fields_in_picture(
    analysis: ScreenAnalysis, columns: ColumnMatcher, vocabulary: Vocabulary, links: Collection[str]
) -> list[Field]:
    """The fields that the picture shows, in reading order. A text with a meaning in `links` is no label."""
    lines = []
    for control in analysis.in_front:
        if control.read and control.role == "text":
            box, text = control.box, control.label
            share = columns.share_named(text)
            is_label = not (
                column_by_look(text)
                or _is_sentence(share)
                or _is_heading(analysis, box, share)
                or _is_link(text, share, vocabulary, links)
            )
            lines.append(Line(box, text, columns.named_in(text) if is_label else None))
    lines += [Line(box, DOTS) for box in analysis.hidden_texts]
    fields = _labelled_fields(analysis, lines, columns)
    fields += _filled_fields(analysis, lines, fields)
    return sorted(fields, key=lambda field: (_row_top(field, fields), field.box.left))


def _is_sentence(share_named: float) -> bool:
    """Whether a text names a column only in passing."""
    return share_named < MIN_SHARE_NAMED


def _is_heading(analysis: ScreenAnalysis, box: Box, share_named: float) -> bool:
    """Whether a text is centred and says more than a column's name. Hints start at a field's left edge."""
    return analysis.is_centred(box) and share_named <= MIN_CENTRED_SHARE_NAMED


def _is_link(text: str, share_named: float, vocabulary: Vocabulary, links: Collection[str]) -> bool:
    """Whether a text is a link or button that names a column, as "Forgot password" does."""
    mentions = (mention for mention in vocabulary.mentions(text) if mention.meaning in links)
    return any(mention.share == 1 or (mention.start == 0 and share_named < 1) for mention in mentions)


def _labelled_fields(analysis: ScreenAnalysis, lines: list[Line], columns: ColumnMatcher) -> list[Field]:
    """A field for each label. Of the labels of one column, the plainest and then the lowest is preferred."""
    labels = [line for line in lines if line.column]
    labels.sort(key=lambda label: (columns.share_named(label.text), label.box.top), reverse=True)
    fields: list[Field] = []
    for label in labels:
        field = _field_of(analysis, label, lines)
        if not _is_repeat(analysis, label, field, fields):
            fields.append(field)
    return fields


def _is_repeat(analysis: ScreenAnalysis, label: Line, field: Field, known: list[Field]) -> bool:
    """Whether a label names a known field again, as a caption over a hint, a title or a footnote does."""
    same = [other.box for other in known if other.column == field.column]
    if any(same_row(box, field.box) or same_row(box, label.box) for box in same):
        return True
    slot = analysis.slot_at(field.box)
    if slot and any(slot.box.contains(other.box.centre) for other in known):
        return True
    is_filled_in = slot is not None and bool(field.text)
    return bool(same) and not (is_filled_in or _may_be_asked_twice(label))


def _may_be_asked_twice(label: Line) -> bool:
    """Whether a label may be that of a second field, as "Confirm password" is."""
    return label.column in ASKED_TWICE and length(label.text) <= HINT_WORDS


def _field_of(analysis: ScreenAnalysis, label: Line, lines: list[Line]) -> Field:
    """The field that a label names. It is aimed at where its text stands, which surely takes a tap."""
    others = [line for line in lines if line != label and line.column in (None, label.column)]
    others = sorted((line for line in others if len(line.text) > 1), key=lambda line: line.box.left)
    own = analysis.slot_at(label.box)
    value = _value_beside(analysis, label, own, others)
    slot = own or (None if value else _slot_under(analysis, label.box))
    value = value or (_value_inside(slot, label, others) if slot else None)
    if value:
        box = value.box
    elif slot and slot is not own and slot.box.top + slot.box.height // 3 > label.box.bottom:
        box = slot.box
    else:
        box = _past_prefix(label.box, slot)
    text = value.text if value else ""
    notes = (label.text, text) if text else (label.text,)
    return Field(box, label.text, label.column, "read from the picture", text, notes=notes)


def _slot_under(analysis: ScreenAnalysis, box: Box) -> Slot | None:
    """The slot that a text stands right above."""
    reach = box.bottom + CAPTION_REACH * box.height
    under = (slot for slot in analysis.slots if box.bottom < slot.box.centre.y and slot.box.top < reach)
    return next((slot for slot in under if slot.box.left < box.right and box.left < slot.box.right), None)


def _value_beside(analysis: ScreenAnalysis, label: Line, slot: Slot | None, lines: list[Line]) -> Line | None:
    """The first of `lines` after a label in its row and slot. "Show" at the row's far end is not one."""
    beside = (
        line
        for line in lines
        if same_row(label.box, line.box)
        and line.box.centre.x > label.box.right
        and line.box.left < VALUES_START * analysis.screen.size.width
        and (slot is None or slot.box.contains(line.box.centre))
    )
    return next(beside, None)


def _value_inside(slot: Slot, label: Line, lines: list[Line]) -> Line | None:
    """The first of `lines` that starts in a slot's left half. What stands before the label is an icon."""
    inside = (line for line in lines if slot.box.contains(line.box.centre))
    after = (line for line in inside if label.box.left < line.box.centre.x)
    return next((line for line in after if line.box.left < slot.box.centre.x), None)


def _past_prefix(text: Box, slot: Slot | None) -> Box:
    """A text's box, widened so that its centre is past any icon or prefix at its slot's start."""
    if slot is None:
        return text
    clear = slot.box.left + round(PREFIX_SHARE * slot.box.width)
    return text._replace(right=max(text.right, 2 * clear - text.left))


def _filled_fields(analysis: ScreenAnalysis, lines: list[Line], known: list[Field]) -> Iterator[Field]:
    """The other slots whose hint has given way to an address, a phone number or a password's dots."""
    taken = [field.box for field in known]
    for line in lines:
        column = column_by_look(line.text)
        slot = analysis.slot_at(line.box) if column else None
        if slot and not any(same_row(box, line.box) or slot.box.contains(box.centre) for box in taken):
            taken.append(line.box)
            yield Field(_past_prefix(line.box, slot), "", column, "the picture shows such a value", line.text)


def _row_top(field: Field, fields: list[Field]) -> int:
    return min((other.box.top for other in fields if same_row(other.box, field.box)), default=field.box.top)
