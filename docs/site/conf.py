"""Sphinx's settings for the web pages."""

from docutils import nodes
from sphinx.addnodes import index
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from mlhw.course.editions import QUESTION

project = html_title = "Two machine-learning assignments"
extensions = ["myst_nb", "sphinx-mathjax-offline"]
nb_execution_mode = "off"
nb_code_prompt_show, nb_code_prompt_hide = "Show the code", "Hide the code"
mathjax_config_path = "mathjax.js"
smartquotes = False  # It would turn the primes of formulas into quotation marks.
html_use_index = False
html_theme = "sphinx_book_theme"
# Anything in the navbar brings a second, hidden menu button, and the one that shows then does nothing.
html_theme_options = {"navbar_persistent": [], "use_download_button": False, "footer_content_items": []}
html_copy_source = False
html_static_path = html_css_files = ["site.css"]


class MarkQuestions(SphinxTransform):
    """Gives each question's section its ID, and a main index entry, which the search puts first and leads to."""

    default_priority = 800  # before Sphinx collects the entries

    def apply(self) -> None:
        for section in self.document.findall(nodes.section):
            if found := QUESTION.match(f"## {section[0].astext()}"):
                section["ids"].append(nodes.make_id(found[1]))
                section.append(index(entries=[("single", found[1], section["ids"][0], "main", None)]))


def setup(app: Sphinx) -> None:
    app.add_transform(MarkQuestions)
    app.set_html_assets_policy("always")  # Formulas reach Sphinx as HTML, so it cannot tell which pages need MathJax.
