"""What one device has to itself: its view of the rink, its words, and where its finger goes."""

from tickwire import (
    AnchorPreset,
    Button,
    Camera,
    CameraType,
    Object,
    Player,
    QRCode,
    Scene,
    Sprite,
    Text,
    TouchArea,
    tween,
)
from tickwire.examples.hockey.rink import CENTRE, COLORS, NAMES, SIDEWAYS, SIZE

TEXT, MUTED, AMBER, CARD = "#eef2ff", "#97a3c7", "#fbbf24", "#222b4a"


class Seat:
    """A player's own goal is at the bottom, or on the left of a wide screen. A TV sits as Blue."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.side = None if player.is_display else player.index
        self.camera = player.camera = Camera(player.engine.scene, CameraType.UI)
        layer = self.layer = Scene(player.engine)
        player.add_layer(layer)
        self.hand = TouchArea(layer, accessible_label="Mallet")
        self.hand.anchor_preset = AnchorPreset.FULL_LAYOUT
        self.hand.layout.ignore_safe_area = True
        self.middle = Object(layer)
        self.scores = [self.build_score(side) for side in (0, 1)]
        self.build_banner()
        self.build_invitation()
        self.build_result()
        self.follow_screen()
        self.arrange()

    def follow_screen(self) -> bool:
        """Turn the rink if the phone has been turned, and say whether it was."""
        view = self.player.view
        canvas = SIDEWAYS if view.screen.x > view.screen.y else SIZE
        if self.player.is_display or canvas == view.canvas:
            return False
        self.player.release_input()  # The point under a finger is now another part of the rink.
        self.player.set_canvas_size(*canvas)
        self.arrange()
        return True

    def arrange(self) -> None:
        canvas, near = self.player.view.canvas, self.side or 0
        self.camera.rotation = 180 * near - (90 if canvas == SIDEWAYS else 0)
        self.camera.look_at(CENTRE)
        self.middle.position = canvas / 2
        places = [(-52, -182), (52, -182)] if canvas == SIDEWAYS else [(-148, 8), (-148, -80)]
        self.scores[near].position, self.scores[1 - near].position = places
        self.banner.y = 122 if canvas == SIDEWAYS else -160

    def line(self, parent: Object, name: str, y: float, size: float, color: str = TEXT) -> Text:
        text = Text(self.layer, name=name, parent=parent, y=y, font_size=size, color=color)
        text.align, text.bold = "center", size >= 20
        return text

    def card(self, name: str, width: float, height: float, radius: float = 20) -> Object:
        """A rounded sheet in the middle of the rink. Its children count from its centre."""
        card = Object(self.layer, name=name, parent=self.middle, visible=False)
        sheet = Sprite(self.layer, parent=card, size=(width, height), pivot=(0.5, 0.5))
        sheet.color, sheet.corner_radius = CARD, radius
        return card

    def build_score(self, side: int) -> Text:
        score = self.line(self.middle, f"score {side}", 0, 44, COLORS[side])
        label = self.line(score, f"side {side}", 52, 14, COLORS[side])
        label.text, label.bold = "YOU" if side == self.side else NAMES[side].upper(), True
        return score

    def build_banner(self) -> None:
        self.banner = self.card("banner", 300, 84)
        self.news = self.line(self.banner, "news", -30, 26)
        self.detail = self.line(self.banner, "detail", 8, 15, MUTED)
        self.clock = self.card("clock", 112, 112, radius=56)
        self.count = self.line(self.clock, "count", -43, 72)

    def build_invitation(self) -> None:
        room, card = self.player.engine.room, self.card("invitation", 290, 356)
        address = room.join_link.partition("://")[2].partition("?")[0]
        self.line(card, "", -164, 24).text = "Scan to play"
        own = self.line(card, "own side", -132, 15, MUTED)
        own.text = "Air hockey for two phones"
        if self.side is not None:
            own.text = f"You are {NAMES[self.side]}. A friend plays {NAMES[1 - self.side]}."
            own.color = COLORS[self.side]
        QRCode(self.layer, room.join_link, size=204, parent=card, position=(-102, -102))
        self.line(card, "", 110, 26, AMBER).text = room.code
        self.line(card, "", 148, 11, MUTED).text = f"Or go to {address}join"
        self.invitation = card

    def build_result(self) -> None:
        card = self.result = self.card("result", 300, 250)
        self.glow = Sprite(self.layer, "glow.png", size=(300, 190), pivot=(0.5, 0.5), parent=card)
        self.glow.y, self.glow.alpha = -45, 0.5
        self.verdict = self.line(card, "verdict", -104, 40)
        self.final = self.line(card, "final score", -50, 44)
        self.note = self.line(card, "note", 16, 15, MUTED)
        self.rematch = Button(self.layer, "Play again", name="play again", parent=card)
        self.rematch.position, self.rematch.size = (-120, 48), (240, 56)
        if self.side is None:
            self.rematch.visible, self.note.y = False, 56

    def show_only(self, *shown: Object) -> None:
        for card in (self.banner, self.clock, self.invitation, self.result):
            if card in shown and not card.visible:
                card.scale = 0.8
                tween(card, 0.25, scale=1, ease="back_out")
            card.visible = card in shown
        for score in self.scores:
            score.visible = not (self.invitation.visible or self.result.visible)

    def show_scores(self, scores: list[int]) -> None:
        for text, score in zip(self.scores, scores, strict=True):
            text.text = str(score)

    def show_invitation(self) -> None:
        self.show_only(self.invitation)

    def show_news(self, news: str, detail: str = "", color: str = TEXT) -> None:
        self.write_news(news, detail, color)
        self.show_only(*([self.banner] if news else []))

    def show_countdown(self, seconds: int, rule: str) -> None:
        self.count.text = str(seconds)
        if self.side is None:
            self.write_news("Get ready", rule, TEXT)
        else:
            self.write_news(f"You are {NAMES[self.side]}", rule, COLORS[self.side])
        self.show_only(self.banner, self.clock)

    def write_news(self, news: str, detail: str, color: str) -> None:
        self.news.text, self.news.color, self.detail.text = news, color, detail
        self.news.y = -30 if detail else -16

    def show_result(self, winner: int, scores: list[int], want_rematch: set[int]) -> None:
        near = self.side or 0
        self.verdict.text = "You win!" if winner == self.side else f"{NAMES[winner]} wins!"
        self.glow.color = COLORS[winner]
        self.final.text = f"{scores[near]} : {scores[1 - near]}"
        self.rematch.disabled = self.side in want_rematch
        if self.rematch.disabled:
            self.note.text = f"Waiting for {NAMES[1 - near]}…"
        elif want_rematch:
            self.note.text = f"{NAMES[min(want_rematch)]} wants a rematch"
        else:
            self.note.text = "Both players tap to play again"
        self.show_only(self.result)
