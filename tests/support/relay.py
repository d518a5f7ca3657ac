"""A line between the browser and the app that can be cut or held up."""

import contextlib
import select
import socket
import socketserver
import threading

_FORWARDED = b" HTTP/1.1\r\nX-Forwarded-For: 192.0.2.7\r\n"


class _Line(socketserver.BaseRequestHandler):
    def handle(self):
        with (
            contextlib.suppress(OSError),
            socket.create_connection(("127.0.0.1", self.server.far_port)) as far,
        ):
            other = {self.request: far, far: self.request}
            while self.server.is_up:
                ends = [self.request] if self.server.holds_answers else list(other)
                for end in select.select(ends, [], [], 0.1)[0]:
                    if not (data := end.recv(65536)):
                        return
                    if end is self.request and self.server.is_proxy:
                        data = data.replace(b" HTTP/1.1\r\n", _FORWARDED)
                    other[end].sendall(data)


@contextlib.contextmanager
def relay_to(port, *, is_proxy=False):
    """Yields a server with a `url`. Setting its `is_up` to False drops every connection."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Line) as relay:
        relay.far_port, relay.is_up, relay.daemon_threads = port, True, True
        relay.holds_answers = False
        relay.is_proxy = is_proxy
        relay.url = f"http://127.0.0.1:{relay.server_address[1]}"
        threading.Thread(target=relay.serve_forever, args=(0.05,), daemon=True).start()
        yield relay
        relay.is_up = False
        relay.shutdown()
