"""The guard, which refuses actions that would cost money, reach a person or lose something."""

import re
from collections.abc import Collection, Iterable

from aurora_tui.analysis.controls import Control, quoted
from aurora_tui.analysis.meanings import REFUSING, WAYS_OUT, spoken
from aurora_tui.analysis.screen import BUTTON_WORDS, PRICE, ScreenAnalysis, analyse
from aurora_tui.analysis.shapes import is_small
from aurora_tui.analysis.topics import asks_about, banners, is_advert
from aurora_tui.analysis.vocabulary import Vocabulary, length
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.ownership import (
    Ownership,
)
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.actions import Action, Key, LongPress, Swipe, Tap, Type
from aurora_tui.screen.roles import is_backdrop

AGREEING = ("confirm", "accept", "next", "submit", "start", "delete", "quit", "send")
"""The meanings of labels that say yes to whatever the screen asks."""
ROUND_SUM = re.compile(r"[$€£]\s?\d+|\d+\s?[$€£]")
POSITIVE_BUTTON = "android:id/button1"


class Guard:
    """The judge of actions by the tester's safety list.

    It goes by words alone, so it is cheap, and the same with or without a model.
    """

    def __init__(self, source: HeuristicsSource, personal: bool = False) -> None:
        """Use the safety list of `source`. `personal` is for a phone that may be someone's own."""
        self._source = source
        self._personal = personal
        self._ownership = Ownership()

    def typed(self, text: str) -> None:
        """Learn a text that the run typed, by which it knows what it created."""
        self._ownership.typed(text)

    def forbids(self, screen: Screen, action: Action, motif: str | None = None) -> str | None:
        """Why an action is forbidden on a screen, or None. Without a hierarchy, only what OCR read counts."""
        analysis = analyse(screen)
        if "delete" in self._banned:
            self._ownership.see(analysis, self._vocabulary)
        match action:
            case Tap(at) | LongPress(at):
                return self._harm_of_touch(analysis, at, motif)
            case Type(at):  # Typing starts with a tap, which need not land on a field.
                return self._harm_of_typing(analysis, at) or self._harm_of_touch(analysis, at, motif)
            case Swipe(at, to) if abs(to.x - at.x) > abs(to.y - at.y):
                return self._harm_of_swipe(analysis, at)
            case Key("enter"):
                return self._harm_of_enter(analysis)
            case _:
                return None

    @property
    def _vocabulary(self) -> Vocabulary:
        return self._source.current.vocabulary

    @property
    def _banned(self) -> tuple[str, ...]:
        safety = self._source.current.safety
        return safety.never + (safety.on_personal_phones if self._personal else ())

    def _harm_of_touch(self, analysis: ScreenAnalysis, at: Point, motif: str | None) -> str | None:
        touched = analysis.under(at)
        return self._first_harm(analysis, touched) or self._harm_of_advert(analysis, at, touched, motif)

    def _harm_of_swipe(self, analysis: ScreenAnalysis, at: Point) -> str | None:
        touched = analysis.under(at)
        if "delete" in self._banned and any(self._ownership.is_in_owners_row(analysis, c) for c in touched):
            return "a sideways swipe might delete a row that this run did not create"
        # Only something as wide as a slider, such as "Slide to pay", acts on a swipe.
        return self._first_harm(
            analysis, (c for c in touched if c.box.width > analysis.screen.size.width / 2)
        )

    def _harm_of_enter(self, analysis: ScreenAnalysis) -> str | None:
        """The harm that any button on the screen would do, since Enter may press one. A search is safe."""
        focused = [control for control in analysis.controls if control.widget.focused]
        if any(self._vocabulary.says(f"{c.name} {c.widget.hint}", ["search"]) for c in focused):
            return None
        harm = self._first_harm(analysis, (c for c in analysis.controls if c.role == "button" or c.read))
        return f"Enter might press a button, and {harm}" if harm else None

    def _harm_of_typing(self, analysis: ScreenAnalysis, at: Point) -> str | None:
        if "delete" in self._banned and any(map(self._ownership.holds_owners_text, analysis.under(at))):
            return "typing would replace text that this run did not write"
        return None

    def _first_harm(self, analysis: ScreenAnalysis, controls: Iterable[Control]) -> str | None:
        harms = (self._harm_of(analysis, control) for control in controls if control.role != "field")
        return next(filter(None, harms), None)

    def _harm_of(self, analysis: ScreenAnalysis, control: Control) -> str | None:
        """Why using a control is forbidden, or None."""
        if self._turns_down(control):
            return None
        banned = set(self._banned)
        if "advert" in banned and self._mentions_way_out(control):
            banned.remove("advert")
        if "delete" in banned and self._ownership.would_delete_own(analysis, control):
            banned.remove("delete")
        labels = [text for text in control.wordings if length(text) <= BUTTON_WORDS]
        for text in labels:
            if harm := self._vocabulary.hints_at(text, banned):
                return f"{quoted(text)} means {spoken(harm)}"
        if "buy" in banned and self._is_price_to_pay(analysis, control):
            return f"{control} is a price to pay"
        if "subscribe" in banned and analysis.has_recurring_price and self._is_offer(analysis, control):
            return f"{control} would take up an offer with a recurring price"
        agrees = control.widget.resource_id == POSITIVE_BUTTON or any(
            self._vocabulary.says(text, AGREEING) for text in labels
        )
        harm = self._harm_asked_for(analysis, banned) if agrees else None
        return f"{control} would agree to {spoken(harm)}" if harm else None

    def _harm_asked_for(self, analysis: ScreenAnalysis, banned: Collection[str]) -> str | None:
        """The banned meaning that agreeing to this screen would have, if any."""
        if "subscribe" in banned and analysis.has_recurring_price:
            return "subscribe"
        if "sign_up" in banned and sum(control.widget.password for control in analysis.controls) > 1:
            return "sign_up"
        return asks_about(analysis, self._vocabulary, banned)

    def _is_price_to_pay(self, analysis: ScreenAnalysis, control: Control) -> bool:
        """Whether a control is a button that charges the price on it, such as "$4.99".

        A round sum may as well be a filter or a pin on a map, so it counts only in a shop or an overlay.
        """
        if control.role != "button" or not control.texts or not all(map(PRICE.fullmatch, control.texts)):
            return False
        is_shop = any(self._vocabulary.hints_at(text, ["buy", "subscribe"]) for text in analysis.texts)
        return is_shop or analysis.is_overlay or not ROUND_SUM.fullmatch(control.label)

    def _is_offer(self, analysis: ScreenAnalysis, control: Control) -> bool:
        """Whether a control on a paywall sells: any call to action or wide button, unless it logs in."""
        if any(self._vocabulary.says(text, ["log_in"]) for text in control.texts):
            return False
        box = analysis.frame(control.box) if control.read else control.box
        is_button = control.read or control.widget.kind.endswith("Button")
        urges = any(self._vocabulary.opens_with(text, ["call_to_action"]) for text in control.texts)
        return urges or bool(is_button and box and box.width > analysis.screen.size.width / 2)

    def _turns_down(self, control: Control) -> bool:
        if control.texts:
            return self._vocabulary.opens_with(control.label, REFUSING)
        return self._vocabulary.says(control.name, REFUSING) is not None

    def _mentions_way_out(self, control: Control) -> bool:
        return any(self._vocabulary.says(text, WAYS_OUT) for text in control.wordings)

    def _harm_of_advert(
        self, analysis: ScreenAnalysis, at: Point, touched: list[Control], motif: str | None
    ) -> str | None:
        """Why a touch would follow an advert, or None if there is none or the touch would close it."""
        safety, vocabulary = self._source.current.safety, self._vocabulary
        in_banner = "advert" in safety.never and any(
            box.contains(at) for box in banners(analysis, vocabulary)
        )
        is_ranked_as_advert = motif in self._source.current.motifs_with("advert")
        if not in_banner and not (
            safety.on_adverts and (is_ranked_as_advert or is_advert(analysis, vocabulary))
        ):
            return None
        if any(self._turns_down(control) or self._mentions_way_out(control) for control in touched):
            return None
        for control in touched:
            if any(vocabulary.hints_at(text, safety.on_adverts) for text in control.wordings):
                return f"{control} is an advert's call to action"
        buttons = [c for c in touched if c.role != "text" and not is_backdrop(c.widget, analysis.screen)]
        if any(not in_banner or is_small(analysis, button.box) for button in buttons):
            return None
        if any(icon.is_cross and icon.box.contains(at) for icon in analysis.icons):
            return None
        return "a tap there would follow an advert"
