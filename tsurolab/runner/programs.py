"""A dialogue, line by line, with another program that may crash, hang or flood its output."""

import os
import selectors
import signal
import socket
import subprocess
import sys
import time
import weakref
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from tsurolab.errors import BadValue, Forfeit, shown
from tsurolab.runner.tasks import stop_if_abandoned

POLL_SECONDS = 0.05
GRACE_SECONDS = 0.5  # to end by itself after its last line
MOST_OUTPUT = 4096  # bytes while one answer is awaited
MOST_ERRORS = 2**24  # bytes of standard error in all, which is where programs keep their logs


class Program:
    """A running program, which has `seconds` for all its answers together. Each fault of its own is a `Forfeit`."""

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        if os.name != "posix":
            raise BadValue("other programs can be played on Linux and macOS, and on Windows only under WSL")
        self.seconds = self._left = seconds
        self._output, self._errors, self._error_bytes = b"", b"", 0
        self._exit_code: int | None = None
        with ExitStack() as stack:
            self._line, theirs = socket.socketpair()
            with theirs:
                keeper = [sys.executable, "-P", str(Path(__file__).with_name("keeper.py")), str(theirs.fileno())]
                pipe = subprocess.PIPE
                process = subprocess.Popen(
                    [*keeper, *command], 0, None, pipe, pipe, pipe, pass_fds=[theirs.fileno()], start_new_session=True
                )
            stack.enter_context(process)
            stack.enter_context(self._line)
            with self._line.makefile("rb", 0) as news:
                if (failure := news.readline()) != b"\n":
                    raise BadValue(f"cannot run {shown(command[0], 200)}: {failure.decode().strip()}")
            assert process.stdin and process.stdout and process.stderr
            self._input = process.stdin.fileno()
            os.set_blocking(self._input, False)
            self._sources = stack.enter_context(selectors.DefaultSelector())
            for name, source in (("output", process.stdout), ("errors", process.stderr), ("exit", self._line)):
                self._sources.register(source, selectors.EVENT_READ, name)
            self._end = weakref.finalize(self, stack.pop_all().close)

    def ask(self, lines: Sequence[str]) -> str:
        """Write some lines, and give the program's next line that is not blank."""
        self._tell(lines)
        deadline = time.monotonic() + self._left
        while True:
            ended = self._exit_code is not None
            if len(self._output) > MOST_OUTPUT:
                raise Forfeit(f"flooded its output, with over {MOST_OUTPUT:,} bytes for one move")
            if self._error_bytes > MOST_ERRORS:
                raise Forfeit(f"flooded its standard error, with over {MOST_ERRORS // 2**20} MB")
            answer, newline, rest = self._output.lstrip().partition(b"\n")
            self._left = deadline - time.monotonic()
            if self._left < 0:
                raise Forfeit(f"ran out of time, with {self.seconds:g} s for the whole game", on_time=True)
            if newline:
                self._output = rest
                return answer.decode(errors="replace").strip()
            if not self._listen(0 if ended else min(self._left, POLL_SECONDS)) and ended:
                raise Forfeit(self._how_it_ended())
            stop_if_abandoned()

    def close(self, last_lines: Sequence[str] = ()) -> None:
        """End the program and all that it started. After `last_lines` it has a moment to end by itself."""
        try:
            if last_lines and self._end.alive:
                self._tell(last_lines)
                deadline = time.monotonic() + GRACE_SECONDS
                while self._exit_code is None and time.monotonic() < deadline and len(self._output) <= MOST_OUTPUT:
                    self._listen(POLL_SECONDS)
        finally:
            self._end()

    def _tell(self, lines: Sequence[str]) -> None:
        with suppress(BlockingIOError, BrokenPipeError):  # a program that does not read will not answer either
            os.write(self._input, "".join(f"{line}\n" for line in lines).encode())

    def _listen(self, seconds: float) -> bool:
        """Take in what comes first within this time, and say whether anything did."""
        ready = self._sources.select(seconds)
        for source, _ in ready:
            if not (data := os.read(source.fd, 2**16)):
                self._sources.unregister(source.fileobj)
            elif source.data == "output":
                self._output += data
            elif source.data == "errors":
                self._errors, self._error_bytes = (self._errors + data)[-1000:], self._error_bytes + len(data)
            else:
                self._exit_code = int(data)
        return bool(ready)

    def _how_it_ended(self) -> str:
        code = self._exit_code or 0
        how = f"crashed with exit code {code}" if code else "ended before the game did"
        how = f"crashed with signal {-code} ({signal.strsignal(-code)})" if code < 0 else how
        last = self._errors.decode(errors="replace").strip().splitlines()[-1:]
        return how + "".join(f", after writing {shown(line.strip(), 200)}" for line in last)
