"""Start a server on a free loopback port, and stop it again."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """A process whose command line has `{port}` in it. Use it in a `with` block."""

    def __init__(self, *command, env=None, cwd=ROOT, host="127.0.0.1", port=None):
        self.host, self.port = host, port or free_port()
        self.url = f"http://{host}:{self.port}"
        self.command = [str(word).replace("{port}", str(self.port)) for word in command]
        self.folder = tempfile.TemporaryDirectory()
        classes = {"PRML_CLASSES": f"{self.folder.name}/classes.sqlite"}
        self.options = {"env": os.environ | classes | (env or {}), "cwd": cwd}
        self.output = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdout=self.output, stderr=subprocess.STDOUT, **self.options
        )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex((self.host, self.port)) == 0:
                    return self
            time.sleep(0.05)
        self.process.kill()
        raise RuntimeError(f"{self.command} did not start:\n{self.log()}")

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(15)
        finally:
            self.process.kill()

    def log(self):
        self.output.seek(0)
        return self.output.read()

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self.output.close()
        self.folder.cleanup()


def prml_serve(*arguments, **options):
    return Server(BIN / "prml-demos", "serve", "--port", "{port}", *arguments, **options)


def panel_serve(*apps, **options):
    apps = apps or ("app/curve_fitting.py", "app/decision_theory.py")
    listen = "--port", "{port}", "--address", "127.0.0.1"
    return Server(BIN / "panel", "serve", *apps, *listen, **options)


def static_host(folder, **options):
    listen = "{port}", "--bind", "127.0.0.1"
    return Server(sys.executable, "-m", "http.server", *listen, "--directory", folder, **options)


def redis():
    return Server("redis-server", "--port", "{port}", "--bind", "127.0.0.1", "--save", "")


def nginx(folder, site, *, port):
    """Run the `server` block `site`, keeping nginx's own files in `folder`."""
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {scratch} {site} }}"
    )
    return Server("nginx", "-e", "stderr", "-c", folder / "nginx.conf", port=port)
