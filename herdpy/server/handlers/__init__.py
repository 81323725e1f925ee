"""What each command does. A module here has the name of the one that declares its commands."""
