"""Draw and guess."""
