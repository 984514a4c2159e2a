"""Touch Lab: a game that compares a browser's raw events with what the engine dispatched.

`trace` is the evidence, and `contacts`, `faults` and `trials` are the pure functions that judge it.
"""
