"""`[tool.derivation]` in the pyproject.toml nearest to the notes. An unknown key or a wrong value is an error."""

import glob
import os
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from derivation.errors import DerivationError
from derivation.frontends.cli.arguments import LAYOUTS, MATRIX_NORMS
from derivation.frozen import frozen
from derivation.rules import Options
from derivation.syntax.notes.confinement import is_allowed

_PATH_LISTS = ("macros", "exclude")
_SWITCHES = ("deny-warnings", "rst")
_CHOICES = {"layout": LAYOUTS, "matrix-norm": MATRIX_NORMS}


@frozen
class Settings:
    """Paths and patterns are absolute; in the file they are relative to its folder."""

    macros: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    layout: str | None = None
    matrix_norm: str | None = None
    deny_warnings: bool = False
    rst: bool = False  # folders are searched for reStructuredText too

    def options(self) -> Options:
        return Options(macros=self.macros, layout=self.layout, matrix_norm=self.matrix_norm)


def find_settings(paths: Sequence[str]) -> Settings:
    """The first table in or above the folder that holds all the paths, else in or above the working directory."""
    starts = (Path(_common_folder(paths)), Path.cwd())
    for folder in dict.fromkeys(folder for start in starts for folder in (start, *start.parents)):
        file = folder / "pyproject.toml"
        if os.path.isfile(file) and is_allowed(file) and (table := _table(file)) is not None:
            return Settings(**{key.replace("-", "_"): _value(key, value, file) for key, value in table.items()})
    return Settings()


def _common_folder(paths: Sequence[str]) -> str:
    """Paths on two drives have none, and those on the drive of the first then stand for all."""
    whole = [os.path.abspath(path) for path in paths or "."]
    drives = [os.path.normcase(os.path.splitdrive(path)[0]) for path in whole]
    return os.path.commonpath([path for path, drive in zip(whole, drives, strict=True) if drive == drives[0]])


def _table(file: Path) -> dict[str, object] | None:
    try:
        tools = tomllib.loads(file.read_text(encoding="utf-8-sig")).get("tool")
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise DerivationError(f"{file} is not valid TOML: {error}") from error
    table = tools.get("derivation") if isinstance(tools, dict) else None
    if table is None or isinstance(table, dict):
        return table
    raise DerivationError(f"{file}: tool.derivation must be a table")


def _anchored(path: str, folder: Path, *, is_pattern: bool) -> str:
    """A pattern with no slash inside it matches at any depth, as on the command line."""
    if not is_pattern:
        return str(folder / path)
    is_name = not os.path.dirname(path.rstrip("/" + os.path.sep))
    return os.path.join(glob.escape(str(folder)), *["**"] * is_name, path)


def _value(key: str, value: object, file: Path) -> Any:
    if key in _PATH_LISTS:
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return tuple(_anchored(item, file.parent, is_pattern=key == "exclude") for item in value)
        problem = f'{key} must be a list of strings, such as ["a", "b"]'
    elif key in _CHOICES:
        if value in _CHOICES[key]:
            return value
        problem = f"{key} must be {' or '.join(map(repr, _CHOICES[key]))}, not {value!r}"
    elif key in _SWITCHES:
        if isinstance(value, bool):
            return value
        problem = f"{key} must be true or false, not {value!r}"
    else:
        problem = f"unknown key {key!r}; the keys are {', '.join((*_PATH_LISTS, *_CHOICES, *_SWITCHES))}"
    raise DerivationError(f"{file}: [tool.derivation]: {problem}")
