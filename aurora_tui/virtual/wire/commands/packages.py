"""`pm`, which lists, installs and clears apps."""

from collections.abc import Sequence

from aurora_tui.virtual import costs
from aurora_tui.virtual.handset import Package
from aurora_tui.virtual.wire.apk import read_manifest
from aurora_tui.virtual.wire.apk_writer import write_apk
from aurora_tui.virtual.wire.commands.system import SERVICE_FAILED, illegal_argument, unknown_command
from aurora_tui.virtual.wire.intents import Intent, Match, short_activity
from aurora_tui.virtual.wire.shell.call import Call, CommandError

RESOLUTION = "priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false"
BYPASS = "--bypass-low-target-sdk-block"
LEAST_TARGET_SDK = {14: 23, 15: 24, 16: 24}
"""By version of Android, the least SDK that an app must target. Earlier versions lack `BYPASS` too."""


def pm(call: Call) -> int | None:
    """Run `pm`, which lists, installs, uninstalls and clears apps, and resolves intents."""
    match call.args:
        case ["list", "packages", *arguments]:
            _list(call, arguments)
        case ["path", *_, name]:
            if name not in call.phone.packages():
                return 1
            _tell_path(call, call.phone.packages()[name])
        case ["clear", *_, name]:
            _clear(call, name)
        case ["install", *options, path]:
            return _install(call, path, bypass=BYPASS in options)
        case ["uninstall", *_, name]:
            return _uninstall(call, name)
        case ["resolve-activity", *arguments]:
            found = Intent.parse(arguments).resolve(call.phone)
            call.print(*(_describe(found[0], arguments) if found else ["No activity found"]))
        case ["query-activities", *arguments]:
            _query(call, arguments)
        case _:
            raise unknown_command(call)
    return None


def apk_path(package: Package) -> str:
    """The path of a package's APK on the phone."""
    return f"{'/system/app' if package.system else '/data/app'}/{package.name}/base.apk"


def _tell_path(call: Call, package: Package) -> None:
    """Print the path of an APK. An app with links gets the file, since only that tells of them."""
    path, storage = apk_path(package), call.phone.storage
    if package.links and storage.find(path) is None:
        storage.provide(path, write_apk(package), call.phone.timestamp)
    call.print(f"package:{path}")


def _list(call: Call, arguments: Sequence[str]) -> None:
    last = "".join(arguments[-1:])
    wanted = "" if last.startswith("-") or last.isdecimal() else last
    for package in call.phone.packages().values():
        if (
            wanted in package.name
            and "-d" not in arguments
            and ("-3" if package.system else "-s") not in arguments
        ):
            call.print(f"package:{apk_path(package) + '=' if '-f' in arguments else ''}{package.name}")


def _clear(call: Call, name: str) -> None:
    if name not in call.phone.packages():
        raise CommandError("Failed")
    call.phone.spend(costs.CLEAR)
    call.phone.clear(name)
    call.print("Success")


def _install(call: Call, path: str, *, bypass: bool) -> int:
    phone = call.phone
    if bypass and phone.android not in LEAST_TARGET_SDK:
        raise illegal_argument(call, f"Unknown option {BYPASS}")
    entry = phone.storage.find(path)
    if entry is None or entry.data is None:
        raise CommandError(
            f"Error: Unable to open file: {path}\nError: Can't open file: {path}", SERVICE_FAILED
        )
    phone.spend(costs.INSTALL)
    if not (manifest := read_manifest(bytes(entry.data))):
        call.print(f"Failure [INSTALL_PARSE_FAILED_NOT_APK: Failed to parse {path}]")
        return 1
    name, least = manifest.package, LEAST_TARGET_SDK.get(phone.android, 0)
    if manifest.target_sdk < least and not bypass:
        cause = f"App package must target at least SDK version {least}, but found {manifest.target_sdk}"
        call.print(f"Failure [INSTALL_FAILED_DEPRECATED_SDK_VERSION: {cause}]")
        return 1
    phone.uninstalled.discard(name)
    if name in phone.packages():
        phone.stop(name)
    else:
        phone.sideloaded[name] = Package(name, name)
    phone.manifests[name] = manifest
    phone.storage.provide(apk_path(phone.packages()[name]), bytes(entry.data), phone.timestamp)
    call.print("Success")
    return 0


def _uninstall(call: Call, name: str) -> int:
    package = call.phone.packages().get(name)
    if package is None or package.system:
        call.print("Failure [DELETE_FAILED_INTERNAL_ERROR]")
        return 1
    call.phone.spend(costs.CLEAR)
    call.phone.clear(name)
    call.phone.uninstalled.add(name)
    call.print("Success")
    return 0


def _query(call: Call, arguments: Sequence[str]) -> None:
    found = Intent.parse(arguments).resolve(call.phone)
    if not found:
        call.print("No activities found")
    elif "--components" in arguments:
        call.print(*(line for match in found for line in _describe(match, arguments)))
    else:
        call.print(f"{len(found)} activities found:")
        for number, match in enumerate(found):
            call.print(f"  Activity #{number}:", *(f"    {line}" for line in _describe(match, arguments)))


def _describe(match: Match, arguments: Sequence[str]) -> list[str]:
    package, activity = match
    component = short_activity(f"{package.name}/{activity}")
    if "--components" in arguments:
        return [component]
    if "--brief" in arguments:
        return [RESOLUTION, component]
    return [RESOLUTION, "ActivityInfo:", f"  name={activity}", f"  packageName={package.name}"]
