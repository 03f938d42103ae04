"""How NumPy and PyTorch spell each operation. Operands go in the braces, and `like` is an array among the arguments."""

from collections.abc import Mapping

from derivation.frozen import frozen
from derivation.terms.numpy_names import APPLIED


@frozen
class Library:
    module: str  # the name that it is imported as
    imports: str
    spellings: Mapping[str, str]  # of the operations that are not simply functions of the module


_LINALG = {name: f"np.linalg.{name}({{}})" for name in ("inv", "pinv", "det", "matrix_rank")}
_NUMPY = {
    **APPLIED,
    **_LINALG,
    **{name: f"np.linalg.{name}({{}}, {{}})" for name in ("solve", "matrix_power")},
    "norm": "np.linalg.norm({})",
    "eigenvalue": "np.linalg.eigvalsh({})[{}]",
    "log det": "np.linalg.slogdet({})[1]",
    "softmax": "softmax({})",
    "matrix root": "matrix_root({}, {})",
    "expm": "expm({})",
    "stack": "np.array({})",
}
_TORCH = {
    **{name: spelling.replace("np.", "torch.") for name, spelling in _NUMPY.items() if "np.linalg" in spelling},
    **{name: f"torch.{name}({{}}).to(like)" for name in ("eye", "zeros", "ones")},
    "max": "torch.maximum({}, {})",
    "min": "torch.minimum({}, {})",
    "pow": "{} ** {}",
    "gamma": "torch.lgamma({}).exp()",
    "trigamma": "torch.polygamma(1, {})",
    "softmax": "torch.softmax({}, dim=-1)",
    "expm": "torch.linalg.matrix_exp({})",
    "kron": "torch.kron({}.contiguous(), {}.contiguous())",
    "matrix root": (
        "torch.linalg.eigh({0})[1] * torch.linalg.eigvalsh({0}).clamp(min=0) ** {1} @ torch.linalg.eigh({0})[1].T"
    ),
    "number": "torch.as_tensor({}, dtype=torch.float64)",
}
LIBRARIES = {"numpy": Library("np", "import numpy as np", _NUMPY), "torch": Library("torch", "import torch", _TORCH)}
