"""The widget gallery."""
