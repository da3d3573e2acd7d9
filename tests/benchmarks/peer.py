"""rlm-tools-bsl, through its own command line and its own MCP server."""

import json
import os
import subprocess
from contextlib import contextmanager

from mcp import StdioServerParameters, stdio_client

from tests.e2e.harness import connect


class Peer:
    def __init__(self, programs, index, root):
        self._programs, self._root = programs, str(root)
        self.index = index
        self._environment = os.environ | {"RLM_INDEX_DIR": str(index)}

    def start_indexing(self):
        command = [self._programs / "rlm-bsl-index", "index", "build", self._root]
        return subprocess.Popen(command, env=self._environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    @contextmanager
    def asking(self):
        """Gives a function that runs code in the peer's sandbox and returns its output."""
        command = str(self._programs / "rlm-tools-bsl")
        parameters = StdioServerParameters(command=command, args=["--transport", "stdio"], env=self._environment)
        options = {"domains": ["код", "связи"], "max_output_chars": 100_000, "max_execute_calls": 1000}
        with open(os.devnull, "w") as log, connect(stdio_client(parameters, log), mode="legacy") as client:
            key = json.loads(client.text("rlm_start", query="benchmark", path=self._root, **options))["session_id"]
            yield lambda code: _output(json.loads(client.text("rlm_execute", session_id=key, code=code)))


def _output(reply):
    assert not reply.get("error"), reply
    return reply["stdout"]
