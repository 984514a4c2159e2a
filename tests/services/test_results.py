import threading

import pytest

from tests.services.watching import hear, quiet
from tickwire import Engine, Game, Scene, Script, Sprite, Text, TickwireError
from tickwire.replay import Recording, RecordingRoom, Replay


def test_posts_from_many_threads_run_in_order_on_the_games_thread_before_the_update():
    engine, ran = Engine(), []
    engine.on_update.add("update", lambda: ran.append("update"))

    def note(sender, n):
        ran.append((sender, n, threading.current_thread()))

    def send(sender):
        for n in range(200):
            engine.post(note, sender, n)

    threads = [threading.Thread(target=send, args=(sender,)) for sender in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert ran == []
    engine.system_draw(0.016)
    assert ran.pop() == "update"
    assert {thread for *_, thread in ran} == {threading.current_thread()}
    for sender in range(4):
        assert [n for who, n, _ in ran if who == sender] == list(range(200))


def test_a_result_queued_by_a_handler_waits_one_more_frame():
    engine, frames = Engine(), []
    engine.post(lambda: engine.post(lambda: frames.append(engine.frame_count)))
    engine.system_draw(0.016)
    assert frames == []
    engine.system_draw(0.016)
    assert len(frames) == 1


def test_results_ignore_both_pauses_and_scene_changes():
    engine = Engine()
    heard = hear(engine.web_portal)
    engine.web_portal.initialize()
    engine.scene = Scene(engine)
    engine.system_pause()
    engine.pause_game_events(True)
    assert heard == []
    engine.system_update(0.016)
    assert [word for word, _ in heard] == ["initialized"]


def test_a_scripts_subscription_ends_with_the_script(play):
    class Banker(Script):
        def __init__(self, *args):
            super().__init__(*args)
            self.register_event(self.engine.admob.on_user_earned_reward, self.pay, "custom")

        def pay(self, format, kind, amount):
            pass

    player = play(quiet())
    sprite = Sprite(player.engine.scene)
    Banker(sprite)
    player.step()
    assert "custom" in player.engine.admob.on_user_earned_reward
    sprite.destroy()
    assert len(player.engine.admob.on_user_earned_reward) == 0


def test_clearing_subscriptions_reaches_the_services():
    engine = Engine()
    engine.in_app_purchase.on_purchase_updated.add("shop", print)
    assert engine.remove_subscriptions_by_tag("shop") == 1


def test_a_failing_post_is_reported_and_the_next_still_runs(play):
    player, ran = play(quiet()), []
    player.engine.post(lambda: 1 / 0)
    player.engine.post(ran.append, "next")
    with play.expect_failure("ZeroDivisionError"):
        player.step()
    assert ran == ["next"]


def test_frames_go_on_during_slow_work_whose_result_comes_to_the_same_player(play):
    first = play(quiet(max_players=2))
    second, engine = first.invite(), first.engine
    gate, done = threading.Event(), []

    def start(pointer, x, y):
        engine.run_in_background(
            lambda: gate.wait(10) and {1, 2}, lambda r: done.append((r, engine.current_player))
        )

    engine.on_touch_start.add("start", start)
    second.tap(at=(5, 5))
    first.step(30)
    assert done == []
    gate.set()
    first.wait_for_background()
    assert done == [({1, 2}, second.player)]


def test_an_engine_with_no_room_runs_background_work_too():
    engine, done = Engine(), []
    engine.run_in_background(lambda: 7, done.append)
    assert engine.__core__.services.background.wait(10)
    engine.system_draw(0.016)
    assert done == [7]


def test_failed_work_goes_to_on_error_or_else_to_the_crash_guard(play):
    player, errors = play(quiet()), []
    player.engine.run_in_background(lambda: 1 / 0, on_error=errors.append)
    player.wait_for_background()
    assert isinstance(errors[0], ZeroDivisionError)
    player.engine.run_in_background(lambda: [][0])
    with play.expect_failure("IndexError"):
        player.wait_for_background()


def test_work_that_is_not_a_plain_function_is_refused():
    async def fetch():
        pass

    with pytest.raises(TypeError, match=r"asyncio\.run"):
        Engine().run_in_background(fetch)


def test_a_room_cannot_pile_up_work_without_end():
    engine = Engine()
    with pytest.raises(TickwireError, match="1,000 background jobs"):
        for _ in range(1001):
            engine.run_in_background(int)
    engine.system_shutdown()


def test_a_replay_takes_results_from_the_recording_and_repeats_no_work(play, tmp_path):
    runs = []

    def fetch():
        runs.append(1)
        return {"score": len(runs)}

    def setup(engine):
        label = Text(engine.scene, name="label")
        engine.run_in_background(fetch, lambda found: setattr(label, "text", str(found)))

    game = Game(setup)
    player = play(game)
    player.wait_for_background()
    assert player.find("label").text == "{'score': 1}"
    recording = Recording.load(player.room.save(tmp_path / "work.tickwire"))
    Replay(recording, RecordingRoom(game, **recording.options)).run()
    assert runs == [1]
