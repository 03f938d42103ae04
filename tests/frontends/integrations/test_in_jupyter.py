"""The cell magic in a real kernel."""

import pytest
from jupyter_client.manager import KernelManager

PATIENCE = 120  # seconds after which the kernel is taken to hang


@pytest.fixture(scope="module")
def execute(tmp_path_factory):
    """Runs a cell, and gives what it showed by media type or by stream."""
    folder = tmp_path_factory.mktemp("kernel")
    manager = KernelManager(transport="ipc", ip=str(folder / "k"))
    manager.start_kernel(cwd=folder)
    client = manager.client()
    client.start_channels()

    def run(cell):
        shown = {}

        def keep(message):
            content = message["content"]
            shown.update(content.get("data", {content.get("name"): content.get("text")}))

        client.execute_interactive(cell, timeout=PATIENCE, output_hook=keep)
        return shown

    try:
        client.wait_for_ready(PATIENCE)
        run("%load_ext derivation")
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_a_cell_shows_its_math_with_a_verdict_on_each_step(execute):
    shown = execute("%%derivation\n<b>So</b> $$(a + b)^2 = (a + b) (b + a) = a^2 + a b + b^2$$")
    assert '<mtext class="mark proved"' in shown["text/html"]
    assert '<mtext class="mark refuted"' in shown["text/html"]
    assert "<b>" not in shown["text/html"]
    assert shown["text/plain"].endswith("1 proved, 0 tested, 0 given, 0 unread.")


def test_a_cell_may_be_latex(execute):
    assert "1 proved" in execute("%%derivation --latex\n\\[ a + a = 2 a \\] % \\[ a = 3 a \\]")["text/plain"]


def test_a_wrong_option_is_a_message(execute):
    assert "unrecognized arguments: --tex" in execute("%%derivation --tex\n$a$")["stderr"]
