"""The score and the messages: flat objects, which are drawn on top of their scene's 3D."""

from collections.abc import Callable

from tickwire import (
    AnchorPreset,
    Button,
    Circle,
    EaseType,
    Image,
    Object,
    Progressbar,
    Scene,
    Text,
    tween,
)

TEXT, MUTED, AMBER, GREEN = "#eef2ff", "#97a3c7", "#fbbf24", "#4ade80"
SLATE = "#33406b"


class Hud:
    def __init__(
        self, scene: Scene, level: int, balls: int, start_over: Callable[[], object]
    ) -> None:
        self.scene = scene
        top = Object(scene, anchor_preset=AnchorPreset.TOP_LEFT, position_offset=(18, 16))
        Text(scene, f"Level {level}", parent=top, font_size=22, color=TEXT, bold=True, name="level")
        self.bar = Progressbar(scene, parent=top, position=(0, 34), size=(140, 8), fill_color=GREEN)
        self.bar.color = SLATE
        self.count = Text(scene, parent=top, position=(0, 49), font_size=14, color=MUTED)
        self.count.name = "count"
        back = Button(scene, "Back to level 1", parent=top, position=(0, 76), size=(140, 44))
        back.name, back.color, back.label_font_size = "start over", SLATE, 14
        back.visible = level > 1
        back.on_click.add("start over", lambda x, y: start_over())
        foot = Object(scene, anchor_preset=AnchorPreset.CENTER_BOTTOM, position_offset=(0, -26))
        self.hint = Text(scene, "Tap to throw. Drag to look around.", parent=foot, align="center")
        self.hint.y, self.hint.font_size, self.hint.color = -42, 16, TEXT
        self.balls = [
            Circle(scene, 8, parent=foot, position=(24 * (i - (balls - 1) / 2), 0), color=AMBER)
            for i in range(balls)
        ]

    def show(self, fallen: int, goal: int, balls: int) -> None:
        self.bar.value = fallen / goal
        self.count.text = f"{min(fallen, goal)} of {goal} bricks"
        self.hint.visible = balls == len(self.balls)
        for place, ball in enumerate(self.balls):
            ball.alpha = 1 if place < balls else 0.2

    def announce(self, news: str, detail: str, label: str, action: Callable[[], object]) -> None:
        scene = self.scene
        card = Object(scene, anchor_preset=AnchorPreset.CENTER, scale=0.7)
        back = Image(scene, parent=card, position=(-140, -100), size=(280, 190), color="#161d33f0")
        back.corner_radius = 20
        title = Text(scene, news, parent=card, font_size=30, bold=True, align="center", name="news")
        note = Text(scene, detail, parent=card, font_size=16, color=MUTED, align="center")
        title.y, note.y = -78, -34
        button = Button(scene, label, parent=card, position=(-116, 10), size=(232, 56), name="go")
        button.on_click.add("go", lambda x, y: action())
        tween(card, 0.35, scale=(1, 1), ease=EaseType.BACK_OUT)
