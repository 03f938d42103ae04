"""`derivation mcp` as a process, through the SDK's own client."""

import asyncio
import os
import re
import sys

from mcp import Client, StdioServerParameters

NOTES = "The slope is $s'(z) = s(z)(1 + s(z))$.\n\n$$ (a + b)^2 = a^2 + 2ab + b^2 $$\n"
DEFINITION = "let: s(z) = 1/(1 + e^{-z})"


def converse(folder, conversation):
    """Runs `conversation(call, names of the tools)`. A call gives the structured result, or the text of its error."""

    async def run():
        server = StdioServerParameters(
            command=sys.executable, args=["-m", "derivation", "mcp"], cwd=folder, env=dict(os.environ)
        )
        async with Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            await conversation(call, {tool.name for tool in (await client.list_tools()).tools})

    asyncio.run(run())


def test_an_assistant_can_use_every_tool(tmp_path):
    (tmp_path / "notes.md").write_text(NOTES)

    async def conversation(call, tools):
        assert tools == {"check", "review_request", "review_reply", "judge_correction", "prove", "grad", "minimize"}
        assert (await call("prove", claim="P^2 = P", let=["P = B B^T"], assume=["B^T B = I"]))["verdict"] == "proved"
        assert (await call("prove", claim="(a + b)^2 = a^2 + b^2"))["steps"][0]["counterexample"]
        assert "claims nothing" in await call("prove", claim="")
        assert await call("grad", expression="a^T x", wrt="x") == {"result": "a", "verdict": "proved"}
        assert "^{-1}" in (await call("minimize", objective=r"\|y - X w\|^2", wrt=["w"]))["result"]

        correction = {"path": "notes.md", "line": 1, "old": "1 + s", "new": "1 - s"}
        assert (await call("judge_correction", **correction))["outcome"] == "undecided"
        assert (await call("judge_correction", **correction, premises=[DEFINITION]))["outcome"] == "confirmed"
        assert (await call("judge_correction", path="notes.md", line=3, old="2ab", new="ab"))["outcome"] == "dropped"
        assert "is not on that line" in await call("judge_correction", **correction | {"old": "2 + s"})
        assert os.listdir(tmp_path) == ["notes.md"]

        header = re.search(
            r"^review \w{8}.*", (await call("review_request", path="notes.md"))["request"], re.MULTILINE
        )[0]
        reply = f"{header}\nmistake 1\nwhy: a sign\nold: 1 + s\nnew: 1 - s\n{DEFINITION}\nend"
        findings = (await call("review_reply", path="notes.md", reply=reply))["findings"]
        assert [(each["line"], each["rule"]) for each in findings] == [(1, "review-confirmed")]
        assert (await call("check", path="."))["findings"] == findings
        assert (await call("review_request", path="notes.md"))["request"] is None

    converse(tmp_path, conversation)
    assert (tmp_path / "notes.md").read_text() == NOTES


def test_it_reads_and_writes_only_under_its_folder(tmp_path):
    inside = tmp_path / "inside"
    inside.mkdir()
    (tmp_path / ".git").mkdir()  # so that an input could otherwise reach the whole of tmp_path
    (tmp_path / "private.tex").write_text("Confidential: $1 + 1 = 3$.\n")
    (tmp_path / "pyproject.toml").write_text("[tool.derivation]\nconfidential = 1\n")
    (inside / "link.tex").symlink_to(tmp_path / "private.tex")
    (inside / "main.tex").write_text("\\documentclass{article}\\begin{document}\n\\input{../private}\n\\end{document}")
    (inside / "notes.md").write_text(NOTES)
    (inside / "notes.md.derivation").symlink_to(tmp_path / "planted")

    async def conversation(call, _):
        for path in ("../private.tex", str(tmp_path / "private.tex"), "link.tex", "..", "notes.md"):
            assert "outside the folder" in await call("check", path=path)
            assert "outside the folder" in await call("review_reply", path=path, reply="end")
        request = (await call("review_request", path="main.tex"))["request"]
        assert "\\input{../private}" in request
        assert "Confidential" not in request
        assert (await call("check", path="."))["findings"] == []

    converse(inside, conversation)
    assert sorted(os.listdir(tmp_path)) == [".git", "inside", "private.tex", "pyproject.toml"]
