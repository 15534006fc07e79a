"""Sliders, the export menu and the start notebook, used as a student would, in headless Chromium."""

import os
import shutil
import subprocess
import sysconfig
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from mlhw.edition.folder import START, create_exercises

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "04_gnb.ipynb"
PATIENCE = 120_000  # milliseconds
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")]


@contextmanager
def opened(front_end, folder, name=NOTEBOOK.name, width=1200):
    """The page that `jupyter lab NOTEBOOK` or `jupyter notebook NOTEBOOK` opens, with no calls to the outside."""
    homes = {f"JUPYTER_{kind}_DIR": str(folder / ".jupyter" / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--LabApp.extension_manager=readonly"),
        *("--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"),
    ]
    command = [Path(sysconfig.get_path("scripts"), f"jupyter-{front_end}"), name, *options]
    with subprocess.Popen(command, cwd=folder, env=os.environ | homes, stderr=subprocess.DEVNULL) as server:
        try:
            while not (redirect := next(folder.rglob("jpserver-file-to-run-*.html"), None)):
                assert server.poll() is None, "Jupyter did not start"
                time.sleep(0.1)
            with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
                # A window this tall shows every cell, and Jupyter draws only the cells that show.
                page = browser.new_page(viewport={"width": width, "height": 16000})
                page.set_default_timeout(PATIENCE)
                page.goto(redirect.as_uri())
                page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
                yield page
        finally:
            server.terminate()


def choose(page, *labels):
    for label in labels:
        page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel").get_by_text(label, exact=True).last.click()


def run_all(page):
    """Jupyter shows the kernel as idle before it has one, and until then runs nothing."""
    for _ in range(30):
        choose(page, "Run", "Run All Cells")
        with suppress(AssertionError):
            return expect(page.locator(".jp-InputPrompt", has_text="*").first).to_be_attached(timeout=3000)
    pytest.fail("No cell ran.")


def slider_cell(page):
    return page.locator(".jp-OutputArea:has(.mlhw-note)")


def run_and_move_a_slider(page):
    """Returns the address of the picture that the slider drew."""
    handle, picture = page.locator(".noUi-handle").last, slider_cell(page).locator("img")
    run_all(page)
    handle.wait_for()
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=PATIENCE)
    before = picture.get_attribute("src")
    handle.drag_to(page.locator(".widget-readout").last)  # with the mouse: Jupyter takes the arrow keys for itself
    expect(picture).not_to_have_attribute("src", before, timeout=PATIENCE)
    return picture.get_attribute("src")


def test_a_slider_redraws_and_leaves_its_picture_when_the_notebook_is_reopened(tmp_path):
    shutil.copy(NOTEBOOK, tmp_path)
    with opened("lab", tmp_path) as page:
        run_and_move_a_slider(page)
        expect(page.locator(".widget-label")).to_have_text(["α", "σ"])
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
        with page.expect_response(lambda response: response.request.method == "PUT" and "/contents/" in response.url):
            choose(page, "File", "Save Notebook")
        moved = slider_cell(page).locator("img").get_attribute("src")
    assert "model_id" in (tmp_path / NOTEBOOK.name).read_text(encoding="utf-8")

    with opened("lab", tmp_path) as page:
        error = page.get_by_text("model not found")
        error.wait_for(state="attached")
        expect(error).to_be_hidden()
        expect(slider_cell(page).locator("img")).to_have_attribute("src", moved)
        expect(slider_cell(page).get_by_text("run all the cells above first")).to_be_visible()

        with page.context.expect_event("response", lambda response: "/nbconvert/typstpdf/" in response.url) as export:
            choose(page, "File", "Save and Export Notebook As", "Typstpdf")
        assert export.value.ok and export.value.headers["content-type"].startswith("application/pdf")


def test_a_slider_works_in_jupyter_notebook_too(tmp_path):
    shutil.copy(NOTEBOOK, tmp_path)
    with opened("notebook", tmp_path) as page:
        assert run_and_move_a_slider(page).startswith("data:image/png")


def test_the_start_notebook_shows_progress_and_hands_in_with_links_that_work(tmp_path):
    (tmp_path / "solved/notebooks").mkdir(parents=True)
    proofs = nbformat.read(NOTEBOOK.with_name("08_derivations.ipynb"), 4)
    nbformat.write(proofs, tmp_path / "solved/notebooks/08_derivations.ipynb")
    create_exercises(tmp_path / "my work", "hw2", solved=tmp_path / "solved")
    with opened("lab", tmp_path / "my work", START, width=1024) as page:
        run_all(page)
        outputs = page.locator(".jp-OutputArea")
        expect(outputs.get_by_text("are not written yet: perceptron_loss")).to_be_visible(timeout=PATIENCE)
        expect(outputs.get_by_text("has no name yet")).to_be_visible()
        expect(outputs.locator("tr", has_text="perceptron_minimiser")).to_contain_text("still to do")
        assert page.evaluate("[...document.querySelectorAll('.jp-Cell *')].every(e => e.scrollWidth < 1024)")

        outputs.get_by_role("link", name="report/report.pdf").click()
        page.locator(".jp-PDFContainer").wait_for()
        page.locator(".lm-TabBar-tabLabel", has_text=START).first.click()
        outputs.get_by_role("link", name="perceptron_minimiser").click()
        expect(page.locator(".jp-Cell.jp-mod-active:visible")).to_contain_text("def perceptron_minimiser")
