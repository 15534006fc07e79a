"""A slider's redraw, against drawing the same regions as a new figure. Run: python benchmarks/sliders.py"""

from timing import alternate

from helpers import logreg_train, make_nonseparable, perceptron_train, plots
from helpers.models.base import Classifier
from helpers.models.perceptron import perceptron_mistakes
from helpers.notebook.figures import lay_out, render
from helpers.plots.live import LiveRegions
from helpers.plots.updates import live_updates


def main() -> None:
    noisy = make_nonseparable()
    logistic, perceptron = logreg_train(*noisy.train, 1.0), perceptron_train(*noisy.train)
    updates = list(perceptron_mistakes(*noisy.train, epochs=10))
    view, draw_update = LiveRegions(noisy, sure=0.9), live_updates(noisy, updates)

    def new_figure(model: Classifier, sure: float | None = None) -> bytes:
        drawing = plots.plot_regions({"Training points": (model, *noisy.train)}, sure=sure)
        return render(drawing, lay_out(drawing), "png")

    contests = {
        "Logistic regression": {"plain": lambda: new_figure(logistic, 0.9), "live": lambda: view.draw(logistic)},
        "Perceptron": {"plain": lambda: new_figure(perceptron), "live": lambda: draw_update(len(updates) - 1)},
    }
    for name, jobs in contests.items():
        plain, live = (timing.seconds for timing in alternate(jobs, rounds=15).values())
        print(f"{name}: redraw {live:.3f} s, new figure {plain:.3f} s, {plain / live:.1f} times quicker")


if __name__ == "__main__":
    main()
