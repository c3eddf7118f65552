"""What an app says when something has gone wrong."""

from collections.abc import Collection

from aurora_tui.analysis.meanings import EncoderSource, Similarity
from aurora_tui.analysis.screen import QUESTION_MARKS, SENTENCE, ScreenAnalysis
from aurora_tui.analysis.topics import is_advert
from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.text import shortened

PROMPTS = ("allow", "rate", "rate_app", "install", "subscribe")
"""The meanings of a button that make its dialog a request or an offer, whatever else it says."""
OBJECTIONS = ("rejection", "failure", "complaint")
QUOTED_CHARACTERS = 160
ERROR_PAGE_TEXTS = 6
"""The most texts on a page that is there only to report a failure."""


def error_message(analysis: ScreenAnalysis, vocabulary: Vocabulary, encoder: EncoderSource) -> str:
    """What the dialog in front says, if it reports a failure, and otherwise ""."""
    if not analysis.is_overlay or analysis.layers.drawer or _is_prompt(analysis, vocabulary):
        return ""
    sentences = (sentence.strip() for text in analysis.question for sentence in SENTENCE.findall(text))
    # "Remove the failed uploads?" reports nothing.
    statements = [each for each in sentences if each and not each.endswith(QUESTION_MARKS)]
    similarity = Similarity(Vocabulary({"failure": vocabulary.meanings["failure"]}), encoder)
    is_listed = any(vocabulary.says(each, ["failure"]) for each in statements)
    return ": ".join(analysis.question) if is_listed or any(map(similarity.nearest, statements)) else ""


def error_page_message(analysis: ScreenAnalysis, vocabulary: Vocabulary, said_before: Collection[str]) -> str:
    """What a page with little else on it newly says of a failure, and otherwise ""."""
    if analysis.is_overlay or len(analysis.texts) > ERROR_PAGE_TEXTS:
        return ""
    news = [
        text for c in analysis.in_front if c.role == "text" for text in c.texts if text not in said_before
    ]
    failures = [text for text in news if vocabulary.says(text, ["failure"])]
    # "We couldn't find any notes" is an empty list's, which offers no retry.
    is_plain = any(vocabulary.says(text, ["retry"]) for text in _button_texts(analysis)) or any(
        not vocabulary.without(text, "failure") for text in failures
    )
    return ": ".join(failures) if is_plain else ""


def refusal_message(analysis: ScreenAnalysis, vocabulary: Vocabulary, said_before: Collection[str]) -> str:
    """What the app has said to a log-in that it refused, or "" if it has said nothing new."""
    # A field's hint may move out of it, and become a text of its own.
    known = {*said_before, *(widget.hint for widget in analysis.screen.top)}
    news = [text for c in analysis.on_top if c.role == "text" for text in c.texts if text not in known]
    objections = [text for text in news if vocabulary.hints_at(text, OBJECTIONS)]
    return ": ".join(news) if analysis.is_overlay else max(objections or news, key=len, default="")


def objection_message(analysis: ScreenAnalysis, vocabulary: Vocabulary, said_before: Collection[str]) -> str:
    """The same, but only if its words object to something."""
    message = refusal_message(analysis, vocabulary, said_before)
    return message if vocabulary.hints_at(message, OBJECTIONS) else ""


def as_quotation(message: str) -> str:
    """A message on one line, in quotation marks. Mask its secrets first, since it may be cut short."""
    return f'"{shortened(" ".join(message.split()), QUOTED_CHARACTERS)}"'


def _is_prompt(analysis: ScreenAnalysis, vocabulary: Vocabulary) -> bool:
    """Whether a dialog is an advert, or asks for a rating or a permission."""
    return (
        is_advert(analysis, vocabulary)
        or any(vocabulary.says(text, ["advert"]) for text in analysis.texts)
        or any(vocabulary.says(text, PROMPTS) for text in _button_texts(analysis))
    )


def _button_texts(analysis: ScreenAnalysis) -> list[str]:
    return [text for control in analysis.in_front if control.role == "button" for text in control.texts]
