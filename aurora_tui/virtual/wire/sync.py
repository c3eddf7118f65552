"""adb's file transfer service, in its first version."""

import posixpath
import struct

from aurora_tui.reading import MEGABYTE
from aurora_tui.virtual import costs
from aurora_tui.virtual.wire.channel import Channel
from aurora_tui.virtual.wire.phone import Phone
from aurora_tui.virtual.wire.storage import Entry, StorageError

HEADER = struct.Struct("<4sI")
MAX_PATH = 1024
MAX_CHUNK = 65536
MAX_FILE = 500 * MEGABYTE


def serve_sync(phone: Phone, channel: Channel) -> None:
    """Answer a client's requests to push, pull, list and stat files, until it quits or one fails."""
    try:
        while _serve_request(phone, channel):
            pass
    except StorageError as error:
        channel.send(_packet(b"FAIL", str(error).encode()))


def _serve_request(phone: Phone, channel: Channel) -> bool:
    request, length = HEADER.unpack(channel.read(HEADER.size))
    if length > MAX_PATH:
        raise StorageError("path too long")
    path = channel.read(length).decode(errors="replace")
    match request:
        case b"STAT":
            with phone.up_to_date():
                reply = b"STAT" + _status(phone.storage.find(path))
        case b"LIST":
            reply = _list(phone, path)
        case b"RECV":
            reply = _pull(phone, path)
        case b"SEND":
            reply = _push(phone, path.rpartition(",")[0], channel)
        case b"QUIT":
            return False
        case _:
            raise StorageError(f"unknown command {int.from_bytes(request, 'little'):08x}")
    channel.send(reply)
    return True


def _list(phone: Phone, folder: str) -> bytes:
    with phone.up_to_date():
        entries = [
            b"DENT" + _status(entry) + struct.pack("<I", len(name.encode())) + name.encode()
            for name, entry in phone.storage.list(folder).items()
        ]
    return b"".join(entries) + b"DONE" + bytes(16)


def _pull(phone: Phone, path: str) -> bytes:
    with phone.up_to_date():
        try:
            data = phone.storage.read(path)
        except StorageError as error:
            raise StorageError(f"open failed: {error}") from None
    phone.clock.charge(costs.MEGABYTE * len(data) / MEGABYTE)
    chunks = (_packet(b"DATA", data[start : start + MAX_CHUNK]) for start in range(0, len(data), MAX_CHUNK))
    return b"".join(chunks) + _packet(b"DONE")


def _push(phone: Phone, path: str, channel: Channel) -> bytes:
    data = bytearray()
    while (header := HEADER.unpack(channel.read(HEADER.size)))[0] != b"DONE":
        if header[0] != b"DATA" or header[1] > MAX_CHUNK:
            raise StorageError("invalid data message")
        data += channel.read(header[1])
        if len(data) > MAX_FILE:
            raise StorageError("write failed: No space left on device")
    phone.clock.charge(costs.MEGABYTE * len(data) / MEGABYTE)
    with phone.up_to_date():
        try:
            phone.storage.make_folders(posixpath.dirname(path), phone.timestamp)
            phone.storage.open(path, modified=header[1]).extend(data)
        except StorageError as error:
            raise StorageError(f"couldn't create file: {error}") from None
    return _packet(b"OKAY")


def _status(entry: Entry | None) -> bytes:
    return struct.pack("<3I", entry.mode, entry.size, entry.modified) if entry else bytes(12)


def _packet(kind: bytes, data: bytes = b"") -> bytes:
    return HEADER.pack(kind, len(data)) + data
