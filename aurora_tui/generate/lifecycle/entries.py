"""What goes into the fields of a form: texts that can be recognised later, numbers, and form values."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from aurora_tui.analysis.vocabulary import length
from aurora_tui.generate.lifecycle.pilot import Steps, steps_of
from aurora_tui.generate.lifecycle.selectors import TITLE_WORD, is_editor
from aurora_tui.generate.lifecycle.stage import Stage
from aurora_tui.properties.language.evaluation import number_in, text_of
from aurora_tui.screen import Widget
from aurora_tui.screen.roles import label_of
from aurora_tui.screen.selector import Match, Selector, Template, Variable

NAME, AMOUNT = "name", "amount"
"""The variables for the first text and the first number that go into a form."""
TITLE, WORD, PATH = f'"{TITLE_WORD} ${{@}}"', "$@", '"/${@}/"'
ADDRESS, EMAIL, PASSWORD = '"https://example.com/${@}"', '"${@}@example.com"', '"${@}-Q7"'
WEBSITE = '"https://${@}.example.com"'
"""The shapes of what is typed. The first `@` stands for a variable."""
SHAPES = (TITLE, WORD, PATH, ADDRESS)
"""The shapes that a text is given in turn, for as long as its field refuses it."""
REQUIRED = "*"
"""What the label of a field has if the form needs it."""
PATH_EXAMPLE = re.compile(r"(?<![\w/:])/\w+/")
FREE_COLUMNS = (None, "first_name", "last_name", "full_name", "message", "search")
"""The columns of the form values for which any word will do."""
MOST_TEXTS, MOST_NEW_TEXTS = 4, 3
"""How many texts are changed in a form, and how many go into a new one that does not ask for more."""
LONGEST_REPLACED = 4
"""The most words of a text that was there before, and is typed over."""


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
    spare: list[Entry] = field(default_factory=list)
    """What would go into the fields that are left blank unless the form is refused."""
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
    def has_account(self) -> bool:
        """Whether it holds the tester's password, which is the last thing that a log-in asks for."""
        return any(entry.shape == "form password" for entry in self.entries.values())

    @property
    def steps(self) -> Steps:
        """The steps that fill it in at the first try."""
        filled = self.picks | {target: entry.steps for target, entry in self.entries.items()}
        return tuple(step for target in self.order for step in filled.get(target, ()))


class EntryChooser:
    """What chooses the entry for each field of one form, or None for a field that is left as it is."""

    def __init__(self, stage: Stage, form: Form, fields: Callable[[], list[Widget]]) -> None:
        """`fields` gives those of the form's fields that are in view."""
        self._stage, self._pilot = stage, stage.pilot
        self._form, self._fields = form, fields

    def for_account(self, widget: Widget, target: Selector) -> Entry | None:
        """The entry for a field of a log-in."""
        if self._form.has_account:
            return None
        later = [each for each in self._fields() if each.index > widget.index]
        # A field with no name, which is not right before the password, is of another form on the page.
        guess = None if any(each.password for each in later[1:]) and not later[0].password else "username"
        column = "password" if widget.password else self._column(widget) or guess
        return Entry(target, f"form {column}") if column else None

    def for_new_item(self, widget: Widget, target: Selector) -> Entry | None:
        """The entry for a field of a new item. One that the form may do without is kept as a spare."""
        entry = self._fitting(widget, target)
        if entry and self._form.texts and self._is_spare(entry, widget):
            self._form.spare.append(replace(entry, hint=widget.hint))
            return None
        return entry

    def _fitting(self, widget: Widget, target: Selector) -> Entry | None:
        """The entry that a field of a new item would take. The first text is the item's name."""
        texts, column, held = self._form.texts, self._column(widget), text_of(widget)
        if widget.password:
            is_repeat = any(entry.variable == "password" for entry in self._form.entries.values())
            return (
                Entry(target, PASSWORD.replace("@", "password"))
                if is_repeat
                else Entry(target, PASSWORD, "password")
            )
        is_number = "number" in self._stage.meanings(widget) and column != "phone"
        if is_number or (held and not any(map(str.isalpha, held))):
            return None if self._form.number and held else self.for_number(target)
        # A field that the app has filled in, such as an id, is seldom the name if another is blank.
        is_filled = held and (texts or not all(map(text_of, self._fields())))
        is_ours = is_editor(widget, self._pilot.screen) and any(word in held for word in self._pilot.typed)
        if is_filled and not is_ours:
            return None
        if self._stage.hints_at(widget.hint, "choose") and column is None:
            return None
        if self._takes_address(widget):
            return Entry(target, WEBSITE, "site")
        if column == "email":
            return Entry(target, EMAIL, "mailbox")
        if column and column not in (*FREE_COLUMNS, "username"):
            # An item would keep the tester's secret, and show it.
            return None if self._pilot.evaluator.form.is_secret(column) else Entry(target, f"form {column}")
        shape = PATH if PATH_EXAMPLE.search(widget.hint) else WORD if texts or column == "username" else TITLE
        return Entry(target, shape, f"text{len(texts) + len(self._form.spare) + 1}" if texts else NAME)

    def _is_spare(self, entry: Entry, widget: Widget) -> bool:
        """Whether a field after the item's name is better left blank, since it may refuse what is made up."""
        label, texts = label_of(widget, self._pilot.screen), self._form.texts
        if REQUIRED in label or self._stage.hints_at(label, "complaint") or widget.password:
            return False
        if entry.is_text and len(texts) == 1:
            return not (label or is_editor(widget, self._pilot.screen))
        if self._marks_required:
            return entry.variable != AMOUNT
        # Further down, a field that looks free often takes only the name of something that the app knows.
        return entry.is_text and not (self._column(widget) == "message" and len(texts) < MOST_NEW_TEXTS)

    @property
    def _marks_required(self) -> bool:
        """Whether the form says which fields it needs."""
        return any(REQUIRED in each.hint for each in self._form.entries.values())

    def for_change(self, widget: Widget, target: Selector, prefix: str, earlier: Form | None) -> Entry | None:
        """The entry that replaces a field's text, if an `earlier` form typed that or any word will do."""
        held, texts = text_of(widget), self._form.texts
        for entry in earlier.entries.values() if earlier else ():
            if entry.is_text and entry.is_held_by(widget, self._pilot.value_of(entry.variable)):
                return Entry(
                    target, entry.shape, prefix + entry.variable.rpartition("_")[2], replaces_own=True
                )
            if entry.variable == AMOUNT and number_in(held) == self._pilot.value_of(AMOUNT):
                return Entry(target, WORD, prefix + AMOUNT, f"${AMOUNT} + 7")
        if texts and (not widget.hint or (self._marks_required and not self._column(widget))):
            # Nothing says that a further field takes plain text.
            return None
        is_free = self._column(widget) in FREE_COLUMNS and not (
            widget.password or any(map(str.isdigit, held)) or self._takes_address(widget)
        )
        # A long text is somebody's work, or else a list in a form that only the app knows.
        is_left = length(held) > LONGEST_REPLACED or len(texts) >= MOST_TEXTS
        if not is_free or is_left or self._stage.hints_at(widget.hint, "number", "date", "choose"):
            return None
        return Entry(target, WORD, f"{prefix}word{len(texts) + 1 if texts else ''}")

    def _takes_address(self, field: Widget) -> bool:
        """Whether a field is for the address of a web page, as opposed to a path on this site."""
        return self._stage.hints_at(field.hint, "web_address") and not PATH_EXAMPLE.search(field.hint)

    def for_number(self, target: Selector) -> Entry:
        """The entry for a field that takes a number. The first is the item's amount."""
        if self._form.number:
            return Entry(target, "random number 2 to 9")
        return Entry(target, WORD, AMOUNT, "random number 11 to 49")

    def _column(self, widget: Widget) -> str | None:
        return self._stage.columns.named_in(label_of(widget, self._pilot.screen))
