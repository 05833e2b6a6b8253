"""What a hole says about its cell, for the mechanisms that leave the Bayes predictor tractable.

`keep_one` changes none of this. It turns an empty row into one that shows cell j, which adds
P(j hidden | x_j) / d to P(j shown | x_j) in that pattern's likelihood: a factor that depends on
the observed value alone, and so cancels.
"""

from missmark.core.errors import Unsupported
from missmark.core.gaussian import Readings
from missmark.data.masks.blocks import Blocks
from missmark.data.masks.contract import Mechanism, is_built_in
from missmark.data.masks.logistic import LogisticMAR
from missmark.data.masks.mcar import MCAR, NoHoles
from missmark.data.masks.self_masking import GaussianSelfMasking

IGNORABLE = (NoHoles, MCAR, Blocks, LogisticMAR)


def evidence_of_holes(mechanism: Mechanism) -> Readings | None:
    """None if holes say nothing beyond the observed cells; else the readings they amount to."""
    # By exact class: a plugin's subclass may hide anything.
    if type(mechanism) in IGNORABLE:
        return None
    if type(mechanism) is GaussianSelfMasking:
        return mechanism.readings()
    if not is_built_in(type(mechanism)):
        raise Unsupported("the Bayes predictor is not known for a plugin's mechanism")
    raise Unsupported("the Bayes predictor has no closed form under this mechanism")
