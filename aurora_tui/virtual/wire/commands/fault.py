"""`fault`, which no real phone has: it makes something go wrong."""

from aurora_tui.virtual.wire.faults import Fault
from aurora_tui.virtual.wire.shell.call import Call, CommandError


def fault(call: Call) -> None:
    """Run `fault NAME [SECONDS]`, which begins a fault with the next request."""
    match call.args:
        case [name] if name in tuple(Fault):
            call.phone.faults.inject(Fault(name))
        case [name, seconds] if name in tuple(Fault) and seconds.isdecimal() and len(seconds) < 10:
            call.phone.faults.inject(Fault(name), int(seconds))
        case _:
            raise CommandError(f"usage: fault NAME [SECONDS]\nnames: {' '.join(Fault)}")
