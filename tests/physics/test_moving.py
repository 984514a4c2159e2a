import pytest
from pytest import approx

from tests.physics.yard import Yard
from tickwire import Body2D, BodyType, Circle, Object

STATIC, KINEMATIC, DYNAMIC = BodyType


def once(event, action):
    def run(*args):
        event.remove("once")
        action()
        return True

    event.add("once", run)


@pytest.mark.parametrize(
    "event",
    ["on_fixed_update", "on_update", "begin_contact_2d", "should_collide_2d", "pre_solve_2d"],
)
def test_a_bodys_own_setters_teleport_it_from_any_callback(event):
    yard = Yard(gravity=(0, 0))
    yard.floor(contact_events=True, pre_solve_events=True)
    yard.box("in the way", (250, 250), type=STATIC)
    ball = yard.ball(at=(0, 7.9))

    def teleport():
        ball.position, ball.angle = (500, 500), 90

    once(getattr(yard.engine if event.startswith("on_") else yard.physics, event), teleport)
    for _ in range(3):
        yard.step()
        assert ball.position == ball.object.position == approx((500, 500), abs=0.1)
        assert ball.angle == ball.object.rotation == approx(90)


@pytest.mark.parametrize("type", list(BodyType))
def test_an_objects_pose_written_in_fixed_update_is_discarded_with_one_warning(caplog, type):
    yard = Yard(gravity=(0, 0), development=True)
    ball, plain = yard.ball(type=type), Object(yard.scene)

    def write():
        for shown in (ball.object, plain):
            shown.set_pose(300, 300, 45)

    yard.engine.on_fixed_update.add("write", write)
    yard.step(3)
    assert ball.position == ball.object.position == (0, 50)
    assert ball.object.rotation == 0
    assert plain.position == (300, 300)
    assert caplog.text.count("discarded inside on_fixed_update") == 1


def test_an_object_made_in_fixed_update_can_still_be_placed_there(caplog):
    yard = Yard(gravity=(0, 0), development=True)
    yard.floor()
    once(yard.engine.on_fixed_update, lambda: setattr(yard.ball().object, "position", (70, 80)))
    yard.step()
    assert yard.scene.find("ball").get_body_2d().position == (70, 80)
    assert not caplog.text


@pytest.mark.parametrize("dt", [1 / 30, 1 / 60, 1 / 240])
@pytest.mark.parametrize("type", list(BodyType))
def test_an_objects_pose_written_in_update_reaches_the_body(type, dt):
    yard = Yard(gravity=(0, 0))
    ball = yard.ball(type=type)
    yard.step()
    once(yard.engine.on_update, lambda: ball.object.set_pose(300, 200, 45))
    for _ in range(8):
        yard.step(dt=dt)
        assert ball.object.position == approx((300, 200))
    assert (*ball.position, ball.angle) == approx((300, 200, 45))
    assert ball.linear_velocity == (0, 0)


def test_turning_an_object_every_frame_does_not_hold_its_body_back():
    yard = Yard()
    turned, free = yard.ball(at=(0, 0)), yard.ball(at=(100, 0))
    yard.engine.on_update.add("turn", lambda: setattr(turned.object, "rotation", yard.engine.time))
    yard.step(30)
    assert turned.position.y == approx(free.position.y)


def test_a_kinematic_object_that_is_moved_carries_and_pushes():
    yard = Yard()
    lift = yard.box("lift", (0, -10), (200, 20), KINEMATIC, friction=2)
    rider = yard.box("rider", (0, 16))
    yard.step(10)

    def slide():
        lift.object.position += (1, 0.5)

    yard.engine.on_update.add("slide", slide)
    yard.step(100)
    assert lift.object.position == (100, 40)
    assert rider.position == approx((100, 66), abs=6)


def test_a_kinematic_body_spreads_its_journey_over_the_frames_steps():
    yard = Yard()
    lift = yard.box("lift", (0, 0), type=KINEMATIC)
    yard.step()
    seen = []
    yard.engine.on_fixed_update.add("look", lambda: seen.append(lift.position.x))
    lift.object.x = 90
    yard.step(dt=3 / 60)
    assert [*seen, lift.position.x] == approx([0, 30, 60, 90])


def test_an_object_shows_a_blend_of_the_last_two_steps():
    yard = Yard(gravity=(0, 0))
    ball = yard.ball(at=(0, 0))
    ball.linear_velocity, ball.angular_velocity = (600, 0), 60
    yard.step(dt=2.25 / 60)
    assert (ball.position.x, ball.object.x, ball.object.rotation) == approx((20, 12.5, 1.25))
    yard.step(dt=0.5 / 60)
    assert (ball.position.x, ball.object.x) == approx((20, 17.5))
    yard.physics.interpolation = False
    yard.step(dt=0)
    assert ball.object.x == approx(20)


def test_contact_handlers_see_objects_at_the_stepped_pose():
    yard = Yard()
    yard.floor()
    ball = yard.ball(contact_events=True)
    seen = []
    once(yard.physics.begin_contact_2d, lambda: seen.extend([ball.object.y, ball.position.y]))
    yard.step(40)
    assert seen[0] == seen[1] < 8


def test_a_childs_body_lives_in_the_scene_and_follows_its_parent():
    yard = Yard(gravity=(0, 0))
    yard.physics.interpolation = False
    group = Object(yard.scene, position=(100, 0), rotation=90, scale=2)
    post = Body2D(Circle(yard.scene, 5, position=(10, 0), parent=group))
    ball = Body2D(Circle(yard.scene, 5, position=(50, 0), parent=group), DYNAMIC)
    assert (*post.position, post.angle) == approx((100, 20, 90))
    ball.linear_velocity = (60, 0)
    yard.step(10)
    assert [ball.object.world_position, ball.position] == [approx((110, 100))] * 2
    group.x = 200
    yard.step()
    assert post.position == approx((200, 20))
    assert yard.physics.ray_cast_2d((0, 20), (300, 20)).point == approx((190, 20))
    post.object.parent = None
    post.object.scale = 3
    assert yard.physics.ray_cast_2d((-99, 0), (99, 0)).point == approx((-5, 0))


def test_a_sleeping_world_sends_nothing():
    yard = Yard()
    yard.floor()
    yard.box("box", (0, 20))
    yard.step(90)
    yard.scene.__core__.changes.clear()
    yard.step(3)
    assert not yard.scene.__core__.changes
