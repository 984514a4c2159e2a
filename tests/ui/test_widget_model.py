"""Whatever fingers, links and handlers do, each start that anyone saw gets one end or cancel."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tickwire import (
    Button,
    Camera,
    CameraType,
    DrawingPad,
    Game,
    Image,
    Joystick,
    Key,
    Object,
    Panel,
    Room,
    Scene,
    Scrollbar,
    ScrollView,
    Sprite,
    TextEdit,
    TouchArea,
    UIEventState,
)
from tickwire.protocol import client, driver

KINDS = (
    Button,
    Button,
    Joystick,
    Scrollbar,
    Panel,
    TextEdit,
    Sprite,
    DrawingPad,
    TouchArea,
    Button,
)
IN_A_LIST = len(KINDS) - 1
SEATS = st.sampled_from([1, 2])
IDS = st.integers(0, 2)
SLOTS = st.integers(0, len(KINDS) - 1)
# The middle of each widget's slot, a little beside it, and the empty slot after the last.
PLACES = st.builds(
    lambda n, dx: 100.0 * n + dx, st.integers(0, len(KINDS)), st.sampled_from([50, 70])
)
KEYS = st.sampled_from([Key.TAB, Key.ENTER, Key.ESCAPE, Key.RIGHT])
Y = st.just(30.0)
MESSAGES = st.one_of(
    st.builds(client.TouchMove, st.lists(st.tuples(IDS, PLACES, Y), min_size=1, max_size=3)),
    st.builds(client.TouchEnd, IDS, PLACES, Y),
    st.builds(client.TouchCancel, st.none() | IDS),
    st.builds(client.MouseDown, st.just(0), PLACES, Y),
    st.builds(client.MouseUp, st.just(0), PLACES, Y),
    st.builds(client.MouseMove, PLACES, Y),
    st.builds(client.MouseScroll, st.just(0), st.sampled_from([-1, 1])),
    st.builds(client.KeyDown, KEYS),
    st.builds(client.KeyUp, KEYS),
    st.sampled_from([client.Release(), driver.Drop(), driver.Join(), driver.Join()]),
)
DEEDS = st.sampled_from(
    [
        *("hide", "hide_parent", "disable", "ignore", "cover", "destroy", "remove_scene"),
        *("destroy_scene", "deafen", "pause", "pause_events", "release", "focus", "restore"),
        *("clear", "choose_artist", "destroy_parent"),
    ]
)
PAIRS = {
    "pointer": ("on_pointer_down", "on_pointer_up", "on_pointer_cancel"),
    "focus": ("on_get_focus", "on_lost_focus"),
    "hover": ("on_pointer_enter", "on_pointer_leave"),
    "press": ("on_press", "on_release", "on_cancel"),
    "stroke": ("on_stroke_start", "on_stroke_end", "on_stroke_cancel"),
}
OTHERS = ("on_pointer_move", "on_drag_start", "on_drag", "on_drag_end", "on_click", "on_change")


class Widgets(RuleBasedStateMachine):
    @initialize(shared=st.booleans())
    def open_room(self, shared):
        self.open, self.fingers, self.tilts = Counter(), set(), {}
        self.widgets, self.views, self.ambush = {}, [], None
        self.room = Room(Game(lambda engine: None, canvas=(1100, 100), max_players=2))
        self.engine = engine = self.room.engine
        engine.crash_guard, engine.ignore_events_handled_by_ui = False, not shared
        for seat in (1, 2):
            self.room.receive(seat, driver.Join())
        engine.on_touch_start = self.finger_started
        engine.on_touch_end = lambda pointer, x, y: self.fingers.remove(pointer)
        engine.on_touch_cancel = lambda pointer, x, y: self.fingers.discard(pointer)
        self.scene, self.dialog = Scene(engine), Scene(engine)
        Image(self.dialog, size=(1100, 100))
        self.act("restore", 0)

    def finger_started(self, pointer, x, y):
        assert pointer not in self.fingers
        self.fingers.add(pointer)

    def build(self, slot):
        place = {"position": (100 * slot, 0), "size": (90, 90), "parent": Object(self.scene)}
        if slot == IN_A_LIST:
            view = ScrollView(self.scene, axis="x", position=place["position"], size=(90, 90))
            view.on_scroll.add("ambush", lambda offset: self.spring(slot))
            self.views.append(view)
            place = {"size": (300, 90), "parent": view}
        widget = self.widgets[slot] = KINDS[slot](self.scene, draggable=slot in (1, 6), **place)
        widget.drag_axis = "x"
        source = widget.ui if isinstance(widget, Sprite) else widget
        for pair, names in PAIRS.items():
            for name in filter(lambda name: hasattr(source, name), names):
                step = 1 if name == names[0] else -1
                getattr(source, name).add(
                    "count", lambda *_, k=(pair, step): self.count(widget, *k)
                )
        if isinstance(widget, Joystick | TouchArea):
            widget.drive(Object(self.scene), speed=100)
        if isinstance(widget, Joystick):
            widget.on_change.add("tilt", lambda *tilt: self.tilts.update({widget: tilt}))
        for name in (*OTHERS, *(name for names in PAIRS.values() for name in names)):
            if hasattr(source, name):
                getattr(source, name).add("ambush", lambda *_: self.spring(slot))

    def count(self, widget, pair, step):
        engine = self.engine
        who = {"pointer": (engine.current_player, engine.current_pointer), "press": None}
        key = (widget, pair, who.get(pair, engine.current_player))
        self.open[key] += step
        assert self.open[key] >= 0, f"an end with no start: {key}"
        assert self.open[key] <= 1 or pair == "hover", f"a second start: {key}"

    def spring(self, slot):
        """Do the planned deed from inside a handler, when its turn comes."""
        if self.ambush:
            deed, wait = self.ambush
            self.ambush = (deed, wait - 1) if wait else None
            if not wait:
                self.act(deed, slot)

    def act(self, deed, slot):
        engine, widget = self.engine, self.widgets.get(slot)
        match deed:
            case "restore":
                self.restore()
            case "cover":
                engine.add_scene_layer(self.dialog)
            case "remove_scene":
                engine.remove_scene(self.scene)
            case "destroy_scene":
                self.scene.destroy()
            case "deafen":
                self.scene.ui_events = UIEventState.DISABLED
            case "pause":
                engine.system_pause()
            case "pause_events":
                engine.pause_game_events(True, release_input=True)
            case "release":
                engine.current_player.release_input()
            case _ if not widget.alive:
                pass
            case "destroy":
                widget.destroy()
            case "destroy_parent":
                widget.parent.destroy()
            case "clear" if isinstance(widget, DrawingPad):
                widget.clear()
            case "choose_artist" if isinstance(widget, DrawingPad):
                widget.artist = engine.players[0]
            case "hide":
                widget.visible = False
            case "hide_parent":
                widget.parent.visible = False
            case "ignore":
                widget.ui.ignore_events = True
            case "focus":
                widget.ui.focused = True
            case "disable" if hasattr(widget, "disabled"):
                widget.disabled = True

    def restore(self):
        engine, self.ambush = self.engine, None
        if self.scene not in engine.__core__.stack.everything:
            self.scene = Scene(engine)
        engine.set_scene(self.scene)
        engine.remove_scene(self.dialog)
        self.scene.camera = self.scene.camera or Camera(self.scene, CameraType.UI)
        self.scene.camera.pan_and_zoom(bounds=(0, 0, 1110, 100), min_zoom=1, max_zoom=1.02)
        engine.system_resume()
        for player in engine.players if engine.game_events_paused else ():
            player.release_input()
        engine.pause_game_events(False)
        self.scene.ui_events = UIEventState.ENABLED
        for slot in range(len(KINDS)):
            widget = self.widgets.get(slot)
            if widget is None or not widget.alive or widget.scene is not self.scene:
                self.build(slot)
                continue
            widget.visible = widget.parent.visible = True
            widget.ui.ignore_events = False
            if hasattr(widget, "disabled"):
                widget.disabled = False

    @rule(seat=SEATS, presses=st.lists(st.tuples(IDS, PLACES), min_size=1, max_size=3))
    def press(self, seat, presses):
        for finger, x in presses:
            self.room.receive(seat, client.TouchStart(finger, x, 30))

    @rule(seat=SEATS, messages=st.lists(MESSAGES, min_size=1, max_size=4))
    def send(self, seat, messages):
        for message in messages:
            self.room.receive(seat, message)

    @rule(deed=DEEDS, slot=SLOTS)
    def meddle(self, deed, slot):
        self.act(deed, slot)
        self.engine.system_draw(0.01)

    @rule(deed=DEEDS, wait=st.integers(0, 5))
    def plan_to_meddle_in_a_handler(self, deed, wait):
        self.ambush = deed, wait

    @rule()
    def recover(self):
        self.meddle("restore", 0)

    @invariant()
    def only_a_widget_in_reach_is_held_and_only_by_a_pointer_that_is_down(self):
        for widget, pair, who in +self.open:
            if pair == "hover" and not widget.alive:
                continue
            assert widget.shown and not widget.ui.ignore_events, (widget, pair)
            if pair == "pointer":
                player, pointer = who
                down = [touch.pointer for touch in player.input.get_touches()]
                assert pointer in down or player.input.is_mouse_pressed(0)
                assert self.engine.is_scene_running(widget.scene)
        assert self.fingers <= {
            t.pointer for p in self.engine.players for t in p.input.get_touches()
        }

    @invariant()
    def what_is_polled_agrees_with_what_was_heard(self):
        for widget in self.widgets.values():
            if isinstance(widget, Button):
                assert widget.pressed == bool(self.open[widget, "press", None])
        for stick, tilt in self.tilts.items():
            assert stick.value == tilt

    def teardown(self):
        if not hasattr(self, "room"):
            return
        self.ambush = None
        for seat in (1, 2):
            self.room.receive(seat, driver.Drop())
        assert not [key for key in +self.open if key[1] in ("pointer", "press", "stroke")]
        self.engine.system_draw(0.01)
        camera = self.scene.camera if self.scene.alive else None
        resting = camera and camera.position
        self.room.receive(1, driver.Join())
        self.room.receive(1, client.MouseMove(500, 50))
        self.act("restore", 0)
        self.engine.system_draw(0.01)
        assert not camera or camera.position.distance(resting) < 1e-6
        assert not [view for view in self.views if view.__core__.held]
        for widget in self.widgets.values():
            assert not isinstance(widget, Joystick | TouchArea) or widget.velocity == (0, 0)
            assert not isinstance(widget, DrawingPad) or len(widget.children) == len(widget.strokes)
        assert not self.fingers
        assert all(tilt == (0, 0) for tilt in self.tilts.values())


TestWidgets = Widgets.TestCase
TestWidgets.settings = settings(max_examples=120, stateful_step_count=30)
