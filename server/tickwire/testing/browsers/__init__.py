"""The browsers that `phone` can run in. Each gives a `Window`, which is all that a tab knows of it.

Playwright drives Chromium, its own builds of the others, and a Chrome at a DevTools address. Any
other browser loads the game through a `Gateway`, which puts an agent in the page to do the driving.
"""
