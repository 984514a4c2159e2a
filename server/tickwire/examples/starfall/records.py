"""The player's best score, and everybody's leaderboard."""

from tickwire import Engine, Leaderboard


def board(engine: Engine) -> Leaderboard:
    return engine.leaderboard("best")


def keep(engine: Engine, score: int) -> None:
    """Save a record as soon as it is set, so that no way of leaving can lose it."""
    settings = engine.settings
    settings["best"] = best = max(score, settings.get("best", 0))
    board(engine).submit(engine.current_player, best, name=settings.get("name", ""))


def rename(engine: Engine, name: str) -> None:
    engine.settings["name"] = name
    keep(engine, 0)


def own(engine: Engine) -> str:
    best, name = engine.settings.get("best", 0), engine.settings.get("name", "").strip()
    return f"Best: {best}{f' by {name}' if name else ''}" if best else ""
