"""Copy mode: moving through a pane's text as it was at one moment, to search it and to copy from it."""
