import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.errors import InputError
from aurora_tui.screen.masking import mask_text
from aurora_tui.workspace.values.form_values import NEXT_CODE, FormValues, workspace_secrets
from aurora_tui.workspace.values.totp import Totp

SECRET = "JBSWY3DPEHPK3PXP"


def load(workspace, text, persona=""):
    workspace.create()
    workspace.values.write_text(text)
    return FormValues.load(workspace, "org.app", persona)


@pytest.mark.parametrize(
    ("algorithm", "length", "code"),
    [("sha1", 20, "94287082"), ("SHA256", 32, "46119246"), ("SHA-512", 64, "90693936")],
)
def test_the_codes_are_those_of_rfc_6238(algorithm, length, code):
    secret = base64.b32encode((b"1234567890" * 7)[:length]).decode()
    address = f"otpauth://totp/Corp%20Inc:ada?secret={secret}&issuer=Corp&digits=8&algorithm={algorithm}"
    assert Totp.parse(address).code_at(59) == code


@given(
    st.binary(min_size=10, max_size=40), st.sampled_from([" ", "-", "", "\xa0"]), st.booleans(), st.booleans()
)
def test_a_secret_is_read_however_it_is_pasted(key, gap, is_padded, is_small):
    plain = base64.b32encode(key).decode()
    text = plain if is_padded else plain.rstrip("=")
    text = gap.join(text[start : start + 4] for start in range(0, len(text), 4))
    assert Totp.parse(f" {text.lower() if is_small else text}\n") == Totp(plain.rstrip("="))


@given(
    st.sampled_from(["", "otpauth://totp/x?secret=", f"otpauth://totp/?secret={SECRET}&period="]), st.text()
)
def test_any_text_gives_a_code_or_a_reason(start, rest):
    try:
        outcome = Totp.parse(start + rest).code_at(0)
    except ValueError as error:
        outcome = str(error)
    assert outcome.isdecimal() or outcome.startswith(("it", "only"))


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("totp", "jbsw y3dp ehpk 3pxp"),
        ("2FA secret", "${SEED}"),
        ("otp", SECRET),
        ("second factor", f"otpauth://totp/x?secret={SECRET}&period=30"),
    ],
)
def test_a_secret_in_the_sheet_is_masked_and_never_a_value(workspace, monkeypatch, heading, cell):
    monkeypatch.setenv("SEED", SECRET)
    values = load(workspace, f"app,email,{heading}\ndefault,a@b.example,{cell}\n")
    assert (values.totp, values.value("otp")) == (Totp(SECRET), NEXT_CODE)
    assert not [column for column in values.columns if "jbsw" in values.value(column).lower()]
    assert SECRET not in mask_text(f"got {SECRET}", values.secrets) + repr(values)
    assert cell.replace("${SEED}", SECRET) in workspace_secrets(workspace)


def test_each_persona_has_its_own_secret(workspace):
    sheet = f"app,persona,totp\ndefault,,{SECRET}\n,admin,{'A' * 16}\n"
    assert [load(workspace, sheet, name).totp.secret for name in ("", "admin")] == [SECRET, "A" * 16]


def test_a_fixed_code_stays_a_value(workspace):
    values = load(workspace, "app,totp\ndefault,123456\n")
    assert (values.totp, values.value("totp")) == (None, "123456")


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("JBSWY3DP0189EHPK", "letters A to Z"),
        ("JBSW", "16 or more"),
        (f"otpauth://hotp/x?secret={SECRET}", "otpauth://totp"),
        (f"otpauth://totp/x?secret={SECRET}&digits=4", "digits must be from 6 to 10"),
        (f"otpauth://totp/x?secret={SECRET}&algorithm=MD5", "algorithm"),
    ],
)
def test_a_bad_secret_is_refused_with_its_line_and_not_quoted(workspace, cell, cause):
    with pytest.raises(InputError, match=f"values.csv, line 2: totp is no TOTP secret: .*{cause}") as error:
        load(workspace, f"app,totp\ndefault,{cell}\n")
    assert "JBSW" not in str(error.value)
