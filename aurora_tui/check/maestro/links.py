"""A start of the app, or the opening of a deep link, as Maestro's commands."""

from urllib.parse import quote, urljoin

from aurora_tui.check.maestro import commands as c
from aurora_tui.check.maestro.draft import Draft
from aurora_tui.screen.actions import OpenLink
from aurora_tui.screen.links import FORM_VALUE

SAFE = "%/:?#[]@!&'()*+,;="
"""What may stay in an address, which Maestro puts into a shell command between double quotes."""


def starting(draft: Draft, link: OpenLink | None, *, clears: bool) -> list[c.Command]:
    """The commands that stop the app and start it, by a link or else by the launcher."""
    if link and (commands := opening(draft, link)):
        return ["clearState" if clears else "stopApp", *commands]
    return [c.launch(clearState=clears)]


def opening(draft: Draft, link: OpenLink) -> list[c.Command]:
    """The command that opens a link's address. The rest of an intent gets a caution."""
    if link.intent:
        draft.caution(f"Maestro opens only an address, and cannot send the intent {link}")
    if not link.link:
        return []
    pieces = FORM_VALUE.split(urljoin(draft.bug.url, link.link))
    address = "".join(
        c.script(f"encodeURIComponent({draft.variable(piece)})") if place % 2 else quote(piece, SAFE)
        for place, piece in enumerate(pieces)
    )
    return [{"openLink": address}]
