"""Runs the program under a cap, and judges one side of a limit."""

import os
import re
import resource
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

KIB, MIB = 1 << 10, 1 << 20
OUTPUT_READ = 256 * KIB


class MisbehavedError(Exception):
    """The program crashed, hung or broke off."""


@dataclass(frozen=True)
class Conditions:
    program: Path
    cap_bytes: int
    timeout_seconds: int


@dataclass
class Trial:
    """A scratch folder to run the program in, and what that has cost."""

    conditions: Conditions
    folder: Path
    cpu_seconds: float = 0
    peak_kib: int = 0

    def write(self, name: str, pieces: Iterable[str]) -> None:
        """Each character is one byte."""
        with (self.folder / name).open("w", encoding="latin-1", newline="") as file:
            file.writelines(pieces)

    def output(self) -> str:
        """What the program has printed, less the middle if that is long."""
        with (self.folder / "output").open("rb") as file:
            start = file.read(OUTPUT_READ)
            file.seek(max(file.tell(), os.fstat(file.fileno()).st_size - OUTPUT_READ))
            return (start + file.read()).decode(errors="replace")

    def run(self, command: str, stdin: str = os.devnull) -> str:
        """Returns the output, and then a line such as `exit 0`."""
        with self.start(command, stdin) as child:
            status = self.finish(child)
        return f"{self.output()}\nexit {status}"

    @contextmanager
    def start(self, command: str, stdin: str = os.devnull) -> Iterator[subprocess.Popen[bytes]]:
        capped = f'ulimit -c 0 && ulimit -d {self.conditions.cap_bytes // KIB} && exec "$0" "$@"'
        with (self.folder / stdin).open("rb") as source, (self.folder / "output").open("wb") as out:
            child = subprocess.Popen(
                ["/bin/sh", "-c", capped, self.conditions.program, *command.split()],
                cwd=self.folder,
                env={"MUDLARK_DATA": str(self.folder / "data")},
                stdin=source,
                stdout=out,
                stderr=out,
            )
        try:
            yield child
        finally:
            if child.returncode is None:
                os.kill(child.pid, signal.SIGKILL)
                self.reap(child)

    def reap(self, child: subprocess.Popen[bytes]) -> int:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        self.cpu_seconds += usage.ru_utime + usage.ru_stime
        self.peak_kib = max(self.peak_kib, usage.ru_maxrss)
        return child.returncode

    def finish(self, child: subprocess.Popen[bytes]) -> int:
        status = self.reap(child)
        if status not in (0, 1, 2) or "panicked" in self.output():
            raise MisbehavedError(f"status {status}: {self.output()[-200:]}")
        return status


@dataclass(frozen=True)
class Limit:
    """`try_with` is given `most`, and then `most + step`, and returns what the program said.

    The first answer must match `at` and not `past`; the second, `past`. The table shows a
    pattern's first group, or else all that it matched.
    """

    name: str
    most: int
    try_with: Callable[[Trial, int], str]
    at: str
    past: str
    step: int = 1


@dataclass(frozen=True)
class Side:
    behaved: bool
    outcome: str
    trial: Trial

    def __str__(self) -> str:
        outcome = " ".join(self.outcome.replace("|", "/").split())
        # A child's peak counts the copy of this process that it began as.
        is_hidden = self.trial.peak_kib <= resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        peak = f"{'≤' * is_hidden}{self.trial.peak_kib / KIB:.0f}"
        return (
            f"{'**FAILED** ' * (not self.behaved)}{outcome} | {self.trial.cpu_seconds:.2f} | {peak}"
        )


@contextmanager
def deadline(seconds: int) -> Iterator[None]:
    def expire(*_: object) -> None:
        raise MisbehavedError(f"no answer in {seconds} seconds")

    signal.signal(signal.SIGALRM, expire)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)


def attempt(conditions: Conditions, limit: Limit, *, is_past: bool) -> Side:
    with tempfile.TemporaryDirectory(prefix="mudlark-limits-") as folder:
        trial = Trial(conditions, Path(folder))
        try:
            with deadline(conditions.timeout_seconds):
                said = limit.try_with(trial, limit.most + limit.step * is_past)
        except (MisbehavedError, OSError) as error:
            return Side(False, str(error), trial)
    found = re.search(limit.past if is_past else limit.at, said, re.DOTALL)
    if not found or (not is_past and re.search(limit.past, said, re.DOTALL)):
        return Side(False, f"{said[:150]} ... {said[-150:]}", trial)
    return Side(True, found[1 if found.re.groups else 0], trial)


def repeat(piece: str, count: int) -> Iterator[str]:
    """`piece * count`, without holding it all."""
    batch = max(1, 64 * KIB // len(piece))
    yield from (piece * min(batch, count - done) for done in range(0, count, batch))


def fill(size: int, start: str, piece: str, end: str = "") -> Iterator[str]:
    """Exactly `size` characters, with as many of `piece` as fit, and then blank lines."""
    count, spare = divmod(size - len(start) - len(end), len(piece))
    yield start
    yield from repeat(piece, count)
    yield end + "\n" * spare
