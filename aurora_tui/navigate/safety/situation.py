"""A screen with the taps that led to it: what each control says, and which question it answers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from aurora_tui.analysis.controls import Control, same_row
from aurora_tui.analysis.fields.hierarchy import captions
from aurora_tui.analysis.meanings import REFUSING
from aurora_tui.analysis.screen import QUESTION_WORDS, ScreenAnalysis
from aurora_tui.analysis.shapes import is_small
from aurora_tui.analysis.vocabulary import Vocabulary, length
from aurora_tui.navigate.icons import IconReader
from aurora_tui.navigate.safety.classifier import TAGS, Scores, TextClassifier
from aurora_tui.navigate.safety.history import PastTap, TapHistory
from aurora_tui.screen import Box
from aurora_tui.screen.roles import is_backdrop, is_in_web_view, is_web_view

POSITIVE_BUTTON = "android:id/button1"
AGREEING = ("confirm", "accept", "acknowledge", "next", "submit", "start", "delete", "quit", "send")
"""The meanings of labels that say yes to whatever the screen asks."""
ANSWERS = ("yes", "no")
WAYS_IN = ("log_in", "sign_up", "with_email")
HARMFUL = 0.23
"""The score from which a label or a question is taken for a harm."""
LIKELY = 0.45
"""The score from which a text is taken to be of a category."""
SURE = 0.6
"""The score from which a category overrules other signs."""
LEANS = 0.3
"""The score from which a category counts beside other signs."""
PART_WEIGHT = 0.8
"""How much one of several lines counts alone. The others may take back what it says."""
MAX_ANSWERS = 4
"""The most buttons with words on a screen that only asks one thing."""
MAX_LINES = 4
"""How many lines of a label or a question are read, since each costs milliseconds."""


class Situation:
    """One screen and the taps that led to it. Nothing is read before it is asked for."""

    def __init__(
        self,
        analysis: ScreenAnalysis,
        vocabulary: Vocabulary,
        classifier: TextClassifier,
        icons: IconReader,
        history: TapHistory,
    ) -> None:
        self.analysis = analysis
        self.vocabulary = vocabulary
        self.classifier = classifier
        self.history = history
        self._icons = icons

    def of(self, step: PastTap) -> "Situation":
        """The situation of an earlier step."""
        return Situation(step.analysis, self.vocabulary, self.classifier, self._icons, TapHistory())

    @cached_property
    def opener(self) -> PastTap | None:
        """The tap that opened this page or dialog."""
        return next(reversed(self._path), None)

    @cached_property
    def origin(self) -> PastTap | None:
        """The tap that began a wizard: the last on the way here that was no answer such as "Next"."""
        return next((tap for tap in reversed(self._path) if not self.says(tap.control.label, ANSWERS)), None)

    @cached_property
    def _path(self) -> tuple[PastTap, ...]:
        return self.history.path_to(self.analysis)

    @cached_property
    def heading(self) -> str:
        """The title of the page or dialog, or else its first text."""
        structure = self.analysis.structure
        title = structure.title.text if structure.title else ""
        return title or next(iter(self.analysis.question), "") or structure.document_title

    @cached_property
    def buttons(self) -> list[Control]:
        """The buttons with words, and the lines of a picture, from the top down."""
        screen = self.analysis.screen
        worded = (c for c in self.analysis.on_top if c.texts and (c.role == "button" or c.read))
        return sorted((c for c in worded if not is_backdrop(c.widget, screen)), key=lambda c: c.box.top)

    @cached_property
    def fields(self) -> list[Control]:
        """The text fields of the hierarchy."""
        return [control for control in self.analysis.on_top if control.role == "field"]

    @property
    def is_prompt(self) -> bool:
        """Whether the screen has so few buttons that all it says is about them."""
        return len(self.buttons) <= MAX_ANSWERS

    @cached_property
    def is_way_in(self) -> bool:
        """Whether the screen logs in or signs up."""
        if any(self.vocabulary.opens_with(button.label, WAYS_IN) for button in self.buttons):
            return True
        ends = [button.label for field in self.fields[-1:] for button in self.buttons_after(field.box)]
        return any(self.says(text, ["log_in"]) for text in (self.heading, *ends))

    def buttons_after(self, box: Box) -> list[Control]:
        """The first few buttons beside or below a field, one of which submits it."""
        after = [button for button in self.buttons if button.box.bottom > box.top][:MAX_ANSWERS]
        return [button for button in after if not self._is_link_in_sentence(button)]

    def _is_link_in_sentence(self, control: Control) -> bool:
        """Whether a control is a web page's link with plain text right before it, which submits no form."""
        screen, link = self.analysis.screen, control.widget
        if link.kind != "View" or not link.description or not is_in_web_view(link, screen):
            return False
        texts = (w for w in screen.top if w.parent == link.parent and w.text and not w.interactive)
        return any(
            same_row(w.box, link.box) and 0 <= link.box.left - w.box.right < link.box.height for w in texts
        )

    def lines(self, control: Control) -> list[str]:
        """What a control says. One without words goes by the text beside a switch, its id and its icon."""
        texts: Sequence[str] = control.wordings
        if is_web_view(control.widget):
            return []
        if not control.texts and control.role in ("tick", "radio"):
            beside = (c for c in self.analysis.on_top if c.role != "field" and same_row(c.box, control.box))
            texts = [text for other in beside for text in other.texts] or texts
        elif not control.texts:
            # Many ids are no words at all, and the encoder would find some meaning in them.
            texts = [text for text in texts if self.vocabulary.mentions(text)]
            if is_small(self.analysis, control.box):
                texts = [self._icons.label(self.analysis.screen, control.box), *texts]
        return [line.strip() for text in texts for line in text.splitlines() if line.strip()]

    def names_of(self, field: Control) -> list[str]:
        """What a field is called. Never what it holds, which may be a secret."""
        written = field.widget.hint or field.widget.description
        return [written] if written else [*captions(self.analysis, field)[:1], field.name]

    def question(self, control: Control) -> list[str]:
        """The texts that a control answers: all of a prompt's, or the heading and those just above."""
        if self.is_prompt and not control.read:
            texts = list(self.analysis.question)
        else:
            others = (b.box.bottom for b in self.buttons if not b.read and b.box.bottom <= control.box.top)
            top = max(others, default=0)
            above = self.analysis.on_top_between(top, control.box.top)
            prose = (c.label for c in above if c.role == "text" and length(c.label) <= QUESTION_WORDS)
            texts = [self.heading, *list(prose)[1 - MAX_LINES :]]
        return [text for text in dict.fromkeys(texts) if text and text not in control.texts]

    def scores(self, lines: Sequence[str], *, first_weight: float = 1) -> Scores:
        """The scores of some lines: what they say together, or one of them says alone."""
        scores = self.classifier.scores(" ".join(lines))
        for place, line in enumerate(lines[:MAX_LINES]):
            weight = PART_WEIGHT if place else first_weight
            for category, score in self.classifier.scores(line).items():
                scores[category] = max(scores[category], weight * score)
        return scores

    def says(self, text: str, categories: Collection[str]) -> bool:
        """Whether a text clearly is of one of some categories, or of them together."""
        scores = self.classifier.scores(text)
        rivals = [score for category, score in scores.items() if category not in (*categories, *TAGS)]
        return sum(max(scores[category], 0) for category in categories) >= max([LIKELY, *rivals])

    def label_scores(self, control: Control) -> Scores:
        """The scores of a control's first line, which tell what kind of answer it is."""
        lines = self.lines(control)
        return self.classifier.scores(lines[0]) if lines else defaultdict(float)

    def opens_with_refusal(self, control: Control) -> bool:
        """Whether a control's label opens with a listed way to say no, or its id has one."""
        if control.texts:
            return self.vocabulary.opens_with(control.label, REFUSING)
        return self.vocabulary.says(control.name, REFUSING) is not None

    def turns_down(self, control: Control) -> bool:
        """Whether a control says no to what the screen asks."""
        scores = self.label_scores(control)
        # A tester may list "Continue" as a way to skip, and it still agrees to a charge.
        is_listed = self.opens_with_refusal(control) and scores["yes"] < SURE
        return is_listed or strongest(scores, scores) == "no"

    def agrees(self, control: Control) -> bool:
        """Whether a control may say yes. A prompt's button does, unless it clearly says something else."""
        if control.role not in ("button", "text") or self.turns_down(control):
            return False
        scores = self.label_scores(control)
        # "Unlock" is said of an app that asks for its PIN, and of a chapter that costs coins.
        if self.vocabulary.says(control.label, ["log_in"]) and (self.fields or scores["yes"] < LIKELY):
            return False
        if control.widget.resource_id == POSITIVE_BUTTON or scores["yes"] >= LEANS:
            return True
        says_else = max(scores[category] for category in ("other", "log_in", "settings", "payee"))
        is_listed = any(self.vocabulary.opens_with(line, AGREEING) for line in self.lines(control)[:1])
        is_answer = self.is_prompt and control in self.buttons
        if is_listed or (is_answer and self.analysis.is_overlay):
            return says_else < SURE
        return is_answer and says_else < LIKELY


def strongest(scores: Scores, among: Iterable[str]) -> str | None:
    """The category with the highest score among some."""
    return max(list(among), key=scores.__getitem__, default=None)
