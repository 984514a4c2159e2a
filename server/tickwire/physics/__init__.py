"""Bodies and their contact events, in two and three dimensions."""

from tickwire.physics.body import Body2D
from tickwire.physics.body_type import BodyType
from tickwire.physics.figures import Shape2DType
from tickwire.physics.joint import Joint2D, JointOptions
from tickwire.physics.joint_plan import Joint2DType
from tickwire.physics.results import Contact2D, Manifold2D, ManifoldPoint2D, RayHit2D
from tickwire.physics.shapes import Shape2D, ShapeOptions
from tickwire.physics.system import PhysicsSystem
from tickwire.physics.three_d.body import Body3D
from tickwire.physics.three_d.results import CollideShapeResult3D, Contact3D, RayHit3D
from tickwire.physics.three_d.shapes import Body3DMotionQuality

__all__ = [
    "Body2D",
    "Body3D",
    "Body3DMotionQuality",
    "BodyType",
    "CollideShapeResult3D",
    "Contact2D",
    "Contact3D",
    "Joint2D",
    "Joint2DType",
    "JointOptions",
    "Manifold2D",
    "ManifoldPoint2D",
    "PhysicsSystem",
    "RayHit2D",
    "RayHit3D",
    "Shape2D",
    "Shape2DType",
    "ShapeOptions",
]
