"""One held finger, and the four futures of that moment."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tickwire.testing.shaker import pictures
from tickwire.testing.shaker.pictures import Picture
from tickwire.testing.shaker.rig import Session
from tickwire.testing.shaker.steps import Script, Step, tidy, wait

FINGER = "finger"
_NEXT_FINGER = "next_finger"

Future = Literal["interrupted", "held", "lifted", "unpressed"]


class Interruption(NamedTuple):
    """A way in which a phone takes a finger away. Afterwards the page is as it was before."""

    words: str
    verbs: tuple[str, ...]
    frames: int = 0
    """How long passes between the first verb and the second."""
    late: int = 0
    """How many of those frames pass before the room can know that the finger has gone."""

    def script(self, who: str) -> Script:
        first, *rest = (Step(FINGER if verb == "cancel" else who, verb) for verb in self.verbs)
        return (first, *wait(self.frames), *rest)


CANCEL = Interruption("the system cancels the finger", ("cancel",))
CANCEL_ALL = Interruption("a call cancels every finger", ("cancel_all",))
LEAVE = Interruption("its player leaves", ("leave",))
DROP = Interruption("the connection drops", ("drop", "restore"))
STALL = Interruption("the link stalls", ("stall", "restore"), frames=130, late=120)
INTERRUPTIONS = (
    CANCEL,
    CANCEL_ALL,
    Interruption("the page loses the focus", ("blur",)),
    Interruption("the player switches apps", ("background", "foreground")),
    Interruption("the phone is turned", ("rotate", "rotate")),
    DROP,
    Interruption("the page is reloaded", ("reload",)),
    STALL,
)


@dataclass(frozen=True)
class Trial:
    """After `before`, a finger presses, and does what is in `hold`."""

    before: Script
    press: Step
    hold: Script
    interruption: Interruption = CANCEL
    again: bool = False
    """Whether a new finger then repeats the gesture, to show state that no frame draws."""
    patience: int = 0
    """Frames added to the wait before the later pictures."""
    luck: int = 0
    """Unless 0, every future draws the same chances in each frame, whatever it drew before."""

    @property
    def slides_again(self) -> bool:
        """Whether the finger slides, and an earlier one did too."""
        parts = (self.before, self.hold)
        return all(any(step.verb in ("move_to", "drag") for step in part) for part in parts)

    def held_until(self, interruption: Interruption) -> Trial:
        """With another interruption, which comes when the room would have learnt of this one."""
        hold = tidy(self.hold + wait(self.interruption.late), given=[FINGER])
        return replace(self, hold=hold, interruption=interruption)

    def opening(self, future: Future) -> Script:
        """The steps up to the moment when the futures part, and each one's own way of parting."""
        return tidy((*self.before, *self._gesture(future)))

    def _gesture(self, future: Future) -> Script:
        interruption = self.interruption
        gesture = self.hold if future == "unpressed" else (self.press, *self.hold)
        ending, late = interruption.script(self.press.who), wait(interruption.late)
        if future == "held":
            ending = late + wait(interruption.frames)
        elif future == "interrupted":
            ending += late
        else:
            # These two are interrupted as well, so that a pause menu is no difference.
            ending = (*late, Step(FINGER, "lift"), *(() if interruption is CANCEL else ending))
        return tidy((*gesture, *ending), given=(step.gives for step in self.before))

    def legs(self) -> list[Script]:
        """What every future does next. A picture is taken after each leg."""
        if not self.again:
            return [wait(n) for n in (2, 8, 8, 36 + self.patience, 13, 13)]
        press = self.press._replace(gives=_NEXT_FINGER)
        hold = [s._replace(who=_NEXT_FINGER) if s.who == FINGER else s for s in self.hold]
        lift = Step(_NEXT_FINGER, "lift")
        return [wait(40 + self.patience), (press, *hold, *wait(4)), (lift, *wait(8))]

    def play(self, session: Session, future: Future) -> list[Picture]:
        session.play(self.before)
        session.luck = self.luck
        session.play(self._gesture(future))
        taken = []
        for leg in self.legs():
            session.play(leg)
            taken.append(pictures.take(session.player))
        return taken

    def other_fingers(self) -> list[str]:
        """The fingers of `before` that are still down when this one presses."""
        down = [step.gives for step in self.before if step.verb == "press"]
        lifted = {step.who for step in self.before if step.verb == "lift"}
        return [name for name in down if name not in lifted]
