"""The edit loop: reloads a game, and its players' pages, when one of its files is saved."""

import logging
from pathlib import Path

from watchfiles import Change, DefaultFilter, awatch

from tickwire.events.guard import FAILURES
from tickwire.host.loading import load_game
from tickwire.host.lobby import Lobby
from tickwire.host.problems import describe, problem_from
from tickwire.host.services.prices import check_prices

log = logging.getLogger("tickwire")

# An editor saves in several steps. This much quiet, in milliseconds, means that it has finished.
_QUIET = 60


async def reload_on_save(lobby: Lobby, entry: Path) -> None:
    """Watch the code beside `entry`, and the game's assets, until cancelled."""
    assets = (lobby.game.__core__.assets.folder or entry.parent / "assets").resolve()
    is_worth_seeing = DefaultFilter()
    folders = [entry.parent]
    if assets.is_dir() and not assets.is_relative_to(entry.parent):
        folders.append(assets)

    def matters(change: Change, name: str) -> bool:
        path = Path(name)
        if path.is_relative_to(assets):
            return is_worth_seeing(change, path.name)
        is_code = path.suffix.lower() in (".py", ".lua") and not path.name.startswith("test_")
        return is_code and is_worth_seeing(change, str(path.relative_to(entry.parent)))

    try:
        async for _ in awatch(
            *folders, watch_filter=matters, step=_QUIET, debounce=500, ignore_permission_denied=True
        ):
            _reload(lobby, entry)
    except OSError as error:
        log.error(
            "Saving will not reload the game: %s cannot be watched (%s).", entry.parent, error
        )


def _reload(lobby: Lobby, entry: Path) -> None:
    try:
        lobby.reload(lobby.host.watchdog.run(load_game, entry))
    except FAILURES as error:
        log.error("The game was not reloaded.\n%s", describe(error))
        lobby.show(problem_from(error))
    else:
        log.info("Reloaded %s.", lobby.game.title)
        check_prices(lobby.game, charging=False)
