"""What a record book's keeper may ask. docs/protocol.md lists it."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from mexican_train.books import commands, members, plans
from mexican_train.books.state import Book
from mexican_train.logs.secrets import digest, new_secret
from mexican_train.players.identity import Player
from mexican_train.refusals import Refusal
from mexican_train.service.books import Books
from mexican_train.service.house_rules import HouseRules
from mexican_train.store import Store


class Outcome(NamedTuple):
    #: The group's link afterwards; None once the book has been deleted.
    link: str | None
    #: Of a new private link. It can be shown only now.
    secret: str = ""
    #: Two who would be merged, if the keeper says yes.
    to_merge: tuple[str, str] | None = None


class PrivateLinkOffer(NamedTuple):
    """A form brings the secret that it will make a link of, so that sending it again makes the same link."""

    secret: str
    mark: str


def offer_private_link(book: Book) -> PrivateLinkOffer:
    return PrivateLinkOffer(new_secret(), commands.private_link_mark(book))


class BookKeeping:
    def __init__(self, books: Books, store: Store, house_rules: HouseRules) -> None:
        self._books, self._store, self._house_rules = books, store, house_rules

    async def keep(self, link: str, keeper: Player, do: str, fields: Mapping[str, str]) -> Outcome:
        live, which, name, now = (
            await self._books.at(link),
            fields.get("which", ""),
            fields.get("name", ""),
            time.time(),
        )
        live.state.require_keeper(keeper.devices)

        async def change(decide: Callable[[Book], Sequence[Book]]) -> None:
            await live.change(lambda book: decide(book.require_keeper(keeper.devices)))

        simple: dict[str, Callable[[Book], Sequence[Book]]] = {
            "rename": lambda book: commands.rename(book, name),
            "replace-link": lambda book: commands.replace_link(book, now),
            "add-member": lambda book: members.add_member(book, name),
            "make-guest": lambda book: members.make_guest(book, which),
            "undo-merge": lambda book: members.undo_merge(book, which),
            "untie": lambda book: members.untie(book, which),
            "plan-game": lambda book: plans.plan_game(book, fields, now),
            "cancel-game": lambda book: book.changed(next_game=None),
            "ladder": lambda book: plans.set_ladder(book, fields),
            "season": lambda book: plans.set_season(book, which, fields),
            "delete-season": lambda book: plans.delete_season(book, which),
        }
        match do:
            case _ if do in simple:
                await change(simple[do])
            case "rename-member":
                games = await self._books.games(live)
                if fields.get("ask") and (other := members.merge_target(live.state, games, which, name)):
                    return Outcome(link, to_merge=(which, other))
                await change(lambda book: members.rename_member(book, games, which, name))
            case "private-link":
                offered, device = fields.get("secret", ""), keeper.known_as(live.state.keepers, keeper.id)
                secret = offered if offered.isascii() and len(offered) == len(new_secret()) else new_secret()
                await change(lambda book: commands.set_keeper_link(book, device, digest(secret), which))
                return Outcome(link, secret)
            case "forget-rules":
                await self._house_rules.forget(Player.alone(live.rules_owner), which)
            case "delete-game" if any(each.id == which for each in await self._store.in_book(live.id)):
                await self._store.delete(which)
            case "delete":
                commands.confirm_name(live.state, name)
                await self._store.delete(live.id, live.rules_owner)
                return Outcome(None)
            case _:
                raise Refusal("unreadable")
        return Outcome(live.state.link)
