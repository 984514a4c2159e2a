"""Packs pictures into atlases as the art tools do, so that tests know what each frame shows."""

import json

from PIL import Image


def flag():
    """40 by 60, with a clear border that differs on each side, round four coloured quarters."""
    picture = Image.new("RGBA", (40, 60))
    for color, x, y in [("red", 4, 10), ("lime", 16, 10), ("blue", 4, 26), ("white", 16, 26)]:
        picture.paste(color, (x, y, x + 12, y + 16))
    return picture


def pack(folder, pictures, *, name="hero", trim=False, rotate=False, form="hash", **extras):
    """Write a sheet with no padding, and its JSON. `extras` are `durations`, `tags` and others."""
    sheet, frames, x = Image.new("RGBA", (64 * len(pictures), 64), "magenta"), [], 1
    durations = iter(extras.pop("durations", ()))
    for filename, picture in pictures:
        left, top, right, bottom = picture.getbbox() if trim else (0, 0, *picture.size)
        stored = picture.crop((left, top, right, bottom))
        size = {"w": stored.width, "h": stored.height}
        stored = stored.transpose(Image.Transpose.ROTATE_270) if rotate else stored
        sheet.paste(stored, (x, 1))
        frame = {"frame": {"x": x, "y": 1, **size}, "rotated": rotate, "trimmed": trim}
        frame["spriteSourceSize"] = {"x": left, "y": top, **size}
        frame["sourceSize"] = {"w": picture.width, "h": picture.height}
        if duration := next(durations, None):
            frame["duration"] = duration
        frames.append((filename, frame))
        x += stored.width
    folder.mkdir(parents=True, exist_ok=True)
    sheet.save(folder / f"{name}.png")
    image = {"image": extras.pop("image", f"{name}.png")}
    meta = {"frameTags": extras.pop("tags", []), **extras.pop("meta", {})}
    listed = [{"filename": filename, **frame} for filename, frame in frames]
    document = {
        "hash": {"frames": dict(frames), "meta": meta | image},
        "array": {"frames": listed, "meta": meta | image},
        "phaser": {"textures": [{"frames": listed, **image}], "meta": meta},
    }[form]
    path = folder / f"{name}.json"
    path.write_text(json.dumps(document | extras, indent=1, ensure_ascii=False), "utf-8")
    return path


def tag(name, first, last, direction="forward", **more):
    return {"name": name, "from": first, "to": last, "direction": direction, **more}


def pack_hero(folder, **options):
    """Four frames, called a to d, of 100, 200, 50 and 100 ms."""
    tags = [tag("idle", 0, 0), tag("run", 0, 2), tag("jump", 2, 3, repeat="1")]
    pictures = [(name, flag()) for name in "abcd"]
    return pack(folder, pictures, **{"tags": tags, "durations": [100, 200, 50, 100]} | options)
