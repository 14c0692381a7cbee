"""`mexican-train join`."""

from typing import Annotated

import typer

from mexican_train.cli.messages import printable
from mexican_train.cli.options import DEFAULT_TIMEOUT, Seed, Timeout
from mexican_train.engine.chance import Seeded


def join(
    link: Annotated[str, typer.Argument(metavar="LINK", help="The link of a lobby, or a seat's private link.")],
    bot: Annotated[str, typer.Option(metavar="NAME", help="A name such as expert, exec:COMMAND or module:Class.")],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="What the others see.")] = "Guest bot",
    seed: Seed = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Seat a bot at a table in the web app."""
    from mexican_train.lab.lineup import lineup
    from mexican_train.lab.web_client import WebTableClient

    with lineup([bot], timeout) as (make,):
        player = make(None if seed is None else Seeded(seed))
        last = WebTableClient(link, name, player, lambda text: print(printable(text), flush=True)).play()
    for number, seat in sorted(enumerate(last["seats"]), key=lambda numbered: numbered[1]["total"]):
        print(f"{seat['total']:6}  {printable(seat['name'])}{'  (wins)' * (number in last['winners'])}", flush=True)
