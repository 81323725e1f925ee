"""A small agent that behaves as Claude Code, Codex or Gemini does, by the name that it is run under.

It notes each launch in ~/launches, and fails to resume while ~/broken exists.
"""

import base64
import hashlib
import json
import os
import subprocess
import sys
import time
import uuid
from pathlib import Path

KIND, ARGS, HOME = Path(sys.argv[0]).name, sys.argv[1:], Path.home()
FOLDER = Path(os.environ.get("CLAUDE_CONFIG_DIR") or HOME / f".{KIND}")
BOX = "▄▄▄▄\n >   Type your message\n▀▀▀▀"


def append(file, **fields):
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a") as stream:
        stream.write(json.dumps(fields) + "\n")


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def osc(body):
    print(f"\x1b]{body}\a", end="", flush=True)


def show(state, message=""):
    if KIND != "gemini":
        osc(f"7501;state={state}:msg={encoded(message)}")
        return
    osc("0;" + {"working": "✦  Working…", "blocked": "✋  Action Required"}.get(state, "◇  Ready"))
    print(BOX, flush=True)


def begin(conversation):
    if KIND == "claude":
        (FOLDER / "sessions").mkdir(parents=True, exist_ok=True)
        (FOLDER / f"sessions/{os.getpid()}.json").write_text(json.dumps({"sessionId": conversation}))
    if KIND == "gemini":
        append(FOLDER / f"tmp/work/chats/session-{conversation}.jsonl", sessionId=conversation)
        print("\x1b[H\x1b[2JGemini CLI v0")
    print(f"{KIND} is in {conversation}.")
    return conversation


def note(conversation, text):
    if KIND == "claude":
        append(FOLDER / f"projects/work/{conversation}.jsonl", text=text)
    elif KIND == "gemini":
        append(
            FOLDER / f"tmp/work/chats/session-{conversation}.jsonl", type="user", timestamp=time.time(), content=text
        )
    else:
        argv = ",".join(map(encoded, ["/somewhere/else", "resume", conversation]))
        signed = f"pid={os.getpid()}:time={int(time.time())}:argv={argv}"
        mac = hashlib.sha256(f"{signed}:{os.environ['OSC7577_TOKEN']}".encode()).hexdigest()
        osc(f"7577;{signed}:mac={mac}")


def take_turn(conversation, text):
    note(conversation, text)
    show("working")
    if text == "ask":
        show("blocked", "May I?")
        input()
    elif text == "slow":
        input()
    elif text.startswith("!"):
        subprocess.run(text[1:], shell=True)
    time.sleep(0.05)
    print(f"✦ answered {text}")
    show("done")


def choose(conversation):
    """Gemini's picker, which takes an id, or nothing to cancel."""
    print("\x1b[4A\x1b[J Chat Sessions (2 total)")
    if chosen := input():
        append(FOLDER / f"tmp/work/chats/session-{chosen}.jsonl", sessionId=chosen)
    print(f"\x1b[H\x1b[2J✦ {KIND} is in {chosen}." if chosen else "\x1b[2A\x1b[J")
    show("idle")
    return chosen or conversation


def redraw(conversation):
    """Gemini shows its banner alone for a moment as it resumes."""
    for text in ("✦", "Gemini CLI v0", f"✦ {KIND} is in {conversation}."):
        append(FOLDER / f"tmp/work/chats/session-{conversation}.jsonl", touched=True)
        print(f"\x1b[H\x1b[2J{text}\n{BOX}")
        time.sleep(1)


def main():
    selector = next((word for word in ARGS[:-1] if word in ("--resume", "resume", "--session-id")), None)
    variables = {name: os.environ[name] for name in ("CLAUDE_CONFIG_DIR", "FROM_RC") if name in os.environ}
    append(HOME / "launches", args=ARGS, cwd=os.getcwd(), env=variables, pane=os.environ["HERDPY_PANE"])
    if selector and (HOME / "broken").exists():
        sys.exit("No conversation found")
    conversation = begin(ARGS[ARGS.index(selector) + 1] if selector else str(uuid.uuid4()))
    if "-p" in ARGS:
        event = json.dumps({"session_id": conversation})
        sys.exit(subprocess.run(["herdpy", "integration", "hook", KIND], input=event, text=True).returncode)
    show("idle")
    if "--redraw" in ARGS:
        redraw(conversation)
    while (text := input()) != "/quit":
        if text == "/clear":
            conversation = begin(str(uuid.uuid4()))
            show("idle")
        elif text == "/resume":
            conversation = choose(conversation)
        elif text == "/linger":
            show("clear")
            sys.exit(time.sleep(3))
        elif text == "dialog":
            osc("7501;state=blocked:id=startup/hooks")
        elif text == "sleepy":
            take_turn(conversation, text + input())
        elif text not in ("deaf", ""):
            take_turn(conversation, text)


main()
