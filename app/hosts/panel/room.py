"""Find the address at which other devices on the local network can reach this server."""

import ipaddress
import os
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

import psutil

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale", "bridge")
_listeners: list[tuple[str, int]] = []


def is_local(host: str) -> bool:
    """Tell whether `host` means "this device" to whichever device reads it, as localhost does."""
    try:
        parsed = ipaddress.ip_address(host)
    except ValueError:
        return host.lower().rpartition(".")[2] == "localhost"
    return parsed.is_loopback or parsed.is_unspecified


def public_page(page: str) -> str | None:
    """Return the URL by which other devices can open `page`, or None if they cannot reach it."""
    parts = urlsplit(page)
    if not is_local(parts.hostname or ""):
        return page
    host = address()
    return host and parts._replace(scheme="http", netloc=host).geturl()


def address() -> str | None:
    """Return this server's `host:port`, or None if it listens on loopback only or has no network.

    PRML_ROOM_ADDRESS overrides it. A container sets that to nothing, as its own address is no use.
    """
    if (given := os.environ.get("PRML_ROOM_ADDRESS")) is not None:
        return given or None
    for bound, port in _listeners or _find_listeners():
        if not (ip := ipaddress.ip_address(bound)).is_loopback and (
            host := _own_host() if ip.is_unspecified else bound
        ):
            return authority(host, port)
    return None


def set_listeners(listeners: Iterable[socket.socket]) -> None:
    """Record the sockets that this process listens on.

    A worker cannot look them up on Windows, which credits a socket to the process that bound it.
    """
    _listeners[:] = [listener.getsockname()[:2] for listener in listeners]


def _find_listeners() -> list[tuple[str, int]]:
    """Ask the system where this process listens, as `panel serve` does not say."""
    connections = psutil.Process().net_connections("tcp")
    return [each.laddr for each in connections if each.status == psutil.CONN_LISTEN and each.laddr]


def authority(host: str, port: int) -> str:
    """Join a host and a port for a URL, with brackets around an IPv6 address."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _own_host() -> str | None:
    """Return this computer's IPv4 address on its first real network interface that is up."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    for name, entries in psutil.net_if_addrs().items():
        if name in up and not name.lower().startswith(_VIRTUAL):
            for host in (entry.address for entry in entries if entry.family == socket.AF_INET):
                if not ((ip := ipaddress.ip_address(host)).is_loopback or ip.is_link_local):
                    return host
    return None
