"""The inspector. It only reads a room, except through `Control` messages, which are recorded."""
