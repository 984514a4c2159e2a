"""What the services ask of a player's page, and how its reports are checked."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct

from tickwire.model import Context, PlayerCore
from tickwire.services.results import Results, Timer

SDK_SECONDS = 15.0
"""How long a vendor's script may take to load, and an ad to start."""
AD_SECONDS = 180.0
"""How long an ad may take to end, and a player to answer the offer of one."""

Word = Annotated[str, Meta(pattern=r"\A[\w-]{0,40}\Z")]


class Report(Struct, frozen=True):
    """A page's report on a task. Every outcome but "offered" and "started" is the task's last.

    "offered" means that the page has an ad ready, and is asking the player to start it.
    "failed" comes with a code and a message. "lost" means that the page was loaded anew.
    """

    task: int
    outcome: Word
    code: Word = ""
    message: Annotated[str, Meta(max_length=300)] = ""


@dataclass(slots=True)
class _Task:
    player: PlayerCore
    kind: str
    hear: Callable[[Report], object]
    timer: Timer | None = None
    offered: bool = False
    started: bool = False


class Pages:
    """Numbers each task, and takes one last report for it, only from the player who was asked."""

    def __init__(self, context: Context, results: Results, *, solo: bool) -> None:
        self._context = context
        self._solo = solo
        self._results = results
        self._tasks: dict[int, _Task] = {}
        self._numbers = count(1)
        self._covers: dict[PlayerCore, set[str]] = {}
        context.channels.on_note("services.report", Report, self.receive, acts=False)

    def ask(
        self,
        player: PlayerCore,
        kind: str,
        body: dict[str, Any],
        hear: Callable[[Report], object],
        *,
        patience: float | None = SDK_SECONDS,
    ) -> int:
        """Give a page a task, and return its number. `hear` runs when a frame opens."""
        number = next(self._numbers)
        self._tasks[number] = _Task(player, kind, hear)
        if patience is not None:
            self._allow(number, patience)
        player.cue("services.task", {"task": number, "kind": kind, **body})
        return number

    def withdraw(self, number: int) -> None:
        """End a task with no report."""
        if task := self._tasks.pop(number, None):
            self._results.cancel(task.timer)
            task.player.cue("services.withdraw", number)

    def kinds(self, player: PlayerCore) -> list[str]:
        """The kind of each task that a page has yet to end, oldest first."""
        return [task.kind for task in self._tasks.values() if task.player is player]

    def receive(self, player: PlayerCore, report: Report) -> None:
        task = self._tasks.get(report.task)
        if task is None or task.player is not player:
            return
        if report.outcome == "offered" and task.kind == "ad":
            if task.offered or task.started:
                return
            task.offered = True
            self._allow(report.task, AD_SECONDS)
        elif report.outcome != "started":
            self._results.cancel(self._tasks.pop(report.task).timer)
        elif task.started:
            return
        else:
            task.started = True
            if task.timer is not None:
                self._allow(report.task, AD_SECONDS)
        self._results.put(player, task.hear, report)

    def cover(self, player: PlayerCore, cause: str, covered: bool) -> None:
        """Note that something hides the game from a player, or no longer does.

        Their input is cancelled and then ignored. A solo room pauses.
        """
        causes = self._covers.setdefault(player, set())
        (causes.add if covered else causes.discard)(cause)
        player.covered = bool(causes)
        if covered:
            player.release_input()
        if self._solo:
            self._context.pause.set(cause, covered)

    def resume(self, player: PlayerCore) -> None:
        """Have a page that is back repeat its reports, or say that it knows nothing of a task."""
        if waiting := [number for number, task in self._tasks.items() if task.player is player]:
            player.cue("services.recall", waiting)

    def forget(self, player: PlayerCore) -> None:
        self._tasks = {n: task for n, task in self._tasks.items() if task.player is not player}
        self._covers.pop(player, None)

    def _allow(self, number: int, seconds: float) -> None:
        task = self._tasks[number]

        def give_up() -> None:
            self.withdraw(number)
            code = "other" if task.started or task.offered else "unavailable"
            message = f"The vendor's script was silent for {seconds:g} seconds."
            if task.offered and not task.started:
                message = f"The ad was offered, but not started in {seconds:g} seconds."
            self._results.put(task.player, task.hear, Report(number, "failed", code, message))

        self._results.cancel(task.timer)
        task.timer = self._results.after(seconds, task.player, give_up)
