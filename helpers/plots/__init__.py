"""Figures. Each function takes the results of an experiment and returns a Matplotlib figure."""

from .comparisons import plot_bars, plot_curves, plot_cuts, plot_scores
from .curves import draw_sweep, plot_sweeps, plot_traces
from .heatmaps import plot_grids
from .live import LiveRegions
from .regions import draw_points, planes, plot_regions
from .spam import plot_knn
from .style import panels
from .updates import live_updates, plot_updates

__all__ = [
    "LiveRegions",
    "draw_points",
    "draw_sweep",
    "live_updates",
    "panels",
    "planes",
    "plot_bars",
    "plot_curves",
    "plot_cuts",
    "plot_grids",
    "plot_knn",
    "plot_regions",
    "plot_scores",
    "plot_sweeps",
    "plot_traces",
    "plot_updates",
]
