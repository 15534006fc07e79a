import pytest
from nbformat import v4

from mlhw.export.outputs import settled
from mlhw.export.terminal import on_screen


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("\x1b[32mloss 0.987654\x1b[0m\rloss 0.111111", "loss 0.111111"),
        ("step 1000\r\x1b[Kstep 9", "step 9"),
        ("step 1000\rstep 9\x1b[0K", "step 9"),
        ("step 1000\x1b[2K\x1b[1Gdone", "done"),
        ("step 1000\rdone", "done 1000"),
        ("abcd\x1b[2D\x1b[1K", "   d"),
        ("a\x1b[2Cb", "a  b"),
        ("12%\b\b\b100%", "100%"),
        ("\b\x1b[9Aa\r\nb", "a\nb"),
        ("outer 1\ninner 1\x1b[A\router 2\n\rinner 2", "outer 2\ninner 2"),
        ("keep\nold\nolder\x1b[F\x1b[Jnew", "keep\nnew"),
        ("\x1b[?25l\x1b]8;;https://example.org\x1b\\link\x1b]8;;\x07\x1b(B\x00", "link"),
    ],
)
def test_text_is_what_a_terminal_shows(printed, shown):
    assert on_screen(printed) == shown


def test_a_saved_stream_keeps_its_colours_and_loses_what_was_overwritten():
    texts = {"stdout": ["\x1b[31mred", "\x1b[0m\n"], "stderr": ["10%\r", "99%\n"]}
    outputs = [v4.new_output("stream", name=name, text=text) for name in texts for text in texts[name]]
    assert [output.text for output in settled(outputs, v4.new_notebook())] == ["\x1b[31mred\x1b[0m\n", "99%\n"]
