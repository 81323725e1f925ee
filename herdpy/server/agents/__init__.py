"""Coding agents in live panes: their states, their conversations, and resuming them."""
