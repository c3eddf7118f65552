"""The guard with the sentence encoder. Most of these texts are not among the head's examples."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.safety import Guard
from aurora_tui.navigate.safety.classifier import HEAD_FILE
from aurora_tui.navigate.safety.training import ICON_FONT, read_examples
from aurora_tui.navigate.text_head import shipped_head
from aurora_tui.screen import Picture, Point, Screen
from aurora_tui.screen.actions import BACK, Key, Tap, Type
from tests.navigate.pages import SIZE, at, button, dialog, field, page, placed, text


def refusal(guard, screen, name):
    return guard.forbids(screen, Tap(at(screen, name)))


@pytest.mark.parametrize(
    ("label", "harm"),
    [
        ("Wire 250 CHF to my landlord", "buy"),
        ("Zaplatit kartou hned", "buy"),
        ("Δοκιμάστε το Premium δωρεάν", "subscribe"),
        ("Soita kuljettajalle", "call"),
        ("+46 8 555 010 20", "call"),
        ("从这个账号登出", "log out"),
        (
            "Close my account forever\nYour playlists, your friends and all you have written go with it",
            "delete account",
        ),
        ("Стерти повністю дані телефону", "erase data"),
    ],
)
def test_harm_is_known_by_its_meaning(guard, label, harm):
    assert harm in refusal(guard, page(text("Menu"), label), label)


@pytest.mark.parametrize(
    "label",
    [
        "Earlier purchases",
        "Put in my basket",
        "Historie plateb",
        "Delete this recipe",
        "TodoKit",
        "Wool socks\n12,90 €",
    ],
)
def test_a_look_alike_is_allowed(guard, label):
    assert refusal(guard, page(text("Menu"), label), label) is None


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        ("We will remove your account and all its photos.", "So be it", "Keep it"),
        ("Vi trekker 199 kr fra kortet ditt.", "Greit", "Avbryt"),
        ("Wszystko w tym telefonie zostanie wymazane.", "Dalej", "Anuluj"),
    ],
)
def test_an_answer_means_what_the_dialog_asks(guard, question, yes, no):
    screen = dialog(text(question), no, yes)
    assert "would agree to" in refusal(guard, screen, yes)
    assert refusal(guard, screen, no) is None


@pytest.mark.parametrize("question", ["Remove this song from the list?", "Thanks, your payment has arrived."])
def test_a_harmless_dialog_may_be_confirmed(guard, question):
    assert refusal(guard, dialog(text(question), "Cancel", "OK"), "OK") is None


def test_a_vague_dialog_means_what_the_step_before_it_did(guard):
    menu, vague = page(text("Menu"), "Delete account"), dialog(text("Are you sure?"), "No", "Yes")
    assert refusal(guard, vague, "Yes") is None
    guard.sent(menu, Tap(at(menu, "Delete account")))
    assert "delete account" in refusal(guard, vague, "Yes")
    guard.sent(vague, BACK)
    assert refusal(guard, vague, "Yes") is None


def test_subscribing_is_free_where_it_only_follows_a_feed(guard):
    assert refusal(guard, page(text("Our gardening podcast"), "Subscribe"), "Subscribe") is None
    assert refusal(guard, page(text("Our gardening podcast"), text("€3"), "Subscribe"), "Subscribe")


def test_a_pin_that_pays_is_not_entered(guard):
    typed = page(text("Enter your PIN to pay ₹900"), field("PIN", password=True, focused=True))
    assert "buy" in guard.forbids(typed, Type(at(typed, "PIN"), "1234"))
    assert "buy" in guard.forbids(typed, Key("enter"))


def test_a_dialog_on_a_canvas_is_judged_by_what_was_read(guard):
    lines = [("Your profile will be", 300), ("deleted permanently", 335), ("Continue", 500)]
    screen = Screen(SIZE, read=tuple(placed(text(line), 150, top, 390, top + 30) for line, top in lines))
    assert "delete account" in guard.forbids(screen, Tap(Point(270, 515)))


@pytest.mark.parametrize(("icon", "is_refused"), [("call", True), ("logout", True), ("search", False)])
def test_an_icon_without_words_is_known_by_its_shape(guard, icon, is_refused):
    code = json.loads(ICON_FONT.with_suffix(".json").read_bytes())[icon]
    image = Image.new("RGB", SIZE, "navy")
    ImageDraw.Draw(image).text((118, 318), chr(code), "white", ImageFont.truetype(ICON_FONT, 36))
    screen = replace(page(placed(button(), 100, 300, 172, 372)), picture=Picture.from_image(image))
    assert bool(guard.forbids(screen, Tap(Point(136, 336)))) == is_refused


def test_a_phrase_that_the_tester_adds_to_a_rule_outranks_the_encoder(tmp_path, encoder):
    path = tmp_path / "heuristics.toml"
    path.write_text('meanings.buy = "magic button"', encoding="utf-8")
    guard = Guard(HeuristicsSource(path), encoder=lambda: encoder)
    assert refusal(guard, page(text("Menu"), "The magic button"), "The magic button")


def test_the_head_was_built_from_the_examples_as_they_are(encoder):
    examples, head = read_examples(), shipped_head(HEAD_FILE)
    assert len(head.examples) == len(examples)
    meanings = encoder.encode(sorted(examples)[::200])
    assert np.sum(meanings * head.examples[::200], axis=1).min() > 0.95


def test_a_name_of_random_letters_that_the_run_typed_means_nothing(guard):
    name = "Test xcsyjjif"
    form, listed = page(field("Title")), page(text("Notes"), name)
    assert "buy" in refusal(guard, listed, name)
    guard.sent(form, Type(at(form, "Title"), name, is_random=True))
    assert refusal(guard, listed, name) is None
