"""The commands that run in the CLI itself. A module has the name of the one that declares its commands."""
