"""The agents' pinned copies, and a home in which each talks to the mock model and shows no first-run screen."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.home import BIN, Home

PREFIX = Path(os.environ.get("HERDPY_AGENTS_PREFIX") or Path(tempfile.gettempdir(), "herdpy-real-agents"))
PACKAGES = {
    "claude": "@anthropic-ai/claude-code@2.1.358",
    "codex": "@openai/codex@0.177.4",
    "gemini": "@google/gemini-cli@0.72.0",
    "opencode": "opencode-ai@1.19.5",
}
KEY = "a-fake-key-for-the-mock-model"


def download():
    """No package's script runs here, outside the isolation."""
    if not all((PREFIX / "node_modules/.bin" / kind).exists() for kind in PACKAGES):
        subprocess.run(["npm", "install", "--prefix", PREFIX, "--ignore-scripts", *PACKAGES.values()], check=True)


def finish_install(home):
    if not (mark := PREFIX / ".postinstalled").exists():
        for script in ("@anthropic-ai/claude-code/install.cjs", "opencode-ai/postinstall.mjs"):
            subprocess.run(["node", PREFIX / "node_modules" / script], env=home.env, cwd=home.path, check=True)
        mark.touch()


def make_home(folder, url):
    """Returns it with the folder to work in."""
    home, work = Home(folder / "home"), folder / "work"
    for each in (work, folder / "tmp"):
        each.mkdir()
    home.env |= {
        "PATH": f"{PREFIX}/node_modules/.bin:{BIN}:{Path(shutil.which('node')).parent}:/usr/bin:/bin",
        "TMPDIR": str(folder / "tmp"),
        **dict.fromkeys(("ANTHROPIC_API_KEY", "GEMINI_API_KEY", "MOCK_API_KEY"), KEY),
        **dict.fromkeys(("ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL"), url),
        **{"DISABLE_AUTOUPDATER": "1", "OPENCODE_DISABLE_MODELS_FETCH": "1", "npm_config_offline": "true"},
    }
    for name, settings in _json_settings(str(work), url).items():
        home.write(name, json.dumps(settings))
    home.write(".codex/config.toml", _codex_settings(work, url))
    return home, work


def _json_settings(work, url):
    provider = {"npm": "@ai-sdk/anthropic", "options": {"baseURL": f"{url}/v1", "apiKey": KEY}, "models": {"mock": {}}}
    return {
        ".claude.json": {
            "hasCompletedOnboarding": True,
            "hasSeenAutoDefaultNudge": True,
            "theme": "dark",
            "customApiKeyResponses": {"approved": [KEY[-20:]]},
            "projects": {work: {"hasTrustDialogAccepted": True}},
        },
        ".claude/settings.json": {"permissions": {"defaultMode": "default"}},
        ".gemini/settings.json": {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "model": {"name": "gemini-2.5-pro"},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
        },
        ".gemini/trustedFolders.json": {work: "TRUST_FOLDER"},
        ".config/opencode/opencode.json": {
            "model": "mock/mock",
            "enabled_providers": ["mock"],
            "autoupdate": False,
            "permission": {"bash": "ask"},
            "provider": {"mock": provider},
        },
    }


def _codex_settings(work, url):
    return f"""
        model = "mock"
        model_provider = "mock"
        approval_policy = "on-request"
        sandbox_mode = "read-only"
        check_for_update_on_startup = false
        projects."{work}".trust_level = "trusted"
        [model_providers.mock]
        name = "mock"
        base_url = "{url}/v1"
        env_key = "MOCK_API_KEY"
        wire_api = "responses"
    """
