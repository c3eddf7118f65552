from dataclasses import replace
from decimal import Decimal
from random import Random
from types import SimpleNamespace

import pytest

from aurora_tui.properties.export import helpers
from aurora_tui.properties.language.evaluation import Evaluator, number_in
from aurora_tui.properties.language.parsing import parse_step
from aurora_tui.screen import Box, Screen, Size, Widget
from tests.properties.rig import written

BOX = Box(0, 0, 100, 100)


def screen_of(*texts):
    rows = [
        Widget(BOX, text=text, resource_id="a.b:id/row", index=n, parent=0) for n, text in enumerate(texts, 1)
    ]
    return Screen(Size(100, 100), widgets=(Widget(BOX, index=0), *rows), activity="a.b/a.b.Main")


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("$1,299.50", "1299.50"),
        ("1.299,50 €", "1299.50"),
        ("1\u202f299 kr", "1299"),
        ("4.5 stars of 5", "4.5"),
        ("0.125 kg", "0.125"),
        ("3.1415", "3.1415"),
        ("Owes -$5.", "-5"),
        ("\u22123°", "-3"),
        ("Room B-12", "12"),
        ("Cart (٣)", "3"),
        ("None", None),
    ],
)
def test_numbers_are_read_as_people_write_them_here_and_in_exports(text, number):
    expected = [Decimal(number)] if number else []
    assert [found for found in [number_in(text)] if found is not None] == expected
    assert helpers.numbers_in([SimpleNamespace(info={"text": text, "contentDescription": None})]) == expected


def test_a_random_item_is_one_that_can_be_found_again():
    screen, value = (
        screen_of("Twin", "Only", "Twin", "Other"),
        parse_step("let x = text of random #row").value,
    )
    assert {Evaluator(Random(seed)).value(value, screen) for seed in range(20)} == {"Only", "Other"}


def test_a_property_applies_only_in_its_own_app():
    property, screen = written(holds=["#row"], when=["count #row == 2", 'no "C"']), screen_of("A", "B")
    assert [replace(property, app=app).applies(screen) for app in (None, "a.b", "c.d")] == [True, True, False]
    assert not property.applies(screen_of("A", "C"))
