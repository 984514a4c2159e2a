"""One phone's or TV's private layer. Only the artist's ever holds the secret word."""

from collections.abc import Callable
from functools import partial

from tickwire import (
    Button,
    Circle,
    Color,
    Object,
    Player,
    QRCode,
    Scene,
    ScrollView,
    Sprite,
    Text,
    TextEdit,
    tween,
)
from tickwire.examples.doodle.easel import GOLD, GREEN, MUTED, NIGHT, PINK, RAISED, SURFACE, Easel
from tickwire.examples.doodle.match import FEWEST_PLAYERS, Guest, Match

TALL, WIDE = (360, 640), (720, 360)
INKS = {
    "Black": NIGHT,
    "Red": "#e11d48",
    "Yellow": "#f59e0b",
    "Green": "#16a34a",
    "Blue": "#2563eb",
}
ROW = 48


def button(parent: Object, label: str, x: float, width: float, act: Callable[[], object]) -> Button:
    made = Button(parent.scene, label, parent=parent, x=x, size=(width, 44), name=label.lower())
    made.on_click.add("act", lambda x, y: act())
    return made


class Screen:
    def __init__(self, match: Match, easel: Easel, player: Player) -> None:
        self.match, self.pad, self.player = match, easel.pad, player
        layer = Scene(match.engine)
        player.add_layer(layer)
        self.title = Text(layer, position=(180, 4), bold=True, align="center", name="title")
        self.side = Object(layer)
        self.typing, self.tools, self.hosting = (Object(layer, parent=self.side) for _ in "abc")
        self.note = Text(layer, parent=self.side, size=(340, 44), font_size=15, color=MUTED)
        self.note.align, self.note.vertical_align, self.note.name = "center", "middle", "note"

        self.field = TextEdit(layer, parent=self.typing, size=(252, 44), name="field")
        self.field.text = "" if match.guest(player.id) else player.settings.get("name", "")
        self.field.on_submit.add("send", self.send)
        self.go = button(self.typing, "Send", 260, 80, self.send)
        self.swatches: dict[str, Button] = {}
        for place, (name, ink) in enumerate(INKS.items()):
            choose = partial(self.choose_ink, ink)
            swatch = self.swatches[ink] = button(self.tools, name, 45 * place, 42, choose)
            swatch.label, swatch.accessible_label = "", name
            Circle(layer, 14, parent=swatch, position=(21, 22), color=ink, outline=MUTED)
        undo = button(self.tools, "Undo", 225, 56, easel.undo)
        clear = button(self.tools, "Clear", 284, 56, easel.clear)
        self.start = button(self.hosting, "Start", 0, 340, match.start)

        self.board = ScrollView(layer, parent=self.side, y=52, color=NIGHT, name="scores")
        self.board.accessible_label = "Scores"
        self.rows: dict[int, Row] = {}
        self.lock = button(self.board, "Lock", 0, 330, self.toggle_lock)
        for quiet in (undo, clear, self.lock):
            quiet.color, quiet.label_font_size = RAISED, 14
        self.corner = Object(layer, parent=self.side, y=-40)
        if player.is_display:
            QRCode(layer, match.engine.room.join_link, size=84, parent=self.corner)
        self.fit()

    def fit(self) -> None:
        """The controls and scores go under the paper, or beside it on a wide screen."""
        width, height = self.player.view.screen
        wide = width > height or self.player.is_display
        self.player.set_canvas_size(*(WIDE if wide else TALL))
        self.side.position = (370, 60) if wide else (10, 360)
        self.board.size = (340, 238 if wide else 220)

    def send(self) -> None:
        text, self.field.text = self.field.text, ""
        if guest := self.match.guest(self.player.id):
            self.match.guess(guest, text)
        else:
            self.match.add(self.player, text)

    def choose_ink(self, ink: str) -> None:
        self.pad.ink_color = ink
        self.refresh()

    def roll_scores(self) -> None:
        """Nobody can touch a TV, so its list scrolls down and up by itself."""
        if self.player.is_display and self.board.max_offset:
            share = abs(self.match.state.seconds % 12 - 6) / 6
            tween(self.board, 1, offset=self.board.max_offset * share)

    def toggle_lock(self) -> None:
        self.match.engine.room.locked = not self.match.engine.room.locked
        self.match.on_change.call()

    def refresh(self) -> None:
        match, state, me = self.match, self.match.state, self.match.guest(self.player.id)
        hosts, missing = match.host is self.player, FEWEST_PLAYERS - len(match.present())
        drawing = state.phase == "drawing" and state.artist == self.player.id
        self.title.text, self.title.color = self.headline(drawing), GOLD if drawing else "white"
        self.typing.visible = match.may_guess(me) if me else not self.player.is_display
        if not self.typing.visible:
            self.field.text = ""
        self.field.placeholder, self.go.label = (
            ("Your guess", "Send") if me else ("Your name", "Join")
        )
        self.field.max_text_size = 16 if me else 10
        self.tools.visible = drawing
        for ink, swatch in self.swatches.items():
            swatch.color = "white" if Color.of(ink) == self.pad.ink_color else RAISED
        self.hosting.visible = hosts and state.phase in ("lobby", "over")
        self.start.disabled = missing > 0
        self.start.label = f"Waiting for {missing} more" if missing > 0 else "Start a game"
        self.note.visible = not (self.typing.visible or drawing or self.hosting.visible)
        self.note.text = self.advice(missing)
        self.corner.visible = self.player.is_display and state.phase != "lobby"
        self.note.x, self.note.size = (90, (250, 44)) if self.corner.visible else (0, (340, 44))

        ranking = match.ranking()
        for id in [id for id in self.rows if match.guest(id) is None]:
            self.rows.pop(id).card.destroy()
        for place, guest in enumerate(ranking):
            row = self.rows[guest.id] = self.rows.get(guest.id) or Row(self.board, match, guest.id)
            row.show(guest, place, mine=guest is me, kicks=hosts and guest.id > self.player.id)
        self.lock.visible, self.lock.y = hosts, ROW * len(ranking)
        self.lock.label = "Let new players in" if match.engine.room.locked else "Lock the room"

    def headline(self, drawing: bool) -> str:
        match, phase = self.match, self.match.state.phase
        if phase == "drawing":
            return f"Draw: {match.word}" if drawing else " ".join("_" * len(match.word))
        if phase == "reveal":
            return f"It was: {match.word}"
        won = phase == "over" and match.ranking()
        return f"\u2068{won[0].name}\u2069 wins!" if won else "Draw and guess"

    def advice(self, missing: int) -> str:
        room, phase = self.match.engine.room, self.match.state.phase
        if self.player.is_display and phase != "lobby":
            return "The room is locked" if room.locked else f"Join with the code {room.code}"
        if phase == "drawing":
            return "You got it! Don't tell."
        if phase == "reveal":
            return "Get ready…"
        host = self.match.host and self.match.guest(self.match.host.id)
        if missing > 0 or not host:
            return f"Waiting for {missing} more"
        return f"Waiting for \u2068{host.name}\u2069 to start"


class Row:
    """A line of the scoreboard. The host's has a button that kicks, on its second tap."""

    def __init__(self, board: ScrollView, match: Match, id: int) -> None:
        self.match, self.id, layer = match, id, board.scene
        card = self.card = Sprite(layer, parent=board, size=(330, 44), corner_radius=12)
        self.name = Text(layer, parent=card, position=(12, 4), font_size=16, bold=True, name="who")
        self.said = Text(layer, parent=card, position=(12, 24), font_size=13, name="said")
        self.score = Text(layer, parent=card, y=11, font_size=18, color=GOLD, align="right")
        self.kick = button(card, "Kick", 274, 56, self.confirm)
        self.kick.label_font_size = 13
        self.relent()

    def relent(self) -> None:
        self.kick.label, self.kick.color = "Kick", RAISED

    def confirm(self) -> None:
        if self.kick.label == "Kick":
            self.kick.label, self.kick.color = "Sure?", PINK
            tween(self.kick, 3, then=self.relent)
        elif player := self.match.player(self.id):
            player.kick()

    def show(self, guest: Guest, place: int, *, mine: bool, kicks: bool) -> None:
        away = guest not in self.match.present()
        self.card.y, self.card.color = ROW * place, RAISED if mine else SURFACE
        self.card.alpha, self.name.text = 0.5 if away else 1, guest.name
        self.said.text = "is away" if away else guest.said
        self.said.color = GREEN if guest.solved else MUTED
        self.name.y = 4 if self.said.text else 12
        self.score.text, self.score.x = f"{guest.score:,}", 264 if kicks else 316
        self.kick.visible = kicks
