"""Check the health of a container's server, whatever its port.

Run this module with the server's process id. It exits with 0 if the server answers.
"""

import ipaddress
import sys
from http.client import HTTPConnection

import psutil


def is_healthy(pid: int) -> bool:
    """Tell whether the server that process `pid` is, or has started, answers on its own port."""
    first = psutil.Process(pid)
    for process in (first, *first.children()):
        for connection in process.net_connections("tcp"):
            if connection.status == psutil.CONN_LISTEN and connection.laddr:
                host, port = connection.laddr
                here = "localhost" if ipaddress.ip_address(host).is_unspecified else host
                asking = HTTPConnection(here, port, timeout=4)
                asking.request("GET", "/health")
                return asking.getresponse().status == 200
    return False


if __name__ == "__main__":
    sys.exit(0 if is_healthy(int(sys.argv[1])) else 1)
