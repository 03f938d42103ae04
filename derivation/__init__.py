"""A spell-checker for the mathematics in notes, and a writer of verified derivations. See docs/python.md.

Importing this package imports nothing else: each name is fetched when it is first used.
"""

TYPE_CHECKING = False  # `typing` itself is slow to import
if TYPE_CHECKING:
    from derivation.courses import derive
    from derivation.courses.lecture import Lecture
    from derivation.errors import DerivationError
    from derivation.frontends.api import check, grad, gradcheck, maximize, minimize, prove
    from derivation.terms.typeset import Notation

__all__ = [
    "DerivationError",
    "Lecture",
    "Notation",
    "check",
    "derive",
    "grad",
    "gradcheck",
    "maximize",
    "minimize",
    "prove",
]

_HOMES = {
    **dict.fromkeys(("check", "grad", "gradcheck", "maximize", "minimize", "prove"), "frontends.api"),
    "derive": "courses",
    "DerivationError": "errors",
    "Lecture": "courses.lecture",
    "Notation": "terms.typeset",
}


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in _HOMES:
        raise AttributeError(f"module 'derivation' has no attribute {name!r}")
    return getattr(import_module(f"derivation.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


def load_ipython_extension(shell: object) -> None:
    """`%load_ext derivation` adds the `%%derivation` cell magic."""
    from derivation.frontends.integrations.magic import register

    register(shell)
