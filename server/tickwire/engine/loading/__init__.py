"""Named scenes and bundles, which a game registers and then loads."""
