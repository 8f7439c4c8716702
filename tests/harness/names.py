"""A name server on loopback that gives the same addresses for any name."""

import socket
import socketserver
import struct
import threading


class _Answer(socketserver.BaseRequestHandler):
    def handle(self):
        query, reply = self.request
        addresses = self.server.addresses
        header = query[:2] + struct.pack("!5H", 0x8180, 1, len(addresses), 0, 0)
        question = query[12 : query.index(b"\0", 12) + 5]
        record = struct.pack("!3HIH", 0xC00C, 1, 1, 600, 4)
        records = b"".join(record + socket.inet_aton(address) for address in addresses)
        reply.sendto(header + question + records, self.client_address)


class NameServer(socketserver.UDPServer):
    def __init__(self, addresses):
        super().__init__(("127.0.0.1", 0), _Answer)
        self.addresses, self.port = addresses, self.server_address[1]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
