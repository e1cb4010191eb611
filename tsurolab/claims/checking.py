"""Running the claims and drawing the charts."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import replace
from typing import Any

from tqdm import tqdm

from tsurolab.claims.catalogue import headlines_of, items_of, select
from tsurolab.claims.claim import Claim, Exhibit, Finding, Headline, How, Run
from tsurolab.claims.report import Checked, Drawn, NotRun, Outcome, Report, this_run
from tsurolab.errors import BadValue, MissingExtra, as_list, one_of, shown, whole_number
from tsurolab.runner.chunks import worker_count
from tsurolab.runner.files import PathLike, check_folder
from tsurolab.runner.progress import progress
from tsurolab.studies.store import recording_reads


def reproduce(
    out: PathLike | None = None,
    *,
    only: str | Sequence[str] = (),
    full: bool = False,
    seed: int = 1,
    workers: int | None = None,
    processes: int = 1,
) -> Report:
    """Check each claim, draw each chart, and report what was found.

    Parameters
    ----------
    out
        A folder for `report.html`, `results.json`, `claims.csv` and the charts. By default nothing is written.
    only
        A topic, part of a name or a pattern with `*`, or a list of them. By default, all.
    full
        Add the long claims, and take larger samples.
    seed
        Fixes every fresh sample.
    workers
        How many threads a claim may use. By default, one for each core.
    processes
        How many topics to work on at once. A script that asks for several needs Python's usual
        `if __name__ == "__main__":`.

    Returns
    -------
    Report
        Its `passed` says whether no claim failed, and its `table` has a row for each claim.

    Examples
    --------
    >>> import tsurolab as tl
    >>> tl.reproduce(only="tiles.count").table[["claim", "found", "status", "checked"]].values.tolist()
    [['tiles.count', '35', 'PASS', 'recomputed']]
    """
    one_of("full", full, True, False)
    patterns = [only] if isinstance(only, str) else as_list("only", only, "topics or parts of names")
    if not all(isinstance(pattern, str) for pattern in patterns):
        raise BadValue(f"only must be a topic or part of a name, or a list of them, not {shown(only)}")
    run = Run(whole_number("seed", seed), bool(full), worker_count(workers))
    started = time.perf_counter()
    picked = select(patterns, full)
    if out is not None:
        check_folder(out)
    names = {topic: [item.name for item in items] for topic, items in picked.items()}
    with progress("claims and charts", sum(map(len, names.values())), "done") as bar:
        if min(whole_number("processes", processes, 1), len(picked)) > 1:
            outcomes = _in_processes(names, run, processes, bar)
        else:
            outcomes = []
            for topic in names:
                for outcome in _outcomes(topic, names[topic], run):
                    outcomes.append(outcome)
                    bar.update()
    checked = [outcome.name for outcome in outcomes if isinstance(outcome, Checked)]
    headlines = tuple(_worded(one) for topic in picked for one in headlines_of(topic) if one.rests_on(checked))
    seconds = time.perf_counter() - started
    report = Report(tuple(outcomes), run.seed, run.full, seconds, headlines, tuple(patterns), this_run())
    if out is not None:
        report.save(out)
    return report


def _worded(headline: Headline) -> Headline:
    try:
        return headline if isinstance(headline.sentence, str) else replace(headline, sentence=headline.sentence())
    except Exception as error:  # its claims fail too, and name the file
        return replace(headline, sentence=f"A stored finding cannot be stated: {error}")


def _outcomes(topic: str, names: list[str], settings: Run) -> Iterator[Outcome]:
    run = Run(settings.seed, settings.full, settings.workers)  # what one topic shares is freed before the next
    for item in items_of(topic):
        if item.name in names:
            yield outcome_of(item, run)


def outcome_of(item: Claim | Exhibit, run: Run) -> Outcome:
    """Check one claim, or draw one chart."""
    started = time.perf_counter()
    with recording_reads() as files:
        try:
            if isinstance(item, Exhibit):
                from tsurolab.viz.charts import chart_files

                return Drawn(item.name, item.caption, chart_files(item.draw(run)))
            finding = item.check(run)
            if finding.how is None:
                ours = any(not file.startswith("reference/") for file in files)
                finding = finding.by(How.READ if ours else How.RECOMPUTED)
        except MissingExtra as error:
            return NotRun(item.name, str(error))
        except Exception as error:  # one broken claim must not hide the others
            named = not files or any(file.rpartition("/")[2] in str(error) for file in files)
            blamed = "" if named else f" (after reading {', '.join(sorted(files))})"
            finding = Finding("no error", f"{type(error).__name__}: {error}{blamed}", False)
    about = (item.statement, str(item.basis), item.source) if isinstance(item, Claim) else (item.caption, "chart", "")
    return Checked(item.name, *about, finding, time.perf_counter() - started, tuple(sorted(files)))


def _in_processes(names: dict[str, list[str]], run: Run, processes: int, bar: Any) -> list[Outcome]:
    """Compiling and drawing hold Python's lock, so only processes can share them out."""
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(min(processes, len(names)), multiprocessing.get_context("spawn"), _set_up_worker) as pool:
        try:
            # The later topics are the slow ones, so they start first.
            futures = {topic: pool.submit(_topic, topic, names[topic], run) for topic in reversed(names)}
            waiting = set(futures.values())
            while waiting:
                done, waiting = wait(waiting, timeout=0.2)
                bar.update(sum(len(future.result()) for future in done))
        except BaseException:
            for child in set(multiprocessing.active_children()) - others:
                child.terminate()
            raise
    return [outcome for topic in names for outcome in futures[topic].result()]


def _set_up_worker() -> None:
    gc.set_threshold(50_000, 20, 20)  # compiling and drawing would spend 7% of their time on looking for garbage
    os.environ["TSUROLAB_PROGRESS"] = "0"
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a process that is ended would leak
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and ends its children


def _topic(topic: str, names: list[str], run: Run) -> list[Outcome]:
    return list(_outcomes(topic, names, run))
