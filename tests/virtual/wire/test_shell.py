import shlex
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aurora_tui.virtual.wire.commands.table import TOOLS
from aurora_tui.virtual.wire.shell.syntax import ShellSyntaxError, parse

TEXT = st.text(st.characters(codec="utf-8") | st.sampled_from("'\"\\$`;&|()<># *\n"))
ARGUMENTS = (
    "-p -s -n -T -v -o -b -e -9 -m --pid 0 -1 1 1e999 nan x / '' a/b [ start tap text put system list dump"
)


@pytest.mark.parametrize(
    ("line", "output"),
    [
        ("echo a   b", "a b"),
        ("""echo 'a  $B' "c  \\$ \\n" d\\ e""", "a  $B c  $ \\n d e"),
        ("A='x  y'; B=$A; echo $B \"$B\" ${B}z $UNSET.", "x y x  y x yz ."),
        ("A=1 sh -c 'echo $A'; echo [$A]", "1\n[]"),
        ("false; echo $?; true && echo yes || echo no; false && echo yes || echo no", "1\nyes\nno"),
        ("echo a#b # comment", "a#b"),
        ("echo $(echo a; echo b) `echo c`", "a b c"),
        ("(A=1; exit 4); echo $? [$A]", "4 []"),
        ("exec echo a; echo b", "a"),
        ("getprop | grep -i 'VERSION.SDK\\|nothing' | grep -o '[0-9][0-9]'", "34"),
        ("echo 'a|b' | grep -c 'a|c'; echo a | grep -qE 'a|c' && echo found", "0\nfound"),
        ("(echo a; echo b; echo c) | tail -n 2 | head -1", "b"),
        ("echo a > /sdcard/f; echo b >> /sdcard/f; wc -l < /sdcard/f", "2"),
        ("echo >/sdcard/a.log; echo /sdcard/*.log '/sdcard/*.log'", "/sdcard/a.log /sdcard/*.log"),
        ("ls /missing 2>/dev/null; ls /missing 2>&1 | wc -l", "1"),
        ("nonesuch; echo $?", "/system/bin/sh: nonesuch: inaccessible or not found\n127"),
        ("echo a > /system/f", "/system/bin/sh: can't create /system/f: Read-only file system"),
        ("echo it's", "/system/bin/sh: no closing quote"),
        ("echo a(b)", "/system/bin/sh: syntax error: unexpected '('"),
        ("echo a &; echo b", "/system/bin/sh: syntax error: unexpected ';'"),
        ("(sleep 2; echo late) & sleep 1; echo early; sleep 2", "early\nlate"),
        ("sleep 9 & kill $!; kill $! 2>/dev/null; echo $?", "1"),
        ("echo 'sh /sdcard/s' > /sdcard/s; sh /sdcard/s", "/system/bin/sh: can't fork - try again"),
    ],
)
def test_language(device, line, output):
    assert device.shell(line) == output


@given(text=TEXT)
def test_quoted_text_arrives_unchanged(reused_device, text):
    assert reused_device.shell(f"echo -n {shlex.quote(text)}", rstrip=False) == text


@given(TEXT | st.just("$(" * 2000))
def test_anything_parses_or_is_a_syntax_error(source):
    with suppress(ShellSyntaxError):
        assert isinstance(parse(source), tuple)


@pytest.mark.parametrize("tool", sorted(TOOLS.keys() - {"logcat"}))
@settings(max_examples=15)
@given(data=st.data())
def test_any_arguments_end_in_an_exit_status(reused_device, tool, data):
    arguments = data.draw(st.lists(st.sampled_from(ARGUMENTS.split()), max_size=4))
    assert reused_device.shell2(f"{tool} {' '.join(arguments)} >/dev/null").returncode in range(256)


def test_unquoted_text_goes_wrong_as_on_a_phone(device, phone):
    device.shell("input text pa$$word;ls")
    device.shell("input text two words")
    [(_, first), (_, second)] = phone.handset.inputs
    assert first.removeprefix("pa").removesuffix("word").isdecimal()
    assert second == "two"


def test_the_second_protocol_version(device):
    result = device.shell2("echo out; ls /missing", v2=True)
    assert (result.stdout, result.returncode) == ("out\n", 1)
    assert result.stderr == "ls: /missing: No such file or directory\n"


def test_a_killed_program_lets_its_command_line_go_on(device):
    with closing(device.shell("logcat -s None; echo status $?", stream=True)) as stream:
        device.shell("pkill -9 logcat")
        assert stream.read_until_close() == "status 137\n"
