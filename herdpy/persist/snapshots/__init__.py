"""Snapshots: a workspace and its files as they were, and going back to them."""
