import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.screen.masking import MASK, mask_text


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("Authorization: {}", "Basic dXNlcjpwYXNz"),
        ("Set-Cookie: {}", "sid=31d4d96e; Path=/"),
        ("retrying with Bearer {} now", "mF_9.B5f-4.1JqM"),
        ('{{"refresh_token": "{}", "user": 7}}', "two words"),
        ("POST /login?apiKey={}&v=2", "k-123"),
        ("User(name=ann, password={})", "hunter2"),
        ("opening https://ann:{}@example.com/feed", "hunter2"),
        ("got {} from the server", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln"),
        ("maps key {}", "AIza" + "x" * 35),
        ("got {} back", "Zq8xL2mNp4Rt7vWy1aB3cD5eF6gH9jK0"),
        ("Share https://example.com/club/join/{}", "WyJjbHViLTEiXQ.Kq7x2Mz9Rb-Tt4Yw1aVc8LpE3nH"),
        ("Keep {} safe", "QWER-TY12-UIOP-34AS"),
        ("Your one-time code is {}.", "502917"),
        ("{} is your Acme code", "502917"),
        ("G-{} is your verification code", "502917"),
        ("OTP {} expires in 5 min", "502917"),
        ("Code: {}", "5029"),
        ("Dein Bestätigungscode lautet {}", "502 917"),
        ("Tu código de Acme es {}", "502-917"),
        ("Ваш код: {}", "5029"),
        ("您的验证码是{}，请勿泄露", "502917"),  # noqa: RUF001
        ("인증번호는 {}입니다", "502917"),
        ("Backup codes: {0}, {0}", "50291733"),
        ("Your PIN is {}", "2024"),
        ("Password: {}", "sunshine"),
        ("Passwort: {}", "Größe123!"),
        ("Wi-Fi password for Guest5G: {}", "hunter22"),
        ("API key {}", "9f8e7d6c5b4a39281706f5e4d3c2b1a0"),
        ("Token: {}", "9f8e7d6c5b4a"),
        ("Setup key\n{}", "JBSW Y3DP EHPK 3PXP"),
        ("Recovery phrase: {}", "apple brick cloud dance eagle flame grape house index jelly knife lemon"),
    ],
)
def test_masks_the_secret_and_nothing_else(line, secret):
    assert mask_text(line.format(secret), ()) == line.format(MASK)


@pytest.mark.parametrize(
    "line",
    [
        "\tat org.stage.TokenStore.refresh(TokenStore.java:42)",
        "\tat org.stage.Pin.check(Pin.java:1234)",
        "Unable to add window -- token null is not valid",
        "java.lang.IllegalStateException: the password field is missing",
        "#03 pc 0000abcd libart.so (_ZN7android14AndroidRuntime5startEPKcRKNS_6VectorINS_7String8EEEb+812)",
        "1700000000.123 4321 E Password: could not be read",
        'password into "Password": it is called "Password"',
        'text of #password == "x"',
        "Order 502917",
        "Order code: 502917",
        "Your promo code is 502917",
        "Use code SAVE2024",
        "Error code: 4012",
        "Código postal: 28013",
        "Boarding pass: AB123456",
        "Key West 33040",
        "Secret Garden $1234",
        "550e8400-e29b-41d4-a716-446655440000",
        "Password: required",
        "Password: must have 8 characters",
        "Password must have more than this",
        "Password changed on 12/03/2024",
        "Your password expires in 2025",
        "Enter the password for admin01",
        "Enter the 6-digit code sent to +1 202 555 0143",
    ],
)
def test_leaves_traces_orders_prices_and_ids_readable(line):
    assert mask_text(line, ()) == line


@given(st.text("abcXYZ019-_.", min_size=1), st.sampled_from(["token=", "SECRET = ", "pwd='", 'password":"']))
def test_masking_twice_changes_nothing(secret, name):
    assert mask_text(name + secret, ()) == mask_text(name + MASK, ()) == name + MASK


def test_a_known_secret_is_not_cut_in_two_by_its_label():
    assert mask_text("bad password=one&two, sorry", ["one&two"]) == f"bad password={MASK}, sorry"


@pytest.mark.parametrize("part", ["aB", "1-", "pin ", "password: aB", "ABCD-", "a@"])
def test_a_long_text_takes_no_long_time(part):
    began = time.process_time()
    mask_text(part * (6000 // len(part)), ["hunter2"])
    assert time.process_time() - began < 1
