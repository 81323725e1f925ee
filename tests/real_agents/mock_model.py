"""A model that three vendors' clients can talk to. The last `mock:` word in a conversation chooses its answer.

`mock:tool` asks to run a command, and `mock:say-WORD` answers "Mock says WORD." after a pause.
"""

import json
import re
import threading
import time
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COMMAND = "touch made-by-mock.txt"
THINKING_S = 1.5
USAGE = {"input_tokens": 1, "output_tokens": 1}
WORDS = re.compile(r'mock:([\w-]+)|"(?:tool_result|function_call_output|functionResponse)"')


def unique(prefix):
    return f"{prefix}_{uuid.uuid4().hex}"


def anthropic(request, text):
    if text:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": text}
    else:
        tool = next(tool["name"] for tool in request["tools"] if tool["name"].lower() == "bash")
        block = {"type": "tool_use", "id": unique("toolu"), "name": tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps({"command": COMMAND, "description": "A file"})}
    message = {"id": unique("msg"), "type": "message", "role": "assistant", "model": request["model"], "content": []}
    return [
        {"type": "message_start", "message": message | {"usage": USAGE}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn" if text else "tool_use"}, "usage": USAGE},
        {"type": "message_stop"},
    ]


def openai(_request, text):
    if text:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
    else:
        asked = json.dumps({"cmd": COMMAND, "sandbox_permissions": "require_escalated", "justification": "A file?"})
        item = {"type": "function_call", "call_id": unique("call"), "name": "exec_command", "arguments": asked}
    response = {"id": unique("resp")}
    return [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "output_index": 0, "item": item | {"id": unique("item")}},
        {"type": "response.completed", "response": response | {"usage": USAGE | {"total_tokens": 2}}},
    ]


def google(_request, text):
    part = {"text": text} if text else {"functionCall": {"name": "run_shell_command", "args": {"command": COMMAND}}}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


STREAMS = {"/messages": anthropic, "/responses": openai, ":streamGenerateContent": google}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, kind, body):
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(body.encode())

    def choose(self, request):
        """The text to answer, or None for a tool call."""
        if not request.get("tools"):  # It wants a title or a summary.
            return '{"title": "A title"}' if "json_schema" in json.dumps(request) else "A title"
        words = WORDS.findall(json.dumps(request.get("messages") or request.get("input") or request.get("contents")))
        self.server.histories.append([word for word in words if word])
        time.sleep(THINKING_S)
        last = words[-1] if words else ""
        return None if last == "tool" else f"Mock says {last.removeprefix('say-') or 'finished'}."

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        path = self.path.partition("?")[0]
        if stream := next((stream for end, stream in STREAMS.items() if path.endswith(end)), None):
            events = stream(request, self.choose(request))
            names = [f"event: {event['type']}\n" if "type" in event else "" for event in events]
            body = "".join(f"{name}data: {json.dumps(event)}\n\n" for name, event in zip(names, events, strict=True))
            self.answer("text/event-stream", body)
        elif path.endswith(":generateContent"):
            self.answer("application/json", json.dumps(google(request, "A title")[0]))
        else:
            self.answer("application/json", '{"input_tokens": 1, "totalTokens": 1}')


class MockModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        #: The `mock:` words of each request.
        self.histories = []
        threading.Thread(target=self.serve_forever, daemon=True).start()
