"""The address at which other devices in the room can reach this server."""

import ipaddress
import os
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

import psutil

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale", "bridge")
_listeners: list[tuple[str, int]] = []


def is_local(host: str) -> bool:
    """Whether `host` means "this device" to whichever device reads it."""
    try:
        parsed = ipaddress.ip_address(host)
    except ValueError:
        return host.lower().rpartition(".")[2] == "localhost"
    return parsed.is_loopback or parsed.is_unspecified


def public_page(page: str) -> str | None:
    """`page` as the room can open it, or None if it is on this device and no other can reach it."""
    parts = urlsplit(page)
    if not is_local(parts.hostname or ""):
        return page
    host = address()
    return host and parts._replace(scheme="http", netloc=host).geturl()


def address() -> str | None:
    """`host:port`, or None if this process listens on loopback only or has no network.

    PRML_ROOM_ADDRESS overrides it. A container sets that to nothing: its own address is no use.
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
    """Say which sockets this process serves. Windows credits them to the one that bound them."""
    _listeners[:] = [listener.getsockname()[:2] for listener in listeners]


def _find_listeners() -> list[tuple[str, int]]:
    """Ask the system, as `panel serve` does not say where it listens."""
    connections = psutil.Process().net_connections("tcp")
    return [each.laddr for each in connections if each.status == psutil.CONN_LISTEN and each.laddr]


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _own_host() -> str | None:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    for name, entries in psutil.net_if_addrs().items():
        if name in up and not name.lower().startswith(_VIRTUAL):
            for host in (entry.address for entry in entries if entry.family == socket.AF_INET):
                if not ((ip := ipaddress.ip_address(host)).is_loopback or ip.is_link_local):
                    return host
    return None
