"""Whatever devices, links and handlers do, each start gets exactly one end or cancel."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tickwire import Game, Room
from tickwire.protocol import client, driver

SEATS = st.sampled_from([1, 2])
IDS = st.sampled_from([0, 1, -5, 2**31])
PLACES = st.sampled_from([0.0, 50.0, 99.0, 150.0])
BUTTONS = st.sampled_from([0, 1])
STARTS = st.builds(client.TouchStart, IDS, PLACES, PLACES)
MESSAGES = st.one_of(
    st.builds(client.TouchMove, st.lists(st.tuples(IDS, PLACES, PLACES), max_size=3)),
    st.builds(client.TouchEnd, IDS, PLACES, PLACES),
    st.builds(client.TouchCancel, st.none() | IDS),
    st.builds(client.MouseDown, BUTTONS, PLACES, PLACES),
    st.builds(client.MouseUp, BUTTONS, PLACES, PLACES),
    st.builds(client.MouseMove, PLACES, PLACES),
    st.builds(client.KeyDown, st.just(65)),
    st.builds(client.KeyUp, st.just(65)),
    st.builds(client.Visibility, st.booleans()),
    st.sampled_from([client.Release(), client.MouseCancel(), driver.Drop(), driver.Join()]),
)
MEDDLING = {
    "nothing": lambda engine: None,
    "cancel this": lambda engine: engine.system_touch_cancel(engine.current_pointer),
    "cancel all": lambda engine: engine.system_touch_cancel(),
    "pause": lambda engine: engine.pause_game_events(True, release_input=True),
}


class Fingers(RuleBasedStateMachine):
    @initialize(mouse_as_touch=st.booleans(), touch_as_mouse=st.booleans())
    def open_room(self, mouse_as_touch, touch_as_mouse):
        self.held, self.buttons, self.keys, self.meddle = {}, set(), set(), "nothing"
        self.room = Room(Game(self.subscribe, canvas=(100, 100), max_players=2))
        self.engine = self.room.engine
        self.engine.crash_guard = False
        self.engine.call_touch_in_mouse_event = mouse_as_touch
        self.engine.call_mouse_in_touch_event = touch_as_mouse
        for seat in (1, 2):
            self.room.receive(seat, driver.Join())

    def subscribe(self, engine):
        def meddle(*args):
            action, self.meddle = MEDDLING[self.meddle], "nothing"
            action(engine)

        def start(pointer, x, y):
            assert pointer not in self.held, "a second start"
            self.held[pointer] = engine.current_player

        def move(pointer, x, y):
            assert self.held[pointer] is engine.current_player

        def finish(pointer, x, y):
            assert self.held.pop(pointer) is engine.current_player

        # The meddler comes first, so the bookkeeping is what a later subscriber hears.
        for event, handler in [
            (engine.on_touch_start, start),
            (engine.on_touch_move, move),
            (engine.on_touch_end, finish),
            (engine.on_touch_cancel, finish),
        ]:
            event.add("meddle", meddle)
            event.add("count", handler)
        engine.on_mouse_down = lambda b, *_: self.buttons.add((engine.current_player, b))
        engine.on_mouse_up = lambda b, *_: self.buttons.discard((engine.current_player, b))
        engine.on_key_down = lambda key, *_: self.keys.add((engine.current_player, key))
        engine.on_key_up = lambda key, *_: self.keys.remove((engine.current_player, key))

    @rule(seat=SEATS, message=STARTS, meddle=st.sampled_from(["nothing"] * 6 + list(MEDDLING)))
    def start(self, seat, message, meddle):
        self.send(seat, message, meddle)

    @rule(seat=SEATS, message=MESSAGES, meddle=st.sampled_from(["nothing"] * 6 + list(MEDDLING)))
    def send(self, seat, message, meddle):
        self.meddle = meddle
        self.room.receive(seat, message)
        self.engine.pause_game_events(False)

    @rule(paused=st.booleans())
    def system_pause(self, paused):
        (self.engine.system_pause if paused else self.engine.system_resume)()

    @rule(seat=SEATS)
    def go_silent_and_come_back(self, seat):
        self.meddle = "nothing"
        for _ in range(21):
            self.room.receive(3 - seat, client.Ack(0))
            self.room.step(0.1)
        assert self.room.players[seat].input.num_touches() == 0
        self.room.receive(seat, driver.Join())

    @invariant()
    def gameplay_holds_exactly_what_input_does(self):
        players = self.engine.players
        assert self.held == {t.pointer: p for p in players for t in p.input.get_touches()}
        assert self.keys == {(p, 65) for p in players if p.input.is_key_pressed(65)}
        assert self.buttons <= {
            (p, b) for p in players for b in (0, 1) if p.input.is_mouse_pressed(b)
        }
        assert all(0 <= pointer < 32 for pointer in self.held)
        assert all(p.connected and not p.hidden for p in self.held.values())

    def teardown(self):
        if hasattr(self, "room"):
            self.room.close()
            assert not (self.held or self.buttons or self.keys)


TestFingers = Fingers.TestCase
TestFingers.settings = settings(max_examples=120, stateful_step_count=40)
