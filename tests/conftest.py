"""Settings and fixtures for all the tests."""

import os
import signal
import subprocess
import sys
from collections import namedtuple

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["DERIVATION_DEBUG"] = "1"  # a fault in the product is raised, not reported

settings.register_profile("repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("repeatable")

Outcome = namedtuple("Outcome", "status out err")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Makes an empty working directory, and gives a function that writes a file into it."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


@pytest.fixture
def command(capsys):
    """Runs a `derivation` command line in this process."""
    from derivation.frontends.cli import main

    def run(*argv):
        status = main([str(word) for word in argv])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def process():
    """Starts `derivation` as a process of its own, with pipes for its streams, and ends it after the test."""
    started = []

    def start(*argv, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # in a background job it is ignored, and inherited so
        started.append(subprocess.Popen([sys.executable, "-m", "derivation", *argv], **pipes | options))
        return started[-1]

    yield start
    for child in started:
        with child:
            child.kill()
