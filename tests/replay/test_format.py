import codecs
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.replay import sparks
from tickwire.protocol.client import Note, TouchStart
from tickwire.protocol.driver import Join
from tickwire.replay import Recording, RecordingError, RecordingRoom


@pytest.fixture(scope="module")
def clean():
    room = RecordingRoom(sparks.game, seed=1)
    room.receive(1, Join())
    room.receive(1, TouchStart(0, 10, 10))
    room.receive(1, Note("chat", "two\nlines\u2028\r é"))
    for _ in range(3):
        room.step(0.02)
        room.drain()
    room.close()
    return room.recording()


def test_every_line_is_json(clean):
    header, *entries = map(json.loads, clean.splitlines())
    assert header == {"format": "tickwire recording", "version": 2}
    kinds = ["open", *["receive"] * 3, *["step", "drain"] * 3, "close", "end"]
    assert [entry[1] for entry in entries] == kinds


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b" \n"),
        lambda data: data.rstrip(),
        lambda data: data + b"\n\n",
    ],
    ids=["byte-order mark", "CRLF", "trailing spaces", "no last newline", "blank lines"],
)
def test_an_editors_way_of_saving_changes_nothing(clean, resave):
    assert Recording.parse(resave(clean)) == Recording.parse(clean)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "line 1: this is not the start"),
        (lambda data: b"\x89PNG\r\n", "line 1: this is not the start"),
        (lambda data: data.decode().encode("utf-16"), "line 1: .* UTF-8"),
        (lambda data: data.replace(b'"version":2', b'"version":3'), "line 1: .*format 3.*Upgrade"),
        (lambda data: data.replace(b'"x":10', b'"x":11'), "line 4: .*edited"),
        (lambda data: data.replace(data.splitlines(True)[5], b""), "line 6: .*removed"),
        (lambda data: data + data, "line 13: .*more follows"),
        (lambda data: data[:-5], "line 13: .*cut short"),
    ],
)
def test_damage_is_reported_with_its_line(clean, damage, message):
    with pytest.raises(RecordingError, match=message):
        Recording.parse(damage(clean))


def test_a_cut_at_any_byte_is_refused_on_the_last_line_that_is_left(clean):
    for length in range(1, len(clean) - 1):
        cut = clean[:length]
        with pytest.raises(RecordingError, match=f"line {len(cut.splitlines())}:"):
            Recording.parse(cut)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_any_changed_byte_is_refused_on_its_own_line(clean, data):
    at = data.draw(st.integers(0, len(clean) - 1).filter(lambda at: clean[at] != ord("\n")))
    byte = data.draw(st.integers(33, 255).filter(lambda byte: byte != clean[at]))
    line = clean.count(b"\n", 0, at) + 1
    with pytest.raises(RecordingError, match=f"line {line}:"):
        Recording.parse(clean[:at] + bytes([byte]) + clean[at + 1 :])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(RecordingError, match=r"absent\.tickwire cannot be read"):
        Recording.load(tmp_path / "absent.tickwire")
