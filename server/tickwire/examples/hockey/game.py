"""Air hockey for two phones. Your friend scans the code, and a TV can watch."""

import math

from tickwire import Engine, Game, Player, play_sound
from tickwire.examples.hockey.puck import Puck
from tickwire.examples.hockey.rink import (
    COLORS,
    HALVES,
    HOMES,
    MALLET,
    NAMES,
    SIDEWAYS,
    SIZE,
    draw_rink,
    piece,
)
from tickwire.examples.hockey.seat import Seat

MALLET_SPEED = 1800
WINNING_SCORE = 7
COUNTDOWN_SECONDS, CHEER_SECONDS = 3.0, 1.2


class Table:
    """The rules. A player's index is their side. There is no networking code."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.saved = engine.room.settings  # The score lives here, to outlast a server's restart.
        self.seats: dict[Player, Seat] = {}
        self.wait = COUNTDOWN_SECONDS
        self.cheered: int | None = None
        """The side whose goal `wait` is for, or None if it is a countdown."""
        self.want_rematch: set[int] = set()
        draw_rink(engine.scene)
        self.mallets = [piece(engine.scene, MALLET, c, f"mallet {i}") for i, c in enumerate(COLORS)]
        self.puck = Puck(engine.scene)
        self.face_off()

        engine.update_time = 1 / 180  # A fast puck must not pass through a mallet.
        engine.on_fixed_update.add("play", self.play)
        engine.on_view_changed.add("turn", self.turn)
        for joined in (engine.on_player_joined, engine.on_display_joined):
            joined.add("seat", self.seat)
        for left in (engine.on_player_left, engine.on_display_left):
            left.add("unseat", self.unseat)
        for change in (engine.on_player_away, engine.on_player_back):
            change.add("count down", self.interrupt)

    @property
    def scores(self) -> list[int]:
        return [self.saved.get(name, 0) for name in NAMES]

    @property
    def winner(self) -> int | None:
        return self.scores.index(WINNING_SCORE) if WINNING_SCORE in self.scores else None

    @property
    def under_way(self) -> bool:
        return sum(not player.away for player in self.engine.players) == 2 and self.winner is None

    def seat(self, player: Player) -> None:
        self.seats[player] = seat = Seat(player)
        seat.rematch.on_click.add("rematch", lambda x, y: self.ask_for_rematch(player))
        self.refresh()

    def unseat(self, player: Player) -> None:
        self.seats.pop(player).camera.destroy()
        if not player.is_display:
            self.new_match()

    def turn(self) -> None:
        player = self.engine.current_player
        if player in self.seats and self.seats[player].follow_screen():
            self.interrupt(player)

    def interrupt(self, player: Player) -> None:
        """Hold everything where it is, and count down before it goes on."""
        if not player.is_display:
            self.wait, self.cheered = COUNTDOWN_SECONDS, None
            self.refresh()

    def ask_for_rematch(self, player: Player) -> None:
        self.want_rematch.add(player.index)
        if len(self.want_rematch) == 2:
            self.new_match()
        else:
            self.refresh()

    def new_match(self) -> None:
        self.saved.update(dict.fromkeys(NAMES, 0))
        self.want_rematch.clear()
        self.wait, self.cheered = COUNTDOWN_SECONDS, None
        self.face_off()
        self.refresh()

    def face_off(self) -> None:
        self.puck.serve(self.saved.get("serve", 0))
        for mallet, home in zip(self.mallets, HOMES, strict=True):
            mallet.position = home

    def play(self) -> None:
        if not self.under_way:
            return
        dt = self.engine.update_time
        if self.wait > 0:
            self.count_down(dt)
            return
        self.puck.slide(dt)
        for player in self.engine.players:
            self.puck.strike(self.mallets[player.index], self.seats[player].hand.velocity)
        self.puck.bounce()
        if (scorer := self.puck.scorer) is not None:
            self.goal(scorer)

    def count_down(self, dt: float) -> None:
        before, self.wait = math.ceil(self.wait), self.wait - dt
        if math.ceil(self.wait) != before:
            self.refresh()
            if self.cheered is None:
                play_sound(self.engine.scene, "thud.wav" if self.wait > 0 else "hit.wav")

    def goal(self, scorer: int) -> None:
        self.saved.update({NAMES[scorer]: self.scores[scorer] + 1, "serve": 1 - scorer})
        self.wait, self.cheered = CHEER_SECONDS, scorer
        self.face_off()
        self.refresh()
        play_sound(self.engine.scene, "pickup.wav")

    def refresh(self) -> None:
        """Bring every device's words and controls up to date."""
        players, playing = self.engine.players, self.under_way and self.wait <= 0
        absent = [NAMES[player.index] for player in players if player.away]
        for player, seat in self.seats.items():
            if not player.is_display:
                mallet = self.mallets[player.index] if playing else None
                seat.hand.drive(mallet, speed=MALLET_SPEED, bounds=HALVES[player.index])
            seat.show_scores(self.scores)
            if len(players) < 2:
                seat.show_invitation()
            elif self.winner is not None:
                seat.show_result(self.winner, self.scores, self.want_rematch)
            elif absent:
                seat.show_news(f"Waiting for {' and '.join(absent)}…", "The match is paused")
            elif playing:
                seat.show_news("")
            elif self.cheered is not None:
                seat.show_news(f"{NAMES[self.cheered]} scores!", color=COLORS[self.cheered])
            else:
                seat.show_countdown(math.ceil(self.wait), f"First to {WINNING_SCORE} wins")


game = Game(Table, canvas=SIZE, display_canvas=SIDEWAYS, max_players=2, title="Air hockey")
