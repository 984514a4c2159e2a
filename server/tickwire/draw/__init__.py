"""Turns scenes into the patches that the client draws from."""
