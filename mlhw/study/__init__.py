"""The comparison of chapters 6 and 7, on a user's own table. `notebooks/extras/your_data.ipynb` tells the story."""

from .contest import Contest, run_contest
from .giveaways import find_giveaways
from .plan import Study, plan_study
from .prose import describe_plan, describe_ranking, describe_table
from .risks import describe_risks
from .telling import telling_features

__all__ = [
    "Contest",
    "Study",
    "describe_plan",
    "describe_ranking",
    "describe_risks",
    "describe_table",
    "find_giveaways",
    "plan_study",
    "run_contest",
    "telling_features",
]
