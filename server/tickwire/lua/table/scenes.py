"""Scenes, and the managers that load scenes and make bundles."""

from collections.abc import Callable
from typing import Any

from tickwire.engine import BundleManager, SceneManager
from tickwire.geometry import Color
from tickwire.lua.conventions import NO_EFFECT
from tickwire.lua.rows import Class, Enum, Method, New, Property, Static
from tickwire.lua.table.objects import stepper
from tickwire.model import UIEventState
from tickwire.scene import Camera, CameraType, Entity, Object, Scene
from tickwire.scene.entity import handle_of

_KEY = "key: integer|string"


def _camera(scene: Scene) -> Entity:
    """In Doriax every scene has one, so one that changes nothing is made when asked for."""
    camera = scene.camera = scene.camera or Camera(scene, CameraType.UI)
    return camera


def _set_background(scene: Scene, channels: tuple[float, ...]) -> None:
    scene.background = channels


def _take_ui_events(scene: Scene, state: UIEventState | bool) -> None:
    if isinstance(state, bool):
        state = UIEventState.ENABLED if state else UIEventState.DISABLED
    scene.ui_events = state


def _find(scene: Scene, name: str, parent: Entity | None = None) -> Entity | None:
    named = (entity for entity in scene.entities if entity.name == name)
    return next(
        (each for each in named if parent is None or parent.__core__ in each.__core__.ancestors()),
        None,
    )


def _destroy(scene: Scene, target: Entity | int) -> None:
    entity = handle_of(scene.__core__.nodes.get(target)) if isinstance(target, int) else target
    if entity is not None:
        entity.destroy()


def _adopt(scene: Scene, parent: Entity | None, child: Entity) -> None:
    child.parent = parent


def _is_registered(manager: SceneManager, key: int | str) -> bool:
    return bool(manager.get_scene_name(key) if isinstance(key, int) else manager.get_scene_id(key))


def _register_scene(
    manager: SceneManager, id: int, name: str, load: Any, add: Any = None, ids: Any = ()
) -> None:
    if isinstance(add, list):
        add, ids = None, add
    manager.register_scene(id, name, load, add, ids)


def _register_bundle(manager: BundleManager, *given: Any) -> None:
    """A Lua factory gets the root's id, as a script gets its entity's."""

    def by_id(hook: Callable[..., Any]) -> Callable[[Scene, Object], Any]:
        return lambda scene, root: hook(scene, root.entity)

    adapted: list[Any] = [by_id(each) if callable(each) else each for each in given]
    manager.register_bundle(*adapted)


_SCENE = [
    New("()", Scene),
    Property("name: string"),
    Property("alive: boolean", readonly=True),
    Property("camera: Entity?", _camera, lambda scene, camera: setattr(scene, "camera", camera)),
    Property("backgroundColor: Color", lambda s: s.background or Color(0, 0, 0), _set_background),
    Property("enableUIEvents: UIEventState|boolean", "ui_events", _take_ui_events),
    Method("isEnableUIEvents(): boolean", lambda scene: scene.ui_events is UIEventState.ENABLED),
    Method("canReceiveUIEvents(): boolean", "__core__.takes_ui_input"),
    Method("createEntity(): Entity", Object),
    Method("createUserEntity(): Entity", Object),
    Method("findEntity(name: string, parent: Entity?): Entity", _find, doc="Or `NULL_ENTITY`."),
    Method(
        "isEntityCreated(entity: integer): boolean", lambda scene, id: id in scene.__core__.nodes
    ),
    Method("destroyEntity(entity: integer|Entity)", _destroy, doc="With its children."),
    Method("getEntityName(entity: Entity): string", lambda scene, entity: entity.name),
    Method("setEntityName(entity: Entity, name: string)", lambda s, e, n: setattr(e, "name", n)),
    Method("getEntityList(): Entity[]", "entities"),
    Method("addEntityChild(parent: Entity?, child: Entity)", _adopt),
    Method(
        "isParentOf(parent: Entity, child: Entity): boolean",
        lambda scene, parent, child: parent.__core__ in child.__core__.ancestors(),
    ),
    Method(
        "findOldestParent(entity: Entity): Entity",
        lambda scene, entity: [entity.__core__, *entity.__core__.ancestors()][-1].handle,
    ),
    Method("moveChildToTop(entity: Entity)", lambda scene, entity: entity.bring_to_front()),
    Method("moveChildToBottom(entity: Entity)", lambda scene, entity: entity.send_to_back()),
    Method("moveChildUp(entity: Entity)", lambda scene, entity: stepper(1)(entity)),
    Method("moveChildDown(entity: Entity)", lambda scene, entity: stepper(-1)(entity)),
    Method("removeSubscriptionsByTag(text: string): integer"),
    Method("destroy()", doc="Ends everything in it, scripts included."),
]

_SCENE_MANAGER = [
    Method(
        "registerScene(name: string, build: function)",
        doc="Each load calls `build(scene)` with a new scene.",
    ),
    Method(
        "registerScene(id: integer, name: string, load: function, add: function|integer[]?, "
        "sceneIds: integer[]?)",
        _register_scene,
        doc="Doriax's form: `load()` makes its scenes and puts them on the stack.",
    ),
    *(
        Method(f"{name}({_KEY}): boolean")
        for name in ("loadScene", "addChildScene", "removeChildScene", "setLoadingScene")
    ),
    Method("getSceneId(name: string): integer"),
    Method("getSceneName(id: integer): string"),
    Method("getSceneNames(): string[]", "scene_names"),
    Method(f"getScenePtr({_KEY}): Scene?"),
    Method("setScenePtr(id: integer, scene: Scene)"),
    Method("removeScenePtr(id: integer)"),
    Property("sceneCount: integer", readonly=True),
    Property("currentSceneId: integer", readonly=True),
    Property("currentSceneName: string", readonly=True),
    Property("loadPending: boolean", readonly=True),
    Property("loading: boolean", readonly=True),
    Property("loadingProgress: number", readonly=True),
    Property("loadingSceneId: integer", readonly=True),
    Property("loadingDelay: number"),
    Property("loadingTimeout: number", lambda manager: 5, lambda *given: None, doc=NO_EFFECT),
    Method("holdLoading(): boolean"),
    Method("releaseLoading()"),
    Method("isCoveredByLoading(scene: Scene): boolean"),
    Method(f"preloadScene({_KEY}): boolean", _is_registered, doc="A load never waits for files."),
    Method(f"getPreloadProgress({_KEY}): number", _is_registered),
    Method(f"cancelPreload({_KEY})", _is_registered, doc=NO_EFFECT),
    Method("clearAll()"),
]

_HOOKS = "factory: function, destroyer: function?"
_BUNDLE_MANAGER = [
    Method(
        f"registerBundle(name: string, {_HOOKS})",
        _register_bundle,
        doc="`factory(scene, root)` builds under the entity `root`, and fails by returning false.",
    ),
    Method(f"registerBundle(id: integer, name: string, {_HOOKS})", _register_bundle),
    Method(f"createBundle({_KEY}, scene: Scene, parent: Entity|string?): Entity"),
    Method(f"createBundle({_KEY}, parent: EntityHandle): Entity"),
    Method("destroyBundle(scene: Scene, root: integer|Entity): boolean"),
    Method("destroyAllInstances(scene: Scene)"),
    Method("getBundleId(name: string): integer"),
    Method("getBundleName(id: integer): string"),
    Method("getBundleNames(): string[]", "bundle_names"),
    Property("bundleCount: integer", readonly=True),
    Method("clearAll()"),
]

TABLE = [
    Class("Scene", Scene, _SCENE),
    Enum("UIEventState", UIEventState),
    Static("SceneManager", lambda engine: engine.scene_manager, _SCENE_MANAGER),
    Static("BundleManager", lambda engine: engine.bundle_manager, _BUNDLE_MANAGER),
]
