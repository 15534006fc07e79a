"""The web pages, read in headless Chromium at a phone's width and in the dark theme."""

import re
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 375, "height": 740}
ONLY_FOR_NOTEBOOKS = re.compile(r"(?i:slider|run all)|Hint [12]|Marking scheme|Accept\.")
CUT_OFF = """all => all.filter(each => {
    const [box, formula] = [each, each.querySelector("mjx-math")].map(part => part.getBoundingClientRect());
    const cannotScroll = getComputedStyle(each).overflowX == "hidden";
    return formula.left < box.left - 2 || (cannotScroll && formula.right > box.right + 2);
}).map(each => each.textContent)"""
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (CHROMIUM and find_spec("myst_nb")), reason="needs Chromium on PATH and the site extra"),
]


def build(root, folder):
    command = [sys.executable, root / "docs" / "site" / "build.py", folder]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    built = build(ROOT, folder)
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture
def page(site):
    """A request for anything but the site's own files is stopped, and fails the test."""
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        home, faults = f"http://127.0.0.1:{server.server_port}/", []
        with playwright.chromium.launch(executable_path=CHROMIUM) as browser:
            page = browser.new_page(base_url=home, viewport=PHONE, color_scheme="dark")
            page.route(lambda url: not url.startswith(home), lambda to: (faults.append(to.request.url), to.abort()))
            page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
            page.on("pageerror", faults.append)
            yield page
        server.shutdown()
    assert not faults


def outputs_of(path, tag=None):
    for cell in nbformat.read(path, 4).cells:
        tags = cell.metadata.get("tags", [])
        if {"notebook-only", "hints", "marking"}.isdisjoint(tags) and tag in (None, *tags):
            yield from (output.get("data", {}) for output in cell.get("outputs", []))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_chapter_reads_well_on_a_phone(page, site, path):
    page.goto(f"{path.stem}.html")
    page.evaluate("window.MathJax?.startup.promise")
    article = page.locator("article")
    text = article.inner_text()
    assert page.locator("html").get_attribute("data-theme") == "dark"
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert not ONLY_FOR_NOTEBOOKS.findall(text)

    assert article.locator(".math").count() == article.locator(".math > mjx-container").count()
    assert not article.locator("mjx-merror, mjx-mtext[style*=red]").all_text_contents()
    assert not re.findall(r".*(?:\\[a-z]{2}|\*\*|\$).*", "\n".join(article.locator("p").all_inner_texts()))
    assert not article.locator(".math").evaluate_all(CUT_OFF)

    images = article.locator("img").evaluate_all("all => all.map(each => [each.alt, each.naturalWidth])")
    assert len(images) == sum("image/png" in data for data in outputs_of(path))
    assert all(re.match(r"Figure \d+\.\d+\. \w", alt) and width for alt, width in images), images

    assert article.locator(".cell_input").count() > 0 == article.locator(".cell_input:visible").count()
    for data in outputs_of(path, "source"):
        assert all(name in text for name in re.findall(r"def \w+", data["text/markdown"]))

    for link in map(urlsplit, page.locator("a[href]").evaluate_all("all => all.map(each => each.href)")):
        if link.hostname == "127.0.0.1":
            target = (site / unquote(link.path[1:])).read_bytes()
            assert not link.fragment or f'id="{unquote(link.fragment)}"'.encode() in target, link


def test_a_reader_finds_the_pdf_a_chapter_and_its_code(page):
    page.goto("index.html")
    address = page.get_by_role("link", name="PDF").first.get_attribute("href")
    assert page.request.get(address).body() == (ROOT / "report" / "report.pdf").read_bytes()

    page.locator("button.primary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="Logistic regression").first.click()
    page.get_by_text("Show the code").first.click()
    expect(page.locator(".cell_input:visible")).to_have_count(1)

    page.goto("search.html?q=Lagrange")
    expect(page.locator("#search-results a[href^='08_']").first).to_be_visible()


def test_a_broken_link_fails_the_build(tmp_path):
    for folder in "docs/site", "report":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("html"))
    (tmp_path / "notebooks").mkdir()
    cell = nbformat.v4.new_markdown_cell("# 1. A chapter\n\nSee [the next](02_gone.ipynb).")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "notebooks" / "01_a.ipynb")
    built = build(tmp_path, tmp_path / "html")
    assert built.returncode and "02_gone" in built.stderr
