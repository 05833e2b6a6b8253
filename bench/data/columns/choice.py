"""Check the columns that the options name, and set aside those that are not wanted."""

from collections import Counter

import pandas as pd

from missmark.core.errors import InputError, unknown
from missmark.data.columns.names import column_names
from missmark.data.options import NO_GROUPS, Options
from missmark.data.raw import Raw


def choose_target(raw: Raw, options: Options) -> str:
    target = options.target or (raw.targets[0] if len(raw.targets) == 1 else None)
    if target is None:
        choices = ", ".join(raw.targets or column_names(raw.frame))
        raise InputError(f"name the column to predict with --target; choices: {choices:.600}")
    return target


def choose_columns(raw: Raw, options: Options, target: str) -> tuple[pd.DataFrame, dict[str, str]]:
    """The frame under its tidied names, and the columns to leave out with the reason."""
    names = column_names(raw.frame)
    group = None if options.group == NO_GROUPS else options.group
    roles = [name for name in (target, group, options.time, options.weight) if name is not None]
    wanted = [*roles, *options.categorical, *options.numeric]
    for name in [*wanted, *options.drop]:
        if name not in names:
            raise unknown("column", name, names)
    if target in (*options.drop, group):
        raise InputError(f"{target!r} is the target, so it cannot be dropped or group the rows")
    if twice := [name for name in roles if roles.count(name) > 1]:
        raise InputError(f"{twice[0]!r} can be only one of the target, group, time and weight")
    if both := set(options.categorical) & set(options.numeric):
        raise InputError(f"{min(both)!r} cannot be both categorical and numeric")

    unwanted = dict.fromkeys(raw.targets, "another target") | raw.unwanted
    left_out = {name: unwanted[name] for name in names if name in unwanted and name not in wanted}
    left_out |= {name: "dropped on request" for name in options.drop if name not in roles}
    for name, count in Counter(names).items():
        if count > 1 and name not in left_out:
            raise InputError(f"{count} columns are named {name!r}; rename them, or --drop them")
    if not len(raw.frame):
        raise InputError("the table has no rows")
    return raw.frame.set_axis(names, axis="columns"), left_out
