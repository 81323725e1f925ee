"""The server: live panes, requests, the views of clients, and saving."""
