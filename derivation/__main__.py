"""`python -m derivation` is the `derivation` command."""

from derivation.frontends.cli import run

if __name__ == "__main__":
    run()
