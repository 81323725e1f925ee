"""Workspaces in one file, ours or another program's. A bundle is someone else's file: nothing in it is trusted."""
