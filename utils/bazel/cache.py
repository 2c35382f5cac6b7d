"""A remote cache for Bazel on loopback, which keeps its entries in memory."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@contextmanager
def remote_cache() -> Iterator[str]:
    """Serves an empty cache on a free port, and yields its URL."""
    entries: dict[str, bytes] = {}

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_PUT(self) -> None:
            entries[self.path] = self.rfile.read(int(self.headers["Content-Length"]))
            self._answer(HTTPStatus.OK, b"")

        def do_GET(self) -> None:
            status = HTTPStatus.OK if self.path in entries else HTTPStatus.NOT_FOUND
            self._answer(status, entries.get(self.path, b""))

        def _answer(self, status: HTTPStatus, body: bytes) -> None:
            self.send_response_only(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
