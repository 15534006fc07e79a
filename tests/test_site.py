"""The web pages, read in headless Chromium at a phone's width and in the dark theme."""

import base64
import io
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
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from mlhw.course.editions import questions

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


TRIAL = [
    "# 99. A trial",
    "## A made-up question (A1-9.1z)",
    r"Inside $$a_1 * b_2 * c' \tag{99.1}$$ a paragraph, where $5 and $10 are prices, and `$x$ Figure 99.1` is code.",
    "\\begin{align*}\na &= b \\\\\nc &= d\n\\end{align*}",
    "> In a box:\n> $$x\n> + y$$\n\n| Size |\n|---|\n| $|x|$ |\n\n<div>$a<b \\coloneqq \\text{caf\\'e}$</div>",
    "$$" + " + ".join(f"x_{{{i}}}" for i in range(40)) + r" \tag{99.2}$$",
    '![pasted](attachment:my%20image.png) <img alt="sized" src="attachment:my image.png" width="9"> ![file](../a.png)',
    "> **Algorithm 99.1. Rest.**\n> 1. Stop.",
    "See Figure 2.1, equation (99.1), Algorithm 99.1, chapters 1 and 99, A1-9.1z, and Figure 77.7 of another book.",
]


def project(root, cells, chapters=()):
    """A copy of what the site is made from, with one more chapter."""
    for folder in "docs/site", "report":
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("html"))
    (root / "notebooks").mkdir()
    for path in chapters:
        shutil.copy(path, root / "notebooks")
    nbformat.write(nbformat.v4.new_notebook(cells=cells), root / "notebooks" / "99_trial.ipynb")
    return root


def build(root):
    command = [sys.executable, root / "docs" / "site" / "build.py", root / "html"]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    Image.new("RGB", (7, 7)).save(picture := io.BytesIO(), "png")
    pasted = {"my image.png": {"image/png": base64.b64encode(picture.getvalue()).decode()}}
    cells = [nbformat.v4.new_markdown_cell(text, attachments=pasted) for text in TRIAL]
    root = project(tmp_path_factory.mktemp("site"), cells, NOTEBOOKS)
    (root / "a.png").write_bytes(picture.getvalue())
    built = build(root)
    assert built.returncode == 0, built.stderr
    return root / "html"


@pytest.fixture(scope="module")
def browser_and_home(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        with playwright.chromium.launch(executable_path=CHROMIUM) as browser:
            yield browser, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def page(browser_and_home):
    """A request for anything but the site's own files is stopped, and fails the test."""
    (browser, home), faults = browser_and_home, []
    with browser.new_page(base_url=home, viewport=PHONE, color_scheme="dark") as page:
        page.route(lambda url: not url.startswith(home), lambda to: (faults.append(to.request.url), to.abort()))
        page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
        page.on("pageerror", faults.append)
        yield page
    assert not faults


def wait_for_formulas(page):
    page.wait_for_function("window.MathJax?.startup?.document")
    page.evaluate("MathJax.startup.promise.then(() => null)")


def article_at(page, address):
    page.goto(address)
    wait_for_formulas(page)
    return page.locator("article")


def check_formulas(article):
    assert article.locator(".math").count() == article.locator(".math > mjx-container").count()
    assert not article.locator("mjx-merror, mjx-mtext[style*=red]").all_text_contents()
    assert not article.locator(".math").evaluate_all(CUT_OFF)
    for number in article.locator("mjx-labels mjx-mtext").all():
        box = number.bounding_box()
        assert 0 <= box["x"] <= PHONE["width"] - box["width"]


def check_links(page, site):
    for link in map(urlsplit, page.locator("a[href]").evaluate_all("all => all.map(each => each.href)")):
        if link.hostname == "127.0.0.1":
            target = (site / unquote(link.path[1:])).read_bytes()
            assert not link.fragment or f'id="{unquote(link.fragment)}"'.encode() in target, link


def outputs_of(path, tag=None):
    for cell in nbformat.read(path, 4).cells:
        tags = cell.metadata.get("tags", [])
        if {"notebook-only", "hints", "marking"}.isdisjoint(tags) and tag in (None, *tags):
            yield from (output.get("data", {}) for output in cell.get("outputs", []))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_chapter_reads_well_on_a_phone(page, site, path):
    article = article_at(page, f"{path.stem}.html")
    text = article.inner_text()
    assert page.locator("html").get_attribute("data-theme") == "dark"
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert not ONLY_FOR_NOTEBOOKS.findall(text)

    check_formulas(article)
    assert not re.findall(r".*(?:\\[a-z]{2}|\*\*|\$).*", "\n".join(article.locator("p").all_inner_texts()))

    images = article.locator("img").evaluate_all("all => all.map(each => [each.alt, each.naturalWidth])")
    assert len(images) == sum("image/png" in data for data in outputs_of(path))
    assert all(re.match(r"Figure \d+\.\d+\. \w", alt) and width for alt, width in images), images

    assert article.locator(".cell_input").count() > 0 == article.locator(".cell_input:visible").count()
    for data in outputs_of(path, "source"):
        assert all(name in text for name in re.findall(r"def \w+", data["text/markdown"]))
    check_links(page, site)


def test_maths_and_pictures_show_as_in_jupyterlab(page):
    article = article_at(page, "99_trial.html")
    check_formulas(article)
    assert article.locator("mjx-container").count() == 6 and article.locator("mjx-container[display]").count() == 4
    assert article.locator("mjx-labels mjx-mtext").count() == 2
    assert "a1∗b2∗c′" in article.locator("mjx-assistive-mml").first.text_content()
    assert "$5 and $10 are prices, and $x$ Figure 99.1 is code" in article.inner_text()
    images = article.locator("img").evaluate_all("all => all.map(each => [each.alt, each.naturalWidth])")
    assert images == [["pasted", 7], ["sized", 7], ["file", 7]]


def test_mentions_are_links(page, site):
    links = article_at(page, "99_trial.html").locator("p", has_text="another book").get_by_role("link")
    assert links.all_inner_texts() == ["Figure 2.1", "(99.1)", "Algorithm 99.1", "1", "99", "A1-9.1z"]
    check_links(page, site)
    links.first.click()
    expect(page.locator("img[alt^='Figure 2.1.']")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("query", ["A1-2e", "hw2-w1"])
def test_a_search_lands_on_the_question(page, query):
    page.goto(f"search.html?q={query}")
    page.locator("#search-results li a").first.click()
    page.wait_for_url("**/08_*")
    wait_for_formulas(page)
    expect(page.get_by_role("heading", name=f"({query})")).to_be_in_viewport()


def test_the_index_lists_every_question_and_the_about_page_has_no_scheme(page, site):
    listed = article_at(page, "questions.html").locator("li a").all_inner_texts()
    asked = [question for path in NOTEBOOKS for question in questions(nbformat.read(path, 4))]
    assert sorted(listed) == sorted([*asked, "HW2-R", "A1-9.1z"])
    check_links(page, site)
    about = article_at(page, "about.html").text_content()
    assert "(HW2-R)" in about and not ONLY_FOR_NOTEBOOKS.findall(about)


def test_a_reader_finds_the_pdf_a_chapter_and_its_code(page):
    page.goto("index.html")
    address = page.get_by_role("link", name="PDF").first.get_attribute("href")
    assert page.request.get(address).body() == (ROOT / "report" / "report.pdf").read_bytes()

    page.locator("button.primary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name=re.compile(r"^3\. ")).first.click()
    page.get_by_text("Show the code").first.click()
    expect(page.locator(".cell_input:visible")).to_have_count(1)

    page.goto("search.html?q=Lagrange")
    expect(page.locator("#search-results a[href^='08_']").first).to_be_visible()


def test_a_broken_link_fails_the_build(tmp_path):
    built = build(project(tmp_path, [nbformat.v4.new_markdown_cell("# 1. A chapter\n\nSee [it](02_gone.ipynb).")]))
    assert built.returncode and "02_gone" in built.stderr
