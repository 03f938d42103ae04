"""`review --model`, against a scripted server on loopback."""

import json
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

KEY = "key-for-this-test-alone"
NOTES = "The slope is $s'(z) = s(z)(1 + s(z))$.\n"
SLIP = "mistake 1\nwhy: a sign\nold: 1 + s\nnew: 1 - s\n"
TWO_PARTS = "First " + "word " * 30 + "\n\nSecond " + "word " * 30 + "\n"


def completion(entries="", *, ending="stop", **message):
    message = {"role": "assistant", "content": f"HEADER\n{entries}\nend"} | message
    return 200, {"choices": [{"index": 0, "message": message, "finish_reason": ending}]}


def failure(status, message):
    return status, {"error": {"message": message}}


@pytest.fixture
def server(monkeypatch):
    """Answers with `script(last message)`, or never if that is None, and keeps what it was sent."""
    state, over = SimpleNamespace(script=None, requests=[], keys=set()), threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            state.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            state.keys.add(self.headers["Authorization"])
            asked = state.requests[-1]["messages"][-1]["content"]
            if (answer := state.script(asked)) is None:
                over.wait()
                return
            header = re.findall(r"^review \w{8}.*", asked, re.MULTILINE)[-1]
            body = (answer[1] if isinstance(answer[1], str) else json.dumps(answer[1])).replace("HEADER", header)
            self.send_response(answer[0])
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{listener.server_port}/v1"
        state.words = ("--model", "scripted", "--endpoint", state.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_BASE_URL", state.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield state
        over.set()
        listener.shutdown()


def test_two_rounds_confirm_a_mistake_and_nothing_goes_twice(folder, command, server):
    server.script = lambda asked: completion(SLIP + ("let: s(z) = 1/(1 + e^{-z})" if "your opinion:" in asked else ""))
    outcome = command("review", folder("notes.md", NOTES), *server.words)
    assert outcome.status == 1
    assert "review-confirmed" in outcome.out
    assert f"sending 1 request of {len(server.requests[0]['messages'][0]['content']):,} characters" in outcome.err
    assert [len(each["messages"]) for each in server.requests] == [1, 3]
    assert server.keys == {f"Bearer {KEY}"}
    assert command("review", "notes.md", *server.words).out == command("check", "notes.md").out == outcome.out
    assert len(server.requests) == 2


def test_only_model_sends_anything(folder, command, server):
    command("check", folder("notes.md", NOTES))
    command("review", "notes.md", "--prompt")
    assert command("review", "notes.md", "--prompt", "--endpoint", server.url).status == 2
    assert not server.requests


FAILURES = {
    "refused: I will not": completion(content=None, refusal="I will not"),
    "rate limit": failure(429, "slow down"),
    "answered 500": failure(500, "it broke"),
    "answered 400: too long for [key]": failure(400, f"too long for {KEY}"),
    "cut off at the model's limit": completion(ending="length"),
    "content filter": completion(ending="content_filter"),
    "malformed": completion(content="Looks fine to me!"),
    "holds no text": completion(content=None),
    "no chat completion": (200, "<html>"),
    "is no chat completion": (200, {"choices": []}),
    "no answer in 1 s": None,
}


@pytest.mark.parametrize("message", FAILURES)
def test_a_failure_costs_its_part_alone(folder, command, server, message):
    words = ("review", folder("notes.md", TWO_PARTS), *server.words, "--part-size", 200)
    server.script = lambda asked: FAILURES[message] if "1| First" in asked else completion()
    outcome = command(*words, "--timeout", 60 if FAILURES[message] else 1)
    assert outcome.status == 2
    assert re.search(f"1/2, lines 1-1: failed: .*{re.escape(message)}", outcome.err)
    assert KEY not in outcome.out + outcome.err
    server.script, server.requests = lambda _: completion(), []
    assert command(*words).status == 0
    assert sum("1| First" in each["messages"][0]["content"] for each in server.requests) == 1


def test_the_first_round_stands_if_the_second_fails_and_the_key_is_never_saved(folder, command, server):
    first = completion(SLIP.replace("a sign", f"a sign {KEY}"))
    server.script = lambda asked: failure(500, "") if "your opinion:" in asked else first
    outcome = command("review", folder("notes.md", NOTES), *server.words)
    assert outcome.status == 0
    assert "the first stands" in outcome.err
    assert "why: a sign [key]" in Path("notes.md.derivation").read_text()


def test_a_refused_key_ends_the_review_at_once(folder, command, server):
    server.script = lambda _: failure(401, f"{KEY} is wrong")
    outcome = command("review", folder("notes.md", TWO_PARTS), *server.words, "--part-size", 200)
    assert (outcome.status, len(server.requests)) == (2, 1)
    assert "does not accept the key" in outcome.err
    assert KEY not in outcome.err


def test_a_missing_extra_is_named(folder, command, server, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    assert "pip install '.[review]'" in command("review", folder("notes.md", NOTES), *server.words).err
    assert command("review", "notes.md", "--prompt").status == 0
