"""Taking and restoring snapshots of the running session."""
