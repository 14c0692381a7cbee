"""Who is who in a record book: members, their other names, guests, and the persons that they are tied to."""

from __future__ import annotations

from collections.abc import Sequence

from mexican_train.books.figures.statistics import Played
from mexican_train.books.games import names_in
from mexican_train.books.state import Book, Merge
from mexican_train.logs.person import Person
from mexican_train.logs.text import clean_name
from mexican_train.refusals import Refusal

MAX_MEMBERS, _MOST_ALIASES, _MERGES_KEPT, _MOST_GUESTS = 100, 1000, 50, 200


def settle_members(book: Book, games: Sequence[Played]) -> Book:
    """A book that began with no members takes its first players as them, and asks about later names."""
    names = () if book.confirms_names else names_in(book, games)
    return book.changed(members=tuple(names), confirms_names=True) if names else book


def add_member(book: Book, text: str) -> Book:
    name = clean_name(text)
    name = book.member_called(name) or name
    if name not in book.members and len(book.members) >= MAX_MEMBERS:
        raise Refusal("too-many-members", most=MAX_MEMBERS)
    guests = tuple(guest for guest in book.guests if guest != name.casefold())
    return book.changed(members=tuple(dict.fromkeys((*book.members, name))), guests=guests)


def make_guest(book: Book, text: str) -> Book:
    """Their games stay, and they are in no standings."""
    name = clean_name(text)
    return book.changed(
        readers=tuple(person for person in book.readers if book.ties.get(person) != name),
        members=tuple(member for member in book.members if member != name),
        guests=tuple(dict.fromkeys((*book.guests, name.casefold())))[-_MOST_GUESTS:],
        ties={person: member for person, member in book.ties.items() if member != name},
    )


def merge_target(book: Book, games: Sequence[Played], old: str, text: str) -> str | None:
    """The other person that `old` would become under this name, if it is somebody's."""
    names, new = names_in(book, games), clean_name(text)
    if old not in names:
        raise Refusal("no-such-member")
    known = book.aliases.get(new.casefold(), new)
    other = next((name for name in names if name != old and name.casefold() == known.casefold()), None)
    if other and any({old, other} <= {game.sheet.players[player] for player in game.people} for game in games):
        raise Refusal("played-together", one=old, other=other)
    return other


def rename_member(book: Book, games: Sequence[Played], old: str, text: str) -> Book:
    """The name of another member merges the two. The old name goes on standing for this member in later games."""
    other = merge_target(book, games, old, text)
    if len(book.aliases) >= _MOST_ALIASES:
        raise Refusal("too-many-members", most=MAX_MEMBERS)
    if (new := other or clean_name(text)) == old and old in book.members:
        return book
    aliases = tuple(sorted({old.casefold(), *(key for key, member in book.aliases.items() if member == old)}))
    persons = tuple(person for person, member in book.ties.items() if member == old)
    merges = [
        merge.model_copy(update={"into": new}) if merge.into == old and not other else merge for merge in book.merges
    ]
    if other:
        merges.append(Merge(old=old, into=new, was_member=old in book.members, aliases=aliases, persons=persons))
    return book.changed(
        members=tuple(dict.fromkeys(new if member == old else member for member in (*book.members, new))),
        aliases=book.aliases | dict.fromkeys((*aliases, new.casefold()), new),
        ties=book.ties | dict.fromkeys(persons, new),
        merges=tuple(merges[-_MERGES_KEPT:]),
    )


def undo_merge(book: Book, old: str) -> Book:
    merge = next((made for made in reversed(book.merges) if made.old == old), None)
    if merge is None:
        raise Refusal("nothing-to-undo")
    return book.changed(
        members=tuple(dict.fromkeys((*book.members, old))) if merge.was_member else book.members,
        aliases=book.aliases | dict.fromkeys(merge.aliases, old),
        ties=book.ties | {person: old for person in merge.persons if person in book.ties},
        merges=tuple(other for other in book.merges if other is not merge),
    )


def answer_name(book: Book, games: Sequence[Played], name: str, answer: str, member: str) -> Book:
    """Anyone with the link may say who a new name is. Only a keeper can change what has been settled."""
    if book.member_called(name) in book.members:
        return book
    if answer == "is" and member in book.members:
        return rename_member(book, games, name, member)
    if answer not in ("member", "guest"):
        raise Refusal("no-such-member")
    return add_member(book, name) if answer == "member" else make_guest(book, name)


def tie(book: Book, person: Person, name: str) -> Book:
    """With no name, this person is nobody. They have come by the present link, so their home page lists the book."""
    others = {tied: member for tied, member in book.ties.items() if tied not in person.ids}
    if name and name not in book.members:
        raise Refusal("no-such-member")
    if name in others.values() and book.member_of(person) != name:
        raise Refusal("member-tied", name=name)
    ties = others | ({person.id: name} if name else {})
    return book.changed(ties=ties, readers=tuple(sorted(ties.keys() & {*book.readers, person.id})))


def untie(book: Book, name: str) -> Book:
    ties = {person: member for person, member in book.ties.items() if member != name}
    return book.changed(ties=ties, readers=tuple(person for person in book.readers if person in ties))
