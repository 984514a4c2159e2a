"""Tickwire: a game runtime served to browsers. The names here are its public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from tickwire.actions import (
    Action,
    ActionComponent,
    ActionFrame,
    ActionState,
    AlphaAction,
    Animation,
    ColorAction,
    Ease,
    EaseType,
    PositionAction,
    RotationAction,
    ScaleAction,
    Sound,
    SoundComponent,
    SoundState,
    SpriteAnimation,
    TimedAction,
    Tween,
    play_sound,
    tween,
)
from tickwire.draw import Batch, QRCode
from tickwire.engine import BundleManager, Engine, Player, SceneManager, ScriptComponent
from tickwire.errors import AssetError, DestroyedError, TickwireError
from tickwire.events import Event, Filter, FunctionSubscribe, HandlerTimeout, set_crash_handler
from tickwire.game import Game
from tickwire.geometry import (
    Color,
    ColorLike,
    Insets,
    Point,
    Point3,
    Quaternion,
    Ray,
    Rect,
    Scaling,
    Transform,
    Vector2,
    Vector3,
    View,
)
from tickwire.input import GamepadAxis, GamepadButton, Input, Key, Modifier, MouseButton, Touch
from tickwire.limits import Limits
from tickwire.model import UIEventState
from tickwire.physics import (
    Body2D,
    Body3D,
    Body3DMotionQuality,
    BodyType,
    CollideShapeResult3D,
    Contact2D,
    Contact3D,
    Manifold2D,
    ManifoldPoint2D,
    PhysicsSystem,
    RayHit2D,
    RayHit3D,
    Shape2D,
    Shape2DType,
)
from tickwire.room import Room
from tickwire.scene import (
    Box,
    Camera,
    Camera3D,
    CameraType,
    Circle,
    Component,
    Entity,
    Light,
    LightType,
    Line,
    Object,
    Object3D,
    Polygon,
    Primitive,
    Scene,
    Sprite,
    Text,
)
from tickwire.script import Reference, Script
from tickwire.services import (
    AdMob,
    AdMobAgeRestriction,
    AdMobBannerPosition,
    AdMobBannerSize,
    AdMobConsentStatus,
    AdMobDebugGeography,
    AdMobFormat,
    AdMobPersonalization,
    AdMobPrecision,
    AdMobRating,
    BillingResponse,
    GoogleAds,
    InAppPurchase,
    Leaderboard,
    LeaderboardEntry,
    Product,
    ProductDetails,
    ProductType,
    PurchaseDetails,
    PurchaseState,
    RecurrenceMode,
    Settings,
    SubscriptionReplacementMode,
    WebPortal,
    WebPortalAdType,
    WebPortalEnvironment,
    WebPortalType,
)
from tickwire.ui import (
    AnchorPreset,
    Button,
    ButtonComponent,
    Container,
    ContainerType,
    Image,
    Joystick,
    JoystickComponent,
    LayoutComponent,
    Panel,
    PanelComponent,
    Progressbar,
    ProgressbarType,
    Scrollbar,
    ScrollbarComponent,
    ScrollbarType,
    TextEdit,
    TextEditComponent,
    UIComponent,
)

__all__ = [
    "Action", "ActionComponent", "ActionFrame", "ActionState", "AdMob", "AdMobAgeRestriction",
    "AdMobBannerPosition", "AdMobBannerSize", "AdMobConsentStatus", "AdMobDebugGeography",
    "AdMobFormat", "AdMobPersonalization", "AdMobPrecision", "AdMobRating", "AlphaAction",
    "AnchorPreset", "Animation", "AssetError", "Batch", "BillingResponse", "Body2D", "Body3D",
    "Body3DMotionQuality", "BodyType", "Box", "BundleManager", "Button", "ButtonComponent",
    "Camera", "Camera3D", "CameraType", "Circle", "CollideShapeResult3D", "Color",
    "ColorAction", "ColorLike", "Component", "Contact2D", "Contact3D", "Container",
    "ContainerType", "DestroyedError", "Ease", "EaseType", "Engine", "Entity", "Event",
    "Filter", "FunctionSubscribe", "Game", "GamepadAxis", "GamepadButton", "GoogleAds",
    "HandlerTimeout", "Image", "InAppPurchase", "Input", "Insets", "Joystick",
    "JoystickComponent", "Key", "LayoutComponent", "Leaderboard", "LeaderboardEntry", "Light",
    "LightType", "Limits", "Line",
    "LuaScript", "Manifold2D", "ManifoldPoint2D", "Modifier", "MouseButton", "Object",
    "Object3D", "Panel", "PanelComponent", "PhysicsSystem", "Player", "Point", "Point3",
    "Polygon", "PositionAction", "Primitive", "Product", "ProductDetails", "ProductType",
    "Progressbar", "ProgressbarType", "PurchaseDetails", "PurchaseState", "QRCode",
    "Quaternion", "Ray", "RayHit2D", "RayHit3D", "Rect", "RecurrenceMode", "Reference", "Room",
    "RotationAction", "ScaleAction", "Scaling", "Scene", "SceneManager", "Script",
    "ScriptComponent", "Scrollbar", "ScrollbarComponent", "ScrollbarType", "Settings",
    "Shape2D", "Shape2DType", "Sound", "SoundComponent", "SoundState", "Sprite",
    "SpriteAnimation", "SubscriptionReplacementMode", "Text", "TextEdit", "TextEditComponent",
    "TickwireError", "TimedAction", "Touch", "Transform", "Tween", "UIComponent",
    "UIEventState", "Vector2", "Vector3", "View", "WebPortal", "WebPortalAdType",
    "WebPortalEnvironment", "WebPortalType", "create_app", "play_sound", "set_crash_handler",
    "tween",
]  # fmt: skip

if TYPE_CHECKING:
    from tickwire.host import create_app
    from tickwire.lua import LuaScript
else:
    _ON_DEMAND = {"create_app": "tickwire.host", "LuaScript": "tickwire.lua"}

    def __getattr__(name: str) -> object:
        """The web server and Lua are slow to import, so only their users pay for them."""
        if name not in _ON_DEMAND:
            raise AttributeError(f"module 'tickwire' has no attribute {name!r}")
        return getattr(import_module(_ON_DEMAND[name]), name)
