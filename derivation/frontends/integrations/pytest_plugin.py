"""`pytest --derivation notes/` runs each file of notes as a test.

pytest loads this module in every run, so it only declares the options. The rest is imported when they are used.
"""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("derivation", "checking the mathematics in notes")
    group.addoption("--derivation", action="store_true", help="run each file of notes as a test")
    group.addoption("--derivation-strict", action="store_true", help="the same, and fail on an unread step too")


def pytest_configure(config: pytest.Config) -> None:
    strict = config.getoption("derivation_strict")
    if strict or config.getoption("derivation"):
        from derivation.frontends.integrations.pytest_notes import NotesPlugin

        config.pluginmanager.register(NotesPlugin(config, strict=strict))
