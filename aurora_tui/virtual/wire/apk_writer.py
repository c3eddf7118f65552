"""Write the APK of an installed app, which holds only its binary manifest."""

import struct
from collections.abc import Iterator
from io import BytesIO
from itertools import accumulate
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element, SubElement
from zipfile import ZipFile, ZipInfo

from aurora_tui.virtual.handset import Package
from aurora_tui.virtual.wire.apk import CHUNK, START_ELEMENT, STRING_POOL
from aurora_tui.virtual.wire.intents import LINK_CATEGORIES, VIEW

DOCUMENT, START_NAMESPACE, END_NAMESPACE, END_ELEMENT = 0x0003, 0x0100, 0x0101, 0x0103
ANDROID = "http://schemas.android.com/apk/res/android"
PREFIX = "android:"
NONE = 0xFFFFFFFF
STRING = 0x03
NODE = struct.pack("<2I", 1, NONE)
"""The line and the comment of a node."""
ATTRIBUTE = struct.Struct("<3IHBBI")
TARGET_SDK = "34"


def write_apk(package: Package) -> bytes:
    """The APK of an app, with its name, its version and its links."""
    manifest = Element("manifest", {"package": package.name, "android:versionName": package.version})
    SubElement(manifest, "uses-sdk", {"android:targetSdkVersion": TARGET_SDK})
    application = SubElement(manifest, "application")
    for name in package.activities:
        activity = SubElement(application, "activity", {"android:name": name})
        activity.extend(_filter(link.prefix) for link in package.links if link.activity == name)
    return apk_with(manifest)


def apk_with(manifest: Element) -> bytes:
    """An APK with a manifest, whose attributes are texts and may begin with `android:`."""
    strings: dict[str, int] = {PREFIX[:-1]: 0, ANDROID: 1}
    namespace = struct.pack("<2I", 0, 1)
    nodes = b"".join(_nodes(manifest, strings))
    body = _chunk(START_NAMESPACE, NODE, namespace) + nodes + _chunk(END_NAMESPACE, NODE, namespace)
    apk = BytesIO()
    with ZipFile(apk, "w") as archive:
        archive.writestr(ZipInfo("AndroidManifest.xml"), _chunk(DOCUMENT, b"", _pool(list(strings)) + body))
    return apk.getvalue()


def _filter(prefix: str) -> Element:
    element, parts = Element("intent-filter"), urlsplit(prefix)
    SubElement(element, "action", {"android:name": VIEW})
    element.extend(Element("category", {"android:name": name}) for name in LINK_CATEGORIES)
    data = {"scheme": parts.scheme, "host": parts.hostname, "port": parts.port, "pathPrefix": parts.path}
    SubElement(element, "data", {PREFIX + name: str(value) for name, value in data.items() if value})
    return element


def _nodes(element: Element, strings: dict[str, int]) -> Iterator[bytes]:
    def index(text: str) -> int:
        return strings.setdefault(text, len(strings))

    attributes = b"".join(
        ATTRIBUTE.pack(
            index(ANDROID) if name.startswith(PREFIX) else NONE,
            index(name.removeprefix(PREFIX)),
            *(index(text), 8, 0, STRING, index(text)),
        )
        for name, text in element.items()
    )
    tag = struct.pack("<2I", NONE, index(element.tag))
    layout = struct.pack("<6H", 20, ATTRIBUTE.size, len(element.attrib), 0, 0, 0)
    yield _chunk(START_ELEMENT, NODE, tag + layout + attributes)
    for child in element:
        yield from _nodes(child, strings)
    yield _chunk(END_ELEMENT, NODE, tag)


def _pool(strings: list[str]) -> bytes:
    units = [text.encode("utf-16-le") for text in strings]
    encoded = [struct.pack("<H", len(each) // 2) + each + bytes(2) for each in units]
    offsets = struct.pack(f"<{len(strings)}I", *accumulate(map(len, encoded[:-1]), initial=0))
    data = b"".join(encoded)
    header = struct.pack("<5I", len(strings), 0, 0, 28 + len(offsets), 0)
    return _chunk(STRING_POOL, header, offsets + data + bytes(-len(data) % 4))


def _chunk(kind: int, header: bytes, body: bytes) -> bytes:
    size = CHUNK.size + len(header)
    return CHUNK.pack(kind, size, size + len(body)) + header + body
