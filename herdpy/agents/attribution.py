"""Telling whose prompt is whose, in a log that many agents share: by when a turn began, and by what its pane showed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from herdpy.agents.traces import Prompt

#: How long before and after a turn is seen to begin its prompt may be logged.
BEFORE_S, AFTER_S = 5.0, 3.0
COMPARED_LENGTH = 60
#: A shorter text may be on any screen by chance.
TELLING_LENGTH = 12
#: Agents show a longer paste, or one of several lines, as a placeholder.
ALWAYS_SHOWN_LENGTH = 150
PLACEHOLDER = "Pasted"


def squeezed(text: str) -> str:
    """The same however it is wrapped and boxed."""
    return re.sub(r"[\W_]+", "", text)


@dataclass
class Turn:
    began: float
    #: What the pane showed around then, squeezed.
    screens: list[str] = field(default_factory=list)

    def conversations(self, prompts: Sequence[Prompt]) -> set[str]:
        """Those whose prompts may have begun it."""
        timely = [prompt for prompt in prompts if -BEFORE_S <= prompt.at - self.began <= AFTER_S]
        shown = [prompt for prompt in timely if self._shows(_start(prompt))]
        if self._shows(PLACEHOLDER) and all(len(_start(prompt)) < TELLING_LENGTH for prompt in shown):
            shown += [prompt for prompt in timely if len(prompt.text) > ALWAYS_SHOWN_LENGTH or "\n" in prompt.text]
        return {prompt.conversation for prompt in shown}

    def _shows(self, text: str) -> bool:
        return any(text in screen for screen in self.screens)


def _start(prompt: Prompt) -> str:
    return squeezed(prompt.text[: 10 * COMPARED_LENGTH])[:COMPARED_LENGTH]


def attribute(
    prompts: Sequence[Prompt], turn: Turn, current: str | None, rivals: Sequence[tuple[Turn | None, str | None]]
) -> str | None:
    """A pane's conversation after a turn; None if it is in doubt. `rivals` are the others' last turns and ids."""
    possible = turn.conversations(prompts)
    if current in possible:
        return current
    unexplained: set[str] = set()
    for their_turn, their_id in rivals:
        theirs = their_turn.conversations(prompts) if their_turn else set()
        if their_id in theirs:
            possible.discard(their_id)
        else:
            unexplained |= theirs
    if not possible:
        return current
    return possible.pop() if len(possible) == 1 and not possible & unexplained else None
