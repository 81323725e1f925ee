import re
import shlex

from herdpy.cli import parser
from herdpy.protocol import catalog


def test_every_example_is_a_real_command_with_its_ids_given(stopped):
    skill = stopped.run("--skill")
    assert skill.returncode == 0
    examples = re.findall(r"(?m)^herdpy (.*)", skill.stdout)
    assert len(examples) > 10
    for example in examples:
        options = parser.parse_global(shlex.split(example, comments=True))
        kind = catalog.by_words(options.words)
        assert kind, example
        command = parser.parse_command(kind, options.words[len(kind.words) :], options)
        assert kind.words[-1] == "list" or {"PANE", "WORKSPACE"} & set(map(str, command.params().values())), example
