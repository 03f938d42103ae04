"""Checks many files, on every core. The report is the same on one core, and no file can stop the others."""

import os
import signal
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence

from derivation import review
from derivation.errors import explain, is_internal
from derivation.results import FileReport, Report
from derivation.rules import Memory, Options

Checked = tuple[FileReport, ...]  # a file, and the files that it inputs

_SHARES_PER_JOB = 128  # enough to even the load; each share costs a round trip
_BAR = 30
_MOST_JOBS_ON_WINDOWS = 61  # a pool there can wait for no more


def check_one(path: str, options: Options, memory: Memory | None = None) -> Checked:
    try:
        return review.check(path, options, memory=memory)
    except Exception as error:
        return (FileReport(path, error=explain(error), internal_error=is_internal(error)),)


def check_all(paths: Sequence[str], options: Options, *, jobs: int) -> dict[str, Checked]:
    """`jobs` is the number of processes, or 0 for one on each core."""
    jobs = min(jobs or _cores(), len(paths), *[_MOST_JOBS_ON_WINDOWS] * (sys.platform == "win32"))
    results = _in_parallel(paths, options, jobs) if jobs > 1 else ((path, check_one(path, options)) for path in paths)
    checked = dict(_with_progress(results, len(paths)))
    return {path: checked[path] for path in paths}


def gather(checked: Mapping[str, Checked]) -> Report:
    """One report, in which a file that several others input stands once."""
    files: dict[str, FileReport] = {}
    for path, reports in checked.items():
        for file in reports:
            key = os.path.realpath(file.path or "")
            if key not in files or file.path == path:  # a file's own report covers all of it, and an include may not
                files[key] = file
    return Report(tuple(files.values()))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_parallel(paths: Sequence[str], options: Options, jobs: int) -> Iterator[tuple[str, Checked]]:
    """Linux forks unless the program has chosen another way, since a fork has its imports done."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor, as_completed

    largest_first = sorted(paths, key=lambda path: -os.path.getsize(path) if os.path.isfile(path) else 0)
    count = min(len(paths), jobs * _SHARES_PER_JOB)
    method = multiprocessing.get_start_method(allow_none=True) or ("fork" if sys.platform == "linux" else None)
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context(method), initializer=_follow_parent)
    try:
        shares = [pool.submit(_check_share, largest_first[start::count], options) for start in range(count)]
        for share in as_completed(shares):
            yield from share.result()
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)  # it frees the pool's semaphores, which the command's abrupt exit would leak


def _check_share(paths: list[str], options: Options) -> list[tuple[str, Checked]]:
    return [(path, check_one(path, options)) for path in paths]


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it ends, however that comes about."""
    import multiprocessing
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _with_progress(results: Iterable[tuple[str, Checked]], total: int) -> Iterator[tuple[str, Checked]]:
    if total < 2 or not sys.stderr.isatty():
        yield from results
        return
    width = _draw_bar(0, total)
    try:
        for done, result in enumerate(results, 1):
            width = _draw_bar(done, total)
            yield result
    finally:
        print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)


def _draw_bar(done: int, total: int) -> int:
    bar = f"[{'#' * (_BAR * done // total):{_BAR}}] {done}/{total} files"
    print(f"\r{bar}", end="", file=sys.stderr, flush=True)
    return len(bar)
