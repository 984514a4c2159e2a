"""Today's server, told what a release's page said, gives that page the same world to draw."""

import base64
import json
import shutil

import pytest

from tests.calling import PATIENCE
from tests.releases.old_client import OldClient
from tickwire import Room


@pytest.fixture
def first_differences(site, call):
    """`first_differences(game, transcript)` holds the session again, as far as the two agree."""

    def converse(game, transcript):
        server, rooms = site(game, stepped=True), []

        def make_room(game, **options):
            rooms.append(Room(game, **options | {"seed": 7}))
            return rooms[-1]

        server.app.state.host.make_room = make_room
        socket = call(server.url).socket
        then, now = OldClient(), OldClient()
        for line, text in enumerate(transcript.read_text("utf-8").splitlines(), 1):
            turn = json.loads(text)
            for message in turn["sent"]:
                socket.send(message)
            if turn["step"]:
                [room] = rooms
                server.call(room.step, 1 / 60)
                # With its clock stopped, the server sends what has changed when it hears a message.
                socket.send(json.dumps({"t": "Ack", "frame": now.frame}))
            news = [then.receive(base64.b64decode(data)) for data in turn["received"]]
            if not any(news):
                continue
            while now.frame == 0 or now.input < then.input or now.time < then.time:
                now.receive(socket.recv(PATIENCE))
                # Today's frames need not be numbered as those that the transcript confirms.
                socket.send(json.dumps({"t": "Ack", "frame": now.frame}))
            if found := [f"line {line}: {each}" for each in then.differences(now)]:
                return found
        assert then.cues, "The transcript stops before its first sound."
        return []

    return converse


@pytest.mark.parametrize("name", ["parade", "widgets"])
def test_an_old_page_is_understood_and_sent_the_same_world(first_differences, release, name):
    transcript = release / "transcripts" / f"{name}.jsonl"
    assert first_differences(release / "games" / name, transcript) == []


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("+ 0.37", "+ 0.38", "was at"),
        ("- 1.3 * n", "- 1.301 * n", "was at"),
        ("+ 0.21", "+ 0.22", "had rows at"),
        ('"Lifted"', '"Raised"', "text was 'Lifted'"),
        ('play_sound(scene, "click.wav")', "pass", "cues was"),
        ("marchers.pop().destroy()", "marchers.pop()", "nodes"),
    ],
)
def test_a_transcript_notices_another_world(
    first_differences, release, tmp_path, old, new, complaint
):
    game = shutil.copytree(release / "games" / "parade", tmp_path / "parade") / "game.py"
    game.write_text(game.read_text("utf-8").replace(old, new), "utf-8")
    assert complaint in "".join(first_differences(game, release / "transcripts" / "parade.jsonl"))
