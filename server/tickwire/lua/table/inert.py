"""Settings of Doriax's renderer and mixer. Each reads back as it was set, and changes nothing."""

from collections.abc import Callable, Iterator
from typing import Any

from tickwire.lua.conventions import ignored, inert, unused
from tickwire.lua.rows import Enum, Extend, Row

_ENUMS = {
    "ShadowQuality": "NONE LOW MEDIUM HIGH",
    "LightState": "OFF ON AUTO",
    "CullingMode": "BACK FRONT",
    "WindingOrder": "CCW CW",
    "TextureFilter": """NEAREST LINEAR NEAREST_MIPMAP_NEAREST NEAREST_MIPMAP_LINEAR
        LINEAR_MIPMAP_NEAREST LINEAR_MIPMAP_LINEAR""",
}
_TYPES = {bool: "boolean", int: "integer", float: "number", tuple: "Vector3"}


def _kept(store: Callable[[Any], dict[str, Any]] = unused, /, **defaults: Any) -> Iterator[Row]:
    """Properties of the types of their defaults. A string is an enum's member, in full."""
    for name, default in defaults.items():
        if isinstance(default, str):
            kind, default = default.split(".")
        else:
            kind = _TYPES[type(default)]
        yield inert(f"{name}: {kind}", default, store=store)


_SCENE = [
    *_kept(shadowQuality="ShadowQuality.LOW", shadow2DQuality="ShadowQuality.LOW"),
    *_kept(lightState="LightState.AUTO", depthPrepassEnabled=False),
    *_kept(meshLodEnabled=False, meshLodThreshold=1.0),
    *_kept(ambientLight2DIntensity=1.0, ambientLight2DColor=(1, 1, 1)),
    *_kept(ssaoEnabled=False, ssaoRadius=0.5, ssaoIntensity=1.0, ssaoBias=0.025),
    *_kept(ssaoHalfResolution=False, ssrEnabled=False, ssrMaxDistance=8.0),
    *_kept(ssrThickness=0.5, ssrMaxSteps=48, ssrIntensity=1.0, ssrBlur=0.0),
    *_kept(fixedResolutionWidth=640, fixedResolutionHeight=360),
    *_kept(fixedResolutionEnabled=False),
    *_kept(fixedResolutionFilter="TextureFilter.NEAREST"),
    ignored("setSSAOEnabled(enabled: boolean)"),
    ignored("setSSREnabled(enabled: boolean)"),
    ignored("setAmbientLight2D(intensity: number, color: Color?)"),
    ignored("setFixedResolutionSize(width: integer, height: integer)"),
    ignored("load()"),
    ignored("updateCameraSize()"),
]

_MESH = [
    *_kept(transparent=True, autoTransparency=True, faceCulling=True, receiveShadows=True),
    *_kept(cullingMode="CullingMode.BACK", windingOrder="WindingOrder.CCW"),
    *_kept(receiveIBL=False, castShadowsWithTexture=False, lodEnabled=True, lodBias=1.0),
]

_BILLBOARD = [*_kept(billboard=False, fakeBillboard=False, cylindricalBillboard=False)]

_LIGHT = [
    *_kept(automaticShadowCamera=True, cameraNear=0.1, cameraFar=100.0),
    ignored("setShadowCameraNearFar(near: number, far: number)"),
]

_SOUND = [
    *_kept(attenuationRolloffFactor=1.0),
    ignored("setMinMaxDistance(min: number, max: number)"),
    ignored("setInaudibleBehavior(mustTick: boolean, kill: boolean)"),
]

_PANEL = [
    *_kept(headerMarginLeft=0, headerMarginTop=0, headerMarginRight=0, headerMarginBottom=0),
    ignored("setHeaderMargin(...: number)"),
]

_ORDER = [ignored(f"move{where}()") for where in ("ToTop", "Up", "Down", "ToBottom")]

TABLE = [
    Extend("Scene", _SCENE),
    Extend("Object", _BILLBOARD),
    Extend("Object3D", [*_BILLBOARD, *_ORDER]),
    Extend("Mesh", [*_MESH, *_kept(receiveLights=True, castShadows=True)]),
    Extend("Shape", _MESH),
    Extend("Light", _LIGHT),
    Extend("Camera", _kept(up=(0, 1, 0), depthTest=True, transparentSort=True)),
    Extend(
        "Body3D",
        _kept(lambda body: unused(body.object), buoyancy=0.0, waterDrag=0.5, waterAngularDrag=0.01),
    ),
    Extend("Sound", _SOUND),
    Extend("Panel", _PANEL),
    Extend("TextEdit", [inert("passwordChar: char", ord("*"))]),
    *(Enum(name, {each: each for each in names.split()}) for name, names in _ENUMS.items()),
]
