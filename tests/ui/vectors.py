"""The cases that the server's and the page's arithmetic must both pass."""

import json
from pathlib import Path

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text("utf-8"))


def flat(value):
    return [n for each in value for n in flat(each)] if isinstance(value, list | tuple) else [value]
