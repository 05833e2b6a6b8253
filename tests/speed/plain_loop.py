"""The baseline: such a study as it is usually written, with one eager model at a time.

It gets Missmark's own splits and masks, fits each imputer once a trial for all capacities, and
stops every network early. Categories are one-hot columns.
"""

import copy
import itertools
import math
import time
import warnings

import torch
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestRegressor,
)
from sklearn.impute import IterativeImputer
from torch import nn
from torch.distributions import Normal

from missmark.engine.randomness import steady_environment
from missmark.engine.scoring import held_out_rows, imputation_scores
from missmark.store.predictions import packed

STRATEGIES = (
    "supmiwae",
    "miwae",
    "mice",
    "missforest",
    "zero",
    "learnable",
    "permutation-invariant",
    "gradient-boosting",
    "neumiss",
)
WITHOUT_FORESTS = tuple(name for name in STRATEGIES if name != "missforest")


def fit(model, loss, check, n_rows, rate=3e-3):
    optimiser = torch.optim.Adam(model.parameters(), rate)
    device = next(model.parameters()).device
    best, weights, stalled = math.inf, copy.deepcopy(model.state_dict()), 0
    for step in range(1, 10_001):
        optimiser.zero_grad()
        loss(torch.randint(n_rows, (256,), device=device)).backward()
        optimiser.step()
        if step % 50 == 0:
            with torch.no_grad():
                value = check()
            stalled += 1
            if value < best:
                best, weights, stalled = value, copy.deepcopy(model.state_dict()), 0
            if stalled == 10:
                break
    model.load_state_dict(weights)


def mlp(*widths, activation=nn.ReLU):
    pairs = itertools.pairwise(widths)
    return nn.Sequential(*[m for pair in pairs for m in (nn.Linear(*pair), activation())][:-1])


class Miwae(nn.Module):
    def __init__(self, d):
        super().__init__()
        self.encoder = mlp(d, 128, 128, 20, activation=nn.ELU)
        self.decoder = mlp(10, 128, 128, 2 * d, activation=nn.ELU)

    def forward(self, x, samples):
        observed, values = ~x.isnan(), x.nan_to_num()
        q = self.normal(self.encoder(values))
        z = q.rsample((samples,))
        p = self.normal(self.decoder(z))
        prior = Normal(z.new_zeros(()), z.new_ones(()), validate_args=False).log_prob(z)
        return (p.log_prob(values) * observed).sum(-1) + (prior - q.log_prob(z)).sum(-1), p

    def normal(self, output):
        mean, raw = output.chunk(2, -1)
        return Normal(mean, nn.functional.softplus(raw) + 0.01, validate_args=False)

    def loss(self, x):
        return -self(x, 25)[0].logsumexp(0).mean()

    @torch.no_grad()
    def draw(self, x, samples):
        log_weights, p = self(x, samples)
        return torch.where(x.isnan(), p.sample(), x), log_weights.log_softmax(0)

    @torch.no_grad()
    def impute(self, x):
        parts = (self(rows, 1000) for rows in x.split(16))
        means = torch.cat([(w.softmax(0)[..., None] * p.mean).sum(0) for w, p in parts])
        return torch.where(x.isnan(), means, x)


class Zero(nn.Module):
    def __init__(self, d):
        super().__init__()
        self.width = d

    def forward(self, x):
        return x.nan_to_num()


class Learnable(Zero):
    def __init__(self, d):
        super().__init__(d)
        self.fill = nn.Parameter(torch.zeros(d))

    def forward(self, x):
        return torch.where(x.isnan(), self.fill, x)


class PermutationInvariant(Zero):
    def __init__(self, d):
        super().__init__(10)
        self.embeddings = nn.Parameter(nn.init.xavier_normal_(torch.empty(d, 21)))
        self.h = nn.Sequential(nn.Linear(22, 10), nn.ELU())

    def forward(self, x):
        cells = torch.cat([self.embeddings.expand(len(x), -1, -1), x.nan_to_num()[..., None]], -1)
        return (self.h(cells) * ~x.isnan()[..., None]).sum(1)


class NeuMiss(Zero):
    def __init__(self, d):
        super().__init__(d)
        self.mu = nn.Parameter(torch.zeros(d))
        self.weight = nn.Parameter(nn.init.xavier_uniform_(torch.empty(d, d), gain=0.5))

    def forward(self, x):
        observed = ~x.isnan()
        h = u = (x.nan_to_num() - self.mu) * observed
        for _ in range(3):
            h = (h @ self.weight) * observed + u
        return h


LAYERS = {"learnable": Learnable, "permutation-invariant": PermutationInvariant, "neumiss": NeuMiss}


class Study:
    def __init__(self, trial, device):
        self.problem = problem = trial.masked.problem
        parts = problem.train.x, problem.validation.x, trial.masked.test_x
        self.x = [torch.tensor(problem.layout.expand(x), dtype=torch.float32) for x in parts]
        self.y = torch.tensor(problem.train.y, dtype=None if problem.n_classes else torch.float32)
        self.x, self.y = [x.to(device) for x in self.x], self.y.to(device)
        self.d, self.device = self.x[0].shape[1], device

    def fit_miwae(self):
        self.miwae = miwae = Miwae(self.d).to(self.device)
        train, validation, _ = self.x
        fit(
            miwae,
            lambda rows: miwae.loss(train[rows]),
            lambda: miwae.loss(validation),
            len(train),
            1e-3,
        )

    def impute(self, name):
        if name == "miwae":
            return [self.miwae.impute(x) for x in self.x]
        forest = RandomForestRegressor(random_state=0) if name == "missforest" else None
        imputer = IterativeImputer(forest, max_iter=10, keep_empty_features=True)
        with warnings.catch_warnings(action="ignore"):
            filled = [imputer.fit_transform(self.x[0].double().cpu().numpy())]
            filled += [imputer.transform(x.double().cpu().numpy()) for x in self.x[1:]]
        return [torch.tensor(x, dtype=torch.float32, device=self.device) for x in filled]

    def network(self, layer, x, units):
        classes = self.problem.n_classes
        model = nn.Sequential(layer, mlp(layer.width, units, classes or 1)).to(self.device)

        def loss(rows):
            output = model(x[0][rows])
            if classes:
                return nn.functional.cross_entropy(output, self.y[rows])
            return nn.functional.mse_loss(output[:, 0], self.y[rows])

        return self.train(model, loss, lambda part, _: self.point(model(x[part])))

    def supmiwae(self, units):
        classes = self.problem.n_classes
        model = mlp(self.d, units, classes or 2).to(self.device)

        def loss(rows):
            completed, log_weights = self.miwae.draw(self.x[0][rows], 25)
            output, y = model(completed), self.y[rows]
            if classes:
                likelihood = output.log_softmax(-1)[:, torch.arange(len(y), device=y.device), y]
            else:
                likelihood = self.miwae.normal(output).log_prob(y[:, None])[..., 0]
            return -(log_weights + likelihood).logsumexp(0).mean()

        def predict(part, final):
            samples, chunk = (1000, 16) if final else (25, 256)
            draws = (self.miwae.draw(rows, samples) for rows in self.x[part].split(chunk))
            return torch.cat(
                [torch.einsum("kn,kn...->n...", w.exp(), self.point(model(x))) for x, w in draws]
            )

        return self.train(model, loss, predict)

    def boosting(self):
        problem = self.problem
        kind = (
            HistGradientBoostingClassifier if problem.n_classes else HistGradientBoostingRegressor
        )
        train, validation, test = (x.cpu().numpy() for x in self.x)
        model = kind(max_iter=1000, early_stopping=True)
        model.fit(train, problem.train.y, X_val=validation, y_val=problem.validation.y)
        predict = model.predict_proba if problem.n_classes else model.predict
        return predict(validation), predict(test)

    def point(self, output):
        return output.softmax(-1) if self.problem.n_classes else output[..., 0]

    def train(self, model, loss, predict):
        fit(
            model,
            loss,
            lambda: self.problem.validation_loss(predict(1, False).cpu().numpy()),
            len(self.y),
        )
        with torch.no_grad():
            return predict(1, False).cpu().numpy(), predict(2, True).cpu().numpy()


def timed(function, *arguments):
    """CPU time, which on a GPU includes the busy wait for the card."""
    started = time.process_time()
    return function(*arguments), time.process_time() - started


def run_trial(trial, capacities, strategies=STRATEGIES, device="cpu"):
    """One row a cell. `own_seconds` is the cell's alone, and `shared_seconds` is paid once."""
    rows = []
    with steady_environment():
        torch.manual_seed(trial.seed)
        study, miwae_seconds = Study(trial, device), 0.0
        if {"miwae", "supmiwae"} & set(strategies):
            _, miwae_seconds = timed(study.fit_miwae)
        for name in strategies:
            x, shared, imputed = study.x, 0.0, None
            if name in ("miwae", "mice", "missforest"):
                x, shared = timed(study.impute, name)
                imputed = study.problem.layout.collapse(x[2].cpu().numpy())
            shared += miwae_seconds * (name == "miwae")
            for units in ["none"] if name == "gradient-boosting" else capacities:
                if name == "gradient-boosting":
                    predictions, seconds = timed(study.boosting)
                elif name == "supmiwae":
                    predictions, seconds = timed(study.supmiwae, units)
                else:
                    layer = LAYERS.get(name, Zero)(study.d)
                    predictions, seconds = timed(study.network, layer, x, units)
                row = held_out_rows(trial).scores(packed(*predictions), trial.metric)
                row |= imputation_scores(trial, trial.masked, imputed)
                cost = {"own_seconds": seconds, "shared_seconds": shared}
                rows.append({"strategy": name, "capacity": str(units), **row, **cost})
    return rows
