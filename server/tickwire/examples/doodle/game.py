"""One friend draws and the rest guess, on 3 to 12 phones and a TV."""

from tickwire import Engine, Game, Player
from tickwire.examples.doodle.easel import Easel
from tickwire.examples.doodle.match import Match
from tickwire.examples.doodle.screen import TALL, WIDE, Screen


def setup(engine: Engine) -> None:
    match = Match(engine)
    easel = Easel(match)
    screens: dict[Player, Screen] = {}

    def seat(player: Player) -> None:
        screens[player] = Screen(match, easel, player)
        refresh()

    def unseat(player: Player) -> None:
        del screens[player]
        match.remove(player)

    def refresh(*_: object) -> None:
        easel.refresh()
        for screen in screens.values():
            screen.refresh()

    def roll_scores() -> None:
        for screen in screens.values():
            screen.roll_scores()

    def fit() -> None:
        if engine.current_player in screens:
            screens[engine.current_player].fit()

    for joined in (engine.on_player_joined, engine.on_display_joined):
        joined.add("seat", seat)
    for left in (engine.on_player_left, engine.on_display_left):
        left.add("unseat", unseat)
    match.on_second.add("roll", roll_scores)
    match.on_change.add("refresh", refresh)
    engine.on_player_away.add("refresh", refresh)
    engine.on_player_back.add("refresh", refresh)
    engine.on_leaderboard_changed.add("refresh", refresh)
    engine.on_view_changed.add("fit", fit)


game = Game(setup, canvas=TALL, display_canvas=WIDE, max_players=12, title="Draw and guess")
