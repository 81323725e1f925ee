"""The API and the session, each as one document."""

import json

from herdpy.protocol.command import Command, Json, option


class ApiSchema(Command, method="api.schema", runs_in="cli"):
    """Print the JSON Schema of the socket API."""

    output: str | None = option("Write it to this file instead", default=None, path=True)
    prints_text = prints_json = True

    def show(self, result: Json) -> str:
        return json.dumps(result["schema"], indent=2) + "\n" if "schema" in result else ""


class SessionSnapshot(Command, method="session.snapshot", cli="api snapshot"):
    """Show every workspace, tab, pane, layout and agent at once."""
