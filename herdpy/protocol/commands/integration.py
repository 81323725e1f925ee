"""Optional hooks, with which agents name their conversations themselves."""

from herdpy.protocol.command import Command, Json, argument


class ForAgent(Command):
    target: str = argument("The kind of agent: claude, codex, gemini or opencode")

    def show(self, result: Json) -> str:
        return "\n".join(result.get("details", {}).get("messages", []))


class IntegrationInstall(ForAgent, method="integration.install", runs_in="cli"):
    """Add a hook to an agent's settings that tells herdpy its conversation."""


class IntegrationUninstall(ForAgent, method="integration.uninstall", runs_in="cli"):
    """Take that hook out again."""


class IntegrationStatus(Command, method="integration.status", runs_in="cli"):
    """Show which agents have the hook."""

    columns = ("target", "installed", "file", "problem")


class IntegrationHook(ForAgent, method="integration.hook", runs_in="cli"):
    """What the hook runs: report the session_id of the JSON on standard input."""
