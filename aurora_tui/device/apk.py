"""The manifest of an APK file."""

import logging
import struct
import zipfile
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, cast

from aurora_tui.errors import InputError
from aurora_tui.reading import MEGABYTE

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

MANIFEST = "AndroidManifest.xml"
MAX_MANIFEST_BYTES = 10 * MEGABYTE
DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, LookupError, ValueError, RuntimeError)


def package_of(apk: Path) -> str:
    """The package that an APK's manifest names. Raises `InputError` if the file is no APK."""
    return str(manifest_of(apk).get("package"))


def manifest_of(apk: Path) -> "Element":
    """The root of an APK's manifest. Raises `InputError` if the file is no APK."""
    from pyaxmlparser.axmlprinter import AXMLPrinter

    # It reports a damaged manifest on standard error, beside our own sentence.
    logging.getLogger("pyaxmlparser").setLevel(logging.CRITICAL)
    try:
        with zipfile.ZipFile(apk) as archive, archive.open(MANIFEST) as manifest:
            root = AXMLPrinter(manifest.read(MAX_MANIFEST_BYTES)).get_xml_obj()
    except OSError as error:
        raise InputError.at(apk, f"cannot be read ({error.strerror})") from None
    except (*DAMAGE, AssertionError):
        root = None
    if root is None or not root.get("package"):
        raise InputError.at(apk, "this is not an APK; install a bundle or split APKs with their own tool")
    return cast("Element", root)
