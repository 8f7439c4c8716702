"""Builds the site for `prml-demos site`: its pages, figures, prerendered frames and Python."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from app.export.figures import NEEDS_DIGITS, figures
from app.hosts import assets, index
from app.hosts.shell import shared_variables, shell
from app.hosts.site import downloads
from app.hosts.site.downloads import Progress
from app.hosts.site.licence_texts import all_licences
from app.hosts.site.offline import add_service_worker
from app.hosts.site.output_folder import SiteFiles, earlier_files
from app.hosts.site.prerender import PrerenderedPreset
from app.hosts.site.python_bundle import add_python
from app.kit.view import APPS
from app.render.markup import TEMPLATES, script_json
from app.state import catalogue

_LICENCES = "licences.txt"


def build(folder: Path, progress: Progress) -> None:
    """Write the site into `folder`, where nothing changes until the whole site has been made."""
    # A folder in use and a missing Node.js are refused before any slow work.
    earlier_files(folder)
    downloads.node_program("node")
    fetched = downloads.fetch(downloads.pins(), downloads.cache_folder(), progress)
    wheels = [path for pin, path in fetched.items() if pin.is_wheel]
    (pyodide,) = set(fetched.values()) - set(wheels)
    site = SiteFiles()
    progress("Compiling the browser's Python")
    with ThreadPoolExecutor() as background:
        python = background.submit(add_python, site, pyodide, wheels)

        def progress_unless_failed(line: str) -> None:
            if python.done():
                python.result()
            progress(line)

        presets = _add_frames(site, progress_unless_failed)
        _add_figures(site, progress_unless_failed)
        _add_pages(site, {"presets": presets, "python": python.result()})
    site.files[_LICENCES] = all_licences(wheels).encode("utf-8-sig")
    add_service_worker(site)
    site.write(folder)
    size = sum(map(len, site.files.values())) / 1e6
    progress(f"Wrote {len(site.files)} files, {size:.0f} MB. To look at the site, run")
    progress(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')


def _add_frames(site: SiteFiles, progress: Progress) -> dict[str, dict[str, str]]:
    """Add a file of frames for each preset.

    Return, for each way that a link may begin, the preset's usual link and its file's address.
    """
    presets: dict[str, dict[str, str]] = {}
    demos = catalogue.demos()
    for count, demo in enumerate(demos, 1):
        progress(f"[{count}/{len(demos)}] Frames of {demo.preset.slug}")
        frames = orjson.dumps(PrerenderedPreset(demo).as_json())
        file = site.add_hashed(f"{demo.preset.slug}.json", frames)
        starts = [f"{demo.app}?preset={name}" for name in (demo.key, demo.preset.slug)]
        if demo.key == "1":
            starts.append(demo.app)
        presets |= {start: {"link": starts[0], "file": file} for start in starts}
    return presets


def _add_figures(site: SiteFiles, progress: Progress) -> None:
    wanted = figures()
    if wanted[0].panels:
        progress(NEEDS_DIGITS)
    for count, figure in enumerate(wanted, 1):
        progress(f"[{count}/{len(wanted)}] Figure {figure.number}")
        for kind, content in zip(("svg", "pdf"), figure.files("svg", "pdf"), strict=True):
            site.files[f"figures/{figure.stem}.{kind}"] = content


def _add_pages(site: SiteFiles, settings: dict[str, Any]) -> None:
    """Add the index, each app's page with the `settings` for its scripts, and what they load."""
    page = TEMPLATES.get_template("site.html").render(
        shared=shared_variables(),
        shell=partial(shell, "", None),
        site=script_json(settings | {"worker": assets.urls()["worker.js"]}),
    )
    # Every host finds a folder's index.html.
    site.files |= {f"{app}/index.html": page.encode() for app in APPS}
    site.files |= {address: path.read_bytes() for address, path in assets.files().items()}
    site.files["index.html"] = index.page(licences=_LICENCES).encode()
    site.files["figures/index.html"] = index.figures_page().encode()
    site.files[".nojekyll"] = b""  # or GitHub Pages would leave out names that start with _
