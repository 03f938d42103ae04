"""`review --model` against llama.cpp, which `.ci/llama` installs and these tests start on loopback.

The model is far too small to review anything. What is tested is the protocol, and that its failures do no harm.
"""

import re
import socket
import subprocess
import time
from http.client import HTTPConnection
from pathlib import Path

import pytest

from derivation.review.endpoint import Endpoint

HOME = Path(__file__).parents[2] / ".llama"
SERVER, MODEL = HOME / "server/bin/llama-server", HOME / "model.gguf"
KEY = "key-for-this-test-alone"
NOTES = "The slope is $s'(z) = s(z)(1 + s(z))$.\n"

pytestmark = pytest.mark.skipif(not (SERVER.exists() and MODEL.exists()), reason="run .ci/llama to install llama.cpp")


def is_ready(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


@pytest.fixture
def url(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} --api-key {KEY} --ctx-size 4096 --parallel 1 --threads 1 --temp 0"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([SERVER, "--model", MODEL, *flags.split()], **quiet) as server:
        try:
            while not is_ready(port):
                assert server.poll() is None, "llama-server has ended"
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def test_a_real_server_is_understood_and_its_failures_lose_nothing(folder, command, url, monkeypatch):
    endpoint = Endpoint("small", url, timeout=300, max_tokens=60)
    assert "Paris" in endpoint.ask(["Hello.", "Hello!", "What is the capital of France?"])

    words = ("--model", "small", "--endpoint", url, "--max-tokens", 12)
    poor = command("review", folder("notes.md", NOTES), *words)
    assert poor.status == 2
    assert re.search("failed: the reply (is malformed|was cut off)", poor.err)

    too_long = command("review", folder("long.md", "A line of many words.\n\n" * 1000), *words)
    assert re.search("failed: .* answered 400: .*context", too_long.err)

    monkeypatch.setenv("OPENAI_API_KEY", "another-key")
    assert "does not accept the key" in command("review", "notes.md", *words).err
    assert not list(Path().glob("*.derivation"))
