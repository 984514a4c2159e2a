"""A short name for a device, from its browser's User-Agent."""

# Most browsers also claim to be those after them here.
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac or iPad",
    "Windows": "Windows",
    "Linux": "Linux",
}
_BROWSERS = {
    "SamsungBrowser": "Samsung Internet",
    "Edg": "Edge",
    "OPR": "Opera",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}


def name_device(agent: str) -> str:
    """Such as "iPhone, Safari". Browsers no longer give away the model."""
    found = (
        next((name for mark, name in table.items() if mark in agent), "")
        for table in (_SYSTEMS, _BROWSERS)
    )
    return ", ".join(filter(None, found)) or "Unknown device"
