"""Checks of this computer. Nothing is downloaded."""

import os
import sys
from collections.abc import Mapping

from aurora_tui.doctor.diagnosis import Diagnosis
from aurora_tui.recognize.clip.encoder import image_recipe
from aurora_tui.recognize.models.cache import find_built
from aurora_tui.recognize.sentences import sentence_recipe
from aurora_tui.virtual.browser.chromium import MissingPieceError, find_browser

MEGABYTE = 1_000_000


def check_models() -> Diagnosis:
    """Check that both encoders are built and intact."""
    missing = [recipe.model for recipe in (image_recipe(), sentence_recipe()) if not find_built(recipe)]
    if not missing:
        return Diagnosis("models", "ok", "Both encoders are built and intact.")
    detail = f"Not built, or damaged: the {' and the '.join(model.title for model in missing)}."
    if named := os.environ.get("AURORA_MODELS"):
        fix = f"Unset AURORA_MODELS, or copy to {named} what `aurora-tui models export FOLDER` writes."
    else:
        megabytes = sum(file.needed_bytes for model in missing for file in model.files) / MEGABYTE
        fix = f"Run `aurora-tui models export`, or let the first run do it. It downloads {megabytes:.0f} MB."
    return Diagnosis("models", "warning", detail, fix)


def check_browser(*, needed: bool) -> Diagnosis:
    """Check that `--web` has a browser. Its absence is a failure only if one is `needed`."""
    try:
        return Diagnosis("browser", "ok", f"--web runs pages in {find_browser()}.")
    except MissingPieceError as missing:
        return Diagnosis("browser", "failed" if needed else "skipped", missing.problem, missing.fix)


def check_graphics() -> Diagnosis:
    """Check whether the terminal can show the phone's picture."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return Diagnosis("graphics", "skipped", "This is not a terminal, and only the desk needs one.")
    from aurora_tui.tui.picture.graphics import load_graphics, settle_mode

    if widget := load_graphics(settle_mode("auto")).widget:
        protocol = "Sixel" if "sixel" in widget.__module__ else "Kitty graphics"
        return Diagnosis("graphics", "ok", f"The desk draws the phone with {protocol}.")
    detail = "The desk draws the phone in half-blocks, which are too coarse to read."
    return Diagnosis("graphics", "warning", detail, _way_to_pictures(os.environ))


def _way_to_pictures(environment: Mapping[str, str]) -> str:
    if environment.get("NO_COLOR"):
        return "Unset NO_COLOR."
    if "TMUX" in environment:
        return "Leave tmux or, if its terminal has Sixel, set allow-passthrough on and give --graphics sixel."
    if environment.get("TERM_PROGRAM") == "vscode":
        return "Turn on terminal.integrated.enableImages in the settings of VS Code."
    return "Use a terminal with graphics, such as iTerm2, kitty, WezTerm, Konsole or Windows Terminal."
