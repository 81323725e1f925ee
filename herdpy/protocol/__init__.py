"""Every request, reply and event, declared once; their framing; and the blocking client."""
