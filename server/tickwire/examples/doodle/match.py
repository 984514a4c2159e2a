"""The rules. They draw nothing, and all that they know outlives a restart of the server."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tickwire import Engine, Event, Player

FEWEST_PLAYERS, ROUNDS = 3, 2
TURN_SECONDS, REVEAL_SECONDS, GRACE_SECONDS = 60, 4, 15
WORDS = Path(__file__).with_name("words.txt").read_text(encoding="utf-8").split()


@dataclass
class Guest:
    id: int
    name: str
    score: int = 0
    said: str = ""
    solved: bool = False
    drew_in_round: int = 0


@dataclass
class State:
    phase: str = "lobby"
    """Then "drawing" and "reveal" for each turn, and "over"."""
    round: int = 0
    artist: int = 0
    words: list[str] = field(default_factory=list)
    """Those used so far. The last is this turn's."""
    seconds: int = 0
    guests: list[Guest] = field(default_factory=list)


class Match:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.all_time = engine.leaderboard("all time")
        self.on_change, self.on_second = Event[()](), Event[()]()
        self.on_turn, self.on_solved = Event[()](), Event[()]()
        saved = json.loads(engine.room.settings.get("state", "{}"))
        guests = [Guest(**guest) for guest in saved.pop("guests", [])]
        self.state = State(**saved, guests=guests)
        self._elapsed, self._waited = 0.0, 0
        self._enter(self.state.phase, self.state.seconds)

    @property
    def word(self) -> str:
        return self.state.words[-1]

    @property
    def host(self) -> Player | None:
        """The longest-seated player who is here and has given a name."""
        named = {guest.id for guest in self.present()}
        return next((player for player in self.engine.players if player.id in named), None)

    def guest(self, id: int) -> Guest | None:
        return next((guest for guest in self.state.guests if guest.id == id), None)

    def player(self, id: int) -> Player | None:
        return next((player for player in self.engine.players if player.id == id), None)

    def present(self) -> list[Guest]:
        here = {player.id for player in self.engine.players if not player.away}
        return [guest for guest in self.state.guests if guest.id in here]

    def ranking(self) -> list[Guest]:
        return sorted(self.state.guests, key=lambda guest: -guest.score)

    def may_guess(self, guest: Guest) -> bool:
        return self.state.phase == "drawing" and guest.id != self.state.artist and not guest.solved

    def add(self, player: Player, name: str) -> None:
        if name := " ".join(name.split()):
            player.settings["name"] = name
            self.state.guests.append(Guest(player.id, name))
            self._changed()

    def remove(self, player: Player) -> None:
        self.state.guests = [guest for guest in self.state.guests if guest.id != player.id]
        if self.state.phase == "drawing" and self.state.artist == player.id:
            self._enter("reveal", REVEAL_SECONDS)
        self._changed()

    def start(self) -> None:
        guests = [Guest(guest.id, guest.name) for guest in self.state.guests]
        self.state = State(round=1, words=self.state.words[-len(WORDS) // 2 :], guests=guests)
        self._next_turn()

    def guess(self, guest: Guest, text: str) -> None:
        letters = "".join(filter(str.isalpha, text.casefold()))
        if not letters or not self.may_guess(guest):
            return
        if letters == self.word:
            guest.solved, guest.said = True, "got it!"
            guest.score += 40 + self.state.seconds
            if artist := self.guest(self.state.artist):
                artist.score += 30
            self.on_solved.call()
            if not any(map(self.may_guess, self.present())):
                self._enter("reveal", REVEAL_SECONDS)
        else:
            # Everyone sees a wrong guess, so one that holds the word would give it away.
            guest.said = "is very close" if self.word in letters else f"“{text.strip()}”"
        self._changed()

    def _next_turn(self) -> None:
        state, present = self.state, self.present()
        if all(guest.drew_in_round == state.round for guest in present):
            state.round += 1
        for guest in state.guests:
            guest.solved, guest.said = False, ""
        if state.round > ROUNDS or len(present) < 2:
            for guest in state.guests:
                if guest.score and (player := self.player(guest.id)):
                    self.all_time.submit(player, guest.score, name=guest.name)
            self._enter("over")
            return
        artist = next(guest for guest in present if guest.drew_in_round < state.round)
        state.artist, artist.drew_in_round, artist.said = artist.id, state.round, "is drawing"
        state.words.append(self.engine.random.choice([w for w in WORDS if w not in state.words]))
        self.on_turn.call()
        self._enter("drawing", TURN_SECONDS)

    def _enter(self, phase: str, seconds: int = 0) -> None:
        self.state.phase, self.state.seconds, self._waited = phase, seconds, 0
        if phase == "reveal" and (artist := self.guest(self.state.artist)):
            artist.said = "drew it"
        if seconds:
            self.engine.on_update.add("clock", self._run_clock)
        else:  # With no subscriber to its frames, a waiting room costs next to nothing.
            self.engine.on_update.remove("clock")
        self._changed()

    def _run_clock(self) -> None:
        self._elapsed += self.engine.deltatime
        if self._elapsed < 1:
            return
        self._elapsed -= 1
        state, present = self.state, self.present()
        # The clock waits a while for an artist whose phone has locked, or for a second player.
        no_artist = state.phase == "drawing" and self.guest(state.artist) not in present
        self._waited = self._waited + 1 if no_artist or len(present) < 2 else 0
        if 0 < self._waited <= GRACE_SECONDS:
            return
        state.seconds = 0 if self._waited else state.seconds - 1
        if state.seconds:
            self._save()
            self.on_second.call()
        elif state.phase == "drawing":
            self._enter("reveal", REVEAL_SECONDS)
        else:
            self._next_turn()

    def _save(self) -> None:
        self.engine.room.settings["state"] = json.dumps(asdict(self.state))

    def _changed(self) -> None:
        self._save()
        self.on_change.call()
