"""Changes to who a book knows. Forms name a member as the book shows them."""

from collections.abc import Collection, Sequence

from mexican_train.books.figures.played import Played
from mexican_train.books.games import Kept
from mexican_train.books.roster import Member, Name, Roster
from mexican_train.books.state import Book
from mexican_train.logs.ids import new_key
from mexican_train.logs.person import Person
from mexican_train.logs.text import clean_name
from mexican_train.refusals import Refusal

MAX_MEMBERS, _MOST_NAMES, _MOST_GUESTS, _MOST_GOING_ON = 100, 1500, 200, 50


def settled(book: Book, games: Sequence[Kept], waiting: Collection[str] = ()) -> Book:
    """A book that began with no members takes its first players as them. A typo that no game has is no member.

    `waiting` has the names in its lobbies, in lower case.
    """
    if book.confirms_names and all(member.expected_after is None for member in book.roster):
        return book
    seen: dict[str, str] = {}
    scored: set[str] = set()
    for scores in (game.scores for game in reversed(games)):
        for place, name in enumerate(scores.sheet.players):
            if place not in scores.bots:
                seen.setdefault(folded := name.casefold(), name)
                scored.update([folded] if scores.sheet.rounds else ())
    known, latest = Roster(book.roster), max((game.scores.started for game in games), default=0.0)
    first = [] if book.confirms_names else [name for name in seen.values() if not known.called(name)]
    present = {*seen, *waiting}
    needed, roster = {*book.ties.values(), *(member.merged_into for member in book.roster)}, []
    for member in (*book.roster, *(_new(book, name).changed(expected_after=0.0) for name in first)):
        if member.expected_after is None or member.key in needed or member.name.casefold() in scored:
            roster.append(member.changed(expected_after=None))
        elif member.name.casefold() in present or latest <= member.expected_after:
            roster.append(member)
    return book.changed(roster=tuple(roster), confirms_names=book.confirms_names or bool(scored))


def _new(book: Book, name: str) -> Member:
    return Member.called(name, new_key() if any(member.key == name for member in book.roster) else name)


def _bearer(book: Book, name: str) -> Member | None:
    """The member or guest whose own name it is now."""
    present = (member for member in book.roster if not member.merged_into)
    return next((member for member in present if member.name.casefold() == name.casefold()), None)


def _with(book: Book, member: Member) -> Book:
    """Guests are forgotten in time, and asked about again."""
    roster = list(({other.key: other for other in book.roster} | {member.key: member}).values())
    needed = {*book.ties.values(), *(other.merged_into for other in roster)}
    forgotten = [other.key for other in roster if other.status == "guest" and other.key not in needed][:-_MOST_GUESTS]
    after = book.changed(roster=tuple(other for other in roster if other.key not in forgotten))
    is_crowded = len(after.members) > max(MAX_MEMBERS, len(book.members))
    if is_crowded or sum(len(other.names) for other in after.roster) > _MOST_NAMES:
        raise Refusal("too-many-members", most=MAX_MEMBERS)
    return after


def _freed(book: Book, games: Sequence[Played], name: str) -> Book:
    """So that it can be somebody else's. The games that have it so far stay with whoever had it."""
    held = Name(text=name.casefold())
    if not any(held in member.names for member in book.roster):
        return book
    own = {game for game in games if held.text in map(str.casefold, game.written)}
    until = max((game.started for game in own), default=0.0)
    going_on = [game.id for game in games if game.started <= until and not (game.over or game in own)]
    ended = Name(text=held.text, until=until, but=tuple(going_on[:_MOST_GOING_ON]))
    renamed = (
        member.changed(names=tuple(ended if old == held else old for old in member.names)) for member in book.roster
    )
    return book.changed(roster=tuple(renamed))


def add_member(book: Book, games: Sequence[Played], text: str, expected_after: float | None = None) -> Book:
    """A guest's name makes them a member. A name that somebody used to have goes to a newcomer."""
    if member := _bearer(book, name := clean_name(text)):
        return _with(
            book,
            member.changed(
                name=name if member.status == "guest" else member.name, status="member", expected_after=None
            ),
        )
    return _with(_freed(book, games, name), _new(book, name).changed(expected_after=expected_after))


def make_guest(book: Book, games: Sequence[Played], text: str) -> Book:
    """Their games stay, and they are in no standings."""
    if not (member := _bearer(book, name := clean_name(text))):
        book, member = _freed(book, games, name), _new(book, name)
    book = book.changed(readers=untie(book, member.name).readers)  # The tie stays, for if they are added again.
    return _with(book, member.changed(status="guest", expected_after=None))


def merge_target(book: Book, games: Sequence[Played], old: str, text: str) -> str | None:
    """The other person that `old` would become under this name, if it is somebody's."""
    known, new = Roster(book.roster), clean_name(text)
    players = [{game.sheet.players[player].casefold() for player in game.people} for game in games]
    if not (_bearer(book, old) or any(old.casefold() in names for names in players)):
        raise Refusal("no-such-member")
    is_stranger = not known.called(new) and any(new.casefold() in names for names in players)
    other = bearer.name if (bearer := _bearer(book, new)) else new if is_stranger else None
    if other is None or other.casefold() == old.casefold():
        return None
    if any({old.casefold(), other.casefold()} <= names for names in players):
        raise Refusal("played-together", one=old, other=other)
    return other


def rename_member(book: Book, games: Sequence[Played], old: str, text: str) -> Book:
    """Somebody else's name merges the two. The old name stands for this member until it is given to another."""
    other, name = merge_target(book, games, old, text), clean_name(text)
    member = (_bearer(book, old) or _new(book, old).changed(status="nickname")).changed(expected_after=None)
    if other:
        into = (_bearer(book, other) or _new(book, other)).changed(status="member", expected_after=None)
        others = book.changed(roster=tuple(kept for kept in book.roster if kept.key != member.key))
        return _with(_with(others, member.changed(merged_into=into.key)), into)
    return _with_the_name(book, games, member.changed(status="member"), name)


def _with_the_name(book: Book, games: Sequence[Played], member: Member, name: str) -> Book:
    if (own := Name(text=name.casefold())) not in member.names:
        book, member = _freed(book, games, name), member.changed(names=(*member.names, own))
    return _with(book, member.changed(name=name))


def undo_merge(book: Book, games: Sequence[Played], key: str) -> Book:
    """Whoever had been merged into them comes along."""
    member = next((member for member in book.roster if member.key == key and member.merged_into), None)
    if member is None:
        raise Refusal("nothing-to-undo")
    if member.status == "nickname":
        return book.changed(roster=tuple(other for other in book.roster if other is not member))
    if _bearer(book, member.name):
        raise Refusal("name-taken", name=member.name)
    return _with_the_name(book, games, member.changed(merged_into=""), member.name)


def answer_name(book: Book, games: Sequence[Played], name: str, answer: str, member: str) -> Book:
    """Anyone with the link may say who a new name is. Only a keeper can change what has been settled."""
    if name.strip().casefold() in book.names_in_use and book.member_called(name.strip()) in book.members:
        return book
    if answer == "is" and member in book.members:
        return book if book.member_called(name) in book.members else rename_member(book, games, name, member)
    if answer == "member":
        return add_member(book, games, name, max((game.started for game in games), default=0.0))
    if answer == "guest":
        return make_guest(book, games, name)
    raise Refusal("no-such-member")


def tie(book: Book, person: Person, name: str) -> Book:
    """With no name, this person is nobody. They have come by the present link, so their home page lists the book."""
    if name and name not in book.members:
        raise Refusal("no-such-member")
    ties = {tied: key for tied, key in book.ties.items() if tied not in person.ids}
    if name and book.member_of(person) == name:
        ties[person.id] = next(key for tied, key in book.ties.items() if tied in person.ids)
    elif member := _bearer(book, name):
        if name in book.tied.values():
            raise Refusal("member-tied", name=name)
        ties[person.id] = member.key
    return book.changed(ties=ties, readers=tuple(sorted(ties.keys() & {*book.readers, person.id})))


def untie(book: Book, name: str) -> Book:
    tied = book.tied
    ties = {person: key for person, key in book.ties.items() if tied.get(person) != name}
    return book.changed(ties=ties, readers=tuple(person for person in book.readers if person in ties))
