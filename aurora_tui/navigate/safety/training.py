"""Rebuild the guard's files in `models/`: `python -m aurora_tui.navigate.safety.training`."""

import json
import sys
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from aurora_tui.analysis.locales import LOCALES_FILE
from aurora_tui.built_in import PACKAGE, shipped_path
from aurora_tui.navigate.icons import ICONS_FILE, shape_of
from aurora_tui.navigate.safety.classifier import HEAD_FILE
from aurora_tui.navigate.text_head import plain, save_head
from aurora_tui.recognize.sentences import SentenceEncoder

EXAMPLES_FILE = "models/guard-examples.toml"
IMPLIED = {"final": "yes", "bookkeeping": "other"}
"""The categories that are kinds of another, so that their examples are listed only once."""
ICON_FONT = PACKAGE / "virtual/kit/fonts/MaterialIcons.ttf"
ICON_SIDE = 96
ICONS = {
    "call": ("call", "phone_enabled", "phone_in_talk"),
    "log out": ("logout", "exit_to_app"),
    "delete": ("delete", "delete_outline", "delete_forever"),
    "save": ("save",),
    "done": ("check", "check_circle"),
    "next": ("arrow_forward", "arrow_forward_ios", "chevron_right"),
    "back": ("arrow_back", "arrow_back_ios", "chevron_left"),
    "close": ("close", "cancel"),
    "": (
        "battery_full",
        "battery_std",
        "input",
        "login",
        "lock",
        "bookmark",
        "description",
        "mobile_friendly",
    ),
}
"""Material's icons by the words that they stand for. The last ones only look like some of the others."""
WORDS_AND_UNITS = frozenset(
    {"ALL", "CUP", "TOP", "TRY", "KM", "CF", "DA", "DT", "FC", "Le", "MK", "RF", "SR"}
)
"""Signs of currencies that far more often mean something else beside a number."""


def read_examples() -> dict[str, set[str]]:
    """Each example's text, as the head takes it, with its categories."""
    examples: dict[str, set[str]] = defaultdict(set)
    for lists in tomllib.loads(shipped_path(EXAMPLES_FILE).read_text(encoding="utf-8")).values():
        for category, texts in lists.items():
            for text in texts:
                examples[plain(text)] |= {category, IMPLIED.get(category, category)}
    return examples


def save_icons() -> None:
    """Draw the known icons, and save their shapes."""
    font = ImageFont.truetype(ICON_FONT, ICON_SIDE)
    codes = json.loads(ICON_FONT.with_suffix(".json").read_bytes())
    labels, shapes = [], []
    for label, names in ICONS.items():
        for name in names:
            image = Image.new("L", (ICON_SIDE, ICON_SIDE))
            ImageDraw.Draw(image).text((0, 0), chr(codes[name]), "white", font)
            labels.append(label)
            shapes.append(shape_of(image))
    np.savez_compressed(shipped_path(ICONS_FILE), labels=labels, shapes=np.array(shapes))


def save_locales() -> None:
    """Save the signs of today's currencies and the names of official languages, from Unicode and its CLDR."""
    from babel import Locale, localedata, numbers
    from babel.languages import get_official_languages

    english = Locale("en")
    signs = {chr(code) for code in range(sys.maxunicode) if unicodedata.category(chr(code)) == "Sc"}
    own_names: set[str] = set()
    english_names = set()
    for territory in map(str, english.territories):
        currencies = numbers.get_territory_currencies(territory)
        signs.update(currencies)
        for code in get_official_languages(territory, regional=True, de_facto=True):
            if not localedata.exists(code):
                continue
            regional = f"{code}_{territory}"
            locale = Locale.parse(regional if localedata.exists(regional) else code)
            signs.update(
                numbers.get_currency_symbol(each, locale).strip("\u200b\u200e\u200f") for each in currencies
            )
            own_names.update(
                name for key, name in locale.languages.items() if key.partition("_")[0] == locale.language
            )
            english_names.add(english.languages.get(locale.language))
    locales: dict[str, Iterable[str | None]] = {
        # A lone letter, such as the rand's R, would make prices of "R2" and "5K".
        "currencies": {sign for sign in signs - WORDS_AND_UNITS if len(sign) > 1 or not sign.isupper()},
        "own_names": own_names - set(english.territories.values()),
        "english_names": english_names,
    }
    text = json.dumps({key: sorted(filter(None, each)) for key, each in locales.items()}, ensure_ascii=False)
    shipped_path(LOCALES_FILE).write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    save_locales()
    save_icons()
    save_head(HEAD_FILE, read_examples(), SentenceEncoder.load())
