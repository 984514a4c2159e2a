"""What everyone sees alike: the paper, the clock, the invitation and the all-time best."""

from tickwire import DrawingPad, Emitter, Progressbar, QRCode, Sprite, Text, play_sound
from tickwire.examples.doodle.match import TURN_SECONDS, Match

NIGHT, SURFACE, RAISED, MUTED = "#0b1020", "#161d33", "#222b4a", "#97a3c7"
BLUE, PINK, GOLD, GREEN = "#4cc9f0", "#f72585", "#fbbf24", "#4ade80"
PLACE, SIZE = (10, 60), (340, 290)


class Easel:
    def __init__(self, match: Match) -> None:
        self.match = match
        scene, room = match.engine.scene, match.engine.room
        scene.background = NIGHT
        self.pad = pad = DrawingPad(scene, position=PLACE, size=SIZE, color="#fffdf5", name="pad")
        pad.corner_radius, pad.max_points, pad.accessible_label = 14, 15_000, "The drawing"
        pad.load(room.settings.get("drawing", ""))
        pad.on_stroke_end.add("save", lambda stroke: self.save())
        self.round = Text(scene, position=(180, 36), font_size=12, color=MUTED, align="center")
        self.clock = Progressbar(scene, position=(24, 53), size=(312, 4), name="clock")
        self.clock.accessible_label = "Time left"

        self.invitation, self.fame = (
            Sprite(scene, position=PLACE, size=SIZE, color=SURFACE, corner_radius=14) for _ in "ab"
        )
        QRCode(scene, room.join_link, size=180, position=(80, 14), parent=self.invitation)
        address = room.join_link.partition("://")[2].partition("?")[0]
        for card, words, y, size, color in [
            (self.invitation, room.code, 198, 34, GOLD),
            (self.invitation, f"Scan, or type it at {address}join", 244, 11, MUTED),
            (self.invitation, "On a TV, type it there and choose Watch", 262, 11, MUTED),
            (self.fame, "Best of all time", 18, 20, GOLD),
        ]:
            line = Text(scene, words, parent=card, position=(170, y), font_size=size, color=color)
            line.align, line.bold = "center", size > 12
        self.best = [
            (
                Text(scene, parent=self.fame, position=(28, y), font_size=17, name="best"),
                Text(scene, parent=self.fame, position=(312, y), font_size=17, align="right"),
            )
            for y in range(60, 270, 31)
        ]
        match.on_second.add("clock", self.show_time)
        match.on_turn.add("fresh paper", self.clear)
        match.on_turn.add("black ink", lambda: setattr(pad, "ink_color", NIGHT))
        match.on_solved.add("cheer", self.cheer)

    def refresh(self) -> None:
        state = self.match.state
        artist = self.match.player(state.artist) if state.phase == "drawing" else None
        self.pad.artist, self.pad.disabled = artist, artist is None
        self.invitation.visible, self.fame.visible = state.phase == "lobby", state.phase == "over"
        self.pad.visible = state.phase in ("drawing", "reveal")
        entries = iter(self.match.all_time.top(len(self.best)))
        for name, score in self.best:
            entry = next(entries, None)
            name.text = f"{entry.rank}.  \u2068{entry.name}\u2069" if entry else ""
            score.text = f"{entry.score:,}" if entry else ""
        self.show_time()

    def show_time(self) -> None:
        state = self.match.state
        drawing = self.clock.visible = state.phase == "drawing"
        self.round.text = f"Round {state.round} · {state.seconds} s" if drawing else ""
        self.clock.value = state.seconds / TURN_SECONDS
        self.clock.fill_color = PINK if state.seconds <= 10 else BLUE

    def save(self) -> None:
        self.match.engine.room.settings["drawing"] = self.pad.save_text()

    def undo(self) -> None:
        self.pad.undo()
        self.save()

    def clear(self) -> None:
        self.pad.clear()
        self.save()

    def cheer(self) -> None:
        play_sound(self.pad.scene, "pickup.wav", volume=0.5)
        confetti = Emitter(self.pad.scene, burst=70, speed=(80, 380), palette=[BLUE, PINK, GOLD])
        confetti.position, confetti.gravity, confetti.shape = (180, 200), (0, 400), "square"
        confetti.finish()
