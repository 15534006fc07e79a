"""Chapters 7 and 8 in JupyterLab at 1024 px with the sidebar open: whole formulas, and working links."""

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
NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
PATIENCE = 120_000  # milliseconds
TOO_WIDE = """formulas => formulas
    .filter(f => Math.max(f.scrollWidth, f.offsetWidth) > f.closest("p, li, td, th").clientWidth + 1)
    .map(f => f.textContent)"""

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Gives a notebook's address in a JupyterLab on loopback, which draws every cell and calls nobody."""
    folder = tmp_path_factory.mktemp("lab")
    shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
    homes = {f"JUPYTER_{kind}_DIR": str(folder / ".jupyter" / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    settings = folder / ".jupyter/CONFIG/lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"windowingMode": "none"}', encoding="utf-8")
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += ["--LabApp.extension_manager=readonly", "--LabApp.news_url="]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with subprocess.Popen(command, cwd=folder, env=os.environ | homes, stderr=subprocess.DEVNULL) as server:
        try:
            while not list(folder.rglob("jpserver-*-open.html")):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            info = json.loads(next(folder.rglob("jpserver-*.json")).read_text(encoding="utf-8"))
            yield lambda name: f"http://127.0.0.1:{info['port']}/lab/tree/{name}?reset&token={info['token']}"
        finally:
            server.terminate()


@pytest.mark.parametrize(("name", "questions"), [("07_spam_knn_nb_lr.ipynb", 12), ("08_derivations.ipynb", 18)])
def test_no_formula_is_cut_off_and_each_link_leads_to_its_question(address, name, questions):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1024, "height": 768})
        page.set_default_timeout(PATIENCE)
        page.goto(address(name))
        page.locator(".jp-Notebook h2", has_text="What we learned").wait_for(state="attached")
        expect(page.locator(".jp-Notebook .jp-RenderedMarkdown", has_text="$")).to_have_count(0, timeout=PATIENCE)
        page.evaluate("document.fonts.ready")
        expect(page.locator("#filebrowser")).to_be_visible()

        formulas = page.locator(".jp-Notebook mjx-container")
        assert formulas.count() > 100 and page.locator("mjx-merror").count() == 0
        assert formulas.evaluate_all(TOO_WIDE) == []

        links = page.locator(".jp-Notebook p", has_text="Questions:").locator("a").all()
        assert len(links) == questions
        for link in links:
            link.click()
            expect(page.locator(".jp-Notebook h2", has_text=f"({link.text_content()})")).to_be_in_viewport()
        browser.close()
