"""Finding the room's address, on made-up interfaces: nothing here opens a socket."""

import asyncio
import socket
from types import SimpleNamespace as Made

import psutil
import pytest

from app.hosts.panel import room
from app.hosts.panel.server import serve

WIFI = "192.0.2.7"  # of a range that is kept for documentation


@pytest.fixture
def machine(monkeypatch):
    def set_up(bound, interfaces, *, down=()):
        listening = Made(status=psutil.CONN_LISTEN, laddr=(bound, 5006))
        addresses = {n: [Made(family=socket.AF_INET, address=a)] for n, a in interfaces.items()}
        stats = {name: Made(isup=name not in down) for name in interfaces}
        monkeypatch.delenv("PRML_ROOM_ADDRESS", raising=False)
        monkeypatch.setattr(psutil.Process, "net_connections", lambda *_: [listening])
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)

    yield set_up
    room.set_listeners([])


def test_the_address_is_that_of_a_real_network_that_is_up(machine):
    others = {"lo": "127.0.0.1", "docker0": "192.0.2.1", "utun3": "192.0.2.2", "en5": "169.254.1.1"}
    machine("0.0.0.0", others | {"eth0": "192.0.2.3", "wlan0": WIFI}, down=["eth0"])
    assert room.address() == f"{WIFI}:5006"


@pytest.mark.parametrize(
    ("bound", "interfaces", "address"),
    [
        ("127.0.0.1", {"wlan0": WIFI}, None),
        ("0.0.0.0", {"lo": "127.0.0.1"}, None),
        ("192.0.2.9", {"wlan0": WIFI}, "192.0.2.9:5006"),
        ("2001:db8::1", {}, "[2001:db8::1]:5006"),
    ],
)
def test_the_address_follows_what_the_server_listens_on(machine, bound, interfaces, address):
    machine(bound, interfaces)
    assert room.address() == address


@pytest.mark.parametrize("host", ["localhost:5006", "127.0.0.1:5006", "[::1]:5006", "0.0.0.0:5006"])
def test_a_shared_page_never_says_localhost(monkeypatch, host):
    page = f"http://{host}/demos/curve_fitting"
    monkeypatch.setenv("PRML_ROOM_ADDRESS", "")
    assert room.public_page(page) is None
    monkeypatch.setenv("PRML_ROOM_ADDRESS", "lectern.example:5006")
    assert room.public_page(page) == "http://lectern.example:5006/demos/curve_fitting"
    assert room.public_page("https://hall.example/x") == "https://hall.example/x"


def test_a_worker_on_windows_knows_the_socket_that_its_supervisor_bound(machine, monkeypatch):
    machine("0.0.0.0", {"Wi-Fi": WIFI})
    monkeypatch.setattr(psutil.Process, "net_connections", lambda *_: [])
    monkeypatch.setattr(serve, "_warm_up", lambda: None)
    monkeypatch.setattr(serve, "_run", lambda *_: asyncio.sleep(0))
    serve._work([Made(getsockname=lambda: ("0.0.0.0", 5007))], "")
    assert room.address() == f"{WIFI}:5007"
