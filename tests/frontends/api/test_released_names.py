"""What the documentation of a release has shown stays importable from the same place, with the same parameters."""

import inspect
from importlib import import_module

import pytest

STYLE = "notation language detail seed"
RELEASED = {
    "derivation.prove": "claim let assume seed",
    "derivation.grad": f"expression wrt let assume {STYLE}",
    "derivation.minimize": f"objective wrt subject_to let assume {STYLE}",
    "derivation.maximize": f"objective wrt subject_to let assume {STYLE}",
    "derivation.check": "paths macros layout seed",
    "derivation.derive": f"name {STYLE}",
    "derivation.Lecture": "",
    "derivation.Notation": "bold transpose layout",
    "derivation.typeset.Notation": "bold transpose layout",
    "derivation.typeset.notation_like": "path",
    "numeric.pca": "components",
}
OTHER_NAMES = {
    "derivation": "DerivationError load_ipython_extension",
    "derivation.typeset": "LAYOUTS TRANSPOSES Alias latex",
    "derivation.courses.lecture": """
        Formula Found Lecture apply at_least at_most definite det diag eigenvalue equals exp expand
        expectation eye formula hadamard hence inv invertible log matrix norm ones partial put random rank
        sigmoid simplify sizes softmax sqrt tanh total trace unfold
    """,
}


@pytest.mark.parametrize(("path", "parameters"), RELEASED.items())
def test_a_released_function_keeps_its_parameters(path, parameters):
    module, _, name = path.rpartition(".")
    assert set(parameters.split()) <= set(inspect.signature(getattr(import_module(module), name)).parameters)


@pytest.mark.parametrize(("module", "names"), OTHER_NAMES.items())
def test_a_released_name_stays_in_its_module(module, names):
    assert [name for name in names.split() if not hasattr(import_module(module), name)] == []
