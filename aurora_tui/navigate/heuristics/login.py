"""Learn whether the app took the password or PIN that was just entered."""

from aurora_tui.navigate.heuristics.signs import keypad
from aurora_tui.navigate.heuristics.turn import Turn
from aurora_tui.screen.actions import BACK, Type

PATIENCE = 4
"""Seconds that a server may take to answer."""


def await_verdict(turn: Turn) -> None:
    """A page that still asks for it counts as a refusal, since a toast leaves no trace in the hierarchy."""
    offer, turn.form.offer = turn.form.offer, None
    if offer is None:
        return

    def answers(meaning: str) -> bool:
        news = (text for text in turn.analysis.texts if text not in offer.said_before)
        return any(turn.finder.vocabulary.hints_at(text, [meaning]) for text in news)

    for _ in range(PATIENCE):
        if answers("rejection") or not (_still_asks(turn, offer.column) or _is_busy(turn)):
            break
        turn.wait(1)
    asks = _still_asks(turn, offer.column)
    # "Email required" objects to the form, and says nothing of the password.
    if (answers("rejection") and (asks or turn.analysis.is_dialog)) or (asks and not answers("complaint")):
        turn.memory.credentials.reject(offer.column)
        turn.skip(f"the app rejected the {offer.column}, which will not be tried again")
        _withdraw(turn, offer.column)


def _withdraw(turn: Turn, column: str) -> None:
    """Empty the field, or any later tap on the form's button would try the secret again."""
    if turn.analysis.is_dialog and not _still_asks(turn, column):
        notice = turn.finder.choices(turn.analysis, ("confirm", "acknowledge", "close", "cancel"))
        if not turn.tap_first(notice):
            turn.act(BACK, "the refusal is in the way")
    for field in turn.fields:
        if field.column == column and field.text and field.digit is None:
            turn.act(Type(field.box.centre, ""), f"so that no later tap submits the {column} again")
    turn.close_keyboard()


def _still_asks(turn: Turn, column: str) -> bool:
    return any(field.column == column for field in turn.fields) or (
        column == "pin" and bool(keypad(turn.analysis))
    )


def _is_busy(turn: Turn) -> bool:
    return any(widget.kind == "ProgressBar" for widget in turn.analysis.screen.top)
