"""The title, pause and game-over screens."""

from collections.abc import Callable

from tickwire import (
    AnchorPreset,
    Button,
    EaseType,
    Engine,
    Image,
    Object,
    Scene,
    Text,
    TextEdit,
    play_sound,
    tween,
)
from tickwire.examples.starfall import records
from tickwire.examples.starfall.arena import Arena
from tickwire.examples.starfall.fleet import DART, DRONE, HULK, Enemy, Ship
from tickwire.examples.starfall.look import AMBER, MUTED, RAISED, TEXT, sky

WIDTH, ROWS, NAME_LENGTH = 240, 8, 12


def title(scene: Scene) -> None:
    engine = scene.engine
    sky(scene)
    page = Object(scene, anchor_preset=AnchorPreset.CENTER)
    ship = Ship(scene, (0, -125))
    ship.parent, ship.scale, ship.name = page, 1.7, "emblem"
    tween(ship, 1.4, y=-135, loop=True, ping_pong=True, ease=EaseType.SINE_IN_OUT)
    for breed, place in [(DRONE, (-125, -130)), (DART, (105, -165)), (HULK, (145, -112))]:
        enemy = Enemy(scene, place, breed)
        enemy.parent, enemy.name, enemy.rotation = page, "ornament", 160
    line(page, "STARFALL", -78, 50, bold=True)
    line(page, "Left thumb flies. Right thumb fires.\nOr WASD and the mouse.", -8, 15, MUTED)
    button(page, "Play", 54, lambda: engine.load_scene("arena")).focused = True
    button(page, "Leaderboard", 120, lambda: engine.load_scene("leaderboard"), quiet=True)
    line(page, records.own(engine), 184, 16, AMBER, name="best")


def leaderboard(scene: Scene) -> None:
    engine, board = scene.engine, records.board(scene.engine)
    sky(scene)
    page = Object(scene, anchor_preset=AnchorPreset.CENTER)
    line(page, "Leaderboard", -196, 32, bold=True)
    button(page, "Menu", 140, lambda: engine.load_scene("title"), quiet=True).focused = True
    table = Object(scene, parent=page)

    def fill(changed: object = None) -> None:
        if not table.alive:
            return
        for child in list(table.children):
            child.destroy()
        entries, own = board.top(ROWS), board.entry(engine.current_player)
        if own is not None and own not in entries:
            entries[-1:] = [own]
        for row, entry in enumerate(entries):
            cells = [
                (entry.rank, -140, "right"),
                (entry.name[:NAME_LENGTH] or "Pilot", -126, "left"),
            ]
            for text, x, align in [*cells, (entry.score, 160, "right")]:
                cell = Text(scene, str(text), parent=table, position=(x, 34 * row - 140))
                cell.font_size, cell.align, cell.name = 18, align, f"row {row + 1}"
                cell.color = AMBER if entry == own else TEXT
        if not entries:
            line(table, "No scores yet. Be the first.", -30, 16, MUTED)

    fill()
    engine.on_leaderboard_changed.add("fill", fill)


def pause(scene: Scene) -> None:
    engine = scene.engine

    def leave() -> None:
        resume(engine)
        engine.load_scene("title")

    page = overlay(scene)
    line(page, "Paused", -110, 38, bold=True)
    button(page, "Resume", -36, lambda: resume(engine))
    button(page, "Menu", 34, leave, quiet=True)


def resume(engine: Engine) -> None:
    engine.scene_manager.remove_child_scene("pause")
    engine.system_resume()


def game_over(scene: Scene) -> None:
    engine, page = scene.engine, overlay(scene)
    [arena] = [arena for e in engine.scene.entities if (arena := Arena.of(e))]
    line(page, "Game over", -170, 20, MUTED)
    line(page, str(arena.score), -146, 60, bold=True, name="final score")
    if arena.score > arena.best_before:
        line(page, "A new best! Who did it?", -62, 16, AMBER)
        name = TextEdit(scene, engine.settings.get("name", ""), placeholder="Your name")
        name.parent, name.name, name.max_text_size = page, "name", NAME_LENGTH
        name.position, name.size = (-WIDTH / 2, -30), (WIDTH, 52)
        name.on_change.add("save", lambda: records.rename(engine, name.text))
    else:
        line(page, records.own(engine) or "Tip: keep flying while you fire", -34, 16, AMBER)
    button(page, "Play again", 44, lambda: engine.load_scene("arena"))
    button(page, "Menu", 112, lambda: engine.load_scene("title"), quiet=True)
    page.scale = 0.8
    tween(page, 0.35, scale=(1, 1), ease=EaseType.BACK_OUT)


def overlay(scene: Scene) -> Object:
    """Dim and shield all that lies below, and return the centre of the screen."""
    shade = Image(scene, color="#0b1020d9", corner_radius=0, anchor_preset=AnchorPreset.FULL_LAYOUT)
    shade.layout.ignore_safe_area = True
    return Object(scene, anchor_preset=AnchorPreset.CENTER)


def line(
    page: Object,
    text: str,
    y: float,
    size: float,
    color: str = TEXT,
    *,
    bold: bool = False,
    name: str = "",
) -> None:
    made = Text(page.scene, text, font_size=size, color=color, bold=bold, align="center", name=name)
    made.parent, made.y = page, y


def button(
    page: Object, label: str, y: float, action: Callable[[], object], *, quiet: bool = False
) -> Button:
    made = Button(page.scene, label, name=label.lower(), parent=page, size=(WIDTH, 56))
    made.position = (-WIDTH / 2, y)
    if quiet:
        made.color, made.label_color = RAISED, TEXT
    made.on_click.add(
        "sound", lambda x, y: play_sound(page.scene.engine.current_player, "click.wav")
    )
    made.on_click.add("action", lambda x, y: action())
    return made
