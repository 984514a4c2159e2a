import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.vectors import VECTORS, flat
from tickwire import Rect
from tickwire.scene import framing
from tickwire.ui import motion

LIMITS = (0, 1000)


@pytest.mark.parametrize("name", VECTORS)
def test_the_server_passes_the_shared_vectors(name):
    function = getattr(motion, name, None) or getattr(framing, name)
    for case in VECTORS[name]:
        arguments = [Rect(*a) if isinstance(a, list) and len(a) == 4 else a for a in case["given"]]
        assert flat(function(*arguments)) == pytest.approx(flat(case["gives"]), abs=1e-6), case


@settings(derandomize=True)
@given(st.floats(-300, 1300), st.floats(-6000, 6000), st.floats(0, 1), st.floats(0, 1))
def test_a_glide_ends_in_the_same_place_however_its_time_is_divided(offset, speed, first, second):
    halfway = motion.glide(offset, speed, LIMITS, first)
    whole = motion.glide(offset, speed, LIMITS, first + second)
    assert motion.glide(*halfway, LIMITS, second)[0] == pytest.approx(whole[0], abs=1)
    place, left = motion.glide(*whole, LIMITS, 10)
    assert 0 <= place <= 1000 and left == 0


@settings(derandomize=True)
@given(st.floats(0, 1000), st.floats(-2000, 2000), st.floats(-2000, 2000))
def test_a_pull_is_the_same_however_its_moves_are_merged(offset, first, second):
    twice = motion.pull(motion.pull(offset, first, LIMITS, 400), second, LIMITS, 400)
    assert twice == pytest.approx(motion.pull(offset, first + second, LIMITS, 400), abs=1e-6)
