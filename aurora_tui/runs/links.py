"""A run's deep links: the one that starts the app, those of its manifest, and what the phone is sent."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

from aurora_tui.device.device import Device
from aurora_tui.device.manifest_links import links_in
from aurora_tui.errors import InputError, PhoneError
from aurora_tui.events import Event, Notice
from aurora_tui.runs.options import Target
from aurora_tui.screen.actions import OpenLink
from aurora_tui.screen.links import FORM_VALUE, SPELLED_SECRET, options_in
from aurora_tui.workspace.toml import Node
from aurora_tui.workspace.values.columns import column_name
from aurora_tui.workspace.values.form_values import NEXT_CODE, FormValues


class Links:
    """The keeper of a run's links, which holds each to the app under test."""

    def __init__(self, app: str, target: Target, values: FormValues, setting: Node | None) -> None:
        """Read the `start_link` in `setting`, or raise `InputError`."""
        self._app = app
        self._target = target
        self._values = values
        self._setting = setting
        try:
            self.start = OpenLink.parse(setting.of_kind(str)) if setting else None
            """The link that every fresh start opens."""
        except ValueError as error:
            raise self.start_error(str(error)) from None

    def start_error(self, cause: str) -> InputError:
        """The error for a start link that cannot be opened, which names its line."""
        assert self._setting is not None
        return self._setting.error(f"start_link cannot be opened: {cause}")

    def refusal(self, link: OpenLink) -> str | None:
        """Why a link is not one of this app's, or lacks a form value, or None."""
        given = (*link.intent, *(value for _, value in parse_qsl(link.link.partition("?")[2])))
        if any(value in self._values.secrets for value in given):
            return SPELLED_SECRET
        for name in FORM_VALUE.findall(str(link)):
            if column_name(name) not in self._values.columns:
                return f"the form values have no column {name} for the link {link}"
        for option, (activity, *_) in options_in(link.intent):
            if option == "-n" and activity.rpartition("/")[0] not in ("", self._app):
                return f"{activity} is an activity of another app"
        if not (site := self._target.url):
            return f"{link} is a path, which only --web takes" if link.link.startswith("/") else None
        if link.intent or not _is_on_site(link.link, site):
            return f"{link} is no address at {urljoin(site, '/')}"
        return None

    def ready(self, link: OpenLink) -> OpenLink:
        """A link for this app, with its whole address and its form values. May raise `ActionError`."""
        address = FORM_VALUE.sub(lambda found: quote(self._value(found[1]), safe=""), link.link)
        intent = tuple(FORM_VALUE.sub(lambda found: self._value(found[1]), word) for word in link.intent)
        return replace(link, link=urljoin(self._target.url, address), intent=intent, package=self._app)

    def declared(self, device: Device, note: Callable[[Event], None]) -> list[OpenLink]:
        """The links of the app's manifest. If that cannot be read, a notice says so."""
        if not (device.adb and self._target.may_declare_links):
            return []
        try:
            addresses = links_in(device.adb.apk_of(self._app))
        except (InputError, PhoneError, OSError) as error:
            note(Notice(f"No deep links are tried, since the app's manifest could not be read. {error}"))
            return []
        links = []
        for address in addresses:
            with suppress(ValueError):
                # An app must not get form values by asking for them in its manifest.
                links.append(OpenLink.parse(quote(address, safe=":/?#[]@!&'()*+,;=%")))
        return links

    def _value(self, name: str) -> str:
        value = self._values.value(column_name(name))
        return self._values.new_code() if value == NEXT_CODE else value


def _is_on_site(address: str, site: str) -> bool:
    try:
        return urlsplit(urljoin(site, address).lower())[:2] == urlsplit(site.lower())[:2]
    except ValueError:
        return False
