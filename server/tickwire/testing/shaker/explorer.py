"""Chooses trials, and learns from them how to get through a game's menus."""

from __future__ import annotations

import re
from collections import Counter, deque
from dataclasses import dataclass, replace
from itertools import count, cycle
from random import Random

from tickwire.events import subscribers
from tickwire.geometry import Vector2
from tickwire.testing.shaker import pictures
from tickwire.testing.shaker.rig import Session
from tickwire.testing.shaker.steps import PLAYER, Script, Step, tidy, wait
from tickwire.testing.shaker.targets import Target, page_turns, survey
from tickwire.testing.shaker.trial import CANCEL, FINGER, INTERRUPTIONS, LEAVE, Trial
from tickwire.testing.visitor import Visitor

_MOST_PLAYERS = 4
_MOST_FRAMES = 1200
"""Every trial replays the way to its screen, so one that is further away is not worth it."""
_LONG_WAIT = 240
_LONG_HOLD = 130
_BETWEEN_TAPS = 6
_MOST_PAGES = 12
_FIRST_DRILL = 12
"""The trials before this one go to plain presses, which find the commonest faults."""
_SHEETS = {"ad": "sandbox.finish_ad", "checkout": "sandbox.pay"}


@dataclass
class Screen:
    """A state of the game that showed something new, and the way to it."""

    way: Script
    targets: list[Target]
    signs: set[object]
    visits: int = 0

    @property
    def frames(self) -> int:
        return sum(step.frames for step in self.way)


class Explorer:
    def __init__(self, seed: int) -> None:
        self.screens: list[Screen] = []
        self._chance = Random(seed)
        self._known: set[object] = set()
        self._tries = Counter[tuple[str, str]]()
        self._interruptions = cycle(INTERRUPTIONS)
        self._unwaited: list[Screen] = []
        self._pages: deque[Script] = deque()
        self._drills: deque[tuple[Screen, Target, Trial]] = deque()
        self._planned: set[object] = set()
        """The lists that have pages, and the targets that have drills, queued or done."""
        self._turns, self._proposals = count(), count()

    @property
    def widgets(self) -> set[str]:
        """The widgets that have been pressed."""
        targets = (target for screen in self.screens for target in screen.targets)
        return {t.name for t in targets if t.is_widget and self._tries[t.press.who, t.name]}

    def openings(self, max_players: int) -> list[Script]:
        """The first screens: with a full table, since a shared game may wait for one, and alone."""
        guests = ["guest", *(f"guest_{n}" for n in range(2, _MOST_PLAYERS))][: max_players - 1]
        invites = tuple(Step(PLAYER, "invite", gives=guest) for guest in guests)
        return [invites + wait(2), wait(2)] if invites else [wait(2)]

    def strolls(self) -> list[Script]:
        """Ways that may lead to new screens: a list's next page, and now and then a long wait.

        The wait gets past a splash or a countdown.
        """
        ways = [self._pages.popleft()] if self._pages else []
        if next(self._turns) % 6 == 3 and self._unwaited:
            ways.append(self._unwaited.pop(0).way + wait(_LONG_WAIT))
        return ways

    def visit(self, session: Session, origin: Screen | None = None) -> None:
        """Keep the session's present state as a screen, if it shows anything new."""
        gone = {step.who for step in session.steps if step.verb == "leave"}
        seated = {n: v for n, v in session.names.items() if isinstance(v, Visitor)}
        if gone or session.player.room.closed:
            return
        for who, visitor in seated.items():
            if sheet := visitor.sandbox.showing:
                session.play((Step(who, _SHEETS[sheet]), *wait(10)))
        targets = [target for who, visitor in seated.items() for target in survey(who, visitor)]
        signs = _signs(session.player, targets)
        lost = {("gone", sign) for sign in origin.signs - signs} if origin else set()
        screen = Screen(_settled(session.steps), targets, signs)
        if (signs | lost) - self._known and targets and screen.frames <= _MOST_FRAMES:
            self._known |= signs | lost
            self.screens.append(screen)
            self._unwaited.append(screen)
            self._plan_drills(screen)
            for who, visitor in seated.items():
                self._plan_pages(screen, who, visitor)

    def propose(self) -> tuple[Screen, Target, Trial]:
        chance, turn = self._chance, next(self._proposals)
        if self._drills and turn >= _FIRST_DRILL and turn % 4 == 0:
            return self._drills.popleft()
        screen, target = self._choose()
        tried = self._tries[target.press.who, target.name]
        self._tries[target.press.who, target.name] += 1
        screen.visits += 1
        press = target.press._replace(gives=FINGER)
        if not tried and (target.is_widget or screen.visits == 1):  # A plain one opens doors.
            return screen, target, Trial(screen.way, press, self._hold(target, FINGER, plain=True))

        before, hold = screen.way, self._hold(target, FINGER)
        if chance.random() < 0.15:
            before = rehearsed(Trial(before, press, hold)).before
        if chance.random() < 0.35:
            for name in ("thumb", "other_thumb")[: chance.choice((1, 1, 2))]:
                other = chance.choice(screen.targets)
                before += (other.press._replace(gives=name), *self._hold(other, name))
        interruption = next(self._interruptions) if chance.random() < 0.7 else CANCEL
        if press.who != PLAYER and chance.random() < 0.15:
            interruption = LEAVE
        again = interruption is not LEAVE and chance.random() < 0.25
        return screen, target, Trial(tidy(before), press, hold, interruption, again)

    def _plan_pages(self, screen: Screen, who: str, visitor: Visitor) -> None:
        for label, drag, turns in page_turns(who, visitor):
            # A list's later pages are screens too, and their drags are already in the queue.
            if turns and drag not in screen.way and self._is_new((label, drag, turns)):
                for pages in range(1, min(turns, _MOST_PAGES) + 1):
                    self._pages.append(screen.way + (drag, *wait(1)) * pages)

    def _plan_drills(self, screen: Screen) -> None:
        """Queue what chance would seldom do: a press just after a tap, and a very long hold."""
        bare = [target for target in screen.targets if not target.is_widget]
        widgets = (target for target in screen.targets if target.is_widget)
        for target in (
            *(w for w in widgets if self._is_new(_unnumbered(w.name))),
            *bare[:1],
        ):
            press = target.press._replace(gives=FINGER)
            tap = _settled((press, Step(FINGER, "lift"), *wait(_BETWEEN_TAPS)), screen.way)
            self._drills.append((screen, target, Trial(screen.way + tap, press, wait(4))))
            self._drills.append((screen, target, Trial(screen.way, press, wait(_LONG_HOLD))))

    def _is_new(self, subject: object) -> bool:
        new = subject not in self._planned
        self._planned.add(subject)
        return new

    def _choose(self) -> tuple[Screen, Target]:
        """Mostly a widget that was never pressed; else a little-used target of a quiet screen."""
        chance = self._chance

        def tries(target: Target) -> int:
            return self._tries[target.press.who, target.name]

        new = [(s, t) for s in self.screens for t in s.targets if t.is_widget and not tries(t)]
        if new and chance.random() < 0.75:
            return chance.choice(new)
        weights = [1 / ((1 + s.visits) * (1 + s.frames / 100)) for s in self.screens]
        [screen] = chance.choices(self.screens, weights)
        widgets = [target for target in screen.targets if target.is_widget]
        bare = [target for target in screen.targets if not target.is_widget]
        pool = widgets if widgets and (not bare or chance.random() < 0.5) else bare
        return screen, min(pool, key=lambda target: tries(target) + chance.random())

    def _hold(self, target: Target, finger: str, *, plain: bool = False) -> Script:
        chance = self._chance
        frames = 4 if plain else chance.choice((3, 3, 8, 8, 40))
        if not (target.slides if plain else chance.random() < 0.55):
            return wait(frames)
        reach = min(target.area.width, target.area.height) * chance.uniform(0.1, 0.35)
        end = target.point(target.at + Vector2(reach, 0).rotated(chance.uniform(0, 360)))
        return (*wait(1), Step(finger, "move_to", end, (("steps", 2),)), *wait(frames))


def rehearsed(trial: Trial) -> Trial:
    """The same trial, after its gesture has been made and lifted once.

    A game may rest on "released" from then on, and never go back to what it began with.
    """
    gesture = (trial.press, *trial.hold, Step(FINGER, "lift"), *wait(30))
    return replace(trial, before=trial.before + _settled(gesture, trial.before))


def _signs(player: Visitor, targets: list[Target]) -> set[object]:
    """What tells one screen from another. Numbers do not, or every score would."""
    engine, picture = player.engine, pictures.take(player)
    texts = (member.stored.get("text") for members in picture.values() for member in members)
    events = (engine.on_touch_start, engine.on_touch_move, engine.on_mouse_down)
    return {
        *(_unnumbered(label) for label in picture),
        *(("text", re.sub(r"[-\d.,]+", "", text)[:12]) for text in texts if isinstance(text, str)),
        *(("handler", _unnumbered(s.tag)) for e in events for s in subscribers(e)),
        frozenset(_unnumbered(target.name) for target in targets if target.is_widget),
        (len(engine.players), engine.paused),
    }


def _settled(steps: Script | list[Step], earlier: Script = ()) -> Script:
    """The same steps with their fingers numbered, so that a trial's own names are free again."""
    numbers = count(1 + sum(step.verb == "press" for step in earlier))
    names: dict[str, str] = {}
    renamed = []
    for step in steps:
        if step.verb == "press":
            names[step.gives] = f"touch_{next(numbers)}"
        who, gives = (names.get(name, name) for name in (step.who, step.gives))
        renamed.append(step._replace(who=who, gives=gives))
    return tidy(renamed, given=(step.gives for step in earlier))


def _unnumbered(name: str) -> str:
    """Names that differ only in their numbers, as a list's rows do, count as one."""
    return re.sub(r"\d+", "", name)
