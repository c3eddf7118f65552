"""The deep links that an APK's manifest declares, each as an address that fits."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aurora_tui.device.apk import DAMAGE, manifest_of
from aurora_tui.reading import MEGABYTE

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

ANDROID = "{http://schemas.android.com/apk/res/android}"
VIEW = "android.intent.action.VIEW"
OPEN_TO_PAGES = {VIEW, "android.intent.category.BROWSABLE", "android.intent.category.DEFAULT"}
"""What a filter must name for a web page's link to reach it."""
WEB_SCHEMES = ("http", "https")
FILE_SCHEMES = ("file", "content")
RESOURCES = "resources.arsc"
MAX_RESOURCE_BYTES = 50 * MEGABYTE
REFERENCE = re.compile(r"@([0-9A-F]{8})")
SAMPLE = "1"
"""What stands where a path may have anything, which is mostly an id."""
GLOB = re.compile(r"(\\.|.)(\*?)")
PATHS: dict[str, Callable[[str], str]] = {
    "path": lambda path: path,
    "pathPrefix": lambda start: start + SAMPLE if start[1:].endswith("/") else start,
    "pathSuffix": lambda end: end if end.startswith("/") else f"/{SAMPLE}{end}",
    "pathPattern": lambda pattern: "/" + GLOB.sub(_sample_of, pattern.removeprefix("/")).removeprefix("/"),
}
"""For each way to describe paths, how to make up one that fits."""


def links_in(apk: Path) -> list[str]:
    """An address for each kind of link that the app takes. The first ones are spread over its filters."""
    manifest, attributes = manifest_of(apk), _Attributes(apk)
    activities = (each for each in manifest.iter("activity", "activity-alias") if attributes.is_open(each))
    filters = (each for activity in activities for each in activity.iter("intent-filter"))
    ranks = zip_longest(*(_addresses(each, attributes) for each in filters))
    return list(dict.fromkeys(address for rank in ranks for address in rank if address))


class _Attributes:
    """The reader of a manifest's attributes, which may refer to the app's resources."""

    def __init__(self, apk: Path) -> None:
        self._apk = apk

    def of(self, element: "Element", name: str) -> str:
        """An attribute's text, or "" if there is none."""
        text = element.get(ANDROID + name) or ""
        if reference := REFERENCE.fullmatch(text):
            with suppress(*DAMAGE, AssertionError, AttributeError, TypeError):
                return str(self._resources.get_resolved_res_configs(int(reference[1], 16))[0][1])
            return ""
        return text

    def is_open(self, activity: "Element") -> bool:
        """Whether another app may start an activity that has a filter."""
        return "false" not in (self.of(activity, "exported"), self.of(activity, "enabled"))

    @cached_property
    def _resources(self) -> Any:
        from pyaxmlparser.arscparser import ARSCParser

        with zipfile.ZipFile(self._apk) as archive, archive.open(RESOURCES) as table:
            return ARSCParser(table.read(MAX_RESOURCE_BYTES))


def _addresses(intent_filter: "Element", attributes: _Attributes) -> Iterator[str]:
    """The addresses for one filter, in which Android combines each scheme with each host and path."""
    named = {attributes.of(each, "name") for each in intent_filter.iter("action", "category")}
    data = intent_filter.findall("data")
    if not named >= OPEN_TO_PAGES or any(attributes.of(each, "mimeType") for each in data):
        return

    def all_of(name: str) -> list[str]:
        return list(dict.fromkeys(filter(None, (attributes.of(each, name) for each in data))))

    schemes = [scheme for scheme in all_of("scheme") if scheme not in FILE_SCHEMES]
    if set(WEB_SCHEMES) <= set(schemes):
        schemes.remove("http")
    if not any(each.get(f"{ANDROID}host") for each in data):
        yield from (f"{scheme}://" for scheme in schemes if scheme not in WEB_SCHEMES)
        return
    pairs = ((attributes.of(each, "host"), attributes.of(each, "port")) for each in data)
    # An app that takes any host is a browser, and would fetch whichever we made up.
    hosts = [_authority(host, port) for host, port in pairs if host.strip("*")]
    paths = [fitting(text) for name, fitting in PATHS.items() for text in all_of(name)] or [""]
    for host, scheme, path in product(hosts, schemes, paths):
        yield f"{scheme}://{host}{path}"


def _authority(host: str, port: str) -> str:
    name = host.replace("*.", "www.", 1).removeprefix("*")
    return f"{name}:{port}" if port else name


def _sample_of(part: re.Match[str]) -> str:
    """A text that fits one character of a simple glob, and the star after it."""
    character, star = part.groups()
    return SAMPLE if character == "." else "" if star else character[-1]
