"""Text fields that exist only in the picture, put together from labels, values and the slots they lie in."""

import re
from dataclasses import dataclass

from aurora_tui.analysis.controls import Control, same_row
from aurora_tui.analysis.fields.columns import Columns, column_by_look
from aurora_tui.analysis.fields.drawn_labels import CLEAR_SHARE_NAMED, labels_among
from aurora_tui.analysis.fields.hierarchy import Field
from aurora_tui.analysis.fields.neighbours import in_context
from aurora_tui.analysis.fields.slots import Slot
from aurora_tui.analysis.screen import FULL_WIDTH, ScreenAnalysis
from aurora_tui.analysis.vocabulary import Vocabulary, length
from aurora_tui.screen import Box

VALUES_START = 0.55
"""A value beside its label starts within this share of the width."""
CAPTION_REACH, QUESTION_REACH = 1.2, 3.5
"""How far above its field a text may stand, in lines."""
CAPTION_INDENT = 2
BUTTON_REACH = 3
ASKED_TWICE = ("password", "email")
HINT_WORDS = 4
DIALLING_CODE = re.compile(r"\+ ?\d{1,3}\W*")
DOTS = "••••"


@dataclass(frozen=True)
class Writing:
    """A line of text, or of a password's dots."""

    box: Box
    text: str
    names: str | None = None
    """The column, if it is a label."""


def fields_in_picture(analysis: ScreenAnalysis, columns: Columns, meanings: Vocabulary) -> list[Field]:
    lines = [c for c in analysis.in_front if c.read and c.role == "text" and _says_something(c)]
    labels = labels_among(analysis, lines, columns, meanings)
    writings = [Writing(line.box, line.label, labels.get(line)) for line in lines]
    writings += [Writing(box, DOTS) for box in analysis.hidden_texts]
    form = DrawnForm(analysis, writings, columns, meanings)
    fields = form.labelled()
    fields += form.filled(fields)
    fields += form.unnamed(fields)
    fields = fields or form.illegible_log_in()
    return [field for field in in_context(_in_reading_order(fields), meanings) if field.column]


class DrawnForm:
    def __init__(
        self, analysis: ScreenAnalysis, writings: list[Writing], columns: Columns, meanings: Vocabulary
    ) -> None:
        self._analysis = analysis
        self._writings = writings
        self._columns = columns
        self._meanings = meanings

    def labelled(self) -> list[Field]:
        """A heading or a footnote often names a field again, so the best label of each column goes first."""
        slots = {label: self._slot_of(label) for label in self._writings if label.names}

        def merit(label: Writing) -> tuple[bool, bool, float, int]:
            has_value = self._value_of(label, slots[label]) is not None
            return slots[label] is not None, has_value, self._columns.share_named(label.text), label.box.top

        fields: list[Field] = []
        for label in sorted(slots, key=merit, reverse=True):
            slot, value = slots[label], self._value_of(label, slots[label])
            box = self._place(label, value, slot)
            same = [field for field in fields if field.column == label.names]
            if any(same_row(f.box, box) or same_row(f.box, label.box) for f in same):
                continue
            if slot is None and any(slots.values()) and self._is_heading(label, fields):
                continue
            is_clear = slot is not None and self._columns.share_named(label.text) > CLEAR_SHARE_NAMED
            if same and not (is_clear or (label.names in ASKED_TWICE and length(label.text) <= HINT_WORDS)):
                continue
            text = value.text if value else ""
            notes = (label.text, text) if text else (label.text,)
            fields.append(Field(box, label.text, label.names, "read from the picture", text, notes=notes))
        return fields

    def filled(self, known: list[Field]) -> list[Field]:
        """Fields whose hint has given way to an address, a number or a password's dots."""
        fields: list[Field] = []
        for value in self._writings:
            column = column_by_look(value.text)
            if column is None or any(same_row(field.box, value.box) for field in known + fields):
                continue
            slot = self._analysis.slot_at(value.box)
            if value.text == DOTS:
                is_field = bool(slot or known or fields)
            else:
                is_field = bool(slot) or (column in ASKED_TWICE and not self._analysis.is_centred(value.box))
            if is_field:
                box = _aim(value, slot)
                fields.append(Field(box, "", column, "the picture shows such a value", value.text))
        return fields

    def unnamed(self, known: list[Field]) -> list[Field]:
        """Slots that are drawn like those of the known fields, or that follow a dialling code."""
        models = [slot for field in known if (slot := self._analysis.slot_at(field.box))]
        codes = [writing.box for writing in self._writings if DIALLING_CODE.fullmatch(writing.text)]
        fields = []
        for slot in self._analysis.slots if models or codes else ():
            if slot in models or self._is_button(slot):
                continue
            value = next(iter(self._inside(slot)), None)
            box, text = (_aim(value, slot), value.text) if value else (slot.box, "")
            if any(same_row(code, box) and code.right < box.centre.x for code in codes):
                if not any(same_row(field.box, box) for field in known):
                    fields.append(Field(box, "", "phone", "it follows a dialling code", text))
            elif value and any(map(slot.is_like, models)):
                caption = next((w.text for w in self._writings if self._slot_beside(w) == slot), "")
                fields.append(Field(box, caption, None, "", text))
        return fields

    def illegible_log_in(self) -> list[Field]:
        """In a script that OCR cannot read: two slots with unread marks, and then a button."""
        analysis = self._analysis
        slots = [slot for slot in analysis.slots if not (slot.is_boxed and analysis.is_coloured(slot.box))]
        slots = [slot for slot in slots if self._is_illegible(slot)]
        if len(slots) != 2 or abs(slots[0].box.left - slots[1].box.left) > slots[0].box.height / 2:
            return []
        account, secret = (slot.box for slot in slots)
        below = [
            s.box for s in analysis.slots if 0 < s.box.top - secret.bottom < BUTTON_REACH * secret.height
        ]
        if secret.top - account.bottom > secret.height or not any(map(analysis.is_coloured, below)):
            return []
        evidence = "the picture is laid out as a log-in"
        return [Field(account, "", "username", evidence), Field(secret, "", "password", evidence)]

    def _is_illegible(self, slot: Slot) -> bool:
        if any(len(writing.text) > 1 for writing in self._inside(slot)):
            return False
        box = slot.box
        start = box._replace(left=box.left - box.height, right=box.left + 3 * box.height // 2)
        return any(start.contains(icon.box.centre) for icon in self._analysis.icons)

    def _is_heading(self, label: Writing, fields: list[Field]) -> bool:
        return self._analysis.is_centred(label.box) and all(label.box.top < field.box.top for field in fields)

    def _slot_of(self, label: Writing) -> Slot | None:
        own, under = self._analysis.slot_at(label.box), self._slot_under(label)
        if own and under and len(self._inside(own)) == 1:
            # The page between two fields may look like a third.
            held = [column_by_look(writing.text) for writing in self._inside(under)]
            is_gap = (
                own.box.width > FULL_WIDTH * self._analysis.screen.size.width and under.is_boxed and not held
            )
            if is_gap or (held == [label.names] and label.box.bottom > under.box.top):
                return under
        return own or self._slot_beside(label) or under

    def _slot_beside(self, label: Writing) -> Slot | None:
        box = label.box
        if self._analysis.slot_at(box):
            return None
        beside = [s for s in self._analysis.slots if same_row(s.box, box) and s.box.left > box.centre.x]
        return self._widest_free(label, beside)

    def _slot_under(self, label: Writing) -> Slot | None:
        box = label.box
        is_question = self._meanings.opens_with(label.text, ["prompt"]) and self._analysis.is_centred(box)
        reach = box.bottom + (QUESTION_REACH if is_question else CAPTION_REACH) * box.height
        under = [s for s in self._analysis.slots if box.bottom < s.box.centre.y and s.box.top < reach]
        first = next((s.box for s in under if s.box.left < box.right and box.left < s.box.right), None)
        if first is None or any(w.names and box.bottom < w.box.centre.y < first.top for w in self._writings):
            return None
        if box.left - first.left > CAPTION_INDENT * box.height and not self._analysis.is_centred(box):
            return None
        # A dialling code's box may be all that is right under the label.
        row = [
            s for s in under if s.box == first or (same_row(s.box, first) and s.box.width > 2 * first.width)
        ]
        return self._widest_free(label, row)

    def _widest_free(self, label: Writing, slots: list[Slot]) -> Slot | None:
        free = [
            slot
            for slot in slots
            if not self._is_button(slot) and all(w.names in (None, label.names) for w in self._inside(slot))
        ]
        return max(free, key=lambda slot: slot.box.width, default=None)

    def _inside(self, slot: Slot) -> list[Writing]:
        inside = [writing for writing in self._writings if self._analysis.slot_at(writing.box) == slot]
        return sorted(inside, key=lambda writing: writing.box.left)

    def _is_button(self, slot: Slot) -> bool:
        for writing in self._inside(slot):
            if writing.names or column_by_look(writing.text):
                return False
            is_in_middle = abs(writing.box.centre.x - slot.box.centre.x) < slot.box.width / 20
            says = {mention.meaning for mention in self._meanings.mentions(writing.text)}
            if is_in_middle and (slot.is_boxed or says - {"prompt"}):
                return True
        return False

    def _value_of(self, label: Writing, slot: Slot | None) -> Writing | None:
        """The hint or value in a label's slot, beside it, or right under it."""
        box = label.box
        others = [w for w in self._writings if w != label and w.names in (None, label.names)]
        others = [w for w in others if len(w.text) > 1 and not DIALLING_CODE.fullmatch(w.text)]
        if slot and slot != self._analysis.slot_at(box):
            return next((w for w in self._inside(slot) if w in others), None)
        # "Show" or "Forgot?" at the far end of a field is not its value.
        reach = min(
            box.left + 8 * box.height + box.width / 2, VALUES_START * self._analysis.screen.size.width
        )
        beside = [
            w
            for w in others
            if same_row(box, w.box)
            and w.box.centre.x > box.right
            and (w.box.left < reach or label.names in (w.names, column_by_look(w.text)))
            and (slot is None or slot.box.contains(w.box.centre))
        ]
        under = [
            w
            for w in others
            if 0 < w.box.centre.y - box.bottom < 1.5 * box.height
            and abs(w.box.left - box.left) < 2 * box.height
            and (
                slot.box.contains(w.box.centre)
                if slot
                else column_by_look(w.text) == label.names or w.names not in (None, "password")
            )
        ]
        return min(beside or under, key=lambda writing: writing.box.left, default=None)

    def _place(self, label: Writing, value: Writing | None, slot: Slot | None) -> Box:
        box = label.box
        if value:
            return _aim(value, slot)
        if slot and slot != self._analysis.slot_at(box):
            return slot.box
        # In a table of labels and values, an empty field is where the other rows have their values.
        for other in self._writings:
            is_aligned = other.names and abs(other.box.left - box.left) < box.height
            model = self._value_of(other, self._analysis.slot_at(other.box)) if is_aligned else None
            if model and model.box.left > max(box.right, other.box.right):
                return model.box._replace(top=box.top, bottom=box.bottom)
        return _aim(label, slot)


def _aim(writing: Writing, slot: Slot | None) -> Box:
    """A box whose centre is on the line of writing, past what may be a fixed label or prefix."""
    if slot is None:
        return writing.box
    clear = slot.box.left + slot.box.width // 3
    return writing.box._replace(right=max(writing.box.right, 2 * clear - writing.box.left))


def _says_something(line: Control) -> bool:
    return len(line.label) > 1 or not line.label.isascii()


def _in_reading_order(fields: list[Field]) -> list[Field]:
    def place(field: Field) -> tuple[int, int]:
        return min(other.box.top for other in fields if same_row(other.box, field.box)), field.box.left

    return sorted(fields, key=place)
