"""Air hockey for two phones. Your friend scans the code, and a TV can watch."""

from tickwire import (
    AnchorPreset,
    Camera,
    CameraType,
    Circle,
    Engine,
    Game,
    Line,
    Player,
    QRCode,
    Rect,
    Scene,
    Sprite,
    Text,
    TouchArea,
    Vector2,
    play_sound,
    tween,
)

SIZE = Vector2(400, 720)
CENTRE = SIZE / 2
WALL, GOAL, PUCK, MALLET = 10, 150, 17, 31
COLORS, NAMES = ("#4cc9f0", "#f72585"), ("Blue", "Pink")
HOMES = (Vector2(200, 620), Vector2(200, 100))
HALVES = tuple(Rect(WALL, y, SIZE.x - 2 * WALL, CENTRE.y - WALL) for y in (CENTRE.y, WALL))
MALLET_SPEED, PUCK_SPEED = 1800, 1100
WINNING_SCORE = 7


class Table:
    """The rules. Blue, at index 0, defends the bottom goal. There is no networking code."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.scores = [0, 0]
        self.velocity = Vector2()
        self.wait = 0.0
        self.panels: dict[Player, Panel] = {}
        draw_rink(engine.scene)
        self.mallets = [piece(engine.scene, MALLET, c, f"mallet {i}") for i, c in enumerate(COLORS)]
        self.puck = piece(engine.scene, PUCK, "#eef2ff", "puck")
        self.serve(0)

        engine.update_time = 1 / 180  # A fast puck must not pass through a mallet.
        engine.on_fixed_update.add("play", self.play)
        for joined in (engine.on_player_joined, engine.on_display_joined):
            joined.add("seat", self.seat)
        for left in (engine.on_player_left, engine.on_display_left):
            left.add("unseat", self.unseat)
        for change in (engine.on_player_away, engine.on_player_back):
            change.add("refresh", lambda player: self.refresh())

    @property
    def ready(self) -> bool:
        return sum(not player.away for player in self.engine.players) == 2

    def seat(self, player: Player) -> None:
        if player.index == 1 and not player.is_display:
            # Pink sees the table from the other end.
            player.camera = Camera(self.engine.scene, CameraType.UI, rotation=180, position=SIZE)
        self.panels[player] = Panel(player)
        if not player.is_display:
            self.scores = [0, 0]
            self.serve(0)
        self.refresh()

    def unseat(self, player: Player) -> None:
        del self.panels[player]
        if player.camera is not None:
            player.camera.destroy()
        self.refresh()

    def refresh(self, news: str = "") -> None:
        full = len(self.engine.players) == 2
        for player, panel in self.panels.items():
            if not player.is_display:
                mallet = self.mallets[player.index] if self.ready and self.wait <= 0 else None
                panel.hand.drive(mallet, speed=MALLET_SPEED, bounds=HALVES[player.index])
            panel.show(
                self.scores, full, "Waiting for a player…" if full and not self.ready else news
            )

    def serve(self, side: int) -> None:
        self.puck.position, self.velocity = CENTRE + (HOMES[side] - CENTRE) * 0.3, Vector2()
        for mallet, home in zip(self.mallets, HOMES, strict=True):
            mallet.position = home

    def play(self) -> None:
        dt = self.engine.update_time
        if self.wait > 0:
            self.wait -= dt
            if self.wait <= 0:
                self.scores = [0, 0] if WINNING_SCORE in self.scores else self.scores
                self.refresh()
        elif self.ready:
            self.velocity *= 0.7**dt
            self.puck.position += self.velocity * dt
            for player in self.engine.players:
                self.strike(self.mallets[player.index], self.panels[player].hand.velocity)
            self.bounce()

    def strike(self, mallet: Circle, swing: Vector2) -> None:
        gap = self.puck.position - mallet.position
        if gap.length() < PUCK + MALLET:
            normal = gap.normalized()
            self.puck.position = mallet.position + normal * (PUCK + MALLET)
            closing = (swing - self.velocity).dot(normal)
            if closing > 0:
                self.velocity = (self.velocity + normal * closing * 1.7).limited(PUCK_SPEED)
                self.knock("hit.wav", closing)

    def bounce(self) -> None:
        (x, y), (across, along), edge = self.puck.position, self.velocity, WALL + PUCK
        if not -PUCK < y < SIZE.y + PUCK:
            self.goal(0 if y < 0 else 1)
            return
        inside_x = clamp(x, edge, SIZE.x - edge)
        inside_y = y if abs(x - CENTRE.x) < GOAL / 2 else clamp(y, edge, SIZE.y - edge)
        if (inside_x - x) * across < 0:
            self.knock("thud.wav", abs(across))
            across *= -0.9
        if (inside_y - y) * along < 0:
            self.knock("thud.wav", abs(along))
            along *= -0.9
        self.puck.position, self.velocity = (inside_x, inside_y), Vector2(across, along)

    def knock(self, sound: str, speed: float) -> None:
        if speed > 80:
            play_sound(self.engine.scene, sound, volume=min(1, speed / 900))

    def goal(self, scorer: int) -> None:
        self.scores[scorer] += 1
        won = self.scores[scorer] == WINNING_SCORE
        self.wait = 3.0 if won else 1.0
        self.serve(1 - scorer)
        self.refresh(f"{NAMES[scorer]} {'wins' if won else 'scores'}!")
        play_sound(self.engine.scene, "pickup.wav")


class Panel:
    """One device's private layer: words that are the right way up, and where its finger goes."""

    def __init__(self, player: Player) -> None:
        layer, room = Scene(player.engine), player.engine.room
        player.add_layer(layer)
        self.hand = TouchArea(layer, accessible_label="Mallet")
        self.hand.anchor_preset = AnchorPreset.FULL_LAYOUT
        self.hand.layout.ignore_safe_area = True
        near = 0 if player.is_display else player.index
        self.scores = [
            Text(layer, name=f"score {side}", color=COLORS[side], font_size=44, bold=True)
            for side in (0, 1)
        ]
        self.scores[near].position, self.scores[1 - near].position = (28, 368), (28, 298)
        self.news = Text(layer, name="news", font_size=30, bold=True, align="center")
        self.news.position = (200, 190)

        card = self.invitation = Sprite(layer, name="invitation", size=(280, 370), color="#222b4a")
        card.corner_radius, card.anchor_preset = 20, AnchorPreset.CENTER
        QRCode(layer, room.join_link, size=210, parent=card, position=(35, 70))
        address = room.join_link.partition("://")[2].partition("?")[0]
        for text, y, size, color in [
            ("Scan to play", 22, 24, "#eef2ff"),
            (room.code, 290, 26, "#fbbf24"),
            (f"Or go to {address}join", 332, 11, "#97a3c7"),
        ]:
            words = Text(layer, text, parent=card, position=(140, y), font_size=size, color=color)
            words.align, words.bold = "center", size > 20

    def show(self, scores: list[int], full: bool, news: str) -> None:
        for text, score in zip(self.scores, scores, strict=True):
            text.text = str(score)
        self.invitation.visible = not full
        self.news.text, self.news.alpha = news, 0
        tween(self.news, 0.2, alpha=1)


def draw_rink(scene: Scene) -> None:
    Sprite(scene, size=SIZE, color="#33406b", corner_radius=28)
    Sprite(scene, position=(WALL, WALL), size=SIZE - (20, 20), color="#11182e", corner_radius=20)
    Line(scene, [(WALL, CENTRE.y), (SIZE.x - WALL, CENTRE.y)], color="#33406b")
    Circle(scene, 62, position=CENTRE, color="#11182e", outline="#33406b")
    for color, y in zip(COLORS, (SIZE.y, 0), strict=True):
        mouth = (CENTRE.x, y)
        Sprite(
            scene, "glow.png", size=(420, 300), pivot=(0.5, 0.5), position=mouth, color=color
        ).alpha = 0.4
        Circle(scene, GOAL / 2, position=mouth, color="#0000", outline=color, alpha=0.5)
        Sprite(scene, size=(GOAL, 2 * WALL), pivot=(0.5, 0.5), position=mouth, color=color)


def piece(scene: Scene, radius: float, color: str, name: str) -> Circle:
    disc = Circle(scene, radius, color=color, name=name)
    halo = Sprite(scene, "glow.png", size=(radius * 5,) * 2, pivot=(0.5, 0.5), color=color)
    halo.parent, halo.alpha = disc, 0.6
    Circle(scene, radius * 0.55, parent=disc, color="#0b102033", outline="#0b102066")
    return disc


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


game = Game(Table, canvas=SIZE, max_players=2, title="Air hockey")
