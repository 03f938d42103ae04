"""`pytest --derivation notes/` runs each file of notes as a test.

pytest loads this module in every run, so it only declares the options. The rest is imported when they are used.
"""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("derivation", "checking the mathematics in notes")
    group.addoption("--derivation", action="store_true", help="run each file of notes as a test")
    group.addoption("--derivation-strict", action="store_true", help="the same, and fail on an unread step too")
    group.addoption("--derivation-deny-warnings", action="store_true", help="the same, and fail on a warning too")


def pytest_configure(config: pytest.Config) -> None:
    strict, deny_warnings = config.getoption("derivation_strict"), config.getoption("derivation_deny_warnings")
    if strict or deny_warnings or config.getoption("derivation"):
        from derivation.frontends.integrations.pytest_notes import NotesPlugin

        config.pluginmanager.register(NotesPlugin(config, strict=strict, deny_warnings=deny_warnings))
