"""Figures. Each function takes the results of an experiment and returns a Matplotlib figure."""

from .comparisons import plot_bars, plot_curves, plot_cuts, plot_scores
from .curves import plot_mistakes, plot_sweep, plot_traces
from .heatmaps import plot_grids
from .live import LiveRegions
from .regions import mark_means_and_edges, plot_regions
from .spam import plot_knn
from .updates import live_updates, plot_updates

__all__ = [
    "LiveRegions",
    "live_updates",
    "mark_means_and_edges",
    "plot_bars",
    "plot_curves",
    "plot_cuts",
    "plot_grids",
    "plot_knn",
    "plot_mistakes",
    "plot_regions",
    "plot_scores",
    "plot_sweep",
    "plot_traces",
    "plot_updates",
]
