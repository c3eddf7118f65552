"""Finish a form: type what can be recognised, pick from its lists, submit it, and answer its complaints."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from aurora_tui.analysis.identity import traits_of
from aurora_tui.analysis.meanings import REFUSING
from aurora_tui.analysis.structure import is_level
from aurora_tui.analysis.vocabulary import words
from aurora_tui.device.device import ActionError
from aurora_tui.generate.lifecycle.entries import SHAPES, TITLE, WORD, Entry, EntryChooser, Form
from aurora_tui.generate.lifecycle.pilot import Steps, steps_of
from aurora_tui.generate.lifecycle.places import Place, is_in_site, is_overlay, title_of
from aurora_tui.generate.lifecycle.selectors import BLANK_OPTION, is_editor, is_picker
from aurora_tui.generate.lifecycle.stage import Stage
from aurora_tui.generate.patterns.intents import is_menu, positive_button
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import text_of
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_in_web_view, label_of
from aurora_tui.screen.selector import Selector

SUBMITTING = ("submit", "confirm", "log_in", "send", "add", "next")
"""The meanings of a form's button, the likeliest first."""
NOT_SUBMITTING = (*REFUSING, "delete", "delete_all", "search", "menu", "previous", "choose", "move", "switch")
MOST_SCROLLS = 6
ROUNDS = 4
"""How often a form is submitted: as it was first filled in, and after each of three remedies."""


Choice = Callable[[Widget, Selector], Entry | None]


class FormFinisher:
    """What finishes the form in front. The pilot keeps only the steps that the app accepted in the end."""

    def __init__(self, stage: Stage, opened_from: Place | None = None) -> None:
        """The fields of the place that it was `opened_from` are the site's own, and no part of the form."""
        self._stage, self._pilot = stage, stage.pilot
        self._opened_from = opened_from
        screens = opened_from.screens if opened_from and is_in_site(stage.pilot.screen) else []
        self._sites_own = {_look_of(each) for screen in screens for each in stage.entry_fields(screen)}
        self._form = Form()
        self._chooser = EntryChooser(stage, self._form, self._fields)
        self._has_changed = False
        self._said: set[str] = set()
        """The texts that the form had before it was first submitted, such as advice under its fields."""
        self._complained: set[str] = set()
        """The words of the complaints that were seen since it was last submitted."""

    def create(self, *, inline: bool = False) -> Form:
        """Fill in a new item. An `inline` form is one field on the list's own page."""
        form = self._finish(self._chooser.for_new_item, inline=inline)
        if self._goes_on():
            form.order.clear()
            self._finish(self._chooser.for_new_item)
        return form

    def change(self, prefix: str, earlier: Form | None) -> Form:
        """Type new values over those of an `earlier` form, and into other fields that take any word.

        Each variable gets the `prefix`.
        """
        choose = partial(self._chooser.for_change, prefix=prefix, earlier=earlier)
        # A form that changes something often stays open once it is saved.
        return self._finish(choose, may_stay=True)

    def log_in(self) -> Form:
        """Fill in the account of the form values."""
        return self._finish(self._chooser.for_account, rounds=1)

    def _finish(
        self, choose: Choice, *, inline: bool = False, may_stay: bool = False, rounds: int = ROUNDS
    ) -> Form:
        pilot, form, kept = self._pilot, self._form, list[s.Step]()
        with pilot.instead(kept):
            for number in range(rounds):
                self._has_changed = False
                submit = self._go_through(choose, is_retry=number > 0, inline=inline)
                if number and submit and not self._has_changed:
                    self._guess_remedy()
                if not form.entries or (number and not self._has_changed):
                    break
                before = pilot.screen
                pilot.do(*submit)
                kept[:], form.is_submitted = (*form.steps, *submit), bool(submit)
                if not (submit and self._is_refused(before)) or (may_stay and not self._complaints()):
                    kept += self._confirm(before) if submit else ()
                    break
                self._complained = self._words_of_complaints()
                pilot.tries("hide keyboard", s.ScrollTo(form.order[0]))
        return form

    def _confirm(self, before: Screen) -> Steps:
        """Save once more if submitting has opened a dialog, as for a comment. Return the steps."""
        pilot, stage = self._pilot, self._stage
        has_asked = is_overlay(pilot.screen) and not is_overlay(before) and not self._form.has_account
        button = stage.control_for(["submit"]) if has_asked else None
        if not (button and stage.intents.is_bare(label_of(button, pilot.screen))):
            return ()
        blanks = [each for each in self._fields() if not (text_of(each) or each.password)]
        filling = (f"type random text into {target}" for target in map(pilot.selector, blanks) if target)
        steps = steps_of(*filling, f"tap {pilot.selector(button)}")
        pilot.do(*steps)
        return steps

    def _goes_on(self) -> bool:
        """Whether a form of one field has led to a longer one or to an editor, which holds what was typed."""
        typed = [
            str(self._pilot.value_of(each.variable)) for each in self._form.entries.values() if each.variable
        ]
        fields = self._fields() if len(self._form.order) == 1 and self._form.is_submitted else []
        is_more = len(fields) > 1 or any(is_editor(each, self._pilot.screen) for each in fields)
        return is_more and any(word in text_of(each) for each in fields for word in typed)

    def _go_through(self, choose: Choice, *, is_retry: bool, inline: bool) -> Steps:
        """Fill in the form from the top down, and return the steps that would submit it."""
        pilot, seen, scrolls = self._pilot, set[Selector](), 0
        while scrolls <= MOST_SCROLLS:
            self._said.update(() if is_retry else (each.text for each in pilot.structure.loose_texts))
            self._complained |= self._words_of_complaints()
            unseen = ((w, target) for w, target in self._inputs() if target not in seen)
            if found := next(unseen, None):
                seen.add(found[1])
                self._fill(*found, choose, is_retry=is_retry)
            elif button := self._button(inline=inline):
                return (s.Touch(button),)
            elif inline or self._form.has_account:
                return steps_of("press enter")
            elif pilot.screen.keyboard:
                pilot.scanner.hide_keyboard()
            elif pilot.scanner.scroll_down("look for the rest of the form"):
                scrolls += 1
            else:
                break
        if button := self._next_button():
            return (s.Touch(button),)
        return steps_of("press enter") if len(seen) == 1 and is_overlay(pilot.screen) else ()

    def _fields(self) -> list[Widget]:
        """The form's fields that are in view."""
        return [each for each in self._stage.entry_fields() if _look_of(each) not in self._sites_own]

    def _inputs(self) -> Iterator[tuple[Widget, Selector]]:
        fields = self._fields()
        for widget in self._pilot.structure.controls:
            is_input = widget in fields or (
                widget.enabled and (is_picker(widget) or self._is_missed(widget) or self._is_unchosen(widget))
            )
            if is_input and (target := self._pilot.selector(widget)):
                yield widget, target

    def _fill(self, widget: Widget, target: Selector, choose: Choice, *, is_retry: bool) -> None:
        form, earlier = self._form, self._form.entries.get(target)
        is_new = target not in form.order
        if is_new:
            form.order.append(target)
        if not widget.editable:
            if is_retry and target not in form.picks and not any(map(self._is_unwanted, form.texts)):
                self._choose(widget, target)
        elif earlier is None:
            if is_new and (entry := choose(widget, target)):
                form.replaces_text |= entry.is_text and bool(text_of(widget))
                self._type(replace(entry, hint=widget.hint))
        elif earlier.is_text and widget.hint != earlier.hint and earlier.shape != SHAPES[-1]:
            self._type(replace(earlier, shape=SHAPES[SHAPES.index(earlier.shape) + 1]))
        elif self._is_unwanted(earlier):
            self._leave_blank(earlier)
        elif not text_of(widget):
            self._pilot.do(earlier.steps[-1])

    def _type(self, entry: Entry) -> None:
        try:
            self._pilot.do(*entry.steps)
        except ActionError:
            has_focus = any(each.focused for each in self._pilot.find(entry.target))
            if self._form.texts and entry.target not in self._form.entries and not has_focus:
                # The tap has only closed the suggestions of the field before. The form may do without this.
                return
            if has_focus and not entry.is_text:
                raise
            # A field for numbers drops letters. One with no focus was missed while its page scrolled.
            entry = self._chooser.for_number(entry.target) if has_focus else entry
            self._pilot.do(*entry.steps)
        self._form.entries[entry.target], self._has_changed = entry, True

    def _guess_remedy(self) -> None:
        """Answer a refusal that names no cause: fill in the spare fields, or else type a name of one word."""
        spare, self._form.spare = self._form.spare, []
        name = [replace(entry, shape=WORD) for entry in self._form.texts[:1] if entry.shape == TITLE]
        for entry in spare or name:
            self._type(entry)

    def _leave_blank(self, entry: Entry) -> None:
        self._pilot.do(f'type "" into {entry.target}')
        del self._form.entries[entry.target]
        self._has_changed = True

    def _complaints(self) -> list[str]:
        """The complaints in view that have come since the form was submitted."""
        structure = self._pilot.structure
        texts = (structure.document_title, *(widget.text for widget in structure.loose_texts))
        return [text for text in texts if text not in self._said and self._stage.hints_at(text, "complaint")]

    def _words_of_complaints(self) -> set[str]:
        return {word for text in self._complaints() for word in words(text)}

    def _is_unwanted(self, entry: Entry) -> bool:
        """Whether a complaint quotes a text other than the item's name, or names its field."""
        if entry not in self._form.texts[1:]:
            return False
        is_named = bool(entry.hint) and self._complained.issuperset(words(entry.hint))
        return is_named or not self._complained.isdisjoint(
            (self._pilot.value_of(entry.variable), entry.target.id)
        )

    def _choose(self, control: Widget, target: Selector) -> None:
        """Make a choice with a radio button or a list, if none has been made."""
        if self._is_unchosen(control):
            self._pilot.do(tap := s.Touch(target))
            self._form.picks[target], self._has_changed = (tap,), True
        elif self._is_blank(control) or self._is_missed(control):
            self._pick(target)

    def _pick(self, target: Selector) -> None:
        """Choose the first option of a list that is a real one."""
        pilot = self._pilot
        with pilot.noting() as steps:
            pilot.do(s.Touch(target))
            controls = [w for w in pilot.structure.controls if w.enabled and not w.editable]
            options = [w for w in controls if pilot.structure.is_listed(w)]
            options = options or (controls if is_menu(pilot.structure, self._stage.intents) else [])
            if option := next((w for w in options if not (w.checked or self._is_blank(w))), None):
                pilot.tap(option)
            is_open = not pilot.find(target) and is_overlay(pilot.screen)
            if is_open and (button := positive_button(pilot.structure, self._stage.intents)):
                pilot.tap(button)
        self._form.picks[target], self._has_changed = tuple(steps), True

    def _is_missed(self, control: Widget) -> bool:
        """Whether a control is shaped like the form's fields, and a complaint has come up right under it."""
        box, texts = control.box, self._pilot.structure.loose_texts
        under = (
            w.text for w in texts if 0 <= w.box.top - box.bottom < w.box.height and w.text not in self._said
        )
        return (
            any(self._stage.hints_at(text, "complaint", "choose") for text in under)
            and any((each.box.left, each.box.width) == (box.left, box.width) for each in self._fields())
            and not control.checkable
            and self._stage.meanings(control).isdisjoint(SUBMITTING)
        )

    def _is_unchosen(self, control: Widget) -> bool:
        """Whether a control is the first of some radio buttons, none of which is chosen."""
        if control.kind != "RadioButton":
            return False
        radios = (w for w in self._pilot.structure.controls if w.kind == control.kind)
        group = [w for w in radios if w.box.left == control.box.left or is_level(w, control)]
        return control == group[0] and not any(each.checked for each in group)

    def _is_blank(self, widget: Widget) -> bool:
        text = widget.text if widget.hint else label_of(widget, self._pilot.screen)
        is_empty = text.startswith(BLANK_OPTION) or not any(map(str.isalnum, text))
        return is_empty or self._stage.hints_at(text, "choose")

    def _button(self, *, inline: bool) -> Selector | None:
        """The form's button, if it is in view."""
        screen, structure, fields = self._pilot.screen, self._pilot.structure, self._fields()
        buttons = [
            w for w in structure.controls if w.enabled and not (w.editable or w.checkable or is_picker(w))
        ]
        if inline:
            buttons = [w for w in buttons if any(is_level(each, w) for each in fields)]
        # A web page's links go elsewhere, whatever they say.
        buttons = [w for w in buttons if "Button" in w.kind or not is_in_web_view(w, screen)]
        buttons.sort(key=lambda each: len(label_of(each, screen)))
        for meaning in SUBMITTING:
            for button in (each for each in buttons if meaning in self._stage.meanings(each)):
                # An icon that adds, such as a paper clip, submits only the field that it stands beside.
                is_worded = any(part.text for part in (button, *screen.descendants(button)))
                is_beside = any(is_level(each, button) for each in fields)
                is_after = (not fields or button.index > fields[0].index) and (is_worded or is_beside)
                if (is_after or meaning in ("submit", "confirm")) and (
                    selector := self._pilot.selector(button)
                ):
                    return selector
        yes = positive_button(structure, self._stage.intents) if structure.is_overlay else None
        return self._pilot.selector(yes) if yes in buttons and yes else None

    def _next_button(self) -> Selector | None:
        """The first button under a web form's last field, for one that names its deed, as "Rename" does."""
        screen, fields = self._pilot.screen, self._fields()
        for widget in self._pilot.structure.controls if fields and is_in_site(screen) else ():
            is_under = widget.kind == "Button" and widget.text and widget.box.top >= fields[-1].box.bottom
            if is_under and self._stage.meanings(widget).isdisjoint(NOT_SUBMITTING):
                return self._pilot.selector(widget)
        return None

    def _is_refused(self, before: Screen) -> bool:
        """Whether the form is still there: with what was typed, or with a complaint."""
        pilot = self._pilot
        if self._stage.hints_at(pilot.structure.document_title, "complaint"):
            return True
        if self._goes_on():
            return False
        is_same_title = traits_of(before).has_title_of(traits_of(pilot.screen))
        if not is_same_title or is_overlay(before) != is_overlay(pilot.screen):
            return False
        if fields := [widget for target in self._form.entries for widget in pilot.find(target)]:
            return any(map(text_of, fields))
        return not pilot.screen.differs_from(before) or bool(self._complaints()) or self._is_further_down()

    def _is_further_down(self) -> bool:
        """Whether a form with a web page of its own has come back with its values, and is out of view."""
        pilot, place = self._pilot, self._opened_from
        if not (place and is_in_site(pilot.screen)) or title_of(place.top) == title_of(pilot.screen):
            return False
        targets = list(self._form.entries)
        return any(text_of(w) for _ in pilot.viewports(3) for each in targets for w in pilot.find(each))


def _look_of(field: Widget) -> tuple[str, str, int]:
    """What a field has in common with itself on another page."""
    return field.resource_id, field.hint, field.box.width
