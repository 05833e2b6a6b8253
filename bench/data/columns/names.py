"""What a column's name says about it."""

import re

import pandas as pd

_PEOPLE = "patient|subject|participant|customer|client|user|person|respondent|student|speaker"
_NUMBER = "id|no|nr|nbr|num|number|code|key|name"
_CLINICAL = "mrn|u?subj ?id|patid|ptid"
PERSON = re.compile(
    rf"({_PEOPLE})( ?({_NUMBER}))?|(household|family|account) ?({_NUMBER})|{_CLINICAL}"
)
IDENTIFIER = re.compile(r"(.* )?(id|uid|uuid|mrn|identifier)|id .*")
KIND_OF_THING = re.compile(r"\b(type|category|class|status|source|level|code)\b")
SAVED_INDEX = re.compile(r"unnamed( \d+)+|index|level 0|index level 0|row ?(names?|no|number)?")
MEASUREMENT = re.compile(
    r"\b((year|month|week|day|hour|minute|second|time|age|rank)s?|height|weight|[cmk]m|[mk]g|ml)\b"
)


def column_names(frame: pd.DataFrame) -> list[str]:
    return [str(name).strip() or f"column {n}" for n, name in enumerate(frame.columns, 1)]


def words(name: str) -> str:
    """`patientID`, `Patient_Id` and `patient.id` are all `patient id`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.sub(r"[\W_]+", " ", spaced).strip().lower()


def names_person(name: str) -> bool:
    return bool(PERSON.fullmatch(words(name)))


def names_identifier(name: str) -> bool:
    return names_person(name) or bool(IDENTIFIER.fullmatch(words(name)))
