"""How both ends of a link between machines notice that it is dead: each sends empty lines, and expects them.

ssh's own keep-alives do not do this for the far end, nor through a shared connection that was opened without them.
"""

BEAT = b"\n"
BEAT_S = 3.0
SILENCE_S = 12.0
