"""Gradient boosting with missingness incorporated in attributes (Twala et al. 2008).

Each split sends the holes left or right, or splits them from observed values. It is the learner
`boosting`, given the rows as they are.
"""

from missmark.learners.boosting import Boosting


class GradientBoosting(Boosting):
    """Boosted trees whose splits route the holes themselves."""
