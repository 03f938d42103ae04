import subprocess
import sys

import pytest

from derivation.frontends.cli.arguments import parse


def test_help_imports_no_mathematics():
    script = "import sys; from derivation.frontends.cli import main; main(['--help']); print(*sys.modules)"
    words = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "minimize" in words
    assert not {"sympy", "numpy", "flint"} & set(words)


@pytest.mark.parametrize("formula", ["-x", "-x^Tx", "-h^T h", r"-\log x", "--x = x", "-o^2", "-1=-1"])
def test_a_formula_may_start_with_a_minus_sign(formula):
    assert parse(["prove", formula, "--assume", formula, f"--let={formula}"]).claim == formula
    arguments = parse(["maximize", "--wrt", "x", formula, "--subject-to", formula, "-o", "out.md"])
    assert (arguments.expression, arguments.subject_to, arguments.output) == (formula, [formula], "out.md")


@pytest.mark.parametrize(
    "argv", [["check", "a.md"], ["prove", "a=a"], ["derive", "pca"], ["grad", "x", "--wrt", "x"]], ids=lambda a: a[0]
)
def test_the_seed_is_everywhere(argv):
    assert (parse(argv).seed, parse([*argv, "--seed", "7"]).seed) == (0, 7)


@pytest.mark.parametrize(
    ("argv", "complaint"),
    [
        ([], "required: COMMAND"),
        (["check"], "required: PATH"),
        (["check", "a.md", "--format", "latex"], "invalid choice: 'latex'"),
        (["prove", "a=a", "--seed", "-1"], "'-1' is not a whole number"),
        (["prove", "a=a", "--asume", "a>0"], "unrecognized arguments: --asume"),
        (["grad", "x"], "required: --wrt"),
        (["derive"], "course --list is required"),
    ],
)
def test_bad_usage_is_named_and_exits_2(command, argv, complaint):
    status, out, err = command(*argv)
    assert (status, out) == (2, "")
    assert complaint in err
