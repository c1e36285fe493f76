"""Find a Chromium for the browser tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright


def find(playwright):
    on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    own = playwright.chromium.executable_path
    return next(on_path, own if Path(own).exists() else None)


def launch(playwright):
    path = find(playwright)
    if path is None:
        raise RuntimeError("There is no Chromium. Get one with: python -m tests.browser.chromium")
    return playwright.chromium.launch(executable_path=path)


def install():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with_libraries = ["--with-deps"] if is_root or os.environ.get("CI") else []
    if subprocess.run([sys.executable, "-m", "playwright", "install", *with_libraries, "chromium"]).returncode:
        print("Playwright's Chromium could not be downloaded, so installing Debian's.")
        apt = ["apt-get"] if is_root else ["sudo", "apt-get"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "-y", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = find(playwright)
    if not found:
        install()
