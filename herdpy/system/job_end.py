"""Having a shell say when its first job has ended. A job that fails at once is over before anybody could see it run."""

OSC = "7578"
FAILED = "failed"


def announce_end(environment: dict[str, str]) -> None:
    """The words mean the same to sh and to fish."""
    if "HERDPY_JOB" in environment:
        environment["HERDPY_JOB"] += rf" && printf '\033]{OSC};ok\007' || printf '\033]{OSC};{FAILED}\007'"
