"""What only a real process shows: cores, signals, pipes, terminals and watching."""

import os
import pty
import signal
from contextlib import suppress
from pathlib import Path

from cli_samples import RIGHT, UNREAD, WRONG

PATIENCE = 120  # seconds after which a test is taken to hang


def test_many_cores_and_any_hash_seed_give_the_output_of_one(folder, process):
    for number, notes in enumerate([RIGHT, WRONG, UNREAD] * 3):
        folder(f"notes/{number}.md", "\n" * number + notes)
    one, many = (
        process("check", "notes", "--format", "json", "-j", jobs, env=os.environ | {"PYTHONHASHSEED": jobs})
        for jobs in "13"
    )
    assert one.communicate(timeout=PATIENCE) == many.communicate(timeout=PATIENCE)
    assert one.returncode == many.returncode == 1


def test_a_closed_pipe_ends_quietly(folder, process):
    child = process("check", folder("a.md", WRONG))
    child.stdout.close()
    assert (child.stderr.read(), child.wait(PATIENCE)) == (b"", 141)


def test_any_locale_can_print_any_notes(folder, process):
    child = process("check", folder("笔记.md", WRONG), env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert child.communicate(timeout=PATIENCE)[0].decode().startswith("笔记.md:3:13: refuted")


def test_a_terminal_gets_colour_and_a_progress_bar(folder, process):
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    process("check", folder("a.md", WRONG), folder("b.md", RIGHT), stdout=terminal, stderr=terminal, env=environment)
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # how a terminal says that it has closed
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert b"] 2/2 files" in shown
    assert b"\x1b[1;31mrefuted" in shown


def test_watch_reports_each_change_until_ctrl_c(folder, process):
    folder("notes/a.md", RIGHT)
    child = process("check", "--watch", "notes", text=True)

    def next_total():
        return next(line for line in child.stdout if " unread" in line)

    def save(name, content):
        Path(folder("draft", content)).replace(name)

    signal.alarm(PATIENCE)
    try:
        assert next_total().startswith("No findings in 1 step:")
        save("notes/a.md", WRONG)
        assert next_total().startswith("1 finding (1 refuted) in 1 step:")
        save("notes/b.md", RIGHT)
        assert next_total().startswith("1 finding (1 refuted) in 2 steps of 2 files:")
        Path("notes/a.md").unlink()
        assert next_total().startswith("No findings in 1 step:")
    finally:
        signal.alarm(0)
    child.send_signal(signal.SIGINT)
    assert (child.stderr.read(), child.wait(PATIENCE)) == ("", 130)
