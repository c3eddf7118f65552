"""Which of an app's texts are its own words, and which are data."""

import logging
import re
import zipfile
from collections.abc import Collection, Iterable
from pathlib import Path

from aurora_tui.device.apk import DAMAGE
from aurora_tui.errors import PhoneError
from aurora_tui.reading import MEGABYTE
from aurora_tui.runs.context import RunContext
from aurora_tui.screen.masking import MASK, mask_text

TELLING_LENGTH = 7
"""A typed text longer than this is not part of the app's own words by chance."""
SEPARATOR = re.compile(r" [·•|–-] ")
TABLE = "resources.arsc"
MAX_TABLE_BYTES = 64 * MEGABYTE
POOL_OFFSET = 12
"""Where the pool of all strings, in every language, begins: after the table's own header."""


class AppTexts:
    """What is known of one app's texts.

    With the APK's `strings`, only those are the app's own. Without, every text is until it is seen as data.
    """

    def __init__(self, strings: Collection[str] = ()) -> None:
        self._strings = strings
        self.data: set[str] = set()
        """The names of items, and whatever was typed."""
        self.typed: set[str] = set()
        """The words that were typed, less those that already named an item."""

    def add_names(self, names: Iterable[str]) -> None:
        """Take the names of some items as data."""
        self.data.update(names)

    def add_typed(self, text: str) -> None:
        """Take a typed text as data, unless it has no letters."""
        if any(map(str.isalpha, text)) and text not in self.data:
            self.typed.add(text)
            self.data.add(text)

    def has_typed(self, text: str) -> bool:
        """Whether a text contains something that was typed."""
        return any(word in text for word in self.typed if len(word) > TELLING_LENGTH)

    def is_own(self, text: str) -> bool:
        """Whether the app itself says this, whatever its data. It never says a key or a code so."""
        if MASK in mask_text(text, ()):
            return False
        if self._strings:
            return text.casefold() in self._strings
        return self.data.isdisjoint([text, *SEPARATOR.split(text)]) and not self.has_typed(text)


def own_strings(context: RunContext) -> frozenset[str]:
    """The strings of the app's APK, or none if that cannot be had."""
    if not (adb := context.device.adb):
        return frozenset()
    try:
        return strings_of(adb.apk_of(context.app))
    except PhoneError:
        return frozenset()


def strings_of(apk: Path) -> frozenset[str]:
    """The strings in an APK, or none if it cannot be read. They are in lower case, as buttons may not be."""
    from pyaxmlparser.arscutil import ARSCHeader
    from pyaxmlparser.bytecode import BuffHandle
    from pyaxmlparser.stringblock import StringBlock

    logging.getLogger("pyaxmlparser").setLevel(logging.CRITICAL)
    try:
        with zipfile.ZipFile(apk) as archive, archive.open(TABLE) as table:
            buffer = BuffHandle(table.read(MAX_TABLE_BYTES))
        buffer.set_idx(POOL_OFFSET)
        pool = StringBlock(buffer, ARSCHeader(buffer))
        return frozenset(pool.getString(number).casefold() for number in range(pool.stringCount))
    except (*DAMAGE, OSError, AssertionError):
        return frozenset()
