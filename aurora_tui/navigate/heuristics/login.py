"""Learn whether the app took the password, PIN or one-time code that was just entered."""

from aurora_tui.analysis.controls import same_row
from aurora_tui.analysis.fields.columns import ACCOUNT_COLUMNS
from aurora_tui.analysis.messages import objection_message, refusal_message
from aurora_tui.events import LoginAnswered
from aurora_tui.navigate.heuristics.context import StepContext
from aurora_tui.navigate.heuristics.signs import keypad, keypad_column
from aurora_tui.screen.actions import BACK, Type
from aurora_tui.workspace.values.columns import CODE
from aurora_tui.workspace.values.form_values import FormValues

PATIENCE = 4
"""Seconds that a server may take to answer."""


def await_verdict(context: StepContext) -> None:
    """Wait for the app's answer to a secret that was entered, and remember it if it was rejected.

    A page that still asks for the secret counts as a rejection, since a toast leaves no trace in the
    hierarchy.
    """
    entered, context.progress.unanswered = context.progress.unanswered, None
    if entered is None:
        _note_refused_account(context)
        return
    context.progress.account = None

    def answers(meaning: str) -> bool:
        news = (text for text in context.analysis.texts if text not in entered.said_before)
        return any(context.finder.vocabulary.hints_at(text, [meaning]) for text in news)

    for _ in range(PATIENCE):
        if answers("rejection") or not (
            _still_asks(context, entered.column) or context.analysis.is_loading(context.driver.vocabulary)
        ):
            break
        context.wait(1)
    asks = _still_asks(context, entered.column)
    # "Email required" objects to the form, and says nothing of the password.
    if (answers("rejection") and (asks or context.analysis.is_overlay)) or (
        asks and not answers("complaint")
    ):
        context.state.credentials.reject(entered.column)
        is_final = context.state.credentials.is_rejected(entered.column)
        then = "which will not be tried again" if is_final else "so a new one will be tried"
        context.skip(f"the app rejected the {entered.column}, {then}")
        message = refusal_message(context.analysis, context.driver.vocabulary, entered.said_before)
        if not message and context.state.refusals.get(entered.column) in context.analysis.texts:
            message = context.state.refusals[entered.column]
        context.state.refusals[entered.column] = message
        context.driver.note(refusal_of(entered.column, message, context.values))
        _wipe_secret(context, entered.column)
    elif not (asks or context.analysis.is_overlay):
        if context.state.credentials.accept(entered.column) or context.state.is_account_refused:
            context.driver.note(LoginAnswered(refused=False, column=entered.column))
        context.state.is_account_refused = False


def refusal_of(column: str, message: str, values: FormValues) -> LoginAnswered:
    """The event for a form value that the app refused, with the rows of that value and of the account."""
    row = values.rows.get(column)
    own = (values.rows.get(each) for each in ACCOUNT_COLUMNS if values.is_own(each))
    account = row if column in ACCOUNT_COLUMNS else next(own, None)
    if row:
        origin = f"{values.sheet_name}, {row}"
    else:
        origin = "the code command" if column == CODE else "the built-in values"
    if account and account != row:
        origin += f", for the account in {account}" + ("" if row else f" of {values.sheet_name}")
    named = row or account
    return LoginAnswered(True, column, message, origin, named.place + 1 if named else None)


def _note_refused_account(context: StepContext) -> None:
    """Log the app's objection to an account that a log-in has asked for on a page of its own."""
    account, context.progress.account = context.progress.account, None
    if not account or context.motif != "login" or [f.column for f in context.fields] != [account.column]:
        return
    if message := objection_message(context.analysis, context.driver.vocabulary, account.said_before):
        context.state.is_account_refused = True
        context.driver.note(refusal_of(account.column, message, context.values))


def _wipe_secret(context: StepContext, column: str) -> None:
    """Empty a rejected secret's field, or any later tap on the form's button would try it again."""
    if context.analysis.is_overlay and not _still_asks(context, column):
        notice = context.finder.candidates(context.analysis, ("confirm", "acknowledge", "close", "cancel"))
        if not context.tap_first(notice):
            context.act(BACK, "the refusal is in the way")
    boxes = [field.box for field in context.all_fields if field.column == column and field.text]
    if boxes and column == CODE:
        holding = (c.box for c in context.analysis.on_top if c.role == "field" and len(c.widget.text) == 1)
        boxes = [box for box in holding if same_row(box, boxes[0])] or boxes
    for box in boxes:
        context.act(Type(box.centre, ""), f"so that no later tap submits the {column} again")
    context.close_keyboard()


def _still_asks(context: StepContext, column: str) -> bool:
    return any(field.column == column for field in context.all_fields) or (
        bool(keypad(context.analysis)) and column == keypad_column(context)
    )
