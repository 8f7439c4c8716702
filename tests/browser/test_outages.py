import shutil
import subprocess

import pytest
from playwright.sync_api import Error, expect

from tests.harness.names import NameServer
from tests.harness.servers import ROOT, free_port, nginx, panel_serve, prml_serve
from tests.harness.wifi import Wifi

pytestmark = pytest.mark.server_only


def reconnecting(me):
    expect(me.page.locator(".status")).to_contain_text("Reconnecting", timeout=20_000)


@pytest.mark.parametrize("silently", [False, True])
def test_after_a_wifi_drop_nothing_is_lost(visit, server, silently):
    with Wifi(server.port) as wifi:
        me = visit("curve_fitting", wifi.url, outages=True)
        wifi.cut(silently=silently)
        me.type("M", "9")
        reconnecting(me)
        me.type("N", "15")
        wifi.restore()
        me.shows("test_rms", "0.403")
        me.at("preset=1&M=9&N=15")
        expect(me.page.locator(".status")).to_be_empty()
        me.page.close()


def test_a_script_that_failed_to_load_is_fetched_again(visit):
    me = visit("curve_fitting", outages=True)
    me.page.route("**/bokeh.min.js", lambda route: route.abort(), times=1)
    me.open("curve_fitting?M=1").type("M", "9")
    me.shows("test_rms", "1.187")


@pytest.mark.parametrize("serve", [prml_serve, panel_serve])
def test_an_upload_survives_a_restart_of_the_server(visit, serve):
    with serve() as server:
        me = visit("curve_fitting?M=1", server.url, outages=True)
        me.upload()
        me.until("upload=")
        server.stop()
        reconnecting(me)
        server.start()
        me.type("M", "0")
        me.until("M=0")
        assert me.readouts()["w"] == pytest.approx([33 / 4])


def test_on_a_slow_link_an_old_picture_never_replaces_a_newer_one(visit, server):
    with Wifi(server.port, round_trip=0.15) as wifi:
        me = visit("curve_fitting?M=0", wifi.url)
        me.page.evaluate("""() => {
            window.orders = [];
            const table = document.querySelector("[data-readout=w]");
            const note = () => orders.push(JSON.parse(table.dataset.value).length);
            new MutationObserver(note).observe(table, { attributes: true });
        }""")
        for _ in range(15):
            me.control("M").press("ArrowRight")
        me.at("preset=1&M=15")
        orders = me.page.evaluate("orders")
        assert orders == sorted(orders)
        assert orders[-1] == 16
        expect(me.control("M")).to_have_value("15")
        me.page.close()


def proxy_to(folder, *, names, replica_port):
    """The shipped configuration, with a local name server, and TLS ending at the proxy."""
    port, site = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=faculty.example -keyout key -out cert"
    )
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    site = site.replace("127.0.0.11", f"127.0.0.1:{names.port}")
    site = site.replace("demos:5006", f"demos:{replica_port}")
    site = site.replace(
        "listen 80;", f"listen 127.0.0.1:{port} ssl; ssl_certificate cert; ssl_certificate_key key;"
    )
    return nginx(folder, site, port=port)


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_behind_nginx_a_replica_that_returns_at_a_new_address_loses_nobody(visit, tmp_path):
    port = free_port()

    def replica(host):
        options = "--prefix", "/ml/demos", "--workers", 1, "--address", host
        return prml_serve(*options, host=host, port=port)

    with (
        NameServer(["127.0.0.2", "127.0.0.3"]) as names,
        replica("127.0.0.2") as first,
        replica("127.0.0.3") as second,
        proxy_to(tmp_path, names=names, replica_port=port) as proxy,
    ):
        url = f"https://faculty.example:{proxy.port}/ml/demos"
        link = "curve_fitting?points=" + ",".join(f"{i / 199},{i % 7 / 7}" for i in range(200))
        room = [visit(link, url, outages=True) for _ in range(3)]

        def everyone_survives(killed, order):
            killed.process.kill()
            killed.process.wait()
            for me in room:
                me.type("M", str(order))
                me.until(f"M={order}&")
                assert len(me.readouts()["w"]) == order + 1

        # Each replica in turn, so that every visitor loses the one that they are on.
        everyone_survives(first, 4)
        with replica("127.0.0.4"):
            names.addresses = ["127.0.0.3", "127.0.0.4"]
            everyone_survives(second, 5)


def test_changes_made_offline_outlast_a_reload(visit, server):
    with Wifi(server.port) as wifi:
        me = visit("curve_fitting", wifi.url, outages=True)
        wifi.cut()
        me.type("M", "9")
        reconnecting(me)
        with pytest.raises(Error):
            me.page.reload()
        wifi.restore()
        me.page.wait_for_url("chrome-error://**")
        me.reload().at("preset=1&M=9")
        me.page.close()


def test_an_edit_made_offline_is_to_the_demo_on_the_screen(visit, server):
    with Wifi(server.port) as wifi:
        me = visit("curve_fitting", wifi.url, outages=True)
        wifi.cut()
        reconnecting(me)
        me.page.locator("a", has_text="Bayesian fit").dispatch_event("click")
        me.type("M", "7")
        expect(me.page.get_by_role("alert")).to_contain_text("could not be loaded")
        wifi.restore()
        me.at("preset=1&M=7")
        me.page.close()
