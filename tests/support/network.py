"""One phone's way to the server: a TCP relay on loopback, in which sockets can be made to fail."""

import select
import socket
import socketserver
import threading
import time
from contextlib import suppress


class Network(socketserver.ThreadingTCPServer):
    """A socket's handshake may "work", "hang" unanswered, be "refused", or open and be "mute".

    While it is `down`, connections stay open and whatever is sent on them is lost. With
    `bits_per_second`, all of its connections share a link of that speed, in each direction.
    """

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server, sockets="work", bits_per_second=None):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.upstream = self.server_address[1], server.port
        self.sockets, self.down = sockets, False
        self.bits_per_second, self.bytes_down = bits_per_second, 0
        self._links = {is_down: threading.Lock() for is_down in (True, False)}

    def carry(self, data, is_down):
        with self._links[is_down]:
            self.bytes_down += len(data) if is_down else 0
            if self.bits_per_second:
                time.sleep(len(data) * 8 / self.bits_per_second)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        network, phone = self.server, self.request
        with suppress(OSError), socket.create_connection(("127.0.0.1", network.upstream)) as server:
            for end in (phone, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            is_socket = phone.recv(8, socket.MSG_PEEK) == b"GET /ws/"
            fate = network.sockets if is_socket else "work"
            lost = fate == "hang"
            while fate != "refused":
                source = select.select([phone, server], [], [])[0][0]
                if not (data := source.recv(2**16)):
                    return
                # TCP cannot skip bytes, so a connection that has lost any is no more use.
                lost = lost or network.down
                if fate == "mute" and source is server and not lost:
                    phone.sendall(b"".join(data.partition(b"\r\n\r\n")[:2]))
                    lost = True
                elif not lost:
                    network.carry(data, source is server)
                    (server if source is phone else phone).sendall(data)
