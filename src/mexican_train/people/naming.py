"""Which persons the names on a form stand for."""

from collections.abc import Sequence
from typing import NamedTuple

from mexican_train.logs.ids import new_id
from mexican_train.logs.text import clean_name
from mexican_train.refusals import Refusal

MAX_COMPANIONS = 100


class Companion(NamedTuple):
    id: str
    name: str
    #: Their page is then theirs alone.
    has_a_device: bool


def persons_named(
    names: Sequence[str], owner: str, own_name: str, known: Sequence[Companion], *, is_lent: bool
) -> tuple[list[str], list[Companion]]:
    """The person whom each name stands for, and those of them who are new.

    A name that is on no list is the owner's if it is the only one, or the first and the owner has none yet,
    unless the device `is_lent`.
    """
    listed = {other.name.casefold(): other.id for other in known} | {own_name.casefold(): owner}
    persons, new = [], []
    for place, name in enumerate(map(clean_name, names)):
        if (person := listed.get(name.casefold())) is None:
            is_own = place == 0 and not is_lent and not (own_name and names[1:])
            person = owner if is_own else new_id()
            new += [] if is_own else [Companion(person, name, has_a_device=False)]
        persons.append(person)
    if new and len(known) + len(new) > MAX_COMPANIONS:
        raise Refusal("too-many-companions", most=MAX_COMPANIONS)
    return persons, new
