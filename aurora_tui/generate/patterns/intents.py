"""What a control is for, judged by its words, and which buttons end a form or a dialog."""

from functools import lru_cache

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.meanings import EncoderSource, Similarity
from aurora_tui.analysis.screen import BUTTON_WORDS, QUESTION_MARKS
from aurora_tui.analysis.structure import Structure, is_level
from aurora_tui.analysis.vocabulary import Vocabulary, length
from aurora_tui.generate.pages import Page
from aurora_tui.navigate.safety import POSITIVE_BUTTON
from aurora_tui.screen import Widget

CACHED_LABELS = 4096
MANY_FIELDS = 4
"""So many fields are a form even if its button is out of view."""
FORM_SCREENS = 4
"""How many of a page's first screens are searched for a form."""
SUBMITTING = ("submit", "confirm", "send", "log_in", "next", "search", "add", "sign_up")
"""The meanings of a form's button, the likeliest first."""
CALLING_OFF = ("cancel", "undo")
DIALOG_YES = ("confirm", "submit", "acknowledge", "accept")
DIALOG_NO = ("cancel", "refuse", "decline", "close")
"""The meanings of a dialog's positive and negative button, when its label says nothing else."""
NOT_AGREEING = (*DIALOG_NO, *CALLING_OFF, "move", "add", "log_out")


class Intents:
    """The reader of what labels and controls mean, by the vocabulary and then by the sentence encoder."""

    def __init__(self, vocabulary: Vocabulary, encoder: EncoderSource) -> None:
        self._vocabulary = vocabulary
        self._similarity = Similarity(self._vocabulary, encoder)
        self.of_label = lru_cache(CACHED_LABELS)(self._of_label)
        """The meanings of a label."""

    def of(self, widget: Widget, structure: Structure) -> frozenset[str]:
        """The meanings of a control: by its label, or else its id. A floating button with neither adds."""
        said = self.of_label(structure.label(widget)) or self._listed(spelled_out(widget.name))
        return said or frozenset({"add"} if widget == structure.fab else ())

    def is_bare(self, label: str) -> bool:
        """Whether a label is a verb alone, such as "Delete", and names nothing to apply it to."""
        return any(mention.share == 1 for mention in self._vocabulary.mentions(label))

    def _of_label(self, label: str) -> frozenset[str]:
        if length(label) > BUTTON_WORDS or not any(map(str.isalpha, label)):
            return frozenset() if any(map(str.isalnum, label)) else self._listed(label)
        listed = self._listed(label)
        like = None if listed else self._similarity.nearest(label)
        return like.meanings if like else listed

    def _listed(self, label: str) -> frozenset[str]:
        return frozenset(mention.meaning for mention in self._vocabulary.mentions(label))


def submit_button(structure: Structure, intents: Intents) -> Widget | None:
    """The button that submits a screen's fields. One that adds counts only if it is beside a field."""
    buttons = [
        w for w in reversed(structure.controls) if not (w.editable or w.checkable or w in structure.tabs)
    ]
    for meaning in SUBMITTING:
        for widget in (each for each in buttons if meaning in intents.of(each, structure)):
            if meaning != "add" or any(is_level(field, widget) for field in structure.fields):
                return widget
    return None


def is_form(page: Page, intents: Intents) -> bool:
    """Whether a page's fields wait for a button, which may be out of view."""
    return any(
        len(each.fields) >= MANY_FIELDS or (each.fields and submit_button(each, intents))
        for each in page.screens[:FORM_SCREENS]
    )


def negative_button(structure: Structure, intents: Intents) -> Widget | None:
    """A dialog's negative button: the one that says so, or the first of two answers to a question."""
    if found := _saying(structure, intents, DIALOG_NO):
        return found
    texts = (widget.text for widget in structure.loose_texts)
    asks = bool(structure.fields) or any(mark in text for text in texts for mark in QUESTION_MARKS)
    buttons = _labelled_buttons(structure)
    return buttons[0] if structure.is_overlay and asks and len(buttons) == 2 and is_level(*buttons) else None


def calls_off(control: Widget, structure: Structure, intents: Intents) -> bool:
    """Whether a control cancels or undoes what was begun."""
    label = structure.label(control)
    refuses = structure.is_overlay and control == negative_button(structure, intents)
    return refuses or (intents.is_bare(label) and not intents.of_label(label).isdisjoint(CALLING_OFF))


def positive_button(structure: Structure, intents: Intents) -> Widget | None:
    """A dialog's positive button: the one that says so, or the one beside the negative."""
    if found := _saying(structure, intents, DIALOG_YES):
        return found
    if no := negative_button(structure, intents):
        beside = [w for w in structure.controls if w != no and w.box.top == no.box.top and not w.editable]
        return beside[-1] if beside else None
    by_id = next((widget for widget in structure.controls if widget.resource_id == POSITIVE_BUTTON), None)
    if not structure.fields:
        return by_id if len(structure.controls) == 1 else None
    buttons = _labelled_buttons(structure)
    return by_id or submit_button(structure, intents) or (buttons[0] if len(buttons) == 1 else None)


def lone_button(structure: Structure, vocabulary: Vocabulary) -> Widget | None:
    """The one worded button of a page that asks a question, unless it refuses. It says yes in any words."""
    asks = any(mark in widget.text for widget in structure.loose_texts for mark in QUESTION_MARKS)
    worded = (w for w in structure.controls if w.kind == "Button" and any(map(str.isalpha, w.text)))
    buttons = [each for each in worded if not vocabulary.says(each.text, NOT_AGREEING)]
    return buttons[0] if asks and len(buttons) == 1 and not structure.fields else None


def is_menu(structure: Structure, intents: Intents) -> bool:
    """Whether a screen is an overlay whose every entry does something at once."""
    if not structure.is_overlay or structure.fields or positive_button(structure, intents):
        return False
    no = negative_button(structure, intents)
    return any(widget != no for widget in structure.controls)


def _labelled_buttons(structure: Structure) -> list[Widget]:
    return [w for w in structure.controls if not (w.editable or w.checkable) and structure.label(w)]


def _saying(structure: Structure, intents: Intents, meanings: tuple[str, ...]) -> Widget | None:
    """The first control whose whole label has one of these meanings."""
    for widget in structure.controls:
        label = structure.label(widget)
        if not widget.editable and intents.is_bare(label) and intents.of_label(label).intersection(meanings):
            return widget
    return None
