"""The kinds of screen that ship with the tool, and the names that a tester may give to others."""

import re
import unicodedata

from aurora_tui.errors import InputError

MOTIFS: dict[str, str] = {
    "ad": "Advertisement",
    "calendar": "Calendar, time and weather",
    "catalog": "Catalog",
    "feed": "Feed",
    "form": "Form",
    "home": "Home menu",
    "list": "List",
    "login": "Log-in",
    "map": "Map",
    "onboarding": "Onboarding",
    "player": "Player",
    "popup": "Pop up",
    "product": "Product",
    "search": "Search",
    "settings": "Settings",
    "splash": "Splash",
    "terms": "Terms and conditions",
    "travel": "Travel booking",
    "message": "Type message",
    "viewer": "Viewer",
    "web": "Web browser",
}

# The label of a screen that fits no motif. It is neither trained on nor scored.
OTHER = "other"

MAX_LENGTH = 40
SLUG = re.compile(r"[^\W_][\w-]*")
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
SLUGS_BY_TITLE = {"-".join(title.casefold().split()): slug for slug, title in MOTIFS.items()}


def motif_slug(name: str) -> str:
    """A motif's name as it is stored: `Game board` is `game-board`, and the title `Log-in` is `login`.

    Raises `InputError` if it cannot name a folder.
    """
    slug = "-".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())
    if slug in SLUGS_BY_TITLE:
        return SLUGS_BY_TITLE[slug]
    if len(slug) > MAX_LENGTH:
        raise InputError(f"A motif's name has at most {MAX_LENGTH} characters, and this has {len(slug)}.")
    # Many scripts write their vowels as marks, which `\w` does not match.
    letters = slug[:1] + "".join(c for c in slug[1:] if not unicodedata.category(c).startswith("M"))
    if not SLUG.fullmatch(letters):
        raise InputError(
            f"{name!r} cannot name a motif: use letters and digits, joined by spaces or hyphens."
        )
    if WINDOWS_DEVICES.fullmatch(slug):
        raise InputError(f"{name!r} cannot name a motif, because Windows allows no folder of that name.")
    return slug
