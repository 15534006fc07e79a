from nbformat import v4

from mlhw.checker.verdict import Verdict
from mlhw.course.supplied import fingerprint
from mlhw.hand_in.verdicts import outdated_in, record, verdicts_in

PASSED, BORROWED = Verdict(True, "✓"), Verdict(False, "…", borrowed=True)


def showing(*values, **named):
    return v4.new_code_cell(outputs=[v4.new_output("display_data", {}, metadata=record("f", *values, **named))])


def test_the_last_verdict_counts_but_an_old_loan_does_not_undo_a_pass():
    assert verdicts_in([showing(PASSED), showing(BORROWED)]) == {"f": BORROWED}
    assert verdicts_in([showing(PASSED), showing(BORROWED, is_loan=True)]) == {"f": PASSED}
    assert verdicts_in([showing(Verdict(False, "✗")), showing(BORROWED, is_loan=True)]) == {"f": BORROWED}


def test_a_verdict_is_outdated_once_any_cell_that_it_judged_has_changed_or_gone():
    helper, function = v4.new_code_cell("def g(): return 1"), v4.new_code_cell("def f(): return g()")
    check = showing(PASSED, [fingerprint(helper.source), fingerprint(function.source)])
    assert not outdated_in([helper, function, check])
    assert (
        outdated_in([function, check, helper]) == outdated_in([helper, v4.new_code_cell("def f(): 1"), check]) == {"f"}
    )
