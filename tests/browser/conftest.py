"""Opens pages in real headless browsers. `.ci/run` installs what this needs and runs the tests.

MIRROR_AUDIT names the binary, and CHROMIUM the browser if it is not `chromium` on the path.
With FIREFOX set to the path of a Firefox, the tests run in that instead.
"""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright
from support import SAMPLES, run


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if firefox := os.environ.get("FIREFOX"):
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
            return
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        assert chromium, "install Chromium, or name it in CHROMIUM"
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def audit(browser, tmp_path):
    """Opens the page of a batch. The test fails if the page logs an error or asks for anything."""
    trouble = []
    pages = []

    def open_page(paths=SAMPLES, log=None, script="", **context):
        file = tmp_path / "audit.html"
        run(["report", "-q", *paths, "-o", file], log)
        page = browser.new_page(**context)
        pages.append(page)
        page.add_init_script(script)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []
