"""What the tester must agree to before a run on an app that may be someone's own."""

from textual.dom import DOMNode
from textual.widgets import Checkbox, Label

from aurora_tui.tui.dialogs.confirm import Confirm
from aurora_tui.tui.session import Asked

CARE = (
    "Unless this is a test phone, the run avoids sending, sharing and signing up, "
    "deletes only what it made, and starts no outside generator."
)
WITHOUT_CLEARING = "Without this, bugs are replayed from a restart. A yes is kept in aurora.toml."


async def ask_physical(node: DOMNode, asked: Asked) -> bool | None:
    """Whether it is a test phone, or None if the run is not to start."""
    opt_in = Checkbox("This is a test phone", compact=True)
    title = "Run on a site that is not on this computer?" if asked.url else "Run on a physical phone?"
    place = asked.url or f"{asked.app} on {asked.serial}"
    consequence = f"The run will tap and type at random in {place}. {asked.warning}".strip()
    question = Confirm(title, consequence, "Start", Label(CARE, classes="note"), opt_in)
    return opt_in.value if await node.app.push_screen_wait(question) else None


async def ask_clearing(node: DOMNode, asked: Asked) -> bool | None:
    """None leaves the question for the next run."""
    consequence = f"To replay bugs from a clean start, runs delete all the data of {asked.app}, many times."
    note = Label(WITHOUT_CLEARING, classes="note")
    return (
        await node.app.push_screen_wait(Confirm("Clear the app's data?", consequence, "Allow", note)) or None
    )
