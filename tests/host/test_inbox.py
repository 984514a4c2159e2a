"""What waits for a room that is over its share."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tickwire.host.inbox import Inbox
from tickwire.protocol.client import MouseMove, PadAxis, TouchEnd, TouchMove
from tickwire.protocol.driver import Answer, Drop

KINDS = {
    "touch": lambda which, n: TouchMove([(which, n, 0)], seq=n),
    "mouse": lambda which, n: MouseMove(n, 0, seq=n),
    "stick": lambda which, n: PadAxis(0, which, n, seq=n),
    "end": lambda which, n: TouchEnd(which, 0, 0, seq=n),
}


def emptied(inbox):
    return [inbox.take() for _ in range(len(inbox.waiting))]


def history(messages, seat):
    """Where everything was at each of a seat's releases, and at the end."""
    state, states = {}, []
    for message in (message for sender, message in messages if sender == seat):
        match message:
            case TouchMove(points):
                state |= {finger: x for finger, x, _ in points}
            case MouseMove(x):
                state["mouse"] = x
            case PadAxis(_, axis, value):
                state["stick", axis] = value
            case _:
                states.append((message.seq, dict(state)))
    return [*states, state]


@settings(max_examples=50)
@given(st.lists(st.tuples(st.integers(1, 2), st.sampled_from(list(KINDS)), st.integers(0, 1))))
def test_merging_changes_nothing_that_a_release_or_the_end_can_see(script):
    def messages():
        return [(seat, KINDS[kind](which, n)) for n, (seat, kind, which) in enumerate(script, 1)]

    inbox = Inbox()
    merged = sum(inbox.put(*each) for each in messages())
    assert inbox.count(1) + inbox.count(2) == len(script) - merged
    taken = emptied(inbox)
    numbers = [message.seq for _, message in taken]
    assert numbers == sorted(numbers)
    for seat in (1, 2):
        assert history(taken, seat) == history(messages(), seat)


def test_any_number_of_moves_wait_as_one_of_bounded_size():
    inbox = Inbox()
    for finger in range(500):
        inbox.put(1, TouchMove([(finger, 0, 0)]))
    [(_, move)] = emptied(inbox)
    assert len(move.points) == 64


def test_a_new_connection_is_not_dropped_by_the_old_ones_end_but_keeps_its_answers():
    inbox = Inbox()
    for seat, message in [(1, MouseMove(0, 0)), (1, Answer("a")), (1, Drop()), (2, Drop())]:
        inbox.put(seat, message)
    inbox.forget(1)
    assert emptied(inbox) == [(1, Answer("a")), (2, Drop())]
