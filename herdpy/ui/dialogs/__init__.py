"""Boxes over the panes. They get their keys at once from the key router, so none is lost while one opens."""
