"""A loopback web server that can play the Hugging Face hub, and can cut a download short."""

import contextlib
import hashlib
import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

REVISION = "a" * 40


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self._answer(with_body=False)

    def do_GET(self):
        self._answer(with_body=True)

    def _answer(self, with_body):
        path = unquote(self.path.partition("?")[0])
        content = self.server.files.get(path)
        token = self.headers.get("Authorization")
        self.server.tokens.append(token)
        if token and self.server.refuses_tokens:
            self.server.answers[path] = [(401, {})]
        elif with_body and self.server.other_host and "/resolve/" in path:
            self.server.answers[path] = [(302, {"Location": self.server.other_host + path})]
        if queued := self.server.answers.get(path):
            status, headers = queued.pop(0)
            self.send_response(status)
            for name, value in (headers | {"Content-Length": "0"}).items():
                self.send_header(name, value)
            self.end_headers()
            return
        if content is None:
            self.send_response(404)
            self.send_header("X-Error-Code", "RepoNotFound")
            self.end_headers()
            return
        first, _, last = self.headers.get("Range", "bytes=0-").removeprefix("bytes=").partition("-")
        start, end = int(first), min(len(content), int(last or len(content)) + 1)
        self.send_response(206 if "Range" in self.headers else 200)
        self.send_header("Content-Length", str(end - start))
        self.send_header("X-Linked-Size", str(len(content)))
        self.send_header("X-Linked-Etag", hashlib.sha256(content).hexdigest())
        self.send_header("X-Repo-Commit", REVISION)
        self.end_headers()
        if with_body:
            self.server.requests.append((path, start))
            self.server.sent += end - start
            self.server.before_sending()
            with contextlib.suppress(ConnectionError):  # the client may have been killed
                end = min(end, start + self.server.most_at_once)
                self.wfile.write(content[start : self.server.cut_at.get(path, end)])


class FileServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.cut_at, self.requests = {}, {}, []
        self.answers = {}  # for a path, statuses and headers to give before its content
        self.sent, self.before_sending = 0, lambda: None
        self.tokens, self.refuses_tokens = [], False
        self.other_host = None  # the hub sends files from elsewhere
        self.most_at_once = 10**12

    def add_repo(self, repo, files, kind="model"):
        info = {"id": repo, "sha": REVISION, "siblings": [{"rfilename": name} for name in files]}
        self.files[f"/api/{kind}s/{repo}"] = json.dumps(info).encode()
        prefix = "/datasets" if kind == "dataset" else ""
        self.files |= {f"{prefix}/{repo}/resolve/{REVISION}/{n}": c for n, c in files.items()}
