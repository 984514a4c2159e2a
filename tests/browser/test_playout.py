"""The jitter buffer, run in the page against a scripted clock."""

import itertools

import pytest

from tickwire import Game

SIMULATE = """async (jitter) => {
  const { Playout } = await import("./src/net/playout.js");
  let [shown, seed, arrived] = [0, 1, 0];
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const playout = new Playout((frame) => { shown = frame.time; });
  const frames = Array.from({ length: 600 }, (_, i) => {
    const time = Math.floor((i * 1000) / 60);
    arrived = Math.max(arrived, time + 50 + (random() * 2 - 1) * jitter);
    return { time, arrived };
  });
  const drawn = [];
  for (let now = 3; frames.length > 0; now += 1000 / 60) {
    while (frames[0]?.arrived <= now) playout.add(frames[0], frames.shift().arrived, false);
    const ahead = playout.advance(now);
    drawn.push([now, ahead ? shown + (ahead.frame.time - shown) * ahead.share : shown]);
  }
  return drawn.slice(120);
}"""


@pytest.mark.parametrize(("jitter", "most_delay"), [(0, 68), (30, 125)])
def test_motion_is_even_at_a_100_ms_round_trip(phone, jitter, most_delay):
    drawn = phone(Game(lambda engine: None)).page.evaluate(SIMULATE, jitter)
    steps = [after[1] - before[1] for before, after in itertools.pairwise(drawn)]
    assert min(steps) > 14 and max(steps) < 19.5
    assert max(now - shown for now, shown in drawn) < most_delay
