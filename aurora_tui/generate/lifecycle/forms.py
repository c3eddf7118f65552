"""Finish a form: type what can be recognised, pick from its lists, submit it, and answer its complaints."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from aurora_tui.analysis.identity import traits_of
from aurora_tui.analysis.meanings import REFUSING
from aurora_tui.analysis.structure import is_level
from aurora_tui.analysis.vocabulary import words
from aurora_tui.device.device import ActionError
from aurora_tui.generate.lifecycle.pilot import Steps, steps_of
from aurora_tui.generate.lifecycle.places import Place, is_in_site, is_overlay
from aurora_tui.generate.lifecycle.selectors import BLANK_OPTION, TITLE_WORD, is_picker
from aurora_tui.generate.lifecycle.stage import Stage
from aurora_tui.generate.patterns.intents import is_menu, positive_button
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import number_in, text_of
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_in_web_view, label_of
from aurora_tui.screen.selector import Match, Selector, Template, Variable

NAME, AMOUNT = "name", "amount"
"""The variables for the first text and the first number that go into a form."""
TITLE, WORD, PATH = f'"{TITLE_WORD} ${{@}}"', "$@", '"/${@}/"'
ADDRESS, EMAIL, PASSWORD = '"https://example.com/${@}"', '"${@}@example.com"', '"${@}-Q7"'
WEBSITE = '"https://${@}.example.com"'
"""The shapes of what is typed. The first `@` stands for a variable."""
SHAPES = (TITLE, WORD, PATH, ADDRESS)
"""The shapes that a text is given in turn, for as long as its field refuses it."""
PATH_EXAMPLE = re.compile(r"(?<![\w/:])/\w+/")
FREE_COLUMNS = (None, "first_name", "last_name", "full_name", "message", "search")
"""The columns of the form values for which any word will do."""
SUBMITTING = ("submit", "confirm", "log_in", "send", "add", "next")
"""The meanings of a form's button, the likeliest first."""
NOT_SUBMITTING = (*REFUSING, "delete", "delete_all", "search", "menu", "previous", "choose")
MOST_TEXTS, MOST_NEW_TEXTS = 4, 3
"""How many texts are changed in a form, and how many go into a new one that does not ask for more."""
MOST_SCROLLS = 6
ROUNDS = 4
"""How often a form is submitted: as it was first filled in, and after each of three remedies."""


@dataclass(frozen=True)
class Entry:
    """What goes into one field."""

    target: Selector
    shape: str
    """A value of the property language, or one of the shapes."""
    variable: str = ""
    source: str = "random text"
    """The value that the variable is given."""
    hint: str = ""
    """The field's hint before it was filled. A complaint is often added to it."""
    replaces_own: bool = False
    """Whether the field held a word that was typed before, which proves that the app keeps it."""

    @property
    def value(self) -> str:
        """What is typed, as a value of the property language."""
        return self.shape.replace("@", self.variable, 1) if self.variable else self.shape

    @property
    def is_text(self) -> bool:
        """Whether it is a made-up word that the app may show again."""
        return self.shape in SHAPES and self.source == "random text"

    def is_held_by(self, field: Widget, word: object) -> bool:
        """Whether a field holds what was typed with a word, and not a longer text, such as its address."""
        typed = self.shape.replace("${@}", WORD).replace(WORD, str(word))
        return str(word) in field.text and len(field.text) <= len(typed)

    @property
    def kept(self) -> str:
        """The condition that the field holds the word."""
        word = Match("text", Template((Variable(self.variable),)), partly=True)
        return str(replace(self.target, matches=(*self.target.matches, word)))

    @property
    def steps(self) -> Steps:
        """The steps that type it."""
        let = [f"let {self.variable} = {self.source}"] if self.variable else []
        return steps_of(*let, f"type {self.value} into {self.target}")


@dataclass
class Form:
    """A form as it was filled in."""

    entries: dict[Selector, Entry] = field(default_factory=dict)
    picks: dict[Selector, Steps] = field(default_factory=dict)
    order: list[Selector] = field(default_factory=list)
    """All its fields and pickers that were seen, from the top down."""
    replaces_text: bool = False
    """Whether a text was typed over another."""
    is_submitted: bool = False
    """Whether a button or Enter ended it. A form without either may still save as it is left."""

    @property
    def texts(self) -> list[Entry]:
        """The entries that can be recognised later."""
        return [entry for entry in self.entries.values() if entry.is_text]

    @property
    def number(self) -> Entry | None:
        """The entry of its first number, if it has one."""
        return next((each for each in self.entries.values() if each.variable.endswith(AMOUNT)), None)

    @property
    def steps(self) -> Steps:
        """The steps that fill it in at the first try."""
        filled = self.picks | {target: entry.steps for target, entry in self.entries.items()}
        return tuple(step for target in self.order for step in filled.get(target, ()))


Choice = Callable[[Widget, Selector], Entry | None]


class FormFinisher:
    """What finishes the form in front. The pilot keeps only the steps that the app accepted in the end."""

    def __init__(self, stage: Stage, opened_from: Place | None = None) -> None:
        """The fields of the place that it was `opened_from` are the site's own, and no part of the form."""
        self._stage, self._pilot = stage, stage.pilot
        screens = opened_from.screens if opened_from and is_in_site(stage.pilot.screen) else []
        self._sites_own = {_look_of(each) for screen in screens for each in stage.entry_fields(screen)}
        self._form = Form()
        self._has_changed = False
        self._spare: list[Entry] = []
        """What would go into the fields that are left blank unless the form is refused."""
        self._unwanted: list[Entry] = []
        """The texts that the app has complained of. A field that looks free may only take a known name."""

    def create(self, *, inline: bool = False) -> Form:
        """Fill in a new item. An `inline` form is one field on the list's own page."""
        form = self._finish(self._for_new_item, inline=inline)
        if self._goes_on():
            form.order.clear()
            self._finish(self._for_new_item)
        return form

    def change(self, prefix: str, earlier: Form | None) -> Form:
        """Type new values over those of an `earlier` form, and into other fields that take any word.

        Each variable gets the `prefix`.
        """
        return self._finish(lambda widget, target: self._for_change(widget, target, prefix, earlier))

    def log_in(self) -> Form:
        """Fill in the account of the form values."""
        return self._finish(self._for_account, rounds=1)

    def _finish(self, choose: Choice, *, inline: bool = False, rounds: int = ROUNDS) -> Form:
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
                if not (submit and self._is_refused(before)):
                    break
                pilot.tries(s.ScrollTo(form.order[0]))
                self._unwanted = self._extras_complained_of()
        return form

    def _goes_on(self) -> bool:
        """Whether a form of one field has led to a longer one, which holds what was typed."""
        typed = [
            str(self._pilot.value_of(each.variable)) for each in self._form.entries.values() if each.variable
        ]
        fields = self._fields() if len(self._form.order) == 1 and self._form.is_submitted else []
        return len(fields) > 1 and any(word in text_of(each) for each in fields for word in typed)

    def _go_through(self, choose: Choice, *, is_retry: bool, inline: bool) -> Steps:
        """Fill in the form from the top down, and return the steps that would submit it."""
        pilot, seen, scrolls = self._pilot, set[Selector](), 0
        while scrolls <= MOST_SCROLLS:
            unseen = ((w, target) for w, target in self._inputs() if target not in seen)
            if found := next(unseen, None):
                seen.add(found[1])
                self._fill(*found, choose, is_retry=is_retry)
            elif button := self._button(inline=inline):
                return (s.Touch(button),)
            elif inline or self._holds_password_last():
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
            is_input = widget in fields or (widget.enabled and (is_picker(widget) or self._is_missed(widget)))
            if is_input and (target := self._pilot.selector(widget)):
                yield widget, target

    def _fill(self, widget: Widget, target: Selector, choose: Choice, *, is_retry: bool) -> None:
        form, earlier = self._form, self._form.entries.get(target)
        is_new = target not in form.order
        form.order += [target] * is_new
        if not widget.editable:
            if is_retry and target not in form.picks and (self._is_blank(widget) or self._is_missed(widget)):
                self._pick(target)
        elif earlier is None:
            if is_new and (entry := choose(widget, target)):
                form.replaces_text |= entry.is_text and bool(text_of(widget))
                self._type(replace(entry, hint=widget.hint))
        elif earlier.is_text and widget.hint != earlier.hint and earlier.shape != SHAPES[-1]:
            self._type(replace(earlier, shape=SHAPES[SHAPES.index(earlier.shape) + 1]))
        elif earlier in self._unwanted:
            self._leave_blank(earlier)
        elif not text_of(widget):
            self._pilot.do(earlier.steps[-1])

    def _type(self, entry: Entry) -> None:
        try:
            self._pilot.do(*entry.steps)
        except ActionError:
            if not entry.is_text or not any(each.focused for each in self._pilot.find(entry.target)):
                raise
            # A field for numbers drops letters.
            self._pilot.do(*(entry := self._number_for(entry.target)).steps)
        self._form.entries[entry.target], self._has_changed = entry, True

    def _guess_remedy(self) -> None:
        """Answer a refusal that names no cause: fill in the spare fields, or else type a name of one word."""
        spare, self._spare = self._spare, []
        name = [replace(entry, shape=WORD) for entry in self._form.texts[:1] if entry.shape == TITLE]
        for entry in spare or name:
            self._type(entry)

    def _leave_blank(self, entry: Entry) -> None:
        self._pilot.do(f'type "" into {entry.target}')
        del self._form.entries[entry.target]
        self._has_changed = True

    def _extras_complained_of(self) -> list[Entry]:
        """The texts after the name that a complaint in view quotes, or whose field it names."""
        texts = (widget.text for widget in self._pilot.structure.loose_texts)
        said = {word for text in texts if self._stage.hints_at(text, "complaint") for word in words(text)}
        return [e for e in self._form.texts[1:] if said & {self._pilot.value_of(e.variable), e.target.id}]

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
        """Whether a control is shaped like the form's fields, and has a complaint right under it."""
        box, texts = control.box, self._pilot.structure.loose_texts
        is_like_field = any(
            (each.box.left, each.box.width) == (box.left, box.width) for each in self._fields()
        )
        under = (each.text for each in texts if 0 <= each.box.top - box.bottom < each.box.height)
        is_chooser = is_like_field and not (
            control.checkable or self._stage.meanings(control) & {*SUBMITTING}
        )
        return is_chooser and any(self._stage.hints_at(text, "complaint", "choose") for text in under)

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

    def _holds_password_last(self) -> bool:
        """Whether a log-in is complete, so that Enter saves the search for its button."""
        return any(entry.shape == "form password" for entry in self._form.entries.values())

    def _is_refused(self, before: Screen) -> bool:
        """Whether the form is still there: with what was typed, or with a complaint."""
        pilot = self._pilot
        if self._stage.hints_at(pilot.structure.document_title, "complaint"):
            return True
        is_same_title = traits_of(before).has_title_of(traits_of(pilot.screen))
        if not is_same_title or is_overlay(before) != is_overlay(pilot.screen):
            return False
        if fields := [widget for target in self._form.entries for widget in pilot.find(target)]:
            return any(map(text_of, fields))
        complaints = (w for w in pilot.structure.loose_texts if self._stage.hints_at(w.text, "complaint"))
        return not pilot.screen.differs_from(before) or any(complaints)

    def _column(self, widget: Widget) -> str | None:
        return self._stage.columns.named_in(label_of(widget, self._pilot.screen))

    def _for_account(self, widget: Widget, target: Selector) -> Entry | None:
        if self._holds_password_last():
            return None
        later = [each for each in self._fields() if each.index > widget.index]
        # A field with no name, which is not right before the password, is of another form on the page.
        guess = None if any(each.password for each in later[1:]) and not later[0].password else "username"
        column = "password" if widget.password else self._column(widget) or guess
        return Entry(target, f"form {column}") if column else None

    def _for_new_item(self, widget: Widget, target: Selector) -> Entry | None:
        texts, column, held = self._form.texts, self._column(widget), text_of(widget)
        if widget.password:
            is_repeat = any(entry.variable == "password" for entry in self._form.entries.values())
            return (
                Entry(target, PASSWORD.replace("@", "password"))
                if is_repeat
                else Entry(target, PASSWORD, "password")
            )
        if "number" in self._stage.meanings(widget) or (held and not any(map(str.isalpha, held))):
            return None if self._form.number and held else self._number_for(target)
        # A field that the app has filled in, such as an id, is seldom the name if another is blank.
        if held and (texts or not all(map(text_of, self._fields()))):
            return None
        if self._stage.hints_at(widget.hint, "choose") and column is None:
            return None
        if self._takes_address(widget):
            return Entry(target, WEBSITE, "site")
        if column == "email":
            return Entry(target, EMAIL, "mailbox")
        if column not in (*FREE_COLUMNS, "username"):
            return Entry(target, f"form {column}")
        shape = PATH if PATH_EXAMPLE.search(widget.hint) else WORD if texts or column == "username" else TITLE
        entry = Entry(target, shape, f"text{len(texts) + len(self._spare) + 1}" if texts else NAME)
        label = label_of(widget, self._pilot.screen)
        is_required = "*" in label or self._stage.hints_at(label, "complaint")
        if texts and not is_required and (not label or len(texts) >= MOST_NEW_TEXTS):
            self._spare.append(replace(entry, hint=widget.hint))
            return None
        return entry

    def _for_change(
        self, widget: Widget, target: Selector, prefix: str, earlier: Form | None
    ) -> Entry | None:
        held, texts = text_of(widget), self._form.texts
        for entry in earlier.entries.values() if earlier else ():
            if entry.is_text and entry.is_held_by(widget, self._pilot.value_of(entry.variable)):
                return Entry(
                    target, entry.shape, prefix + entry.variable.rpartition("_")[2], replaces_own=True
                )
            if entry.variable == AMOUNT and number_in(held) == self._pilot.value_of(AMOUNT):
                return Entry(target, WORD, prefix + AMOUNT, f"${AMOUNT} + 7")
        if texts and not widget.hint:
            # Nothing says that a further field takes plain text.
            return None
        is_free = self._column(widget) in FREE_COLUMNS and not (
            widget.password or any(map(str.isdigit, held)) or self._takes_address(widget)
        )
        if (
            not is_free
            or len(texts) >= MOST_TEXTS
            or self._stage.hints_at(widget.hint, "number", "date", "choose")
        ):
            return None
        return Entry(target, WORD, f"{prefix}word{len(texts) + 1 if texts else ''}")

    def _takes_address(self, field: Widget) -> bool:
        """Whether a field is for the address of a web page, as opposed to a path on this site."""
        return self._stage.hints_at(field.hint, "web_address") and not PATH_EXAMPLE.search(field.hint)

    def _number_for(self, target: Selector) -> Entry:
        if self._form.number:
            return Entry(target, "random number 2 to 9")
        return Entry(target, WORD, AMOUNT, "random number 11 to 49")


def _look_of(field: Widget) -> tuple[str, str, int]:
    """What a field has in common with itself on another page."""
    return field.resource_id, field.hint, field.box.width
