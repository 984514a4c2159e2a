"""Gives Tiled's XML files the form of its JSON ones, so that one reader serves both.

Numbers may stay as text, since the reader converts every one that it uses.
"""

from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element

_LAYERS = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_FLAGS = ("visible", "infinite", "repeatx", "repeaty")


def alpha_last(color: str) -> str:
    """A colour as the engine writes it. Tiled puts its alpha first, and sometimes no hash."""
    digits = color.lstrip("#")
    return digits and f"#{digits[-6:]}{digits[:-6]}"


_VALUES: dict[str, Callable[[str], object]] = {
    "int": int,
    "object": int,
    "float": float,
    "color": alpha_last,
    "bool": lambda text: text.lower() in ("true", "1"),
}


def document(element: Element) -> dict[str, Any]:
    """A map, tileset or template, or any part of one."""
    made: dict[str, Any] = dict(element.attrib)
    made |= {flag: made[flag].lower() not in ("0", "false") for flag in _FLAGS if flag in made}
    if element.tag in _LAYERS or element.tag in ("map", "tileset", "template"):
        made["type"] = _LAYERS.get(element.tag, element.tag)
    for child in element:
        tag = child.tag
        if tag == "properties":
            made[tag] = [{"name": each.attrib["name"], "value": _value(each)} for each in child]
        elif element.tag == "template" or (element.tag, tag) == ("tile", "objectgroup"):
            made[tag] = document(child)
        elif tag in _LAYERS:
            made.setdefault("layers", []).append(document(child))
        elif tag in ("tileset", "tile", "object"):
            made.setdefault(f"{tag}s", []).append(document(child))
        elif tag == "image":
            if child.find("data") is not None:
                raise ValueError("an image is embedded in it; save that as a file of its own")
            made |= {"image": child.get("source"), "transparentcolor": child.get("trans")}
            made["imagewidth"] = child.get("width")
        elif tag == "data":
            made |= child.attrib
            if chunks := child.findall("chunk"):
                made["chunks"] = [c.attrib | {"data": _cells(c, child)} for c in chunks]
            else:
                made["data"] = _cells(child, child)
        elif tag in ("polygon", "polyline"):
            points = (point.split(",") for point in child.attrib["points"].split())
            made[tag] = [{"x": x, "y": y} for x, y in points]
        elif tag == "animation":
            made[tag] = [frame.attrib for frame in child]
        elif tag == "text":
            made[tag] = {"text": child.text or ""}
        elif tag == "tileoffset":
            made[tag] = child.attrib
        elif tag in ("ellipse", "point"):
            made[tag] = True
    return made


def _cells(holder: Element, data: Element) -> str | list[str]:
    if data.get("encoding") == "csv":
        return (holder.text or "").replace(",", " ").split()
    if data.get("encoding"):
        return holder.text or ""
    return [tile.get("gid", "0") for tile in holder.iterfind("tile")]


def _value(element: Element) -> object:
    kind = element.get("type", "string")
    if kind == "class":
        return {each.attrib["name"]: _value(each) for each in element.iterfind("properties/*")}
    if kind == "list":
        return [_value(item) for item in element]
    return _VALUES.get(kind, str)(element.get("value", element.text or ""))
