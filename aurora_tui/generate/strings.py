"""The texts that an APK holds, which are the app's own words and not its data."""

import logging
import zipfile
from pathlib import Path

from aurora_tui.device.apk import DAMAGE
from aurora_tui.reading import MEGABYTE

TABLE = "resources.arsc"
MAX_TABLE_BYTES = 64 * MEGABYTE
POOL_OFFSET = 12
"""The table's own header comes first, and then the pool of all its strings, in every language."""


def strings_of(apk: Path) -> frozenset[str]:
    """In lower case, since buttons may show them in capitals. Empty if the file cannot be read."""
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
