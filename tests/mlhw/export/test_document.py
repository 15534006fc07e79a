import re
from pathlib import Path

import pytest

from mlhw.export import ExportError
from mlhw.export.document import report_pdf
from mlhw.export.settings import Settings
from mlhw.export.source import Source

CHECKSUM = "0123456789abcdef" * 4
SETTINGS = Settings("R&D 100% #1 a_b $x$", "Sub", "An *Author*", ["First", "Second"])


@pytest.fixture(scope="module")
def sources(make):
    first = make.notebook(
        "# 1. First\nSee Table 2.1.",
        "## Tenth $\\lambda$ (A1-3.10)\n" + "line\n\n" * 45,
        "## Same heading",
        make.code("Finding one.", tags=["summary"]),
        make.code(f"Checksum `{CHECKSUM}`.", tags=["provenance"]),
        make.code("Only on screen.", tags=["notebook-only"]),
        make.code("True of the course data.", tags=["course-data"]),
    )
    second = make.notebook(
        "# 2. Second",
        "## Earlier (A1-3.2)\n## Other (HW2-W2a)\n## Same heading\n## No question (really)",
        make.code("**Table 2.1.** Caption\n\n|a|\n|-|\n|1|"),
    )
    for notebook in (first, second):
        notebook.metadata.mlhw = {"versions": {"numpy": "0.0.7"}}
    return [Source(first, Path("1.ipynb")), Source(second, Path("2.ipynb"))]


@pytest.fixture(scope="module")
def pdf(sources, make, read_pdf):
    about = Source(make.notebook("# About\n## Statement (HW2-R)\nOwn work."), Path("about.md"))
    return read_pdf(report_pdf(sources, SETTINGS, about, with_code=False))


def test_the_title_page_keeps_every_character(pdf):
    assert pdf.texts[0] == "R&D 100% #1 a_b $x$ Sub An *Author* With First and Second"
    assert pdf.document.metadata["Title"] == SETTINGS.title


def test_the_parts_are_in_order_and_bookmarked(pdf):
    chapters = [title for level, title, *_ in pdf.document.doc.get_outlines() if level == 1]
    assert chapters == ["Summary of findings", "Contents", "1. First", "2. Second", "About"]


def test_the_summary_repeats_tagged_outputs(pdf):
    assert pdf.texts[1] == "Summary of findings 1. First Finding one. 2"
    assert pdf.text.count("Finding one.") == 2


def test_an_introduction_moves_in_front_of_the_summary(make, read_pdf):
    notebook = make.notebook("# One", make.code("Welcome.", tags=["introduction"]), make.code("So.", tags=["summary"]))
    pdf = read_pdf(report_pdf([Source(notebook, Path("1.ipynb"))], SETTINGS, None, with_code=False))
    assert pdf.texts[1] == "Introduction Welcome. Summary of findings One So. 2" and pdf.text.count("Welcome.") == 1


def test_the_contents_give_each_question_its_true_page(pdf):
    rows = re.findall(r"\(((?:A1|HW2)-\S+)\) (\d+)", pdf.texts[2])
    assert sorted(name for name, _ in rows) == ["A1-3.10", "A1-3.2", "HW2-R", "HW2-W2a"]
    assert all(f"({name})" in pdf.texts[int(page) - 1] for name, page in rows)
    assert "Tenth 𝜆" in pdf.texts[2]


@pytest.mark.parametrize("count", [10, 50, 85])
def test_the_contents_never_spill_a_few_lines(make, read_pdf, count):
    notebook = make.notebook("# One\nOpening.", *(f"## Title (A1-{n})\nText." for n in range(count)))
    pdf = read_pdf(report_pdf([Source(notebook, Path("1.ipynb"))], Settings(), None, False))
    assert pdf.word("Opening.")["page"] == 3
    assert len(re.findall(r"Title \(A1-\d+\) \d+", pdf.texts[1])) == count


def test_chapters_run_on_under_a_running_head(pdf):
    assert pdf.word("Earlier")["page"] == 5
    assert pdf.texts[4].startswith("1. First line")


def test_the_back_matter_has_collaborators_provenance_and_recorded_versions(pdf):
    back = pdf.text.partition("Own work.")[2]
    assert re.search(rf"First, Second\..*{CHECKSUM}.*numpy 0\.0\.7.*typst 0", back)
    assert pdf.text.count("Checksum") == 1
    assert pdf.within_margins()


def test_only_tagged_cells_are_left_out(pdf):
    assert "Only on screen." not in pdf.text
    assert "True of the course data." in pdf.text
    assert "Offline" not in pdf.text


def test_the_offline_edition_says_so_and_drops_course_data_of_that_notebook_alone(sources, make, read_pdf):
    banner = make.output({"text/markdown": "> **Stand-in data.** Yeast."}, mlhw={"stand_in": "No network."})
    offline = make.notebook(make.code(banner), make.code("Stale claim.", tags=["course-data", "summary"]))
    pdf = read_pdf(report_pdf([*sources, Source(offline, Path("3.ipynb"))], Settings(), None, False))
    assert "Offline edition No network." in pdf.texts[0]
    assert "Stale claim." not in pdf.text
    assert "True of the course data." in pdf.text
    assert "3.ipynb were computed with versions that were not recorded" in pdf.text


def test_macros_stay_in_their_notebook(make):
    first = Source(make.notebook(r"$\newcommand{\mine}{x}$"), Path("1.ipynb"))
    with pytest.raises(ExportError, match=r"2\.ipynb, cell 1"):
        report_pdf([first, Source(make.notebook(r"$\mine$"), Path("2.ipynb"))], Settings(), None, False)


def test_the_same_input_gives_the_same_bytes(sources):
    assert report_pdf(sources, SETTINGS, None, True) == report_pdf(sources, SETTINGS, None, True)


def test_headings_may_hold_anchors_links_and_mentions(make, read_pdf):
    cells = "[Jump](#here) to [it](1.ipynb#here).", '# [One](https://example.org) <a id="here"></a> (A1-1)\n'
    pdf = read_pdf(report_pdf([Source(make.notebook(*cells), Path("1.ipynb"))], Settings(), None, False))
    assert re.search(r"One \(A1-1\)\W+3", pdf.texts[1])
    assert [link["uri"] for link in pdf.pages[2].annots] == [None, None, "https://example.org"]


def test_a_hand_in_has_no_summary_or_contents(sources, read_pdf):
    pdf = read_pdf(report_pdf(sources, SETTINGS, None, False, layout="hand-in", note="Seed *7*."))
    chapters = [title for level, title, *_ in pdf.document.doc.get_outlines() if level == 1]
    assert chapters == ["Answer index", "1. First", "2. Second", "About this report"]


def test_a_hand_ins_index_is_on_its_title_page_which_has_no_number(sources, read_pdf):
    pdf = read_pdf(report_pdf(sources, SETTINGS, None, False, layout="hand-in", note="Seed *7*."))
    assert "Seed *7*. Answer index" in pdf.texts[0] and pdf.texts[0].endswith("HW2-W2a Other 3")
    assert pdf.texts[1].startswith("1. First") and pdf.texts[1].endswith(" 2")


def test_a_hand_ins_index_moves_whole_to_the_next_page_after_a_long_note(make, read_pdf):
    source = Source(make.notebook("# One", *(f"## Part (A1-{n})" for n in range(25))), Path("1.ipynb"))
    pdf = read_pdf(report_pdf([source], SETTINGS, None, False, layout="hand-in", note="Not written yet. " * 60))
    assert pdf.texts[0].endswith("Not written yet.")
    assert pdf.texts[1].startswith("Answer index Question Answered under Page A1-0 Part 3") and "A1-24" in pdf.texts[1]
    assert pdf.texts[2].startswith("One")


def test_a_hand_in_with_no_questions_still_has_a_title_page(make, read_pdf):
    source = Source(make.notebook("# One"), Path("1.ipynb"))
    assert read_pdf(report_pdf([source], SETTINGS, None, False, layout="hand-in")).texts[1].startswith("One")


def test_a_key_is_its_title_and_its_chapters_on_the_paper_asked_for(sources, read_pdf):
    pdf = read_pdf(report_pdf(sources, Settings("Key", paper="A4"), None, False, layout="key", note="Seed 7."))
    assert pdf.text.startswith("Key Seed 7. 1. First See")
    assert "About" not in pdf.text
    assert (round(pdf.pages[0].width), round(pdf.pages[0].height)) == (595, 842)


def test_a_summary_just_over_a_page_shrinks_to_fit(make, read_pdf):
    notebook = make.notebook("# One", make.code("line\n\n" * 38, tags=["summary"]))
    pdf = read_pdf(report_pdf([Source(notebook, Path("1.ipynb"))], Settings(), None, False))
    assert pdf.texts[1].count("line") == 38
