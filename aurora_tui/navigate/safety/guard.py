"""Find the controls that an action would use, and judge each by the rules in force."""

from collections.abc import Iterable

from aurora_tui.analysis.controls import Control
from aurora_tui.analysis.meanings import EncoderSource, spoken
from aurora_tui.analysis.screen import analyse
from aurora_tui.navigate.heuristics.finder import is_named
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.heuristics.signs import keypad
from aurora_tui.navigate.icons import IconReader
from aurora_tui.navigate.safety.account import Account
from aurora_tui.navigate.safety.adverts import harm_of_advert, mentions_way_out
from aurora_tui.navigate.safety.classifier import HARMS, TextClassifier
from aurora_tui.navigate.safety.harms import PAYING, Harms
from aurora_tui.navigate.safety.history import TapHistory
from aurora_tui.navigate.safety.languages import changes_language
from aurora_tui.navigate.safety.links import harm_of_link
from aurora_tui.navigate.safety.ownership import Ownership
from aurora_tui.navigate.safety.situation import Situation
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.actions import Action, Key, LongPress, OpenLink, Swipe, Tap, Type, link_of
from aurora_tui.screen.widget import RANGE_CLASSES

SLIDER_REACH = 0.1
"""How far a slider may be from its caption, as a share of the screen's height."""

RuleSet = frozenset[str]


class Guard:
    """The judge of actions by the safety list. It is stricter for as long as `encoder` gives none."""

    def __init__(
        self, source: HeuristicsSource, personal: bool = False, encoder: EncoderSource = lambda: None
    ) -> None:
        """Use the safety list of `source`. `personal` is for a phone that may be someone's own."""
        self.may_pay = False
        """Whether the tester has allowed paying, for this run alone."""
        self._source = source
        self._personal = personal
        self._classifier = TextClassifier(encoder)
        self._icons = IconReader()
        self._history = TapHistory()
        self._account = Account()
        self._ownership = Ownership()

    def sent(self, screen: Screen, action: Action) -> None:
        """Learn of an action that anyone sends, which tells what the run created and what led to a screen."""
        situation = self._situation(screen)
        if isinstance(action, Type):
            self._ownership.typed(action.text)
            if action.is_random:
                self._classifier.disregard(action.text)
        self._account.sent(situation, action)
        self._history.sent(situation.analysis, action)

    def forbids(
        self, screen: Screen, action: Action, motif: str | None = None, in_property: bool = False
    ) -> str | None:
        """Why an action is forbidden on a screen, or None. Without a hierarchy, only what OCR read counts."""
        if link := link_of(action):
            return self.forbids_link(link, in_property)
        situation, rules = self._situation(screen), self._rules(in_property)
        if self._account.passes_second_factor(situation, action):
            rules -= {"change_credentials"}
        if "delete" in rules:
            self._ownership.see(situation.analysis, situation.vocabulary)
        match action:
            case Tap(at) | LongPress(at):
                return self._harm_of_touch(situation, rules, at, motif)
            case Type(at):  # Typing starts with a tap, which need not land on a field.
                return self._harm_of_typing(situation, rules, action) or self._harm_of_touch(
                    situation, rules, at, motif
                )
            case Swipe(at, to) if abs(to.x - at.x) > abs(to.y - at.y):
                return self._harm_of_swipe(situation, rules, at) or self._harm_of_slide(situation, rules, at)
            case Swipe(at):
                return self._harm_of_slide(situation, rules, at)
            case Key("enter"):
                return self._harm_of_enter(situation, rules)
            case _:
                return None

    def forbids_link(self, link: OpenLink, in_property: bool = False) -> str | None:
        """Why a link is forbidden, on whichever screen, or None."""
        heuristics = self._source.current
        if f'"{link}"' in heuristics.safety.allowed_controls:
            return None
        harm = harm_of_link(link, self._rules(in_property), heuristics.vocabulary, self._classifier)
        return f"the link {link} means {spoken(harm)}" if harm else None

    def _situation(self, screen: Screen) -> Situation:
        return Situation(
            analyse(screen), self._source.current.vocabulary, self._classifier, self._icons, self._history
        )

    def _rules(self, in_property: bool) -> RuleSet:
        safety = self._source.current.safety
        rules = set(safety.never)
        if self._personal:
            rules.update(safety.on_personal_phones)
        if in_property:
            rules.difference_update(safety.allow_in_properties)
        if self.may_pay:
            rules.difference_update(PAYING)
        return frozenset(rules)

    def _harm_of_touch(
        self, situation: Situation, rules: RuleSet, at: Point, motif: str | None
    ) -> str | None:
        touched = situation.analysis.under(at)
        if any(map(self._is_allowed, touched)):
            return None
        is_slider = any(control.widget.class_name.endswith(RANGE_CLASSES) for control in touched)
        if is_slider and (harm := self._harm_of_slide(situation, rules, at)):
            return harm
        return self._first_harm(situation, rules, touched) or harm_of_advert(
            situation, at, self._source.current, motif
        )

    def _harm_of_swipe(self, situation: Situation, rules: RuleSet, at: Point) -> str | None:
        analysis = situation.analysis
        touched = analysis.under(at)
        if "delete" in rules and any(self._ownership.is_in_owners_row(analysis, c) for c in touched):
            return "a sideways swipe might delete a row that this run did not create"
        # Only something as wide as a slider, such as "Slide to pay", acts on a swipe.
        wide = (control for control in touched if control.box.width > analysis.screen.size.width / 2)
        return self._first_harm(situation, rules, wide)

    def _harm_of_slide(self, situation: Situation, rules: RuleSet, at: Point) -> str | None:
        """The harm of a caption such as "Slide to pay", whose handle is somewhere near it."""
        analysis, intents = situation.analysis, self._source.current.full_vocabulary
        reach = round(SLIDER_REACH * analysis.screen.size.height)
        near = analysis.on_top_between(at.y - reach, at.y + reach)
        return self._first_harm(situation, rules, (c for c in near if intents.hints_at(c.label, ["slide"])))

    def _harm_of_enter(self, situation: Situation, rules: RuleSet) -> str | None:
        """The harm of the buttons that Enter may press, and of submitting a field. A search is safe."""
        focused = [control for control in situation.analysis.on_top if control.widget.focused]
        if any(situation.vocabulary.says(f"{c.name} {c.widget.hint}", ["search"]) for c in focused):
            return None
        fields = [field for field in situation.fields if field in focused] or situation.fields[-1:]
        buttons = situation.buttons_after(fields[0].box) if fields else situation.buttons
        if fields and situation.is_way_in:
            buttons = [button for button in buttons if situation.says(button.label, ["log_in", "yes"])]
        if harm := self._first_harm(situation, rules, [*focused, *buttons]):
            return f"Enter might press a button, and {harm}"
        harms = (self._harm_of_entry(situation, rules, field) for field in fields)
        return next(filter(None, harms), None)

    def _harm_of_typing(self, situation: Situation, rules: RuleSet, action: Type) -> str | None:
        touched = situation.analysis.under(action.at)
        if any(map(self._is_allowed, touched)):
            return None
        if "delete" in rules and any(map(self._ownership.holds_owners_text, touched)):
            return "typing would replace text that this run did not write"
        harms = (self._harm_of_entry(situation, rules, c) for c in touched if c.widget.password)
        return self._account.harm_of_typing(situation, action, rules) or next(filter(None, harms), None)

    def _harm_of_entry(self, situation: Situation, rules: RuleSet, control: Control) -> str | None:
        """The harm of an entry that needs no button, such as the last digit of a PIN that pays."""
        harm = self._harms(situation, rules.intersection(HARMS)).asked_of(control)
        return f"an entry here would agree to {spoken(harm)}" if harm and not situation.is_way_in else None

    def _first_harm(self, situation: Situation, rules: RuleSet, controls: Iterable[Control]) -> str | None:
        judged = (c for c in controls if c.role != "field" and not self._is_allowed(c))
        return next(filter(None, (self._harm_of(situation, rules, control) for control in judged)), None)

    def _harm_of(self, situation: Situation, rules: RuleSet, control: Control) -> str | None:
        """Why using a control is forbidden, or None."""
        if mentions_way_out(situation, control):
            rules -= {"advert"}
        if "delete" in rules and self._ownership.would_delete_own(situation.analysis, control):
            rules -= {"delete"}
        intents = self._source.current.full_vocabulary
        if "change_language" in rules and changes_language(situation, control, intents):
            return f"{control} would change language"
        harm = self._harms(situation, rules).of(control) or self._account.harm_of(situation, control, rules)
        if not harm and control.label.isdigit() and control in keypad(situation.analysis).values():
            return self._harm_of_entry(situation, rules, control)
        return harm

    def _harms(self, situation: Situation, rules: RuleSet) -> Harms:
        return Harms(situation, rules, self._source.current.own_vocabulary)

    def _is_allowed(self, control: Control) -> bool:
        return any(is_named(control, target) for target in self._source.current.safety.allowed_controls)
