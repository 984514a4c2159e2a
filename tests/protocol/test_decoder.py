"""Fuzzes the decoder, and a room with all that gets past it."""

import json
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tickwire import Room
from tickwire.examples.gallery.game import game
from tickwire.protocol.client import ClientMessage, ProtocolError, decode
from tickwire.protocol.driver import Drop, Join

KINDS = get_args(ClientMessage)

numbers = st.integers(0, 6) | st.floats(0, 700) | st.integers() | st.floats()
anything = st.recursive(
    st.none() | st.booleans() | numbers | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=6,
)
plausible = {
    "points": st.lists(st.tuples(st.integers(0, 3), numbers, numbers), max_size=3),
    "screen": st.fixed_dictionaries({"width": st.integers(0, 900), "height": st.integers(0, 3)}),
    "topic": st.sampled_from(["ui.edit", "ui.focus", "ui.activate", "ui.blur", "sound", "?"]),
    "body": anything,
    "seq": st.just(0),
    **dict.fromkeys(("hidden", "entered", "down", "repeat", "display"), st.booleans()),
    **dict.fromkeys(("x", "y"), st.floats(0, 700) | numbers),
}


def shaped(kind, value_of):
    fields = {name: value_of(name) for name in kind.__struct_fields__}
    return st.fixed_dictionaries({"t": st.just(kind.__name__), **fields}).map(json.dumps)


nearly_right = st.one_of([shaped(k, lambda n: plausible.get(n, st.integers(0, 3))) for k in KINDS])
misshapen = st.one_of([shaped(kind, lambda name: anything) for kind in KINDS])


@settings(max_examples=300)
@given(st.binary() | st.text() | misshapen | nearly_right.map(lambda text: text[:-3]))
def test_any_data_gives_a_message_or_a_protocol_error(data):
    try:
        assert isinstance(decode(data), KINDS)
    except ProtocolError as error:
        assert str(error).startswith("Malformed message: ")


def test_deep_nesting_is_refused():
    with pytest.raises(ProtocolError):
        decode('{"t": "Note", "topic": "a", "body": ' + "[" * 16000)


@settings(max_examples=60)
@given(st.lists(nearly_right, min_size=10, max_size=30))
def test_no_messages_break_a_room_or_leave_a_finger_down(texts):
    room = Room(game, seed=0)
    failures = []
    room.engine.crash_handler = failures.append
    room.receive(1, Join())
    for text in texts:
        try:
            room.receive(1, decode(text))
        except ProtocolError:
            room.receive(1, Join())
        room.step(1 / 60)
        room.drain()
    room.receive(1, Drop())
    assert (failures, room.engine.input.num_touches()) == ([], 0)
