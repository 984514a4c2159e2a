"""A menu, and a form with every widget and flat shape."""

from tickwire import (
    AnchorPreset,
    Button,
    Circle,
    Container,
    ContainerType,
    Engine,
    Game,
    Image,
    Joystick,
    Line,
    Object,
    Panel,
    Polygon,
    Progressbar,
    QRCode,
    Scene,
    Scrollbar,
    ScrollbarType,
    Sound,
    Sprite,
    SpriteAnimation,
    Text,
    TextEdit,
    play_sound,
    tween,
)


def menu(scene: Scene) -> None:
    engine = scene.engine
    scene.background = "#101830"
    Text(scene, f"Visit {engine.settings['visits']}", anchor_preset=AnchorPreset.CENTER_TOP)
    QRCode(scene, "tickwire", position=(20, 40), size=80)
    column = Container(scene, spacing=12, anchor_preset=AnchorPreset.CENTER)
    Button(scene, "Play", parent=column).on_click.add("go", lambda x, y: engine.load_scene("form"))
    Button(scene, "Locked", parent=column, disabled=True)


def form(scene: Scene) -> None:
    engine, settings = scene.engine, scene.engine.settings
    status = Text(scene, "Ready", position=(10, 4), size=(200, 24), bold=True, name="status")
    name = TextEdit(scene, placeholder="Name", position=(10, 30), name="name")
    TextEdit(scene, password=True, position=(10, 80), name="pin")
    slider = Scrollbar(
        scene, ScrollbarType.HORIZONTAL, position=(10, 135), size=(200, 24), name="slider"
    )
    level = Progressbar(scene, 0.25, position=(10, 170), size=(200, 12))
    panel = Panel(
        scene, "Tools", can_move=True, can_resize=True, position=(10, 200), size=(160, 100)
    )
    Image(scene, "sheet.png", position=(8, 50), size=(48, 24), patch_margin=4, parent=panel)
    card = Sprite(scene, "sheet.png", position=(260, 40), draggable=True, name="card")
    card.slice_sheet(2)
    card.size = (48, 48)
    SpriteAnimation(scene, card, [0, 1], fps=6, loop=True).start()
    ship = Object(scene, position=(260, 260))
    hull = Polygon(scene, [(0, -12), (10, 10), (-10, 10)], outline="gray", parent=ship)
    Line(scene, [(0, 10), (0, 24), (6, 30)], width=3, parent=ship)
    stick = Joystick(
        scene, anchor_preset=AnchorPreset.BOTTOM_LEFT, position_offset=(12, -12), name="stick"
    )
    row = Container(scene, ContainerType.HORIZONTAL_WRAP, position=(10, 340), size=(340, 0))
    music = Sound(scene, "click.wav", looping=True, volume=0.5)
    music.play()

    def submit() -> None:
        settings.update(name=name.text, raw=name.text.encode(), known=True)
        status.text = f"Hello, {name.text}"

    def slide(step: float) -> None:
        level.value = settings["volume"] = step

    def drop(x: float, y: float) -> None:
        tween(card, 0.3, position=(260, 120), rotation=30, ease="back_out")

    def spark(x: float, y: float) -> None:
        dot = Circle(scene, 8, position=(engine.random.uniform(200, 340), 460), color="gold")
        tween(dot, 0.3, alpha=0, scale=2, color="red", then=dot.destroy)
        play_sound(scene, "click.wav", speed=1.5)
        hull.bring_to_front()
        hull.color = "orchid"

    def forget(x: float, y: float) -> None:
        del settings["known"]
        tween(music, 0.2, volume=0, then=music.stop)

    def pause(x: float, y: float) -> None:
        dialog = Scene(engine)
        Image(dialog, color="#000000a0", anchor_preset=AnchorPreset.FULL_LAYOUT)

        def resume(x: float, y: float) -> None:
            engine.pause_game_events(False)
            dialog.destroy()

        Button(dialog, "Resume", anchor_preset=AnchorPreset.CENTER).on_click.add("go", resume)
        engine.add_scene_layer(dialog)
        engine.pause_game_events(True)

    def fly() -> None:
        if ship.alive:
            ship.position += stick.value * 90 * engine.deltatime

    name.on_submit.add("submit", submit)
    slider.on_change.add("slide", slide)
    card.ui.on_drag_end.add("drop", drop)
    clicks = {"Spark": spark, "Forget": forget, "Pause": pause}
    for label, click in (clicks | {"Quit": lambda x, y: engine.load_scene("menu")}).items():
        Button(scene, label, parent=row).on_click.add("click", click)
    engine.on_update.add("fly", fly)


def setup(engine: Engine) -> None:
    engine.settings["visits"] = engine.settings.get("visits", 0) + 1
    engine.scene_manager.register_scene("menu", menu)
    engine.scene_manager.register_scene("form", form)
    engine.load_scene("menu")


game = Game(setup, canvas=(360, 640), name="widgets")
