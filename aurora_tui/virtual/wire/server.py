"""The adb server: its own services, and the way through to each phone's."""

import os
import re
import struct
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Self

from aurora_tui.clock import Clock
from aurora_tui.errors import RunError
from aurora_tui.virtual import costs
from aurora_tui.virtual.handset import Handset
from aurora_tui.virtual.wire.automator.http import serve_port
from aurora_tui.virtual.wire.channel import HOST, Channel, Listener
from aurora_tui.virtual.wire.commands.system import DEVICE, MODEL
from aurora_tui.virtual.wire.fault_effects import begin_due_faults
from aurora_tui.virtual.wire.faults import Fault, Schedule
from aurora_tui.virtual.wire.phone import DEFAULT_ANDROID, Phone
from aurora_tui.virtual.wire.sync import serve_sync
from aurora_tui.virtual.wire.terminal import OKAY, POLL_SECONDS, serve_shell

VERSION = 41
FEATURES = "shell_v2,fixed_push_mkdir"
LENGTH = re.compile(rb"[0-9a-fA-F]{4}")
QUERY = re.compile(
    r"host(?:-serial:(?P<serial>.+)|-transport-id:(?P<id>\d+)|-usb|-local)?"
    r":(?P<query>features|get-state|get-serialno|get-devpath|wait-for-\w+-device)"
)
TRANSPORT = re.compile(
    r"host:(?:(?:tport:serial|transport):(?P<serial>.+)|transport-id:(?P<id>\d+)|(?:tport:|transport-)\w+)"
)
REFUSALS = {
    "offline": "device offline",
    "unauthorized": "device unauthorized.\nThis adb server's $ADB_VENDOR_KEYS is not set\n"
    "Try 'adb kill-server' if that seems wrong.\nOtherwise check for a confirmation dialog on your device.",
}


class RefusedError(Exception):
    """The server refuses a request. The client gets FAIL and this text."""


class AdbServer:
    """An adb server for `phones`, on a loopback port. A phone's `state` may change while it is served."""

    host = HOST

    def __init__(self, phones: Sequence[Phone], port: int = 0) -> None:
        self.phones = list(phones)
        try:
            self._listener = Listener(port, self._serve)
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
            raise RunError(f"The virtual phone cannot listen on port {port} ({cause}).") from None
        self.port = self._listener.port

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop serving, and cut every connection."""
        self._listener.close()

    def _serve(self, channel: Channel) -> None:
        try:
            request = _read_request(channel)
            if match := TRANSPORT.fullmatch(request):
                begin_due_faults(self._choose(match), channel)
            # The port stays ours meanwhile, or the next adb command would start a real server on it.
            if any(Fault.SERVER_RESTART in phone.faults for phone in self.phones):
                return
            if match:
                self._connect(_online(self._choose(match)), request, channel)
            elif match := QUERY.fullmatch(request):
                self._answer_query(match, channel)
            elif request in ("host:track-devices", "host:track-devices-l"):
                self._track(channel, detailed=request.endswith("-l"))
            else:
                channel.send(OKAY + _block(self._answer(request)))
        except RefusedError as refusal:
            channel.send(b"FAIL" + _block(str(refusal)))

    def _connect(self, phone: Phone, request: str, channel: Channel) -> None:
        transport = struct.pack("<Q", self.phones.index(phone) + 1)
        phone.channels.add(channel)
        try:
            channel.send(OKAY + transport if request.startswith("host:tport") else OKAY)
            _serve_phone(phone, _read_request(channel), channel)
        finally:
            phone.channels.remove(channel)

    def _answer(self, request: str) -> str:
        match request:
            case "host:version":
                return f"{VERSION:04x}"
            case "host:devices" | "host:devices-l":
                return self._listing(detailed=request.endswith("-l"))
            case "host:host-features":
                return FEATURES
            case "host:kill":
                # The next adb command would start a real server on this port.
                raise RefusedError("kill-server rejected by remote server")
        raise RefusedError("unknown host service")

    def _answer_query(self, match: re.Match[str], channel: Channel) -> None:
        if match["query"].startswith("wait-for"):
            channel.send(OKAY)
            while not channel.readable():
                if any(phone.state == "device" for phone in self._candidates(match)):
                    channel.send(OKAY)
                    return
                time.sleep(POLL_SECONDS)
            return
        phone = _online(self._choose(match))
        answers = {
            "features": FEATURES,
            "get-state": phone.state,
            "get-serialno": phone.serial,
            "get-devpath": f"usb:1-{self.phones.index(phone) + 1}",
        }
        channel.send(OKAY + _block(answers[match["query"]]))

    def _track(self, channel: Channel, detailed: bool) -> None:
        channel.send(OKAY)
        sent = None
        while not channel.readable():
            if (listing := self._listing(detailed)) != sent:
                channel.send(_block(sent := listing))
            time.sleep(POLL_SECONDS)

    def _listing(self, detailed: bool) -> str:
        if not detailed:
            return "".join(f"{phone.serial}\t{phone.state}\n" for phone in self.phones)
        product = f" product:{DEVICE} model:{MODEL.replace(' ', '_')} device:{DEVICE}"
        return "".join(
            f"{phone.serial:22} {phone.state} usb:1-{number}{product if phone.state == 'device' else ''}"
            f" transport_id:{number}\n"
            for number, phone in enumerate(self.phones, 1)
        )

    def _candidates(self, match: re.Match[str]) -> list[Phone]:
        return [
            phone
            for number, phone in enumerate(self.phones, 1)
            if match["serial"] in (None, phone.serial) and match["id"] in (None, str(number))
        ]

    def _choose(self, match: re.Match[str]) -> Phone:
        phones = self._candidates(match)
        if len(phones) == 1:
            return phones[0]
        if phones:
            raise RefusedError("more than one device/emulator")
        if match["id"]:
            raise RefusedError(f"no device with transport id '{match['id']}'")
        raise RefusedError(
            f"device '{match['serial']}' not found" if match["serial"] else "no devices/emulators found"
        )


@dataclass(frozen=True)
class Address:
    """Where to reach a served phone: its adb server's host and port, and its serial."""

    host: str
    port: int
    serial: str


@contextmanager
def serve(
    handset: Handset,
    clock: Clock,
    port: int = 0,
    *,
    android: int = DEFAULT_ANDROID,
    faults: Schedule | None = None,
) -> Iterator[Address]:
    """Serve one phone, on any free port unless one is given."""
    phone = Phone(handset, clock, android=android, faults=faults)
    with closing(AdbServer([phone], port)) as server:
        yield Address(server.host, server.port, phone.serial)


def _serve_phone(phone: Phone, request: str, channel: Channel) -> None:
    head, _, argument = request.partition(":")
    service, *options = head.split(",")
    if service == "tcp":
        if not (
            argument.isdecimal()
            and serve_port(phone, int(argument), channel, lambda: begin_due_faults(phone, channel))
        ):
            raise RefusedError("closed")
    elif service in ("shell", "exec"):
        phone.clock.charge(costs.CONNECTION)
        serve_shell(phone, argument, options, channel)
    elif service == "sync":
        phone.clock.charge(costs.CONNECTION)
        channel.send(OKAY)
        serve_sync(phone, channel)
    elif service == "root":
        channel.send(OKAY + b"adbd cannot run as root in production builds\n")
    else:
        raise RefusedError("closed")


def _online(phone: Phone) -> Phone:
    if phone.state in REFUSALS:
        raise RefusedError(REFUSALS[phone.state])
    return phone


def _read_request(channel: Channel) -> str:
    if not LENGTH.fullmatch(length := channel.read(4)):
        raise RefusedError("invalid request length")
    return channel.read(int(length, 16)).decode(errors="replace")


def _block(text: str) -> bytes:
    data = text.encode()
    return b"%04x%b" % (len(data), data)
