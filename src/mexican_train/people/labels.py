"""What a browser is called in its person's list of devices."""

# The first that the User-Agent names. Most browsers name those that they descend from too.
_MACHINES = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "Chromebook", "Windows": "Windows"} | {
    "Macintosh": "Mac / iPad",
    "Linux": "Linux",
}
_BROWSERS = {"Edg": "Edge", "SamsungBrowser": "Samsung Internet", "Firefox": "Firefox", "FxiOS": "Firefox"} | {
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}


def label_of(user_agent: str) -> str:
    names = (next((name for mark, name in known.items() if mark in user_agent), "") for known in (_MACHINES, _BROWSERS))
    return ", ".join(filter(None, names))
