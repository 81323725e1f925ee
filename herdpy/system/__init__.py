"""All that touches the operating system in ways that differ between Linux and macOS."""
