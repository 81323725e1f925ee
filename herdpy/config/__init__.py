"""Settings, the keymap and themes, as pydantic models."""
