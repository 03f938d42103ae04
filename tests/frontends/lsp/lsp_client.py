"""A small client of the language server, for its tests and its benchmark."""

import json
import subprocess
import sys
from itertools import count


class Client:
    def __init__(self, **capabilities):
        command = [sys.executable, "-m", "derivation", "lsp", "--stdio"]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.notices, self.versions, self._ids = [], {}, count()
        self.request("initialize", processId=None, rootUri=None, capabilities=capabilities)
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.server:
            self.server.kill()

    def notify(self, method, **params):
        self._send(method=method, params=None if method == "exit" else params)

    def request(self, method, **params):
        self._send(id=(number := next(self._ids)), method=method, params=params or None)
        while (message := self._receive()).get("id") != number:
            self.notices.append(message)
        assert "error" not in message, message
        return message["result"]

    def open(self, uri, text, language="markdown"):
        self.notify("textDocument/didOpen", textDocument=self.item(uri, text, language))

    def item(self, uri, text, language="markdown"):
        self.versions[uri] = self.versions.get(uri, 0) + 1
        return {"uri": uri, "languageId": language, "version": self.versions[uri], "text": text}

    def change(self, uri, text, where=None):
        self.versions[uri] += 1
        change = {"text": text} | ({"range": where} if where else {})
        target = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", textDocument=target, contentChanges=[change])

    def diagnostics(self, uri):
        """The next that are published for the newest version."""
        while True:
            params = (self.notices.pop(0) if self.notices else self._receive()).get("params", {})
            if (params.get("uri"), params.get("version")) == (uri, self.versions[uri]):
                return params["diagnostics"]

    def at(self, method, uri, line, character):
        position = {"line": line, "character": character}
        return self.request(f"textDocument/{method}", textDocument={"uri": uri}, position=position)

    def actions(self, uri, where):
        context = {"diagnostics": []}
        return self.request("textDocument/codeAction", textDocument={"uri": uri}, range=where, context=context)

    def apply(self, action):
        (change,) = action["edit"]["documentChanges"]
        for edit in reversed(change["edits"]):
            self.change(change["textDocument"]["uri"], edit["newText"], edit["range"])

    def _send(self, **fields):
        body = json.dumps({"jsonrpc": "2.0"} | {name: each for name, each in fields.items() if each is not None})
        self.server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.server.stdin.flush()

    def _receive(self):
        headers = {}
        while line := self.server.stdout.readline().strip():
            headers.update([line.split(b": ")])
        return json.loads(self.server.stdout.read(int(headers[b"Content-Length"])))
