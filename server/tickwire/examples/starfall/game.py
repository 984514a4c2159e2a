"""Fly with one thumb, aim and fire with the other, and hold off the swarm."""

from tickwire import Engine, Game, Key, Scaling
from tickwire.examples.starfall import screens
from tickwire.examples.starfall.arena import Arena

SHORT_SIDE = 420


def setup(engine: Engine) -> None:
    def scaling_that_fills() -> Scaling:
        width, height = engine.current_player.view.screen
        return Scaling.FITWIDTH if width < height else Scaling.FITHEIGHT

    def follow_a_turn() -> None:
        if engine.scaling_mode != scaling_that_fills():
            engine.scaling_mode = scaling_that_fills()
            show_pause_screen()

    def toggle_pause(key: int, repeat: bool, mods: int) -> None:
        if key in (Key.ESCAPE, Key.P) and not repeat:
            if engine.paused:
                screens.resume(engine)
            else:
                show_pause_screen()

    def show_pause_screen() -> None:
        # This also runs when the page is hidden, so that nobody comes back to a fight.
        if scenes.current_scene_name == "arena" and len(engine.scenes) == 1:
            scenes.add_child_scene("pause")
            engine.system_pause()
            engine.current_player.release_input()

    scenes = engine.scene_manager
    scenes.register_scene("title", screens.title)
    scenes.register_scene("leaderboard", screens.leaderboard)
    scenes.register_scene("arena", Arena)
    scenes.register_scene("pause", screens.pause)
    scenes.register_scene("game over", screens.game_over)

    engine.on_view_changed.add("follow a turn", follow_a_turn)
    engine.on_key_down.add("toggle pause", toggle_pause)
    engine.on_pause.add("pause screen", show_pause_screen)
    engine.scaling_mode = scaling_that_fills()
    engine.load_scene("title")


game = Game(setup, canvas=(SHORT_SIDE, SHORT_SIDE), title="Starfall")
