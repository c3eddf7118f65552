"""Text fields that exist only in the picture, found by the labels and hints that OCR read."""

from aurora_tui.navigate.finding.columns import Columns, column_by_look
from aurora_tui.navigate.finding.controls import Control, same_row
from aurora_tui.navigate.finding.fields import Field, in_context
from aurora_tui.navigate.finding.meanings import MAX_COMPARED
from aurora_tui.navigate.finding.view import FULL_WIDTH, PROSE_WORDS, TITLE_BAR, View
from aurora_tui.navigate.finding.vocabulary import Vocabulary, length
from aurora_tui.screen import Box

MIN_SHARE_NAMED = 0.33
CLEAR_SHARE_NAMED = 0.5
LOWEST_TITLE = 0.08
VALUES_START = 0.55
"""A value beside its label starts within this share of the width."""
NOT_A_LABEL = (
    "agreement",
    "complaint",
    "forgot",
    "guest",
    "log_in",
    "reveal",
    "send",
    "send_code",
    "sign_up",
    "skip",
    "with_email",
    "with_other_account",
)
"""What makes "Forgot password" or "Log in with email" a link, although it names a column."""
ASKED_TWICE = ("password", "email")
COMES_BEFORE = {"password": "username", "last_name": "first_name"}
DOTS = "••••"


def fields_in_picture(view: View, columns: Columns, meanings: Vocabulary) -> list[Field]:
    lines = [c for c in view.in_front if c.read and c.role == "text" and _says_something(c)]
    labels = {line: column for line in lines if (column := _labelled_column(view, line, columns, meanings))}
    if labels:
        unknown = [line for line in lines if line not in labels and not meanings.mentions(line.label)]
        labels |= _resembling(view, unknown, columns, taken=set(labels.values()))
    values = {line: value for line in labels if (value := _value_of(view, line, lines, labels))}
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
    fields = list({field.box: field for field in fields}.values())
    fields.sort(key=lambda field: (field.box.centre.y, field.box.left))
    unexplained = [line for line in lines if line not in labels]
    return in_context(_missing_first(view, unexplained, fields) + fields)


def _says_something(line: Control) -> bool:
    return len(line.label) > 1 or not line.label.isascii()


def _labelled_column(view: View, line: Control, columns: Columns, meanings: Vocabulary) -> str | None:
    text = line.label
    column = None if column_by_look(text) else columns.named_in(text)
    if column is None or not _may_be_label(view, line, column):
        return None
    share = columns.share_named(text)
    links = [mention for mention in meanings.mentions(text) if mention.meaning in NOT_A_LABEL]
    if any(link.share == 1 or (link.start == 0 and share < 1) for link in links):
        return None
    is_sentence = text.endswith((".", "!")) and not text.endswith("..")
    if meanings.opens_with(text, ["prompt"]) and not is_sentence:
        return column
    # Hints start at a field's left edge, while headings and buttons are centred.
    is_doubtful = view.is_centred(line.box) or (links and not _field_around(view, line.box))
    return column if (share > CLEAR_SHARE_NAMED if is_doubtful else share >= MIN_SHARE_NAMED) else None


def _may_be_label(view: View, line: Control, column: str) -> bool:
    """By its place and look: not in a paragraph, a title or a coloured button."""
    box, frame = line.box, view.frame(line.box)
    if view.is_prose(line) or (frame and view.is_centred(box) and view.is_coloured(frame)):
        return False
    if view.height_of(box) < TITLE_BAR and column == "search":
        return length(line.label) < 3 or line.label.endswith(("..", "…"))
    if view.height_of(box) < TITLE_BAR:
        return view.height_of(box) > LOWEST_TITLE and not frame and _field_around(view, box) is not None
    return column != "message" or _field_around(view, box) is not None


def _resembling(view: View, lines: list[Control], columns: Columns, taken: set[str]) -> dict[Control, str]:
    """Hints in a language that the heuristics lack."""
    hints = [line for line in lines if line.label[:1].isupper() and not view.is_centred(line.box)]
    hints = [line for line in hints if not columns.named_in(line.label) and _field_around(view, line.box)]
    likenesses = {line: columns.resembled_by(line.label) for line in hints[:MAX_COMPARED]}
    return {line: like[0] for line, like in likenesses.items() if like and like[0] not in taken}


def _field_around(view: View, box: Box) -> Box | None:
    """The frame that a line of text is in, or the line with the rule under it."""
    frame = view.frame(box)
    if frame and frame.height < 3 * box.height:
        return frame
    under = Box(
        box.left + box.height // 2, box.bottom - box.height // 4, box.right, box.bottom + box.height // 2
    )
    rules = view.pixels.rules(under._replace(right=box.right + box.height)) if view.pixels else []
    return box._replace(bottom=max(box.bottom, rules[0])) if rules else None


def _value_of(view: View, label: Control, lines: list[Control], labels: dict[Control, str]) -> Control | None:
    """The hint or value beside a label, or right under it."""
    box, column = label.box, labels[label]
    others = [line for line in lines if len(line.label) > 1 and labels.get(line, column) == column]
    # "Show" or "Forgot?" at the far end of a field is not its value.
    reach = min(box.left + 8 * box.height + box.width / 2, VALUES_START * view.screen.size.width)
    beside = [
        line
        for line in others
        if same_row(box, line.box) and line.box.centre.x > box.right and line.box.left < reach
    ]
    if beside:
        return min(beside, key=lambda line: line.box.left)
    own = _field_around(view, label.box)
    for line in others:
        is_under = 0 < line.box.centre.y - box.bottom < 1.5 * box.height
        if not is_under or abs(line.box.left - box.left) >= 2 * box.height:
            continue
        if column_by_look(line.label) == column:
            return line
        around = _field_around(view, line.box)
        frame = view.frame(line.box)
        # What looked like the label's underline may be the top of the frame below it.
        is_frames_edge = bool(own and frame and abs(own.bottom - frame.top) < box.height / 4)
        is_one_field = own is None or own == around or is_frames_edge
        if frame and view.is_coloured(frame) and line not in labels:
            continue
        if is_one_field and (around or (line in labels and column != "password")):
            return line
    return None


def _without_headings(
    view: View, labels: dict[Control, str], values: dict[Control, Control], columns: Columns
) -> dict[Control, str]:
    """A heading or a footnote often names a field again."""

    def merit(line: Control) -> tuple[bool, bool, float]:
        return line in values, _field_around(view, line.box) is not None, columns.share_named(line.label)

    hints = set(values.values())
    best = {labels[line]: line for line in sorted(labels, key=merit) if line not in hints}
    return {
        line: column
        for line, column in labels.items()
        if best.get(column) is line
        or (column in ASKED_TWICE and line not in hints and length(line.label) < PROSE_WORDS)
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
    own = view.frame(box)
    # A band right across the screen is only the page between two fields.
    if view.pixels is None or (own and own.width < FULL_WIDTH * view.screen.size.width):
        return box
    lower = [line for line in lines if line.box.top > box.centre.y and len(line.label) > 1]
    following = ((view.frame(line.box) or line.box).top - box.height // 4 for line in lower[:1])
    bottom = min([box.bottom + 5 * box.height // 2, *following])
    gap = Box(box.left + box.height, box.bottom, box.left + view.screen.size.width // 3, bottom)
    rules = view.pixels.rules(gap) if gap.area else []
    if rules and rules[-1] - box.bottom > 0.8 * box.height:
        return gap._replace(top=rules[-1] - box.height, bottom=rules[-1])
    edge = max([box.bottom, *rules]) + box.height // 4
    probe = gap._replace(top=edge, bottom=edge + box.height // 2)
    frame = view.pixels.frame(probe) if probe.area else None
    is_empty = frame and not any(frame.contains(line.box.centre) for line in lines)
    return probe if is_empty and frame and abs(frame.left - box.left) < box.height else box


def _filled(view: View, lines: list[Control], labelled: list[Field]) -> list[Field]:
    """Fields whose hint has given way to an address, a number or a password's dots."""
    shown = [(line.box, line.label) for line in lines if _looks_filled(view, line)]
    shown = [(box, text) for box, text in shown if not view.is_centred(box) or _field_around(view, box)]
    shown += [(box, DOTS) for box in view.hidden_texts if labelled or shown or _field_around(view, box)]
    fields: list[Field] = []
    for box, text in shown:
        if not any(same_row(field.box, box) for field in labelled + fields):
            fields.append(Field(box, "", column_by_look(text), "the picture shows such a value", text))
    return fields


def _looks_filled(view: View, line: Control) -> bool:
    column = column_by_look(line.label)
    return column in ASKED_TWICE or (column is not None and _field_around(view, line.box) is not None)


def _missing_first(view: View, lines: list[Control], fields: list[Field]) -> list[Field]:
    """No form starts with a password or a last name, so a field just above one holds what comes before."""
    if not fields or fields[0].column not in COMES_BEFORE:
        return []
    first, column = fields[0].box, COMES_BEFORE[fields[0].column]
    above = [
        line
        for line in lines
        if 0 < first.top - line.box.centre.y < 2.5 * line.box.height
        and abs(line.box.left - first.left) < line.box.height
        and _field_around(view, line.box)
    ]
    evidence = f"it comes before the {fields[0].column}"
    return [Field(line.box, "", column, evidence, line.label) for line in above[-1:]]
