"""The API reference is fresh, and leaves out nothing that is public."""

import re
import runpy
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^### (\w+)\n(.*?)(?=^##|\Z)", PAGE))


def words_for(name):
    section = SECTIONS.get(name, "")
    base = re.search(r"(?:Extends|Another name for) \[(\w+)\]", section)
    return {name} & SECTIONS.keys() | {
        *re.findall(r"\w+", section),
        *(words_for(base[1]) if base else ()),
    }


def test_the_page_is_what_the_docstrings_give():
    generator = runpy.run_path(str(ROOT / "scripts/generate_reference.py"))
    assert generator["page"]() == PAGE, "Run scripts/generate_reference.py."


def test_every_public_name_and_argument_is_on_the_page():
    missing = {}
    for line in (ROOT / "tests/public.txt").read_text(encoding="utf-8").splitlines():
        line = re.sub(r"^(testing|replay)\.", "", line).replace("Engine.room.", "RoomInfo.")
        found = re.match(r"([A-Z]\w*|[a-z_]+(?=\())(?:\.([a-zA-Z]\w*))?(\(.*\))?(?: \[| =|$)", line)
        if found:
            owner, member, arguments = found.groups()
            wanted = {owner, member or owner}
            wanted |= set(re.findall(r"(?:\(|, )([a-z_]\w*)", arguments or ""))
            if lacking := wanted - words_for(owner):
                missing[line[:40]] = lacking
    assert not missing, "\n".join(f"{line}: {lacking}" for line, lacking in missing.items())
