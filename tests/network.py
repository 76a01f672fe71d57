"""A phone's connection to a test server, as poor as a test wants it."""

import socket
import threading
import time
from contextlib import suppress


class Signal:
    """A relay on localhost. Unlike the browser's own routing, it also carries the worker."""

    def __init__(self, port, lag=0.4):
        self.port, self.lag, self.is_on = port, lag, True
        self.loses_answer = lambda: False  # asked of each POST
        self.received = 0  # bytes, by the phone
        self._sockets = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self._listener.accept()
                server = socket.socket()
                server.connect_ex(("127.0.0.1", self.port))  # if it is down, the relays hang up
                self._sockets += [phone, server]
                doomed = threading.Event()
                for carry in (self._requests, self._answers):
                    threading.Thread(
                        target=carry, args=(phone, server, doomed), daemon=True
                    ).start()

    def _requests(self, phone, server, doomed):
        with suppress(OSError):
            while (data := phone.recv(65536)) and self.is_on:
                if data.startswith(b"POST") and self.loses_answer():
                    doomed.set()
                time.sleep(self.lag / 2 if data.startswith((b"POST", b"GET")) else 0)
                server.sendall(data)
        _hang_up(phone, server)

    def _answers(self, phone, server, doomed):
        with suppress(OSError):
            while (data := server.recv(65536)) and self.is_on and not doomed.is_set():
                time.sleep(self.lag / 2 if data.startswith(b"HTTP/") else 0)
                self.received += len(data)
                phone.sendall(data)
        _hang_up(phone, server)

    def switch_to(self, port):
        self.port = port
        _hang_up(*self._sockets)

    def close(self):
        _hang_up(self._listener, *self._sockets)
        for each in (self._listener, *self._sockets):
            each.close()


def _hang_up(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
