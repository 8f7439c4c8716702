"""`prml-demos site`: put the pages, the gallery, the frames and Python into a folder."""

import gzip
import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from app.export.figures import NEEDS_DIGITS, figures
from app.hosts import assets, index
from app.hosts.shell import shared_variables, shell
from app.hosts.site import archive, downloads, python_bundle, python_files
from app.hosts.site.browser.lazy_imports import LISTING
from app.hosts.site.downloads import Pin, Progress
from app.hosts.site.licence_texts import all_licences
from app.hosts.site.output_folder import SiteFiles, earlier_files
from app.hosts.site.prerender import PrerenderedPreset
from app.render.markup import TEMPLATES, script_json
from app.state import catalogue
from app.views.view import APPS

_LICENCES = "licences.txt"


def build(folder: Path, progress: Progress) -> None:
    """Nothing in `folder` changes unless the whole site has been made."""
    earlier_files(folder)
    downloads.node_program("node")
    fetched = downloads.fetch(downloads.pins(), downloads.cache_folder(), progress)
    site = SiteFiles()
    progress("Compiling the browser's Python")
    with ThreadPoolExecutor() as beside:
        python = beside.submit(_add_python, site, fetched)

        def going_well(line: str) -> None:
            if python.done():
                python.result()  # raises as soon as that has failed
            progress(line)

        presets = _add_frames(site, going_well)
        _add_gallery(site, going_well)
        _add_pages(site, {"presets": presets, "python": python.result()})
    wheels = [path for pin, path in fetched.items() if pin.is_wheel]
    site.files[_LICENCES] = all_licences(wheels).encode("utf-8-sig")
    site.write(folder)
    size = sum(map(len, site.files.values())) / 1e6
    progress(f"Wrote {len(site.files)} files, {size:.0f} MB. To look at the site, run")
    progress(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')


def _add_python(site: SiteFiles, fetched: dict[Pin, Path]) -> dict[str, Any]:
    """Returns what worker.js needs to start it."""
    (tarball,) = (path for pin, path in fetched.items() if not pin.is_wheel)
    runtime = python_files.runtime(tarball)
    wheels = (path for pin, path in fetched.items() if pin.is_wheel)
    libraries = python_files.libraries(runtime["python_stdlib.zip"], wheels)
    env, ours = {"PRML_NOTES_URL": os.environ.get("PRML_NOTES_URL", "")}, python_files.ours()
    if presets := os.environ.get("PRML_PRESETS"):
        env["PRML_PRESETS"], course = python_files.course(Path(presets))
        ours |= course
    cut = python_bundle.trimmed(runtime, libraries, ours, env)

    def add(name: str, content: bytes) -> str:
        # Not .gz, which some hosts would announce as an encoding for the browser to undo.
        return site.add_hashed(f"{name}.bin", gzip.compress(content, mtime=0))

    wasm = add("pyodide.asm.wasm", runtime["pyodide.asm.wasm"])
    scripts = [add(name, runtime[name]) for name in ("pyodide.mjs", "pyodide.asm.mjs")]
    first = [add(name, archive.pack(files)) for name, files in cut.first.items()]
    later = {add(name, archive.pack(files)): cut.modules(name) for name, files in cut.later.items()}
    first.append(add("later", archive.pack({LISTING: json.dumps(later).encode()})))
    return {
        "wasm": wasm,
        "first": first,
        "bytes": sum(len(site.files[address]) for address in (wasm, *scripts, *first)),
        "scripts": scripts,
        "lock": json.loads(runtime["pyodide-lock.json"]) | {"packages": {}},
        "env": cut.env,
    }


def _add_frames(site: SiteFiles, progress: Progress) -> dict[str, dict[str, str]]:
    """Returns each preset's file and usual link, by each way that its links begin."""
    presets: dict[str, dict[str, str]] = {}
    entries = catalogue.entries()
    for count, entry in enumerate(entries, 1):
        progress(f"[{count}/{len(entries)}] Frames of {entry.preset.slug}")
        file = site.add_hashed(
            f"{entry.preset.slug}.json", orjson.dumps(PrerenderedPreset(entry).as_json())
        )
        starts = [f"{entry.app}?preset={name}" for name in (entry.key, entry.preset.slug)]
        if entry.key == "1":
            starts.append(entry.app)
        presets |= {start: {"link": starts[0], "file": file} for start in starts}
    return presets


def _add_gallery(site: SiteFiles, progress: Progress) -> None:
    wanted = figures()
    if wanted[0].panels:
        progress(NEEDS_DIGITS)
    for count, figure in enumerate(wanted, 1):
        progress(f"[{count}/{len(wanted)}] Figure {figure.number}")
        for kind, content in zip(("svg", "pdf"), figure.files("svg", "pdf"), strict=True):
            site.files[f"figures/{figure.stem}.{kind}"] = content


def _add_pages(site: SiteFiles, settings: dict[str, Any]) -> None:
    page = TEMPLATES.get_template("site.html").render(
        shared=shared_variables(),
        shell=partial(shell, "", None),
        site=script_json(settings | {"worker": assets.urls()["worker.js"]}),
    )
    # Every host finds a folder's index.html, and keeps the query as it adds the slash.
    site.files |= {f"{app}/index.html": page.encode() for app in APPS}
    site.files |= {address: path.read_bytes() for address, path in assets.files().items()}
    site.files["index.html"] = index.page(licences=_LICENCES).encode()
    site.files[".nojekyll"] = b""  # or GitHub Pages would leave out names that start with _
