"""`derivation review`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext

from derivation.errors import DerivationError
from derivation.frontends.cli import output
from derivation.frontends.cli.check import chosen_options
from derivation.frontends.cli.settings import find_settings
from derivation.frontends.cli.status import CLEAN, UNUSABLE
from derivation.frontends.report import json, text
from derivation.frontends.report.snippet import printable
from derivation.frontends.report.wording import Detail, counted
from derivation.results import FileReport, Report
from derivation.review import companion_path, limits
from derivation.review.endpoint import Endpoint, Unreachable
from derivation.review.parts import Part
from derivation.review.request import lines_of
from derivation.review.rounds import Review
from derivation.rules import Options
from derivation.syntax.notes import find_notes

_UNCHANGED = "nothing has changed since the last review; --again sends it all the same"


def obey(arguments: Namespace) -> int:
    settings = find_settings(arguments.paths)
    options = chosen_options(arguments, settings)
    paths = find_notes(arguments.paths, exclude=(*settings.exclude, *arguments.exclude), rst=settings.rst)
    output.protect([*paths, *map(companion_path, paths), *options.macros, arguments.reply or ""], arguments.output)
    if not paths:
        raise DerivationError("there are no notes to review there")
    if arguments.model is not None:
        return _ask_model(paths, options, arguments)
    if arguments.endpoint:
        raise DerivationError("--endpoint goes with --model")
    if len(paths) > 1:
        raise DerivationError(f"--prompt and --reply take one file of notes, and there are {len(paths)}")
    if arguments.prompt:
        return _print_request(_opened(paths[0], options, arguments), arguments)
    reply = _read_reply(arguments.reply)
    return _take_reply(_opened(paths[0], options, arguments), reply, arguments)


def _opened(path: str, options: Options, arguments: Namespace) -> Review:
    review = Review(path, options)
    output.protect(review.files, arguments.output)
    return review


def _print_request(review: Review, arguments: Namespace) -> int:
    batches = review.pending(arguments.part_size or limits.PROMPT_CHARACTERS, again=arguments.again)
    if not batches:
        _say(_UNCHANGED)
        return CLEAN
    output.deliver(review.request(batches[0]), arguments.output)
    if len(batches) > 1:
        _say(f"this is the first of {len(batches)} requests: after --reply, --prompt prints the next")
    return CLEAN


def _read_reply(name: str) -> str:
    with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
        content = file.read(limits.REPLY_BYTES + 1)
    try:
        return content.decode(errors="replace" if len(content) > limits.REPLY_BYTES else "strict")
    except UnicodeDecodeError:
        raise DerivationError("the reply is not UTF-8 text: save it as UTF-8") from None


def _take_reply(review: Review, reply: str, arguments: Namespace) -> int:
    answered = review.answer(reply, "an assistant")
    status = _show(answered.judged.reports, arguments, answered.follow_up)
    if review.pending(limits.PROMPT_CHARACTERS):
        _say("parts of the notes are still to be reviewed: --prompt prints the next request")
    return status


def _ask_model(paths: Sequence[str], options: Options, arguments: Namespace) -> int:
    endpoint = Endpoint(arguments.model, arguments.endpoint, timeout=arguments.timeout, max_tokens=arguments.max_tokens)
    files, failures = list[FileReport](), 0
    for path in paths:
        try:
            review = _opened(path, options, arguments)
            batches = review.pending(arguments.part_size or limits.MODEL_CHARACTERS, again=arguments.again)
            failures += _send(path, review, batches, endpoint)
            files += review.judged().reports
        except Unreachable:
            raise
        except DerivationError as error:
            files.append(FileReport(path, error=str(error).removeprefix(f"{path}: ")))
    status = _show(files, arguments)
    if failures:
        _say(f"{counted(failures, 'request')} failed; the same command sends only those parts again")
    return max(status, UNUSABLE if failures else CLEAN)


def _send(path: str, review: Review, batches: Sequence[Sequence[Part]], endpoint: Endpoint) -> int:
    """Both rounds for each batch, and the number of batches whose first round failed."""
    requests = [review.request(batch) for batch in batches]
    size = f"{counted(len(requests), 'request')} of {sum(map(len, requests)):,} characters in all"
    _say(f"{path}: sending {size} to {endpoint.model} at {endpoint.host}" if requests else f"{path}: {_UNCHANGED}")
    failures = 0
    for number, (batch, request) in enumerate(zip(batches, requests, strict=True), 1):
        lines = lines_of(batch)
        label, turns = f"{path}: {number}/{len(requests)}, lines {min(lines)}-{max(lines)}", [request]
        try:
            _say(f"{label}: asking")
            turns.append(endpoint.ask(turns))
            if follow_up := review.answer(turns[-1], endpoint.model).follow_up:
                turns.append(follow_up)
                _say(f"{label}: saved; second round, {sum(map(len, turns)):,} characters")
                review.answer(endpoint.ask(turns), endpoint.model)
        except Unreachable:
            raise
        except DerivationError as error:
            is_saved = len(turns) > 2
            failures += not is_saved
            _say(f"{label}: {'the second round failed, and the first stands' if is_saved else 'failed'}: {error}")
    return failures


def _show(files: Sequence[FileReport], arguments: Namespace, follow_up: str | None = None) -> int:
    report = Report(tuple(files))
    detail = Detail(
        strict=arguments.strict, proofs=arguments.explain, code=arguments.numpy, deny_warnings=arguments.deny_warnings
    )
    if output.chosen_format(arguments) == "json":
        page = json.render(report, detail, follow_up=follow_up)
    else:
        page = text.render(report, detail, output.screen(arguments.output))
        if follow_up:
            lines = "".join(f"{printable(line)}\n" for line in follow_up.splitlines())
            page += f"\n-------- Still open. For a second round, paste the rest into the same chat. --------\n\n{lines}"
    output.deliver(page, arguments.output)
    return output.exit_status(report, strict=arguments.strict, deny_warnings=arguments.deny_warnings)


def _say(message: str) -> None:
    print(f"derivation: {printable(message)}", file=sys.stderr, flush=True)
