"""Which of the lines that OCR read are the labels and hints of fields, and not links or headings."""

from aurora_tui.analysis.controls import Control
from aurora_tui.analysis.fields.columns import Columns, column_by_look
from aurora_tui.analysis.meanings import MAX_COMPARED
from aurora_tui.analysis.screen import LOWEST_TITLE, TITLE_BAR, ScreenAnalysis
from aurora_tui.analysis.vocabulary import Vocabulary, length

MIN_SHARE_NAMED = 0.33
CLEAR_SHARE_NAMED = 0.5
COLONS = (":", "\uff1a")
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


def labels_among(
    analysis: ScreenAnalysis, lines: list[Control], columns: Columns, meanings: Vocabulary
) -> dict[Control, str]:
    """Each with the column that it names."""
    labels = {
        line: column for line in lines if (column := _labelled_column(analysis, line, columns, meanings))
    }
    if labels:
        unknown = [line for line in lines if line not in labels and not meanings.mentions(line.label)]
        labels |= _resembling(analysis, unknown, columns, taken=set(labels.values()))
    return labels


def _labelled_column(
    analysis: ScreenAnalysis, line: Control, columns: Columns, meanings: Vocabulary
) -> str | None:
    text = line.label
    column, share = None if column_by_look(text) else columns.named_in(text), columns.share_named(text)
    is_wrapped = analysis.is_prose(line) and not (share == 1 and text[0].isupper())
    if column is None or is_wrapped or not _may_be_label(analysis, line, column):
        return None
    if text.endswith(COLONS) and share >= MIN_SHARE_NAMED:
        return column
    links = [mention for mention in meanings.mentions(text) if mention.meaning in NOT_A_LABEL]
    if any(link.share == 1 or (link.start == 0 and share < 1) for link in links):
        return None
    is_sentence = text.endswith((".", "!")) and not text.endswith("..")
    if meanings.opens_with(text, ["prompt"]) and not is_sentence:
        return column
    # Hints start at a field's left edge, while headings and buttons are centred.
    is_doubtful = analysis.is_centred(line.box) or (links and not analysis.slot_at(line.box))
    return column if (share > CLEAR_SHARE_NAMED if is_doubtful else share >= MIN_SHARE_NAMED) else None


def _may_be_label(analysis: ScreenAnalysis, line: Control, column: str) -> bool:
    """By its place and look: not in a title or a coloured button."""
    box, frame = line.box, analysis.frame(line.box)
    if frame and analysis.is_centred(box) and analysis.is_coloured(frame):
        return False
    if analysis.height_of(box) < TITLE_BAR and column == "search":
        return length(line.label) < 3 or line.label.endswith(("..", "…"))
    if analysis.height_of(box) < TITLE_BAR:
        return analysis.height_of(box) > LOWEST_TITLE and analysis.slot_at(box) is not None
    return column != "message" or frame is not None or analysis.slot_at(box) is not None


def _resembling(
    analysis: ScreenAnalysis, lines: list[Control], columns: Columns, taken: set[str]
) -> dict[Control, str]:
    """Hints that were misread, or are in a language that the heuristics lack."""
    hints = [
        line for line in lines if analysis.slot_at(line.box) and analysis.height_of(line.box) > TITLE_BAR
    ]
    hints = [line for line in hints if not (columns.named_in(line.label) or column_by_look(line.label))]
    found = {line: column for line in hints if (column := columns.nearly_named_in(line.label))}
    foreign = [line for line in hints if line.label[0].isupper() and not analysis.is_centred(line.box)]
    for line in foreign[:MAX_COMPARED]:
        if line not in found and (like := columns.resembled_by(line.label)) and like[0] not in taken:
            found[line] = like[0]
    return found
