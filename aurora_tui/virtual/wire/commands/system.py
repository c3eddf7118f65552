"""Programs that tell what the phone is and how it is set."""

import re

from aurora_tui.virtual.wire.phone import DEFAULT_ANDROID
from aurora_tui.virtual.wire.shell.call import Call, CommandError

DEVICE = "aurora"
MODEL = "Virtual Phone"
BUILD = "UQ1A.240105.004"
FINGERPRINT = f"aurora/{DEVICE}/{DEVICE}:{DEFAULT_ANDROID}/{BUILD}/1:user/release-keys"
PROPERTIES = {
    "persist.sys.locale": "en-US",
    "persist.sys.timezone": "UTC",
    "ro.build.fingerprint": FINGERPRINT,
    "ro.build.id": BUILD,
    "ro.build.type": "user",
    "ro.debuggable": "0",
    "ro.product.brand": "aurora",
    "ro.product.cpu.abi": "arm64-v8a",
    "ro.product.device": DEVICE,
    "ro.product.manufacturer": "aurora",
    "ro.product.model": MODEL,
    "ro.product.name": DEVICE,
    "ro.secure": "1",
}
EMULATOR_PROPERTIES = {"ro.boot.qemu": "1", "ro.kernel.qemu": "1"}
SERVICE_FAILED = 255
"""The status of every `cmd` service that is asked something wrong."""


def getprop(call: Call) -> None:
    """Run `getprop`, which prints one system property or all of them."""
    properties = PROPERTIES | {
        "ro.build.version.release": str(call.phone.android),
        "ro.build.version.sdk": str(call.phone.api_level),
        "sys.boot_completed": "1" if call.phone.booted else "",
        "ro.serialno": call.phone.serial,
        "ro.sf.lcd_density": str(call.phone.handset.display().density),
    }
    if call.phone.emulator:
        properties |= EMULATOR_PROPERTIES
    if call.args:
        call.print(properties.get(call.args[0], "".join(call.args[1:2])))
    else:
        call.print(*(f"[{name}]: [{value}]" for name, value in sorted(properties.items())))


def settings(call: Call) -> None:
    """Run `settings`, which gets, lists, puts or deletes the phone's settings."""
    tables = call.phone.settings
    match call.args:
        case [_, table, *_] if table not in tables:
            raise CommandError(f"Invalid namespace '{table}'", SERVICE_FAILED)
        case ["get", table, name]:
            call.print(tables[table].get(name, "null"))
        case ["list", table]:
            call.print(*(f"{name}={value}" for name, value in sorted(tables[table].items())))
        case ["put", table, name, value]:
            tables[table][name] = value
            call.phone.apply_rotation()
        case ["delete", table, name]:
            call.print(f"Deleted {int(tables[table].pop(name, None) is not None)} rows")
            call.phone.apply_rotation()
        case _:
            raise CommandError("Bad arguments", SERVICE_FAILED)


def date(call: Call) -> None:
    """Run `date`, which prints the phone's date and time."""
    now = call.phone.date
    layout = next((argument[1:] for argument in call.args if argument.startswith("+")), "%a %b %e %T %Z %Y")
    # Python's strftime has only the fields that the host's C library has.
    fields = {letter: now.strftime(f"%{letter}") for letter in "abdjmyHMSYZ"} | {
        "%": "%",
        "e": f"{now.day:2}",
        "s": str(call.phone.timestamp),
        "z": "+0000",
        "F": f"{now:%Y-%m-%d}",
        "N": f"{now.microsecond:06}000",
        "T": f"{now:%H:%M:%S}",
    }
    call.print(re.sub("%(.)", lambda field: fields.get(field[1], field[0]), layout))


def identity(call: Call) -> None:
    """Run `id`, which prints the shell's user and groups."""
    call.print(
        "uid=2000(shell) gid=2000(shell) groups=2000(shell),1004(input),1007(log) context=u:r:shell:s0"
    )


def unknown_command(call: Call) -> CommandError:
    """The error that a system service gives for a command that it does not have."""
    return CommandError(f"Unknown command: {''.join(call.args[:1])}", SERVICE_FAILED)


def illegal_argument(call: Call, cause: str) -> CommandError:
    """The error that a system service gives for a wrong or missing argument."""
    heading = f"\nException occurred while executing '{call.args[0]}':"
    return CommandError(f"{heading}\njava.lang.IllegalArgumentException: {cause}", SERVICE_FAILED)
