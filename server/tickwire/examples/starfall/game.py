"""Fly with one thumb, aim and fire with the other, and hold off the swarm."""

from tickwire import Engine, Game, Scaling
from tickwire.examples.starfall import screens
from tickwire.examples.starfall.arena import Arena

SHORT_SIDE = 420


def setup(engine: Engine) -> None:
    def fill_the_screen() -> None:
        width, height = engine.current_player.view.screen
        engine.scaling_mode = Scaling.FITWIDTH if width < height else Scaling.FITHEIGHT

    def show_pause_screen() -> None:
        # This also runs when the page is hidden, so that nobody comes back to a fight.
        if scenes.current_scene_name == "arena" and len(engine.scenes) == 1:
            engine.system_pause()
            engine.current_player.release_input()
            scenes.add_child_scene("pause")

    scenes = engine.scene_manager
    scenes.register_scene("title", screens.title)
    scenes.register_scene("leaderboard", screens.leaderboard)
    scenes.register_scene("arena", Arena)
    scenes.register_scene("pause", screens.pause)
    scenes.register_scene("game over", screens.game_over)

    engine.on_view_changed.add("fill the screen", fill_the_screen)
    engine.on_pause.add("pause screen", show_pause_screen)
    fill_the_screen()
    engine.load_scene("title")


game = Game(setup, canvas=(SHORT_SIDE, SHORT_SIDE), title="Starfall")
