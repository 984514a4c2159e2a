"""No package reaches into another, and no two depend on each other."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

import tickwire

ROOT = Path(tickwire.__file__).parent
NAMED_TUPLE_METHODS = {"_asdict", "_fields", "_make", "_replace"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in NAMED_TUPLE_METHODS


def private_names(sources):
    """What each package defines, and each of its uses as (name, file and line, is a write)."""
    defined, used = defaultdict(set), defaultdict(list)
    for package, path, text in sources:
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                defined[package].add(node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                defined[package].add(node.id)
            elif isinstance(node, ast.ImportFrom) and node.module.startswith("tickwire"):
                used[package] += [(alias.name, f"{path}:{node.lineno}") for alias in node.names]
            elif isinstance(node, ast.Attribute):
                if isinstance(node.ctx, ast.Store) and ast.unparse(node.value) in ("self", "cls"):
                    defined[package].add(node.attr)
                used[package].append((node.attr, f"{path}:{node.lineno}"))
            elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("attr"):
                names = [arg.value for arg in node.args[1:2] if isinstance(arg, ast.Constant)]
                used[package] += [(name, f"{path}:{node.lineno}") for name in names]
    ours = set().union(*defined.values())
    return [
        f"{place} uses {name}"
        for package, uses in used.items()
        for name, place in uses
        if is_private(name) and name in ours and name not in defined[package]
    ]


def test_no_package_reads_or_writes_a_private_name_of_another():
    files = [path.relative_to(ROOT) for path in ROOT.rglob("*.py")]
    assert private_names((p.parts[0], p, (ROOT / p).read_text("utf-8")) for p in files) == []


@pytest.mark.parametrize(
    "trespass",
    ["ship._fuel", "ship._fuel = 0", "getattr(ship, '_fuel')", "from tickwire.a import _fuel"],
)
def test_that_check_sees_each_way_of_reaching_in(trespass):
    sources = [("a", "a.py", "class Ship:\n _fuel = 1"), ("b", "b.py", trespass)]
    assert private_names(sources) == ["b.py:1 uses _fuel"]


def test_no_packages_import_each_other_even_for_types():
    graph, needs = grimp.build_graph("tickwire", cache_dir=None), defaultdict(set)
    for module in graph.modules:
        for imported in graph.find_modules_directly_imported_by(module):
            user, used = (".".join(name.split(".")[:2]) for name in (module, imported))
            needs[user] |= {used} - {user}
    assert "tickwire.model" in needs["tickwire.scene"]
    TopologicalSorter(needs).prepare()
