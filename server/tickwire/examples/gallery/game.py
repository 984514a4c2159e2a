"""Every widget on one page, with the events that each one fires."""

from tickwire import (
    AnchorPreset,
    Button,
    Circle,
    Container,
    ContainerType,
    DrawingPad,
    Engine,
    Game,
    Image,
    Joystick,
    Object,
    Panel,
    Progressbar,
    Scaling,
    Scrollbar,
    ScrollbarType,
    ScrollView,
    Sprite,
    Text,
    TextEdit,
    TouchArea,
    play_sound,
    tween,
)
from tickwire.examples.gallery.mascot import Mascot

NIGHT, SURFACE, RAISED, LINE = "#0b1020", "#161d33", "#222b4a", "#33406b"
TEXT, MUTED, PINK, AMBER, GREEN = "#eef2ff", "#97a3c7", "#f72585", "#fbbf24", "#4ade80"
WIDTH, HEIGHT, GAP, HEADER = 168, 136, 8, 72
"""The size of a cell of the grid, the gap between cards, and the room kept for the title."""
INKS = {
    "Pink": PINK,
    "Amber": AMBER,
    "Green": GREEN,
    "Blue": "#4cc9f0",
    "Violet": "#a78bfa",
    "Orange": "#fb923c",
    "White": TEXT,
}


class Gallery:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.scene = scene = engine.scene
        scene.background = NIGHT
        for corner, tint in (AnchorPreset.TOP_LEFT, "#4338ca"), (AnchorPreset.BOTTOM_RIGHT, PINK):
            spot = Object(scene, anchor_preset=corner, alpha=0.5)
            Sprite(scene, "glow.png", size=(900, 900), pivot=(0.5, 0.5), color=tint, parent=spot)

        self.page = page = Object(scene)
        self.mascot = Mascot(page, feet=(36, 62))
        Text(scene, "Widget gallery", position=(76, 13), font_size=22, bold=True, parent=page)
        self.status = Text(scene, position=(76, 43), font_size=14, parent=page, name="status")
        self.status.text, self.status.color = "Try two fingers at once", MUTED
        self.grid = Container(
            scene, ContainerType.HORIZONTAL_WRAP, spacing=GAP, position=(0, HEADER), parent=page
        )
        self.cell_filled: float = HEIGHT
        self.buttons()
        self.hold()
        self.panel()
        self.field()
        self.joystick()
        self.nine_patch()
        self.slider()
        self.draggable()
        self.touch_area()
        self.scroll_view()
        self.drawing_pad()
        engine.on_view_changed.add("fit", self.fit)

    def fit(self) -> None:
        """Two columns upright and four on its side, scaled to the part clear of notches."""
        area = self.engine.safe_area
        columns = 4 if area.width > area.height else 2
        width, height = columns * (WIDTH + GAP) - GAP, 8 / columns * (HEIGHT + GAP) + HEADER
        room = min((area.width - 2 * GAP) / width, area.height / height)
        self.page.scale = scale = max(0.1, min(room, 1.5))
        self.page.x = area.x + (area.width - width * scale) / 2
        self.page.y = area.y + (area.height - height * scale) / 2
        self.grid.size = (width, 0)

    def say(self, event: str, sound: str = "") -> None:
        self.status.text, self.status.color = event, AMBER
        tween(self.status, 0.8, color=MUTED)
        if sound:
            play_sound(self.scene, f"{sound}.wav", volume=0.4)

    def card(self, title: str, height: float = HEIGHT) -> Sprite:
        """Add a card. Short ones share a cell, so that all stay large enough for a thumb."""
        if self.cell_filled + height > HEIGHT:
            self.cell = Sprite(self.scene, size=(WIDTH, HEIGHT), color="#0000", parent=self.grid)
            self.cell_filled = 0
        card = Sprite(self.scene, size=(WIDTH, height), color=SURFACE, corner_radius=14)
        card.parent, card.y = self.cell, self.cell_filled
        self.cell_filled += height + GAP
        Text(self.scene, title, position=(12, 9), font_size=12, color=MUTED, parent=card)
        return card

    def button(self, card: Sprite, label: str, y: float, width: float = 144) -> Button:
        button = Button(self.scene, label, size=(width, 44), parent=card, name=label.lower())
        button.position = (WIDTH - 12 - width, y)
        return button

    def buttons(self) -> None:
        card = self.card("Button")
        tap, lock = self.button(card, "Tap", 30), self.button(card, "Disable", 80)
        lock.color = RAISED

        def toggle(x: float, y: float) -> None:
            tap.disabled = not tap.disabled
            lock.label = "Enable" if tap.disabled else "Disable"
            self.say(f"disabled = {tap.disabled}", "click")

        tap.on_click.add("hop", lambda x, y: self.mascot.hop())
        tap.on_click.add("say", lambda x, y: self.say(f"on_click({x:.0f}, {y:.0f})", "jump"))
        tap.on_double_click.add("say", lambda x, y: self.say(f"on_double_click({x:.0f}, {y:.0f})"))
        lock.on_click.add("toggle", toggle)

    def hold(self) -> None:
        hold = self.button(self.card("Hold, then\nswitch apps", 64), "Hold", 10, width=68)
        hold.color, hold.scale_pressed = PINK, 0.95
        hold.on_press.add("mascot", self.mascot.crouch)
        hold.on_release.add("mascot", self.mascot.hop)
        hold.on_cancel.add("mascot", self.mascot.stand)
        hold.on_press.add("say", lambda: self.say("on_press()"))
        hold.on_release.add("say", lambda: self.say("on_release()", "jump"))
        hold.on_cancel.add("say", lambda: self.say("on_cancel(): no jump"))

    def field(self) -> None:
        card = self.card("TextEdit")
        field = TextEdit(self.scene, placeholder="Your name", max_text_size=12, name="field")
        field.parent, field.position, field.size, field.color = card, (12, 30), (144, 44), NIGHT
        hello = Text(self.scene, position=(12, 80), size=(144, 44), parent=card, name="hello")
        hello.font_size, hello.align, hello.vertical_align = 15, "center", "middle"

        count = Text(self.scene, position=(156, 9), font_size=12, parent=card, name="count")
        count.align = "right"

        def greet() -> None:
            left = field.max_text_size - len(field.text)
            count.text = f"{left} left" if left > 0 else "Full"
            count.color = MUTED if left > 0 else AMBER
            hello.text = f"Hello, {field.text or 'stranger'}!"

        greet()
        field.on_change.add("greet", greet)
        field.on_change.add("say", lambda: self.say("on_change()"))
        field.on_submit.add("say", lambda: self.say("on_submit()", "pickup"))
        field.on_submit.add("leave", lambda: setattr(field, "focused", False))

    def draggable(self) -> None:
        card = self.card("Draggable", 76)
        rings = [
            Circle(self.scene, 22, color=NIGHT, outline=LINE, position=centre, parent=card)
            for centre in ((44, 49), (128, 38))
        ]
        coin = Circle(self.scene, 20, color=AMBER, position=(44, 49), parent=card, name="coin")
        coin.draggable, coin.drag_bounds = True, (4, 4, WIDTH - 8, card.size.y - 8)
        Circle(self.scene, 12, color=AMBER, outline="#b45309", parent=coin)

        def drop(x: float, y: float) -> None:
            nearest = min((ring.position for ring in rings), key=coin.position.distance)
            tween(coin, 0.25, position=nearest, ease="back_out")
            self.say("on_drag_end()", "pickup")

        coin.ui.on_drag_end.add("snap", drop)

    def touch_area(self) -> None:
        card = self.card("TouchArea", 52)
        dot = Circle(self.scene, 10, color=GREEN, position=(128, 26), parent=card, name="dot")
        area = TouchArea(self.scene, size=card.size, parent=card, name="area")
        area.accessible_label = "Lead the dot"
        area.drive(dot, speed=300, bounds=(4, 4, *card.size - (8, 8)), keys=False)
        area.ui.on_pointer_down.add("say", lambda x, y: self.say("drive(): it follows you"))

    def scroll_view(self) -> None:
        inks = ScrollView(self.scene, size=(144, 98), parent=self.card("ScrollView"), name="inks")
        inks.position, inks.color, inks.accessible_label = (12, 28), NIGHT, "Ink colours"
        inks.on_scroll.add("say", lambda offset: self.say(f"on_scroll({offset:.0f})"))

        def add_row(name: str, y: float) -> None:
            def choose(x: float, y: float) -> None:
                self.pad.ink_color = INKS[name]
                self.say(f"ink_color = {INKS[name]}", "click")

            row = Button(self.scene, name, parent=inks, y=y, size=(130, 38), name=name.lower())
            row.color, row.label_color = RAISED, INKS[name]
            row.on_click.add("choose", choose)

        for index, name in enumerate(INKS):
            add_row(name, 40 * index)

    def drawing_pad(self) -> None:
        card = self.card("DrawingPad")
        pad = self.pad = DrawingPad(self.scene, ink_color=PINK, ink_width=3, name="pad")
        pad.parent, pad.position, pad.size, pad.color = card, (12, 30), (96, 94), NIGHT
        pad.accessible_label = "Drawing pad"
        pad.add_stroke([(16, 62), (32, 30), (48, 62), (64, 30), (80, 62)])
        pad.on_stroke_start.add("say", lambda stroke: self.say("on_stroke_start()"))
        pad.on_stroke_end.add("say", lambda stroke: self.say("on_stroke_end()"))
        pad.on_stroke_cancel.add("say", lambda stroke: self.say("on_stroke_cancel()"))
        undo, clear = self.button(card, "Undo", 30, 44), self.button(card, "Clear", 80, 44)
        undo.color = clear.color = RAISED
        undo.label_font_size = clear.label_font_size = 12
        undo.on_click.add("undo", lambda x, y: pad.undo())
        clear.on_click.add("clear", lambda x, y: pad.clear())

    def nine_patch(self) -> None:
        card = self.card("Nine-patch\nImage", 48)
        self.plate = Image(self.scene, "frame.png", patch_margin=48, scale=1 / 4, parent=card)
        self.plate.pivot, self.plate.position = (0.5, 0.5), (119, 24)

    def slider(self) -> None:
        card = self.card("Scrollbar, Progressbar", 80)
        slider = Scrollbar(self.scene, ScrollbarType.HORIZONTAL, step=0.6, bar_size=0.3)
        level = Progressbar(self.scene, fill_color=GREEN, position=(12, 68), size=(144, 6))
        slider.position, slider.size, slider.name = (12, 26), (144, 40), "slider"
        slider.parent = level.parent = card
        slider.accessible_label = level.accessible_label = "Size of the plate"

        def stretch(step: float) -> None:
            level.value, self.plate.size = step, (110 + 190 * step, 110 + 50 * step)

        stretch(slider.step)
        slider.on_change.add("stretch", stretch)
        slider.on_change.add("say", lambda step: self.say(f"on_change({step:.2f})"))

    def joystick(self) -> None:
        card = self.card("Joystick")
        stick = Joystick(self.scene, position=(34, 27), size=(100, 100), parent=card, name="stick")
        stick.on_change.add("look", self.mascot.look)
        stick.on_change.add("say", lambda x, y: self.say(f"on_change({x:.2f}, {y:.2f})"))

    def panel(self) -> None:
        panel = Panel(self.scene, "Drag me, resize me", name="panel", visible=False)
        panel.color, panel.header_color = RAISED, "#4338ca"
        panel.min_width, panel.min_height = 200, 190
        panel.on_move.add("say", lambda: self.say("on_move()"))
        panel.on_resize.add("say", lambda w, h: self.say(f"on_resize({w:.0f}, {h:.0f})"))
        words = "This text and the button are anchored to the panel's edges."
        note = Text(self.scene, words, font_size=15, color=TEXT, parent=panel)
        note.anchor_preset, note.layout.anchor_offsets = AnchorPreset.TOP_WIDE, (14, 14, -14, 74)
        close = Button(self.scene, "Close", size=(120, 44), parent=panel, name="close")
        close.anchor_preset, close.position_offset = AnchorPreset.CENTER_BOTTOM, (0, -14)

        def centre() -> None:
            panel.size, panel.drag_bounds = (270, 200), self.engine.safe_area
            panel.anchor_preset, panel.position_offset = AnchorPreset.CENTER, (0, 0)

        def show(x: float, y: float) -> None:
            panel.visible, panel.alpha = True, 0
            centre()
            tween(panel, 0.15, alpha=1)
            self.say("visible = True", "click")

        self.engine.on_view_changed.add("keep the panel in reach", centre)
        close.on_click.add("hide", lambda x, y: setattr(panel, "visible", False))
        self.button(self.card("Panel", 64), "Open", 10, width=68).on_click.add("show", show)


def setup(engine: Engine) -> None:
    Gallery(engine)


game = Game(setup, scaling=Scaling.NATIVE, title="Widget gallery")
