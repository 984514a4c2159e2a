"""A release's recordings replay on today's code, and still tell a changed game from their own."""

import shutil

import pytest

from tickwire.replay import Divergence

# For each game, what is changed, and the text that is replaced to change it.
CHANGES = {
    "widgets": {
        "place": ("position=(260, 120)", "position=(260.01, 120)"),
        "colour": ('"orchid"', '"plum"'),
        "text": ("Hello, ", "Hallo, "),
        "background": ("#101830", "#101831"),
        "widget": ("level.value = settings", "settings"),
        "save": ("known=True", "known=False"),
        "deletion": ('del settings["known"]', "pass"),
        "draw": ("hull.bring_to_front()", "hull.bring_to_front(), engine.random.random()"),
        "order": ("hull.bring_to_front()", "pass"),
        "sound": ("speed=1.5", "speed=1.25"),
        "music": ("0.2, volume=0,", "0.2, volume=0.1,"),
        "destruction": (", then=dot.destroy", ""),
        "pause": ("engine.pause_game_events(True)", "pass"),
    },
    "arena": {
        "place": ("body.position) * 2", "body.position) * 2.001"),
        "colour": ('"lightgreen"', '"green"'),
        "text": ("} left", "} went"),
        "private text": ("You are player", "You are number"),
        "save": ('"kicks", 0) + 1', '"kicks", 0) + 2'),
        "draw": ("camera.zoom = 1.5", "camera.zoom = 1.5; engine.random.random()"),
        "zoom": ("camera.zoom = 1.5", "camera.zoom = 1.6"),
        "own camera": ("look_at((160, 300))", "look_at((161, 300))"),
        "drop": ("else 0.4", "else 0.5"),
    },
    "moths": {
        "place": ("lamp:setPosition(x, y)", "lamp:setPosition(x + 0.01, y)"),
        "colour": ("0.3, 0.8, 0.9", "0.4, 0.8, 0.9"),
        "text": ('" moths"', '" bats"'),
        "save": ("effacé", "efface"),
        "draw": ("moth:setSize(32, 16)", "moth:setSize(32, 16) math.random()"),
    },
    "tower": {
        "place": ("position=(-3, 2, 0)", "position=(-3, 2, 0.01)"),
        "turn": ("(0, 90, 20)", "(0, 91, 20)"),
        "mass": ("mass=3", "mass=4"),
        "form": ("create_torus(0.6, 0.1)", "create_torus(0.6, 0.2)"),
        "colour": ('"gold"', '"khaki"'),
        "light": ("intensity = 2", "intensity = 3"),
        "camera": ("orbit(25, 5)", "orbit(26, 5)"),
        "save": ("= len(balls)", "= -len(balls)"),
        "draw": ("balls[0].destroy()", "balls[0].destroy(), engine.random.random()"),
    },
    "swarm": {
        "place": ("(x + 0.3, y)", "(x + 0.31, y)"),
        "plain rows": ("+= 61 *", "+= 62 *"),
        "scaled row": ("(50.06, 50.06)", "(50.07, 50.06)"),
        "child's rows": ("-= 0.3", "-= 0.31"),
        "row's turn": ("np.arange(12)", "np.arange(1, 13)"),
        "row's scale": ("= 1.75", "= 1.5"),
        "row's alpha": ("/ 24", "/ 25"),
        "scale": ("scale=2.5", "scale=2.6"),
        "text": ("Stirred", "Shaken"),
        "save": ('"flakes"] = snow.count', '"flakes"] = 0'),
        "draw": ("still.destroy()", "still.destroy(), chance.random()"),
    },
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_recording_replays_to_its_end(play, release, name):
    recording = release / "recordings" / f"{name}.tickwire"
    player = play.replay(release / "games" / name, recording)
    assert player.engine.frame_count > 100


@pytest.mark.parametrize(
    ("name", "change"), [(name, change) for name in CHANGES for change in CHANGES[name]]
)
def test_a_recording_notices_a_changed_game(play, release, tmp_path, name, change):
    game = shutil.copytree(release / "games" / name, tmp_path / name)
    [entry] = [*game.glob("game.py"), *game.glob("main.lua")]
    source, (old, new) = entry.read_text("utf-8"), CHANGES[name][change]
    assert source.count(old) == 1
    entry.write_text(source.replace(old, new), "utf-8")
    with pytest.raises(Divergence, match="there is a change in"):
        play.replay(game, release / "recordings" / f"{name}.tickwire")
