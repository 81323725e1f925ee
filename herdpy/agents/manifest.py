"""All that herdpy knows of one kind of agent: the shape of its TOML file."""

import os
import re
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator

ID = "{id}"

_is_safe_id = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.:-]{0,199}").fullmatch
_is_safe_path = re.compile(r"/[^\x00-\x1f\x7f-\x9f]{1,1024}").fullmatch
#: `^` and `$` are the ends of a line.
search = partial(re.search, flags=re.MULTILINE)


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    return pattern


Pattern = Annotated[str, AfterValidator(_compiles)]
#: `--flag`, `--flag VALUE` or `--flag VALUES...`
OptionSpelling = Annotated[str, Field(pattern=r"^-[\w-]+( \S+)?$")]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Rule(Section):
    """Holds when all of its patterns match."""

    state: Literal["idle", "working", "blocked"]
    title: Pattern = ""
    screen: Pattern = ""
    #: So many of the screen's last lines are searched, blank ones aside.
    lines: int = Field(default=12, ge=1)

    @field_validator("state", mode="before")
    @classmethod
    def _any_case(cls, state: object) -> object:
        return state.strip().lower() if isinstance(state, str) else state


class Resume(Section):
    command: tuple[str, ...] = ()
    #: Lets the user choose a conversation.
    picker: tuple[str, ...] = ()
    #: Starts a conversation that has an id and no `transcript`.
    unused: tuple[str, ...] = ()
    transcript: str = ""

    @field_validator("command", "unused")
    @classmethod
    def _one_id(cls, words: tuple[str, ...]) -> tuple[str, ...]:
        if words and (ID in words[0] or sum(word.count(ID) for word in words) != 1):
            raise ValueError(f"exactly one argument must hold {ID}")
        return words


class Launch(Section):
    #: Options and subcommands with which it is not an interactive agent.
    headless: tuple[str, ...] = ("--help", "--version")
    carry: tuple[OptionSpelling, ...] = ()
    #: Options that do not carry over, listed so that their values are not taken for anything else.
    drop: tuple[OptionSpelling, ...] = ()
    #: Whether its first plain argument, if that is a folder, carries over.
    carry_folder: bool = False
    variables: tuple[str, ...] = ()
    #: Options that name the conversation, besides that of the resume command.
    selectors: tuple[str, ...] = ()
    #: Options with which the conversation named is only copied.
    forks: tuple[str, ...] = ()


class PidFile(Section):
    path: str
    id: str
    #: The key of the process's start time, in clock ticks.
    started: str = ""


class PromptLog(Section):
    """Where it notes each prompt: files of JSON lines, or with a `query` an SQLite database."""

    path: str
    #: Gives rows of id, seconds since the epoch, and text.
    query: str = ""
    id: str = "id"
    time: str = "time"
    text: str = "text"
    only: dict[str, str] = {}
    #: Text that the user did not write.
    skip: Pattern = ""


class Fresh(Section):
    """How a new and empty conversation looks, and a file that is written when one is made."""

    screen: Pattern
    path: str = ""


class Switch(Section):
    """How the screen looks while another conversation is being chosen."""

    screen: Pattern
    #: Whether the title names the conversation.
    title: bool = False


class Conversation(Section):
    #: Narrows what counts as an id.
    pattern: Pattern = ".+"
    #: Whether the path of a file may stand for an id.
    paths: bool = False
    pid_file: PidFile | None = None
    #: Its group is the id, in the path of a file that the agent holds open.
    open_file: Pattern = ""
    log: PromptLog | None = None
    fresh: Fresh | None = None
    switch: Switch | None = None


class Home(Section):
    """The folder that the other paths are in: `variable` if it is set, else `default`; and then `below`."""

    variable: str = ""
    default: str = "~"
    below: str = ""

    def folder(self, environment: Mapping[str, str], cwd: str) -> str:
        """For an agent that was launched so."""
        base = environment.get(self.variable) or self.default
        if base.startswith("~"):
            base = (environment.get("HOME") or os.path.expanduser("~")) + base[1:]
        return os.path.normpath(os.path.join(cwd, base, self.below))


class Hook(Section):
    """What `integration install` adds: a command for an `event` in a JSON file, or with no event opencode's plugin."""

    path: str
    event: str = ""
    #: Where `path` is, if not in the agent's own folder.
    home: Home | None = None
    note: str = ""


class Manifest(Section):
    kind: str
    programs: tuple[str, ...] = Field(min_length=1)
    #: Parts of the path of a script that an interpreter runs.
    scripts: tuple[str, ...] = ()
    home: Home = Home()
    launch: Launch = Launch()
    resume: Resume = Resume()
    conversation: Conversation = Conversation()
    hook: Hook | None = None
    #: The first that holds decides.
    rules: tuple[Rule, ...] = ()
    #: The first group of the first of these that matches the screen is what a blocked agent asks.
    asks: tuple[Pattern, ...] = ()

    def accepts(self, conversation: str) -> bool:
        """Whether this may fill the resume command. No option, space or control character passes for an id."""
        if conversation.startswith("/"):
            return self.conversation.paths and bool(_is_safe_path(conversation))
        return is_safe_id(conversation) and bool(re.fullmatch(self.conversation.pattern, conversation))


def is_safe_id(text: str) -> bool:
    return bool(_is_safe_id(text))
