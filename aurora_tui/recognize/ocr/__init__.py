"""Reads the text in a screen's picture."""

from aurora_tui.recognize.ocr.lines import TextLine
from aurora_tui.recognize.ocr.reader import ScreenReader, with_lines

__all__ = ["ScreenReader", "TextLine", "with_lines"]
