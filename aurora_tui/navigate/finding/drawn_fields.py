"""Text fields that exist only in the picture, found by the labels and hints that OCR read."""

from aurora_tui.navigate.finding.columns import Columns, column_by_look
from aurora_tui.navigate.finding.controls import Control, same_row
from aurora_tui.navigate.finding.fields import Field
from aurora_tui.navigate.finding.view import PROSE_WORDS, TITLE_BAR, View
from aurora_tui.navigate.finding.vocabulary import Vocabulary, length
from aurora_tui.screen import Box

MIN_SHARE_NAMED = 0.33
CLEAR_SHARE_NAMED = 0.5
CENTRED = 0.04
NOT_A_LABEL = (
    "agreement",
    "complaint",
    "forgot",
    "guest",
    "log_in",
    "send",
    "send_code",
    "sign_up",
    "skip",
    "with_email",
    "with_other_account",
)
"""What makes "Forgot password" or "Log in with email" a link, although it names a column."""
DOTS = "••••"


def fields_in_picture(view: View, columns: Columns, meanings: Vocabulary) -> list[Field]:
    lines = [c for c in view.in_front if c.read and c.role == "text" and _says_something(c)]
    labels = {line: column for line in lines if (column := _labelled_column(view, line, columns, meanings))}
    values = {line: value for line in labels if (value := _value_of(line, lines, labels))}
    fields = [
        Field(
            values[line].box if line in values else _empty_box(view, line, lines, values),
            line.label,
            column,
            "read from the picture",
            values[line].label if line in values else "",
            notes=line.texts + (values[line].texts if line in values else ()),
        )
        for line, column in _without_headings(view, labels, values, columns).items()
    ]
    fields += _filled(view, lines, fields)
    return sorted({field.box: field for field in fields}.values(), key=lambda f: (f.box.centre.y, f.box.left))


def _says_something(line: Control) -> bool:
    return len(line.label) > 1 or not line.label.isascii()


def _labelled_column(view: View, line: Control, columns: Columns, meanings: Vocabulary) -> str | None:
    text = line.label
    column = None if column_by_look(text) else columns.named_in(text)
    if column is None or (view.height_of(line.box) < TITLE_BAR and column != "search") or view.is_prose(line):
        return None
    share = columns.share_named(text)
    links = [mention for mention in meanings.mentions(text) if mention.meaning in NOT_A_LABEL]
    if any(link.share == 1 or (link.start == 0 and share < 1) for link in links):
        return None
    is_sentence = text.endswith((".", "!")) and not text.endswith("..")
    if meanings.opens_with(text, ["prompt"]) and not is_sentence:
        return column
    # Hints start at a field's left edge, while headings and buttons are centred.
    is_doubtful = abs(view.across(line.box) - 1 / 2) < CENTRED or links
    return column if (share > CLEAR_SHARE_NAMED if is_doubtful else share >= MIN_SHARE_NAMED) else None


def _value_of(label: Control, lines: list[Control], labels: dict[Control, str]) -> Control | None:
    """The hint or value beside a label, or right under it."""
    box, column = label.box, labels[label]
    others = [line for line in lines if len(line.label) > 1 and labels.get(line, column) == column]
    beside = [line for line in others if same_row(box, line.box) and line.box.centre.x > box.right]
    # "Show" or "Forgot?" at the far end of a field is not its value.
    beside = [line for line in beside if line.box.left < box.left + 8 * box.height + box.width / 2]
    below = [
        line
        for line in others
        if 0 < line.box.centre.y - box.bottom < 1.5 * box.height
        and abs(line.box.left - box.left) < 2 * box.height
        and (column_by_look(line.label) == column or (line in labels and column != "password"))
    ]
    return min(beside, key=lambda line: line.box.left, default=None) or next(iter(below), None)


def _without_headings(
    view: View, labels: dict[Control, str], values: dict[Control, Control], columns: Columns
) -> dict[Control, str]:
    """A heading or a footnote often names a field again. Only a password or an address is asked for twice."""

    def merit(line: Control) -> tuple[bool, bool, float]:
        return line in values, view.frame(line) is not None, columns.share_named(line.label)

    hints = set(values.values())
    best = {labels[line]: line for line in sorted(labels, key=merit) if line not in hints}
    return {
        line: column
        for line, column in labels.items()
        if best.get(column) is line
        or (column in ("password", "email") and line not in hints and length(line.label) < PROSE_WORDS)
    }


def _empty_box(view: View, label: Control, lines: list[Control], values: dict[Control, Control]) -> Box:
    """A label is usually a hint inside its field, but may stand before or above an empty one."""
    box = label.box
    in_column = [
        value.box
        for other, value in values.items()
        if abs(other.box.left - box.left) < box.height and value.box.left > max(box.right, other.box.right)
    ]
    if in_column:
        return Box(in_column[0].left, box.top, in_column[0].left + 2 * box.height, box.bottom)
    if view.pixels is None or view.frame(label):
        return box
    lower = [line for line in lines if line.box.top > box.centre.y and len(line.label) > 1]
    following = ((view.frame(line) or line.box).top - box.height // 4 for line in lower[:1])
    bottom = min([box.bottom + 2 * box.height, *following])
    gap = Box(box.left + box.height, box.bottom, box.left + view.screen.size.width // 3, bottom)
    rules = view.pixels.rules(gap) if gap.area else []
    is_above_field = rules and rules[-1] - box.bottom > 0.8 * box.height
    return gap._replace(top=rules[-1] - box.height, bottom=rules[-1]) if is_above_field else box


def _filled(view: View, lines: list[Control], labelled: list[Field]) -> list[Field]:
    """Fields whose hint has given way to an address or to a password's dots."""
    shown = [(line.box, line.label) for line in lines if column_by_look(line.label) in ("email", "password")]
    if view.pixels and (labelled or shown):
        shown += [(box, DOTS) for box in view.pixels.dotted_lines]
    fields: list[Field] = []
    for box, text in shown:
        if not any(same_row(field.box, box) for field in labelled + fields):
            fields.append(Field(box, "", column_by_look(text), "the picture shows such a value", text))
    return fields
