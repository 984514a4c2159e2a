from tickwire import Scene
from tickwire.lua.state import State

UNTIL_WEAK_TABLES_ARE_CLEARED = b"""
    local canary = setmetatable({ {} }, { __mode = "v" })
    repeat collectgarbage("step") until not canary[1]
"""


def test_an_object_that_comes_back_in_the_middle_of_a_collection_is_itself(engine, lua):
    runtime = State.of(engine)._runtime
    old, new = ([Scene(engine, name=f"{age} {i}") for i in range(600)] for age in ("old", "new"))
    names = "local names = {} for i, it in ipairs(...) do names[i] = it.name end return names"
    runtime.execute(
        b"collectgarbage() collectgarbage('stop') collectgarbage('incremental', 0, 4, 1)"
    )
    lua(names, old)
    runtime.execute(UNTIL_WEAK_TABLES_ARE_CLEARED)
    assert lua(names, new + old) == [scene.name for scene in new + old]
