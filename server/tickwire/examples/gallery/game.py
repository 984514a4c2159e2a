"""Every widget on one page, with the events that each one fires."""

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
    Panel,
    Progressbar,
    Scaling,
    Scrollbar,
    ScrollbarType,
    Sprite,
    Text,
    TextEdit,
)

SURFACE, RAISED, TEXT, MUTED, PINK = "#161d33", "#222b4a", "#eef2ff", "#97a3c7", "#f72585"
WIDTH, HEIGHT, GAP, HEADER = 168, 140, 8, 64
"""The size of a card, the gap between cards, and the room that is kept for the title."""


class Gallery:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.scene = engine, engine.scene
        self.heading("Widget gallery", 8, 22, TEXT).bold = True
        self.status = self.heading("Try two fingers at once", 38, 14, MUTED)
        self.status.name = "status"
        self.grid = Container(
            self.scene,
            ContainerType.HORIZONTAL_WRAP,
            spacing=GAP,
            anchor_preset=AnchorPreset.CENTER,
            position_offset=(0, HEADER / 2 - GAP),
        )
        self.grid.pivot = (0.5, 0.5)
        self.buttons()
        self.hold()
        self.joystick()
        self.slider()
        self.field()
        self.draggables()
        self.nine_patch()
        self.panel()
        engine.on_view_changed.add("fit", self.fit)

    def fit(self) -> None:
        """Two columns upright and four on its side, shrunk if the screen is small."""
        area = self.engine.safe_area
        columns = 4 if area.width > area.height else 2
        width, height = columns * (WIDTH + GAP) - GAP, 8 / columns * (HEIGHT + GAP) - GAP
        self.grid.size = (width, height)
        room = min((area.width - 2 * GAP) / width, (area.height - HEADER - GAP) / height)
        self.grid.scale = max(0.1, min(room, 1.5))

    def say(self, text: str) -> None:
        self.status.text = text

    def heading(self, text: str, y: float, size: float, color: str) -> Text:
        return Text(
            self.scene,
            text,
            font_size=size,
            color=color,
            align="center",
            anchor_preset=AnchorPreset.CENTER_TOP,
            position_offset=(0, y),
        )

    def card(self, title: str) -> Sprite:
        card = Sprite(
            self.scene, size=(WIDTH, HEIGHT), color=SURFACE, corner_radius=12, parent=self.grid
        )
        Text(self.scene, title, position=(12, 8), font_size=13, color=MUTED, parent=card)
        return card

    def button(self, card: Sprite, label: str, y: float, height: float = 44) -> Button:
        return Button(
            self.scene, label, position=(12, y), size=(144, height), parent=card, name=label.lower()
        )

    def buttons(self) -> None:
        card = self.card("Button")
        tap, lock = self.button(card, "Tap", 32), self.button(card, "Disable", 84)
        lock.color = RAISED

        def toggle(x: float, y: float) -> None:
            tap.disabled = not tap.disabled
            lock.label = "Enable" if tap.disabled else "Disable"

        tap.on_click.add("say", lambda x, y: self.say(f"on_click({x:.0f}, {y:.0f})"))
        tap.on_double_click.add("say", lambda x, y: self.say(f"on_double_click({x:.0f}, {y:.0f})"))
        lock.on_click.add("toggle", toggle)

    def hold(self) -> None:
        hold = self.button(self.card("Hold, then switch apps"), "Hold", 32, height=96)
        hold.color, hold.scale_pressed = PINK, 0.95
        hold.on_press.add("say", lambda: self.say("on_press()"))
        hold.on_release.add("say", lambda: self.say("on_release()"))
        hold.on_cancel.add("say", lambda: self.say("on_cancel()"))

    def joystick(self) -> None:
        card = self.card("Joystick")
        stick = Joystick(self.scene, position=(32, 28), size=(104, 104), parent=card, name="stick")
        stick.on_change.add("say", lambda x, y: self.say(f"on_change({x:.2f}, {y:.2f})"))

    def slider(self) -> None:
        card = self.card("Scrollbar, Progressbar")
        slider = Scrollbar(
            self.scene,
            ScrollbarType.HORIZONTAL,
            step=0.4,
            bar_size=0.3,
            position=(12, 40),
            size=(144, 44),
            parent=card,
            name="slider",
            accessible_label="Level",
        )
        level = Progressbar(
            self.scene,
            slider.step,
            fill_color="#4ade80",
            position=(12, 102),
            size=(144, 16),
            parent=card,
            name="level",
            accessible_label="Level",
        )

        def show(step: float) -> None:
            level.value = step
            self.say(f"on_change({step:.2f})")

        slider.on_change.add("show", show)

    def field(self) -> None:
        card = self.card("TextEdit")
        field = TextEdit(
            self.scene,
            placeholder="Your name",
            max_text_size=12,
            position=(12, 36),
            size=(144, 48),
            color="#0b1020",
            parent=card,
            name="field",
        )
        hello = Text(self.scene, position=(12, 92), size=(144, 40), font_size=15, parent=card)
        field.on_change.add("greet", lambda: setattr(hello, "text", f"Hello, {field.text}"))
        field.on_submit.add("say", lambda: self.say("on_submit()"))

    def draggables(self) -> None:
        card = self.card("Draggable")
        Sprite(self.scene, position=(12, 108), size=(144, 4), color=RAISED, parent=card)
        free = Circle(self.scene, 24, color="#fbbf24", position=(110, 58), parent=card, name="disc")
        railed = Sprite(
            self.scene, size=(44, 44), corner_radius=10, color=PINK, position=(12, 88), parent=card
        )
        railed.drag_axis = "x"
        for piece in (free, railed):
            piece.draggable, piece.drag_bounds = True, (12, 8, 144, 124)
            piece.ui.on_drag_end.add("say", lambda x, y: self.say("on_drag_end()"))

    def nine_patch(self) -> None:
        card = self.card("Nine-patch Image")
        for position, size in (((12, 32), (48, 96)), ((68, 32), (88, 96))):
            Image(
                self.scene, "frame.png", patch_margin=16, position=position, size=size, parent=card
            )

    def panel(self) -> None:
        panel = Panel(
            self.scene, "Drag me, resize me", size=(260, 220), name="panel", visible=False
        )
        panel.min_width, panel.min_height = 200, 180
        panel.on_move.add("say", lambda: self.say("on_move()"))
        panel.on_resize.add("say", lambda width, height: self.say(f"on_resize({width}, {height})"))
        words = "This text and the button are anchored to the panel's edges."
        note = Text(self.scene, words, font_size=15, color=MUTED, parent=panel)
        note.anchor_preset, note.layout.anchor_offsets = AnchorPreset.TOP_WIDE, (14, 12, -14, 72)
        close = Button(
            self.scene,
            "Close",
            size=(120, 44),
            parent=panel,
            anchor_preset=AnchorPreset.CENTER_BOTTOM,
            position_offset=(0, -14),
        )

        def show(x: float, y: float) -> None:
            panel.visible = True
            panel.anchor_preset, panel.position_offset = AnchorPreset.CENTER, (0, 0)

        close.on_click.add("hide", lambda x, y: setattr(panel, "visible", False))
        self.button(self.card("Panel"), "Open", 56).on_click.add("show", show)


def setup(engine: Engine) -> None:
    Gallery(engine)


game = Game(setup, scaling=Scaling.NATIVE, title="Widget gallery")
