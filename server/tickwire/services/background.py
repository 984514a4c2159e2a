"""An author's slow work, run on threads so that it never stalls a tick."""

from __future__ import annotations

import inspect
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from threading import Event as Flag
from typing import Any
from weakref import WeakSet

import msgspec

from tickwire.errors import TickwireError
from tickwire.events import Event
from tickwire.model import Context, PlayerCore
from tickwire.protocol.driver import Answer
from tickwire.services.results import Results

THREADS = 4
MOST_JOBS = 1000
_TOPIC = "background"
_NOT_RECORDED = "The result of this work was not plain JSON data, so the recording lacks it."


class _Outcome(msgspec.Struct, omit_defaults=True):
    """As much of a job's end as a recording can hold."""

    job: int
    value: Any = None
    error: str = ""


@dataclass(slots=True)
class _Job:
    name: str
    player: PlayerCore
    on_done: Event[Any]
    on_error: Event[BaseException]
    value: Any = None
    error: BaseException | None = None
    finished: Flag = field(default_factory=Flag)


class Background:
    """Runs jobs. Each end enters the room as an `Answer`, so a replay need not run them again."""

    def __init__(self, context: Context, results: Results) -> None:
        self.replaying = False
        self.answers: deque[Answer] = deque()
        """The ends of jobs, which threads append and the room takes before each frame."""
        self.futures: WeakSet[Future[None]] = WeakSet()
        """Lets a server that is stopping wait for the jobs, or call them off."""
        self._context = context
        self._results = results
        self._jobs: dict[int, _Job] = {}
        self._numbers = count(1)
        self._pool: ThreadPoolExecutor | None = None
        context.channels.on_answer(_TOPIC, _Outcome, self._hear)

    def post(self, fn: Callable[..., object], args: tuple[Any, ...]) -> None:
        self._results.put(None, self._guarded("engine.post", fn).call, *args)

    def start(
        self,
        work: Callable[[], object],
        on_done: Callable[[Any], object] | None,
        on_error: Callable[[BaseException], object] | None,
    ) -> None:
        if not callable(work) or inspect.iscoroutinefunction(work):
            raise TypeError(
                f"run_in_background needs a plain function, not {work!r:.60}. Write "
                "lambda: fetch(url), or for an async def, lambda: asyncio.run(fetch(url))."
            )
        if len(self._jobs) >= MOST_JOBS:
            raise TickwireError(
                f"This room has {MOST_JOBS:,} background jobs unfinished. Start the next one from "
                "on_done, not in every frame."
            )
        job = _Job(
            _name(work),
            self._context.roster.current,
            self._guarded("on_done", on_done),
            self._guarded("on_error", on_error),
        )
        number = next(self._numbers)
        self._jobs[number] = job
        if not self.replaying:
            self._pool = self._pool or ThreadPoolExecutor(THREADS, "tickwire-background")
            self.futures.add(self._pool.submit(self._run, number, job, work))

    def wait(self, seconds: float) -> bool:
        """Block until every job has ended, and return whether each did in time."""
        return all(job.finished.wait(seconds) for job in self._jobs.values())

    def close(self) -> None:
        """Let the work go on, since it may be a last save, but report none of it."""
        self._jobs.clear()
        if self._pool is not None:
            self._pool.shutdown(wait=False)
            self._pool = None

    def _guarded(self, name: str, fn: Callable[..., object] | None) -> Event[*tuple[Any, ...]]:
        """An event of one subscriber, which gives it the crash guard and the time limit."""
        event: Event[*tuple[Any, ...]] = Event(name=name, guard=self._context.guard)
        if fn is not None:
            event.add(_name(fn), fn)
        return event

    def _run(self, number: int, job: _Job, work: Callable[[], object]) -> None:
        try:
            job.value = work()
            outcome = _record(number, job.value)
        except BaseException as error:
            job.error = error
            outcome = _Outcome(number, error=repr(error))
        self.answers.append(Answer(_TOPIC, msgspec.to_builtins(outcome)))
        job.finished.set()

    def _hear(self, player: PlayerCore, outcome: _Outcome) -> None:
        if job := self._jobs.pop(outcome.job, None):
            if self.replaying:
                job.value = outcome.value
                job.error = TickwireError(outcome.error) if outcome.error else None
            self._results.put(None, self._finish, job)

    def _finish(self, job: _Job) -> None:
        guard = self._context.guard
        with self._context.roster.acting(job.player):
            if job.error is None:
                job.on_done.call(job.value)
            elif len(job.on_error):
                job.on_error.call(job.error)
            elif guard.enabled:
                guard.report("run_in_background", job.name, job.error)
            else:
                raise job.error


def _record(number: int, value: object) -> _Outcome:
    try:
        copy = msgspec.json.decode(msgspec.json.encode(value))
        if copy == value:
            return _Outcome(number, copy)
    except (TypeError, ValueError, RecursionError):
        pass
    return _Outcome(number, error=_NOT_RECORDED)


def _name(fn: object) -> str:
    return str(getattr(getattr(fn, "func", fn), "__name__", type(fn).__name__))
