"""Particles, which pages run from a plan and a seed. `web/src/particles/` is the other half."""
