import pytest

from aurora_tui.recognize.dataset.store import Dataset


@pytest.fixture
def dataset(workspace):
    """Without OCR, which the tests that need it bring themselves."""
    return Dataset(workspace, lambda screen: screen)
