"""Checked in a new interpreter, since this one has imported everything."""

import subprocess
import sys

HEAVY = {
    *("adbutils", "huggingface_hub", "lxml", "numpy", "onnx", "onnxruntime", "openpyxl", "PIL", "rapidocr"),
    *("openai", "sklearn", "textual", "textual_image", "torch", "transformers", "uiautomator2"),
}
EVERY_HELP = """
from aurora_tui.cli.group import COMMAND_MODULES
from aurora_tui.cli.root import aurora
for command in ([], *([name] for name in COMMAND_MODULES)):
    assert aurora([*command, "--help"], standalone_mode=False) == 0
"""


def packages_imported_by(code):
    script = f"{code}\nimport sys\nprint(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    return {module.partition(".")[0] for module in output.splitlines()[-1].split()}


def test_help_imports_nothing_heavy():
    assert packages_imported_by(EVERY_HELP) & HEAVY == set()


def test_parsing_heuristics_imports_no_numerical_library():
    code = "from aurora_tui.navigate.heuristics.parser import HeuristicsSource\nHeuristicsSource()"
    assert packages_imported_by(code) & {*HEAVY, "cv2"} <= {"PIL"}


def test_the_engine_needs_neither_the_desk_nor_what_trains_models():
    imported = packages_imported_by("import aurora_tui.runs.run")
    assert "adbutils" in imported
    assert imported & {"textual", "textual_image", "torch", "transformers", "sklearn", "openpyxl"} == set()
