"""How well `tickwire shake` judges the demos: as they are, and with their cancel handling removed.

Run it as `python -m scripts.benchmarks.shaking [SEED ...]`. It exits with 1 if a demo as it is
raises an alarm.
"""

from __future__ import annotations

import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import tickwire
from tickwire.testing import ShakeReport, shake

PACKAGE = Path(tickwire.__file__).parent
DEMOS = ("doodle", "flap", "gallery", "hockey", "platformer", "shop", "starfall", "tower")


class Mutant(NamedTuple):
    """A copy of the game in `folder`, in whose `file` each old text is replaced by a new one."""

    name: str
    folder: str
    file: str
    edits: dict[str, str]
    entry: str = ""


REMOVED = (
    Mutant(
        "Python starter",
        "cli/templates/solo",
        "game.py",
        {'engine.on_touch_cancel.add("cancel", let_go)': "pass"},
        "game.py",
    ),
    Mutant(
        "Lua starter",
        "cli/templates/solo",
        "main.lua",
        {'Engine.onTouchCancel:add("cancel", letGo)': ""},
        "main.lua",
    ),
    Mutant(
        "gallery's mascot",
        "examples/gallery",
        "game.py",
        {'hold.on_cancel.add("mascot", self.mascot.stand)': "pass"},
    ),
    Mutant(
        "gallery's caption",
        "examples/gallery",
        "game.py",
        {'hold.on_cancel.add("say", lambda: self.say("on_cancel(): no jump"))': "pass"},
    ),
    Mutant("tower", "examples/tower", "level.py", {'"end", "cancel")': '"end")'}),
)
"""Every cancel handler that a demo or a starter has."""

REMEMBERING = (
    Mutant(
        "platformer's stick",
        "examples/platformer",
        "controls.lua",
        {
            "  -- From -1 for left": "  local tilt = 0\n"
            "  Engine.onUpdate:add('tilt', function()\n"
            "    if stick.pressed then tilt = stick.value.x end\n"
            "  end)\n"
            "  stick:getUIComponent().onPointerUp = function() tilt = 0 end\n"
            "  -- From -1 for left",
            "1.6 * stick.value.x": "1.6 * tilt",
        },
    ),
    Mutant(
        "platformer's jump",
        "examples/platformer",
        "controls.lua",
        {
            "jump.onPress = function() pad.onJump() end": "local held = false\n"
            "  jump.onPress = function() held = true pad.onJump() end\n"
            "  jump.onRelease = function() held = false end",
            "return jump.pressed or": "return held or",
        },
    ),
    Mutant(
        "starfall's fire",
        "examples/starfall",
        "controls.py",
        {
            '        self.register_engine_event("on_touch_start")': "        self.firing = set()\n"
            "        ui = self.fire_stick.ui\n"
            '        ui.on_pointer_down.add("fire", lambda x, y: self.firing.add(1))\n'
            '        ui.on_pointer_up.add("fire", lambda x, y: self.firing.clear())\n'
            '        self.register_engine_event("on_touch_start")',
            "if self.fire_stick.pressed or": "if self.firing or",
        },
    ),
)
"""These demos ask what is held, and need no handler. The copies remember a press until a lift."""


def mutate(mutant: Mutant, folder: Path) -> Path:
    """Write the mutant into a folder, and return its game's path."""
    copy = Path(shutil.copytree(PACKAGE / mutant.folder, folder / "mutant"))
    for file in copy.glob("*.py"):  # The copy's modules must import each other.
        original = f"tickwire.{mutant.folder.replace('/', '.')}"
        text = file.read_text("utf-8").replace(f"from {original} ", "from . ")
        file.write_text(text.replace(f"from {original}.", "from ."), "utf-8")
    text = (copy / mutant.file).read_text("utf-8")
    for old, new in mutant.edits.items():
        if text.count(old) != 1:
            raise LookupError(f"{mutant.file} no longer holds {old!r} once. Update the mutant.")
        text = text.replace(old, new)
    (copy / mutant.file).write_text(text, "utf-8")
    return copy / mutant.entry


def show(name: str, report: ShakeReport) -> None:
    verdict = "; ".join(finding.message for finding in report.findings) or "nothing"
    print(f"  {name} ({report.trials} trials): {verdict}", flush=True)


def main(seeds: list[int]) -> int:
    alarms = 0
    for seed in seeds:
        print(f"Seed {seed}, the demos as they are:")
        for demo in DEMOS:
            show(demo, report := shake(PACKAGE / "examples" / demo, seed=seed, check=False))
            alarms += len(report.findings)
        for title, mutants in (("handler removed", REMOVED), ("press remembered", REMEMBERING)):
            print(f"Seed {seed}, {title}:")
            caught = 0
            for mutant in mutants:
                with tempfile.TemporaryDirectory() as folder:
                    report = shake(mutate(mutant, Path(folder)), seed=seed, check=False)
                show(mutant.name, report)
                caught += any(finding.kind == "stuck" for finding in report.findings)
            print(f"  Caught {caught} of {len(mutants)}.")
    return 1 if alarms else 0


if __name__ == "__main__":
    sys.exit(main([int(seed) for seed in sys.argv[1:]] or [0]))
