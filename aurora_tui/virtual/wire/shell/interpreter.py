"""Run parsed command lines, as /system/bin/sh would."""

import posixpath
import re
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from fnmatch import fnmatchcase

from aurora_tui.virtual.wire.commands.table import NEED_SERVICES, NO_SUCH_SERVICE, TOOLS
from aurora_tui.virtual.wire.jobs import Job, Pause, Process, Program, work
from aurora_tui.virtual.wire.phone import InjectionRefusedError, Phone
from aurora_tui.virtual.wire.shell.call import Call, CommandError, Pipe, Streams, Writer
from aurora_tui.virtual.wire.shell.syntax import (
    Chain,
    Command,
    Part,
    Pipeline,
    Script,
    ShellSyntaxError,
    Text,
    Variable,
    Word,
    parse,
)
from aurora_tui.virtual.wire.storage import StorageError

SH = "/system/bin/sh"
ENVIRONMENT = {"PATH": "/system/bin", "HOME": "/", "USER": "shell", "EXTERNAL_STORAGE": "/sdcard"}
ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL | re.ASCII)
WRAPPERS = ("nohup", "setsid", "toybox", "env", "exec")
"""The programs that only run the rest of their arguments in their own place."""
NOT_FOUND = 127
KILLED = 128
MAX_DEPTH = 30


class Shell:
    """One shell on a phone, with its variables and its last exit status."""

    def __init__(self, phone: Phone, variables: Mapping[str, str] = ENVIRONMENT, depth: int = 0) -> None:
        self.phone = phone
        self.job = Job()
        self.status = 0
        self.exited = False
        self._variables = dict(variables)
        self._depth = depth
        self._pid: int | None = None

    def run(self, source: str, streams: Streams) -> Program:
        """Parse and run a command line or a script."""
        try:
            script = parse(source)
        except ShellSyntaxError as error:
            streams.err(f"{SH}: {error}\n".encode())
            self.status = 1
            return self.status
        return (yield from self._script(script, streams))

    def _subshell(self, variables: Mapping[str, str] | None = None, pid: int | None = None) -> "Shell":
        child = Shell(self.phone, variables or self._variables, self._depth + 1)
        child.job, child.status, child._pid = self.job, self.status, pid
        return child

    def _own_pid(self) -> int:
        self._pid = self._pid or self.phone.handset.log.new_pid()
        return self._pid

    def _script(self, script: Script, streams: Streams) -> Program:
        for chain in script:
            if chain.background and not self.exited:
                self._detach(chain, streams)
            else:
                yield from self._chain(chain, streams)
        return self.status

    def _chain(self, chain: Chain, streams: Streams) -> Program:
        for operator, pipeline in chain.links:
            if not self.exited and (not operator or (operator == "&&") == (self.status == 0)):
                self.status = (yield from self._pipeline(pipeline, streams)) % 256
        return self.status

    def _detach(self, chain: Chain, streams: Streams) -> None:
        child = self._subshell()
        child.job = Job()
        streams = replace(streams, stdin=Pipe())
        process = Process(child._own_pid(), "sh", "sh", child.job)
        match chain.links:
            case [(_, [command])]:
                process.program = child._command(command, streams, in_place=True)
            case _:
                process.program = child._chain(chain, streams)
        child.job.program = self._supervise(process)
        self.phone.detach(child.job)
        self._variables["!"], self.status = str(process.pid), 0

    def _pipeline(self, pipeline: Pipeline, streams: Streams) -> Program:
        if len(pipeline) == 1:
            return (yield from self._command(pipeline[0], streams))
        pipe = Pipe()
        pipe.writer = self._subshell()._pipeline(pipeline[:-1], replace(streams, out=pipe.write))
        with closing(pipe.writer):
            status = yield from self._subshell()._command(pipeline[-1], replace(streams, stdin=pipe))
            # As with SIGPIPE, the writer goes on until it next writes.
            yield from pipe.read()
        return status

    def _command(self, command: Command, streams: Streams, in_place: bool = False) -> Program:
        try:
            words: list[str] = []
            for word in command.words:
                words += yield from self._expand(word, streams, split=bool(words) or not _assigns(word))
            for redirection in command.redirections:
                target = "".join((yield from self._expand(redirection.target, streams, split=False)))
                streams = self._redirect(streams, redirection.operator, target)
            if command.group is not None:
                return (yield from self._subshell()._script(command.group, streams))
            return (yield from self._dispatch(words, streams, in_place))
        except CommandError as error:
            streams.err(f"{error}\n".encode(errors="replace"))
            return error.status

    def _dispatch(self, words: list[str], streams: Streams, in_place: bool) -> Program:
        environment = dict(self._variables)
        replaces_shell = False
        while words and (ASSIGNMENT.fullmatch(words[0]) or _program_name(words[0]) in WRAPPERS):
            replaces_shell |= words[0] == "exec"
            environment |= _assignments([words.pop(0)])
        match words:
            case []:
                self._variables = environment
                return 0
            case ["export", *settings]:
                self._variables |= _assignments(settings)
                return 0
            case ["exit", *status]:
                self.exited = True
                return int(status[0]) if status and status[0].isdecimal() else self.status
        pid = self._own_pid() if in_place or replaces_shell else self.phone.handset.log.new_pid()
        self.exited = replaces_shell
        process = Process(pid, _program_name(words[0]), " ".join(words), self.job)
        process.program = self._execute(
            Call(self.phone, process.name, words[1:], environment, streams, process)
        )
        return (yield from self._supervise(process))

    def _execute(self, call: Call) -> Program:
        if call.name == "sh":
            return (yield from self._sh(call))
        if call.name not in TOOLS:
            raise CommandError(f"{SH}: {call.name}: inaccessible or not found", NOT_FOUND)
        tool = TOOLS[call.name]
        if tool.cost:
            yield work(tool.cost)
        if call.name in NEED_SERVICES and not self.phone.booted:
            raise CommandError(f"cmd: Can't find service: {NEED_SERVICES[call.name]}", NO_SUCH_SERVICE)
        try:
            result = tool.run(call)
            return (yield from result) if isinstance(result, Generator) else result or 0
        except InjectionRefusedError as error:
            raise CommandError(str(error)) from None

    def _sh(self, call: Call) -> Program:
        if self._depth > MAX_DEPTH:
            raise CommandError(f"{SH}: can't fork - try again")
        match call.args:
            case ["-c", source, *_]:
                pass
            case [path, *_]:
                source = call.read_file(path).decode(errors="replace")
            case _:
                source = (yield from call.streams.stdin.read_all()).decode(errors="replace")
        return (yield from self._subshell(call.environment, call.process.pid).run(source, call.streams))

    def _supervise(self, process: Process) -> Program:
        """Run a program as a process that `ps` lists and `kill` ends."""
        processes = self.phone.processes
        processes[process.pid] = process
        try:
            status = yield from process.program
        finally:
            if processes.get(process.pid) is process:
                del processes[process.pid]
        return KILLED + process.signal if process.signal else status

    def _expand(self, word: Word, streams: Streams, split: bool) -> Generator[Pause, None, list[str]]:
        fields: list[str | None] = [None]
        for part in word:
            value = yield from self._value(part, streams)
            whole = part.quoted or isinstance(part, Text) or not split
            first, *rest = [value] if whole else re.split(r"[ \t\n]+", value)
            if first or whole:
                fields[-1] = (fields[-1] or "") + first
            fields += [piece or None for piece in rest]
        words = [field for field in fields if field is not None]
        if split and any(
            isinstance(part, Text) and not part.quoted and {*"*?"} & {*part.text} for part in word
        ):
            return [path for pattern in words for path in self._glob(pattern)]
        return words

    def _value(self, part: Part, streams: Streams) -> Generator[Pause, None, str]:
        match part:
            case Text(text):
                return text
            case Variable("?"):
                return str(self.status)
            case Variable("$"):
                return str(self._own_pid())
            case Variable(name):
                return self._variables.get(name, "")
        output = bytearray()
        yield from self._subshell()._script(part.script, replace(streams, out=output.extend))
        return output.decode(errors="replace").rstrip("\n")

    def _glob(self, pattern: str) -> list[str]:
        folder, name = posixpath.split(pattern)
        found = [
            posixpath.join(folder, each)
            for each in self.phone.storage.list(folder)
            if fnmatchcase(each, name)
        ]
        return found or [pattern]

    def _redirect(self, streams: Streams, operator: str, target: str) -> Streams:
        if operator.endswith("<"):
            try:
                return replace(
                    streams, stdin=Pipe(b"" if target == "/dev/null" else self.phone.storage.read(target))
                )
            except StorageError as error:
                raise CommandError(f"{SH}: can't open {target}: {error}") from None
        if operator.endswith(">&"):
            writer = streams.err if target == "2" else streams.out
        else:
            writer = self._open(target, append=operator.endswith(">>"))
        if operator == "&>":
            return replace(streams, out=writer, err=writer)
        return replace(streams, err=writer) if operator.startswith("2") else replace(streams, out=writer)

    def _open(self, path: str, append: bool) -> Writer:
        if path == "/dev/null":
            return lambda _: None
        try:
            return self.phone.storage.open(path, self.phone.timestamp, append).extend
        except StorageError as error:
            raise CommandError(f"{SH}: can't create {path}: {error}") from None


def _program_name(path: str) -> str:
    return path.removeprefix("/system/bin/")


def _assigns(word: Word) -> bool:
    return isinstance(word[0], Text) and not word[0].quoted and bool(ASSIGNMENT.match(word[0].text))


def _assignments(words: Sequence[str]) -> dict[str, str]:
    return {match[1]: match[2] for match in map(ASSIGNMENT.fullmatch, words) if match}
