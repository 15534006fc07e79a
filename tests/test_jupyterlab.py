"""A slider and the export menu, used as a student would, in JupyterLab in headless Chromium."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "04_gnb.ipynb"
PATIENCE = 120_000  # milliseconds


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab on loopback, with settings of its own and no calls to the outside."""
    shutil.copy(NOTEBOOK, tmp_path)
    homes = {f"JUPYTER_{kind}_DIR": str(tmp_path / ".jupyter" / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--LabApp.extension_manager=readonly"),
        *("--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"),
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | homes, stderr=subprocess.DEVNULL) as server:
        try:
            while not list(tmp_path.rglob("jpserver-*-open.html")):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            info = json.loads(next(tmp_path.rglob("jpserver-*.json")).read_text(encoding="utf-8"))
            yield f"http://127.0.0.1:{info['port']}/lab/tree/{NOTEBOOK.name}?token={info['token']}"
        finally:
            server.terminate()


def choose(page, *labels):
    for label in labels:
        page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel").get_by_text(label, exact=True).last.click()


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
def test_a_slider_redraws_its_figure_and_the_menu_exports_a_pdf(lab):
    with sync_playwright() as playwright:
        # A window this tall shows every cell, and JupyterLab draws only the cells that show.
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1200, "height": 9000})
        page.set_default_timeout(PATIENCE)
        page.goto(lab)
        page.get_by_text("| Idle").wait_for()
        choose(page, "Run", "Run All Cells")

        picture = page.locator("img.widget-image")
        before = picture.screenshot()
        address = picture.get_attribute("src")
        page.locator(".noUi-handle").last.press("End")
        expect(page.locator(".widget-readout").last).to_have_text("10", timeout=PATIENCE)
        expect(picture).not_to_have_attribute("src", address, timeout=PATIENCE)
        assert picture.screenshot() != before

        with page.context.expect_event("response", lambda response: "/nbconvert/typstpdf/" in response.url) as export:
            choose(page, "File", "Save and Export Notebook As", "Typstpdf")
        assert export.value.ok and export.value.headers["content-type"].startswith("application/pdf")
        browser.close()
