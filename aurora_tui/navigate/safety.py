"""Refuses actions that would cost money, reach a person or lose something, by the tester's list."""

import re
from collections.abc import Collection, Iterable

from aurora_tui.navigate.finding.controls import Control, is_backdrop, quoted
from aurora_tui.navigate.finding.meanings import REFUSING, WAYS_OUT, spoken
from aurora_tui.navigate.finding.shapes import is_small
from aurora_tui.navigate.finding.topics import asks_about, banners, is_advert
from aurora_tui.navigate.finding.view import BUTTON_WORDS, PRICE, View, view_of
from aurora_tui.navigate.finding.vocabulary import Vocabulary, length
from aurora_tui.navigate.heuristics.source import HeuristicsSource
from aurora_tui.navigate.ownership import Ownership
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.actions import Action, Key, LongPress, Swipe, Tap, Type

AGREEING = ("confirm", "accept", "next", "submit", "start", "delete", "quit", "send")
ROUND_SUM = re.compile(r"[$€£]\s?\d+|\d+\s?[$€£]")
POSITIVE_BUTTON = "android:id/button1"


class Guard:
    """Goes by words alone, so it is cheap, and the same with or without a model."""

    def __init__(self, source: HeuristicsSource, personal: bool = False) -> None:
        """`personal` is for a phone that may be someone's own."""
        self._source = source
        self._personal = personal
        self._ownership = Ownership()

    def typed(self, text: str) -> None:
        """Learn a text that the run typed, by which it knows what it created."""
        self._ownership.typed(text)

    def forbids(self, screen: Screen, action: Action, motif: str | None = None) -> str | None:
        """The reason, if it does. On a screen without a hierarchy it knows only what OCR has read."""
        view = view_of(screen)
        if "delete" in self._banned:
            self._ownership.see(view, self._vocabulary)
        match action:
            case Tap(at) | LongPress(at):
                return self._touching(view, at, motif)
            case Type(at):  # Typing starts with a tap, which need not land on a field.
                return self._overwriting(view, at) or self._touching(view, at, motif)
            case Swipe(at, to) if abs(to.x - at.x) > abs(to.y - at.y):
                return self._sliding(view, at)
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

    def _touching(self, view: View, at: Point, motif: str | None) -> str | None:
        touched = view.under(at)
        return self._first_harm(view, touched) or self._following_advert(view, at, touched, motif)

    def _sliding(self, view: View, at: Point) -> str | None:
        touched = view.under(at)
        if "delete" in self._banned and any(self._ownership.is_in_owners_row(view, c) for c in touched):
            return "a sideways swipe might delete a row that this run did not create"
        # Only something as wide as a slider, such as "Slide to pay", acts on a swipe.
        return self._first_harm(view, (c for c in touched if c.box.width > view.screen.size.width / 2))

    def _entering(self, view: View) -> str | None:
        """Enter presses a form's button, whichever that is."""
        focused = [control for control in view.controls if control.widget.focused]
        if any(self._vocabulary.says(f"{c.name} {c.widget.hint}", ["search"]) for c in focused):
            return None
        harm = self._first_harm(view, (c for c in view.controls if c.role == "button" or c.read))
        return f"Enter might press a button, and {harm}" if harm else None

    def _overwriting(self, view: View, at: Point) -> str | None:
        if "delete" in self._banned and any(map(self._ownership.holds_owners_text, view.under(at))):
            return "typing would replace text that this run did not write"
        return None

    def _first_harm(self, view: View, controls: Iterable[Control]) -> str | None:
        harms = (self._harm_of(view, control) for control in controls if control.role != "field")
        return next(filter(None, harms), None)

    def _harm_of(self, view: View, control: Control) -> str | None:
        if self._turns_down(control):
            return None
        banned = set(self._banned)
        if "advert" in banned and self._mentions_way_out(control):
            banned.remove("advert")
        if "delete" in banned and self._ownership.would_delete_own(view, control):
            banned.remove("delete")
        labels = [text for text in control.wordings if length(text) <= BUTTON_WORDS]
        for text in labels:
            if harm := self._vocabulary.hints_at(text, banned):
                return f"{quoted(text)} means {spoken(harm)}"
        if "buy" in banned and self._is_price_to_pay(view, control):
            return f"{control} is a price to pay"
        if "subscribe" in banned and view.has_recurring_price and self._is_offer(view, control):
            return f"{control} would take up an offer with a recurring price"
        agrees = control.widget.resource_id == POSITIVE_BUTTON or any(
            self._vocabulary.says(text, AGREEING) for text in labels
        )
        harm = self._asked_for(view, banned) if agrees else None
        return f"{control} would agree to {spoken(harm)}" if harm else None

    def _asked_for(self, view: View, banned: Collection[str]) -> str | None:
        if "subscribe" in banned and view.has_recurring_price:
            return "subscribe"
        if "sign_up" in banned and sum(control.widget.password for control in view.controls) > 1:
            return "sign_up"
        return asks_about(view, self._vocabulary, banned)

    def _is_price_to_pay(self, view: View, control: Control) -> bool:
        """Stores charge by buttons such as "$4.99". A round sum may as well be a filter or a pin on a map."""
        if control.role != "button" or not control.texts or not all(map(PRICE.fullmatch, control.texts)):
            return False
        is_shop = any(self._vocabulary.hints_at(text, ["buy", "subscribe"]) for text in view.texts)
        return is_shop or view.is_dialog or not ROUND_SUM.fullmatch(control.label)

    def _is_offer(self, view: View, control: Control) -> bool:
        """On a paywall a wide button sells, whatever its slogan, unless it is for those who have paid."""
        if any(self._vocabulary.says(text, ["log_in"]) for text in control.texts):
            return False
        box = view.frame(control.box) if control.read else control.box
        is_button = control.read or control.widget.kind.endswith("Button")
        urges = any(self._vocabulary.opens_with(text, ["call_to_action"]) for text in control.texts)
        return urges or bool(is_button and box and box.width > view.screen.size.width / 2)

    def _turns_down(self, control: Control) -> bool:
        if control.texts:
            return self._vocabulary.opens_with(control.label, REFUSING)
        return self._vocabulary.says(control.name, REFUSING) is not None

    def _mentions_way_out(self, control: Control) -> bool:
        return any(self._vocabulary.says(text, WAYS_OUT) for text in control.wordings)

    def _following_advert(
        self, view: View, at: Point, touched: list[Control], motif: str | None
    ) -> str | None:
        safety, vocabulary = self._source.current.safety, self._vocabulary
        in_banner = "advert" in safety.never and any(box.contains(at) for box in banners(view, vocabulary))
        if not in_banner and not (safety.on_adverts and (motif == "ad" or is_advert(view, vocabulary))):
            return None
        if any(self._turns_down(control) or self._mentions_way_out(control) for control in touched):
            return None
        for control in touched:
            if any(vocabulary.hints_at(text, safety.on_adverts) for text in control.wordings):
                return f"{control} is an advert's call to action"
        buttons = [c for c in touched if c.role != "text" and not is_backdrop(c.widget, view.screen)]
        if any(not in_banner or is_small(view, button.box) for button in buttons):
            return None
        if any(icon.is_cross and icon.box.contains(at) for icon in view.icons):
            return None
        return "a tap there would follow an advert"
