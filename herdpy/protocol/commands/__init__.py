"""The commands. A module is named for the noun that its methods start with."""
