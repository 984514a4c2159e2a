"""Holds Event to a list, under random edits made between calls and from inside them."""

import copy

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tickwire import Event

TAGS = st.sampled_from(["a", "b", "ab", "c"])
PLAIN = st.one_of(
    st.tuples(st.just("remove"), TAGS),
    st.tuples(st.just("remove_by_tag_substring"), TAGS),
    st.tuples(st.sampled_from(["clear", "toggle", "call", "fail"])),
)
ORDERS = st.recursive(
    PLAIN, lambda inner: st.tuples(st.just("add"), TAGS, st.lists(inner, max_size=3)), max_leaves=6
)


class Model:
    """The rules, written as plainly as they can be."""

    def __init__(self):
        self.entries, self.enabled, self.family = [], True, [self]

    def __copy__(self):
        twin = Model()
        twin.entries, twin.enabled, twin.family = list(self.entries), self.enabled, self.family
        self.family.append(twin)
        return twin

    @property
    def tags(self):
        return tuple(tag for tag, _ in self.entries)

    def add(self, tag, fn):
        self.remove(tag)
        self.entries.append((tag, fn))

    def remove(self, tag):
        self.entries = [entry for entry in self.entries if entry[0] != tag]

    def remove_by_tag_substring(self, text):
        self.entries = [entry for entry in self.entries if text not in entry[0]]

    def clear(self):
        self.entries = []

    def call(self, *args):
        for entry in list(self.entries) if self.enabled else []:
            try:
                if entry in self.entries:
                    entry[1](*args)
            except LookupError:
                for member in self.family:
                    member.entries = [other for other in member.entries if other != entry]


def obey(event, order, log, depth):
    match order:
        case ("add", tag, orders):

            def handler(caller, depth):
                log.append((tag, depth))
                for inner in orders:
                    obey(caller, inner, log, depth)

            event.add(tag, handler)
        case ("call",) if depth < 3:
            event.call(event, depth + 1)
        case ("fail",) if depth > 0:
            raise LookupError
        case ("toggle",):
            event.enabled = not event.enabled
        case (("remove" | "remove_by_tag_substring" | "clear") as method, *args):
            getattr(event, method)(*args)


class Delegates(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.pairs, self.logs = [(Event(), Model())], ([], [])

    @rule(which=st.integers(0, 3), order=ORDERS)
    def edit_then_call(self, which, order):
        for event, log in zip(self.pairs[which % len(self.pairs)], self.logs, strict=True):
            obey(event, order, log, 0)
            obey(event, ("call",), log, 0)

    @rule(which=st.integers(0, 3), tag=TAGS, orders=st.lists(ORDERS, max_size=3))
    def add(self, which, tag, orders):
        for event, log in zip(self.pairs[which % len(self.pairs)], self.logs, strict=True):
            obey(event, ("add", tag, orders), log, 0)

    @rule()
    def duplicate(self):
        if len(self.pairs) < 3:
            self.pairs.append(tuple(map(copy.copy, self.pairs[-1])))

    @invariant()
    def agree(self):
        assert self.logs[0] == self.logs[1]
        for event, model in self.pairs:
            assert (event.tags, event.enabled) == (model.tags, model.enabled)


TestDelegates = Delegates.TestCase
TestDelegates.settings = settings(max_examples=100, stateful_step_count=25)
