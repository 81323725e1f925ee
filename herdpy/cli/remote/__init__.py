"""Other machines. `ssh` and `near` run here; `far`, `relay` and `profile` run there, as `herdpy --far-end`.

The far end prints a mark, reads one line of JSON that says what to do, and does it. That much must
stay the same between versions.
"""

FAR_END = "--far-end"
#: On standard output and standard error, it ends whatever the user's rc files printed.
MARK = b"<herdpy-far-end>\n"
