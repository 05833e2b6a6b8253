"""p(x | z) for a table: a Gaussian for each number and a softmax for each category.

Tensors are features by draws by rows. Numbers come first, then the categories' one-hot blocks.
"""

import numpy as np
import torch
from torch import Tensor, nn

from missmark.core.layout import Layout
from missmark.nn.heads import normal_log_density
from missmark.nn.network import as_tensor

LARGEST_LOGIT = 20


class TableLikelihood(nn.Module):
    block: Tensor
    level: Tensor
    """For each one-hot input, the index of its categorical column (`block`) and of its level."""
    last: Tensor

    def __init__(self, levels: tuple[int, ...], smallest_sd: float) -> None:
        super().__init__()
        self.levels = levels
        self.order = sorted(range(len(levels)), key=lambda j: levels[j] > 0)
        self.counts = [count for count in levels if count]
        self.n_numbers, self.smallest_sd = len(levels) - len(self.counts), smallest_sd
        self.layout = Layout((0,) * self.n_numbers + tuple(self.counts))
        self.width = self.layout.width
        self.n_outputs = self.width + self.n_numbers
        self.register_buffer(
            "block", as_tensor(self.layout.owner[self.n_numbers :] - self.n_numbers)
        )
        self.register_buffer("level", as_tensor(self.layout.level[self.n_numbers :]))
        self.register_buffer("last", as_tensor(np.array(self.counts, int) - 1)[:, None, None])

    def prepare(self, x: np.ndarray, device: torch.device) -> tuple[Tensor, Tensor]:
        """Rows of one-hot values with zeros in the holes, and of each column's observed mask."""
        x = x[:, self.order].astype(np.float32)
        values = np.nan_to_num(self.layout.expand(x))
        return as_tensor(values, device), as_tensor(~np.isnan(x), device).float()

    def in_table_order(self, columns: np.ndarray) -> np.ndarray:
        return columns[..., np.argsort(self.order)]

    def inputs_in_table_order(self, inputs: np.ndarray) -> np.ndarray:
        return inputs[..., np.argsort(np.array(self.order)[self.layout.owner], kind="stable")]

    def log_density(self, decoded: Tensor, values: Tensor, observed: Tensor) -> Tensor:
        """The log-likelihood of the observed cells."""
        mean, sd, logits = self._split(decoded)
        (numbers, one_hot), (has_number, has_level) = self._cut(values), self._cut(observed)
        total = (normal_log_density(numbers, mean, sd) * has_number).sum(-3)
        if self.counts:
            normalisers = self._by_block(logits.exp()).log()
            total = total + (logits * one_hot).sum(-3) - (normalisers * has_level).sum(-3)
        return total

    def expectation(self, decoded: Tensor) -> Tensor:
        """Means, and each level's probability."""
        mean, _, logits = self._split(decoded)
        return torch.cat([mean, self._probabilities(logits)], -3)

    def draw(self, decoded: Tensor, noise: Tensor) -> Tensor:
        """Numbers and level codes, from one standard normal value for each column."""
        mean, sd, logits = self._split(decoded)
        for_numbers, for_levels = self._cut(noise)
        # Each block sums to one, so a running sum over them all is offset by the block's number.
        below = self._probabilities(logits.detach()).cumsum(-3) - self.block[:, None, None]
        passed = below < torch.special.ndtr(for_levels).index_select(-3, self.block)
        return torch.cat(
            [mean + sd * for_numbers, self._by_block(passed.float()).minimum(self.last)], -3
        )

    def one_hot(self, drawn: Tensor) -> Tensor:
        numbers, codes = self._cut(drawn)
        levels = codes.index_select(-3, self.block) == self.level[:, None, None]
        return torch.cat([numbers, levels.float()], -3)

    def complete(self, decoded: Tensor, noise: Tensor, values: Tensor, observed: Tensor) -> Tensor:
        """One-hot rows with draws in their holes. Levels get a straight-through gradient."""
        numbers, one_hot = self._cut(self.one_hot(self.draw(decoded, noise)))
        soft = self._probabilities(self._split(decoded)[2])
        has_number, has_level = self._cut(observed)
        holes = 1 - torch.cat([has_number, has_level.index_select(-3, self.block)], -3)
        return values + holes * torch.cat([numbers, one_hot + (soft - soft.detach())], -3)

    def _cut(self, features: Tensor) -> tuple[Tensor, ...]:
        return features.split([self.n_numbers, features.shape[-3] - self.n_numbers], -3)

    def _split(self, decoded: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        mean, raw_sd, logits = decoded.split([self.n_numbers, self.n_numbers, len(self.block)], -3)
        sd = nn.functional.softplus(raw_sd.contiguous()) + self.smallest_sd
        return mean, sd, logits.clamp(-LARGEST_LOGIT, LARGEST_LOGIT)

    def _probabilities(self, logits: Tensor) -> Tensor:
        odds = logits.exp()
        return odds / self._by_block(odds).index_select(-3, self.block)

    def _by_block(self, per_level: Tensor) -> Tensor:
        shape = (*per_level.shape[:-3], len(self.counts), *per_level.shape[-2:])
        return per_level.new_zeros(shape).index_add(per_level.ndim - 3, self.block, per_level)
