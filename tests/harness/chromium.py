"""Launch the Chromium on PATH, or else Playwright's own. The headless shell is the quickest."""

import shutil


def on_path():
    return next(
        filter(
            None,
            map(
                shutil.which,
                ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
            ),
        ),
        None,
    )


def launch(playwright, *arguments):
    quiet = "--disable-background-networking", "--disable-quic"
    return playwright.chromium.launch(executable_path=on_path(), args=[*quiet, *arguments])
