"""Leaderboards that are longer than what a room holds, against a plain dict."""

from random import Random

import pytest

from tickwire import Game
from tickwire.protocol.saves import TOP_ENTRIES

SEATED = [letter * 22 for letter in "abcd"]


@pytest.mark.parametrize("lowest_first", [False, True])
def test_every_rank_matches_a_count_of_the_better_scores(site, seated, database, lowest_first):
    game = Game(lambda engine: engine.leaderboard("laps", lowest_first=lowest_first), name="laps")
    servers = [site(game, database=database, stepped=True) for _ in range(2)]
    for number, device in enumerate(SEATED):
        seated(servers[number % 2].url, device=device)
    rooms = [(server, live) for server in servers for live in server.app.state.lobby.rooms]
    own = [live.room.engine.current_player.device_id for _, live in rooms]
    chance, best, sign = Random(3), {}, 1 if lowest_first else -1

    async def exchange(server, live):
        live.step(0)
        await server.app.state.host.storage.flushed()
        await server.app.state.host.sync.catch_up()
        live.step(0)

    for turn in range(8):
        server, live = rooms[turn % len(rooms)]
        board = live.room.engine.leaderboard("laps")
        for _ in range(150):
            device = chance.choice([*own, *(f"rival {n}" for n in range(250))])
            if chance.random() < 0.1:
                server.call(board.remove, device)
                best.pop(device, None)
            else:
                score = chance.choice([chance.randrange(-50, 300), chance.uniform(255, 258)])
                server.call(board.submit, device, score)
                best[device] = min(score, best.get(device, score), key=lambda s: sign * s)
        server.run(exchange(server, live))
        ordered = sorted(best.values(), key=lambda score: sign * score)
        for (server, live), device in zip(rooms, own, strict=True):
            server.run(exchange(server, live))
            board = live.room.engine.leaderboard("laps")
            assert [repr(e.score) for e in board.top(100)] == [*map(repr, ordered[:TOP_ENTRIES])]
            assert board.rank(device) == (
                ordered.index(best[device]) + 1 if device in best else None
            )
    assert max(ordered.index(best[device]) for device in own if device in best) > TOP_ENTRIES
