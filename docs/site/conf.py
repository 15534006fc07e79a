"""Sphinx's settings for the web pages."""

from docutils import nodes
from sphinx.application import Sphinx

project = html_title = "Two machine-learning assignments"
extensions = ["myst_nb", "sphinx-mathjax-offline"]
nb_execution_mode = "off"
nb_code_prompt_show, nb_code_prompt_hide = "Show the code", "Hide the code"
myst_enable_extensions = ["dollarmath"]
html_theme = "sphinx_book_theme"
# Anything in the navbar brings a second, hidden menu button, and the one that shows then does nothing.
html_theme_options = {"navbar_persistent": [], "use_download_button": False, "footer_content_items": []}
html_copy_source = False
html_static_path = html_css_files = ["site.css"]


def keep_formulas_as_typed(app: Sphinx, page: nodes.document) -> None:
    r"""Sphinx would put a formula of several lines into `split`, where MathJax refuses its \tag."""
    for formula in page.findall(nodes.math_block):
        formula["no-wrap"] = True
        formula[:] = [nodes.Text(rf"\[{formula.astext()}\]")]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", keep_formulas_as_typed)
