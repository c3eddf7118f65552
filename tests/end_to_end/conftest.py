import pytest


@pytest.fixture(scope="module", autouse=True)
def _no_downloads(tmp_path_factory):
    """Runs use the bundled classifier, and find widgets by their words alone."""
    scratch = tmp_path_factory.mktemp("models")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AURORA_MODELS", str(scratch / "none"))
        patch.setenv("AURORA_CACHE", str(scratch / "cache"))
        yield
