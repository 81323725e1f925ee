"""Words to requests, replies to text. Heavy libraries load only for the commands that need them."""
