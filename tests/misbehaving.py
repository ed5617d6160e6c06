"""A web server on loopback that sends whatever bytes a test gives it."""

import socket
import socketserver
import threading
import time
from contextlib import suppress
from dataclasses import dataclass


@dataclass
class Hit:
    path: str
    headers: dict
    time: float
    port: int
    method: str = "GET"
    body: bytes = b""


def reply(body="", status=200, **headers):
    """A well-formed answer. `Content_Type=None` leaves that field out."""
    body = body.encode() if isinstance(body, str) else body
    fields = {"Content_Type": "text/html", "Content_Length": len(body)} | headers
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items() if value is not None)
    return f"HTTP/1.1 {status} Whatever\r\n{lines}\r\n".encode() + body


def redirect(target, **headers):
    return reply("Moved", 302, Location=target, **headers)


def links(*targets):
    return "".join(f'<a href="{target}">link</a>' for target in targets)


class Site(socketserver.ThreadingTCPServer):
    """`pages` maps paths to answers, or is a function of the `Hit`.

    An answer is HTML (`str`), raw `bytes`, None for a 404, a function of the `Hit`, a list of answers to give in turn,
    or an iterator of bytes to send before closing the connection.
    """

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, pages, host="127.0.0.1", tls=None):
        super().__init__((host, 0), _Handler)
        self.pages, self.tls, self.hits = pages, tls, []
        self.name = f"{host}:{self.server_address[1]}"
        self.url = f"{'https' if tls else 'http'}://{self.name}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def asked(self):
        return [hit.path for hit in self.hits if hit.path != "/robots.txt"]

    def answer(self, hit):
        self.hits.append(hit)
        answer = self.pages(hit) if callable(self.pages) else self.pages.get(hit.path)
        if isinstance(answer, list):
            answer = answer.pop(0) if len(answer) > 1 else answer[0]
        answer = answer(hit) if callable(answer) else answer
        return reply("Not here", 404) if answer is None else reply(answer) if isinstance(answer, str) else answer

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        with suppress(OSError):
            tls = self.server.tls
            with tls.wrap_socket(self.request, server_side=True) if tls else self.request as peer:
                self.converse(peer)

    def converse(self, peer):
        with peer.makefile("rb") as stream:
            while line := stream.readline():
                fields = (field.decode().partition(":") for field in iter(lambda: stream.readline().strip(), b""))
                headers = {name.lower(): value.strip() for name, _, value in fields}
                method, path = line.decode().split()[:2]
                body = stream.read(int(headers.get("content-length", 0)))
                answer = self.server.answer(Hit(path, headers, time.time(), self.client_address[1], method, body))
                for piece in [answer] if isinstance(answer, bytes) else answer:
                    peer.sendall(piece)
                if not isinstance(answer, bytes):
                    return
