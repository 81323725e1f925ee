"""The client: a Textual app around panes that are painted as the server sends them."""
