"""Session > workspace > tab > layout tree > pane, as plain data with no I/O."""
