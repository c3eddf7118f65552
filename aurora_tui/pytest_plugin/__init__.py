"""Properties and saved bugs as pytest tests. Without `--aurora` it does and imports nothing."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add `--aurora` and `--aurora-phone`."""
    group = parser.getgroup("aurora", "Android properties and bugs")
    group.addoption(
        "--aurora",
        metavar="FLAGS",
        help='Collect properties and bugs, with the flags of `aurora-tui check`: --aurora="--demo notes".',
    )
    group.addoption(
        "--aurora-phone",
        action="append",
        default=[],
        metavar="[HOST:PORT/]SERIAL",
        help="A phone, perhaps behind another machine's adb server. Each xdist worker takes one.",
    )


def pytest_configure(config: pytest.Config) -> None:
    """With `--aurora`, register the plugins that collect properties and bugs, and judge the session."""
    if config.getoption("aurora") is not None:
        from aurora_tui.pytest_plugin.collection import CollectionPlugin
        from aurora_tui.pytest_plugin.status import StatusPlugin
        from aurora_tui.pytest_plugin.worker import WorkerContext

        worker = WorkerContext.of(config)
        config.add_cleanup(worker.close)
        config.pluginmanager.register(CollectionPlugin(worker), "aurora-collection")
        config.pluginmanager.register(StatusPlugin(), "aurora-status")


@pytest.hookimpl(optionalhook=True, tryfirst=True)
def pytest_xdist_auto_num_workers(config: pytest.Config) -> int | None:
    """The number of workers for `-n auto`: one for each phone, unless the app is simulated."""
    if config.getoption("aurora") is None:
        return None
    from aurora_tui.pytest_plugin.worker import WorkerContext

    worker = WorkerContext.of(config)
    return None if worker.phones[0].virtual else len(worker.phones)
