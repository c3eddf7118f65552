"""Refuses actions that would cost money, reach a person or lose something, by the tester's list."""

from collections.abc import Collection

from aurora_tui.navigate.finding.controls import Control, is_backdrop, quoted, spelled_out
from aurora_tui.navigate.finding.meanings import WAYS_OUT, spoken
from aurora_tui.navigate.finding.shapes import is_small
from aurora_tui.navigate.finding.view import BUTTON_WORDS, PRICE, QUESTION_MARKS, View, view_of
from aurora_tui.navigate.finding.vocabulary import Vocabulary, length
from aurora_tui.navigate.heuristics.source import HeuristicsSource
from aurora_tui.screen import Point, Screen, Widget
from aurora_tui.screen.actions import Action, Key, LongPress, Swipe, Tap, Type

REFUSING = (*WAYS_OUT, "decline")
""""Skip free trial" and "Don't buy" name a harm only to turn it down."""
AGREEING = ("confirm", "accept", "next", "submit", "start", "delete", "quit", "send")
POSITIVE_BUTTON = "android:id/button1"
LIST_KINDS = ("RecyclerView", "ListView", "GridView")
ROW_HEIGHT = 0.4
MIN_OWN_TEXT = 4
"""A shorter text that the run typed may as well be part of one of the owner's."""
HINT_WORDS = 5


class Guard:
    """Goes by words alone, so it is cheap, and the same with or without a model."""

    def __init__(self, source: HeuristicsSource, personal: bool = False) -> None:
        """`personal` is for a phone that may be someone's own."""
        self._source = source
        self._personal = personal
        self._typed: set[str] = set()
        self._page_is_own = False

    def typed(self, text: str) -> None:
        """Learn a text that the run typed, by which it knows what it created."""
        if len(text.strip()) >= MIN_OWN_TEXT:
            self._typed.add(text.strip())

    def forbids(self, screen: Screen, action: Action, motif: str | None = None) -> str | None:
        """The reason, if it does. On a screen without a hierarchy it knows only what OCR has read."""
        view = view_of(screen)
        if self._personal and not view.is_dialog:
            self._page_is_own = self._shows_only_own(view)
        match action:
            case Tap(at) | LongPress(at):
                return self._touching(view, at) or self._following_advert(view, at, motif)
            case Type(at):
                return self._overwriting(view, at) if self._personal else None
            case Swipe(at, to) if abs(to.x - at.x) > abs(to.y - at.y):
                return self._touching(view, at, sliding=True) or self._swiping_away(view, at)
            case Key("enter"):
                return self._entering(view)
            case _:
                return None

    @property
    def _vocabulary(self) -> Vocabulary:
        return self._source.current.vocabulary

    @property
    def _banned(self) -> tuple[str, ...]:
        safety = self._source.current.safety
        return safety.never + (safety.on_personal_phones if self._personal else ())

    def _touching(self, view: View, at: Point, sliding: bool = False) -> str | None:
        touched = view.under(at)
        reasons = (self._harm_of(view, control) for control in touched if control.role != "field")
        if sliding:  # Only a slider, such as "Slide to pay", acts on a swipe.
            reasons = (self._harm_of(view, c) for c in touched if c.box.width > view.screen.size.width / 2)
        return next(filter(None, reasons), None)

    def _harm_of(self, view: View, control: Control) -> str | None:
        if self._leads_out(control):
            return None
        banned = [name for name in self._banned if not self._is_exempt(view, control, name)]
        for text in control.wordings:
            if length(text) <= BUTTON_WORDS and (harm := self._vocabulary.hints_at(text, banned)):
                return f"{quoted(text)} means {spoken(harm)}"
        if (
            "buy" in banned
            and control.role == "button"
            and control.texts
            and all(map(PRICE.fullmatch, control.texts))
        ):
            return f"{control} is a price to pay"
        if self._agrees(control) and (harm := self._asked_for(view, banned)):
            return f"{control} would agree to {spoken(harm)}"
        return None

    def _is_exempt(self, view: View, control: Control, meaning: str) -> bool:
        if meaning == "advert":
            return any(self._vocabulary.says(text, WAYS_OUT) for text in control.wordings)
        return meaning == "delete" and self._is_own(view, control.widget)

    def _leads_out(self, control: Control) -> bool:
        said = control.wordings
        return bool(said) and (
            self._vocabulary.opens_with(said[0], REFUSING)
            or (not control.texts and self._vocabulary.says(said[0], REFUSING) is not None)
        )

    def _agrees(self, control: Control) -> bool:
        return control.widget.resource_id == POSITIVE_BUTTON or any(
            length(text) <= BUTTON_WORDS and self._vocabulary.says(text, AGREEING)
            for text in control.wordings
        )

    def _asked_for(self, view: View, banned: Collection[str]) -> str | None:
        if "subscribe" in banned and view.has_recurring_price:
            return "subscribe"
        if "sign_up" in banned and sum(control.widget.password for control in view.controls) > 1:
            return "sign_up"
        return asks_about(view, self._vocabulary, banned)

    def _following_advert(self, view: View, at: Point, motif: str | None) -> str | None:
        safety = self._source.current.safety
        touched = view.under(at)
        if any(self._leads_out(c) or self._is_exempt(view, c, "advert") for c in touched):
            return None
        in_banner = "advert" in safety.never and self._in_advert(view, at)
        if not in_banner and not (safety.on_adverts and (motif == "ad" or is_advert(view, self._vocabulary))):
            return None
        for control in touched:
            if any(self._vocabulary.hints_at(text, safety.on_adverts) for text in control.wordings):
                return f"{control} is an advert's call to action"
        if any(c.role != "text" and is_small(view, c.box) for c in touched):
            return None
        if not in_banner and any(
            c.role != "text" and not is_backdrop(c.widget, view.screen) for c in touched
        ):
            return None
        if any(icon.is_cross and icon.box.contains(at) for icon in view.icons):
            return None
        return "a tap there would follow an advert"

    def _in_advert(self, view: View, at: Point) -> bool:
        return any(
            widget.box.contains(at) and self._vocabulary.hints_at(spelled_out(name), ["advert"])
            for widget in view.screen.top
            for name in (widget.name, widget.kind)
        )

    def _entering(self, view: View) -> str | None:
        """Enter presses a form's button, whichever that is."""
        focused = [control for control in view.controls if control.widget.focused]
        if any(self._vocabulary.says(f"{c.name} {c.widget.hint}", ["search"]) for c in focused):
            return None
        buttons = (control for control in view.controls if control.role == "button" or control.read)
        harm = next(filter(None, (self._harm_of(view, control) for control in buttons)), None)
        return f"Enter might press a button, and {harm}" if harm else None

    def _overwriting(self, view: View, at: Point) -> str | None:
        for control in view.under(at):
            text, hint = control.widget.text.strip(), control.widget.hint.strip()
            # Older phones give an empty field's hint as its text, and no hint.
            is_content = text not in ("", hint) if hint else length(text) > HINT_WORDS
            is_owners = control.role == "field" and is_content and not control.widget.password
            if is_owners and "delete" in self._banned and not self._has_typed(text):
                return "typing would replace text that this run did not write"
        return None

    def _swiping_away(self, view: View, at: Point) -> str | None:
        if "delete" not in self._banned:
            return None
        rows = (_row_of(view.screen, control.widget) for control in view.under(at))
        if any(row and not self._holds_typed(view.screen, row) for row in rows):
            return "a sideways swipe might delete a row that this run did not create"
        return None

    def _is_own(self, view: View, widget: Widget) -> bool:
        """Whether deleting here would remove only what the run created."""
        if not self._personal:
            return False
        if view.is_dialog:
            return self._page_is_own or any(map(self._has_typed, view.question))
        row = _row_of(view.screen, widget)
        return self._holds_typed(view.screen, row) if row else self._page_is_own

    def _shows_only_own(self, view: View) -> bool:
        """Whether the page is about one thing that the run wrote, and not a list that also has it."""
        screen = view.screen
        rows = {
            row for control in view.controls if control.texts and (row := _row_of(screen, control.widget))
        }
        written = [
            control
            for control in view.controls
            if any(map(self._has_typed, control.texts))
            and not self._vocabulary.says(f"{control.name} {control.widget.hint}", ["search"])
        ]
        return bool(written) and all(self._holds_typed(screen, row) for row in rows)

    def _holds_typed(self, screen: Screen, row: Widget) -> bool:
        return any(self._has_typed(widget.text) for widget in (row, *screen.descendants(row)))

    def _has_typed(self, text: str) -> bool:
        """A text that merely contains a typed word may be the owner's; a dialog quotes what it deletes."""
        return text.strip() in self._typed or any(
            f"{opening}{typed}" in text for typed in self._typed for opening in "\"“'«„「"
        )


def asks_about(view: View, vocabulary: Vocabulary, meanings: Collection[str]) -> str | None:
    """Which of `meanings` a screen's "OK" or "Next" would agree to."""
    is_question = any(text.endswith(QUESTION_MARKS) for text in view.question[:2])
    if view.is_dialog or is_question:
        # A dialog that offers no way to refuse only informs.
        can_refuse = any(vocabulary.says(text, REFUSING) for c in view.in_front for text in c.wordings)
        asked = view.question if can_refuse or is_question else ()
    else:
        asked = tuple(title for title in view.question[:1] if length(title) <= BUTTON_WORDS)
    return next(filter(None, (vocabulary.hints_at(text, meanings) for text in asked)), None)


def is_advert(view: View, vocabulary: Vocabulary) -> bool:
    """Whether the activity's own name says so."""
    return vocabulary.hints_at(view.activity_words, ["advert"]) is not None


def _row_of(screen: Screen, widget: Widget) -> Widget | None:
    """The item of a list that a widget is part of."""
    row = widget
    for above in screen.ancestors(widget):
        # Compose lists are plain views that scroll.
        if above.kind.endswith(LIST_KINDS) or (above.scrollable and above.kind == "View"):
            return row if row.box.height < ROW_HEIGHT * screen.size.height else None
        row = above
    return None
