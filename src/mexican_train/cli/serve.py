"""`serve`: the web app, and `seat-link` for its operator."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from mexican_train.cli.messages import Failure

DEFAULT_PORT = 8765

Database = Annotated[
    str | None, typer.Option("--db", help="An SQLAlchemy URL.", show_default="SQLite in your data folder")
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes a free one.")]
PublicUrl = Annotated[str | None, typer.Option(help="The address that people outside use, for links.")]


def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Port = DEFAULT_PORT,
    db: Database = None,
    share: Annotated[bool, typer.Option("--share", help="Listen on the local network too.")] = False,
    public_url: PublicUrl = None,
    allow_host: Annotated[list[str] | None, typer.Option(help="Another name that this server answers to.")] = None,
    trust_proxy: Annotated[
        list[str] | None, typer.Option(help="The address of a proxy whose X-Forwarded headers are believed.")
    ] = None,
    open_browser: Annotated[
        bool | None, typer.Option("--open/--no-open", help="Open a browser.", show_default="on a terminal")
    ] = None,
    bot_pause: Annotated[float, typer.Option(min=0, max=10, help="Multiplies the pauses that bots leave.")] = 1.0,
) -> None:
    """Run the web app."""
    from mexican_train.web.server import run
    from mexican_train.web.settings import CannotStart, Settings

    try:
        settings = Settings(
            host=host or ("0.0.0.0" if share else "127.0.0.1"),
            port=port,
            db=db,
            public_url=public_url,
            allowed_hosts=tuple(allow_host or ()),
            trusted_proxies=tuple(trust_proxy or ()),
            bot_pause=bot_pause,
        )
        run(settings, open_browser=sys.stdout.isatty() if open_browser is None else open_browser)
    except CannotStart as error:
        raise Failure(str(error)) from None


def seat_link(
    table: Annotated[str, typer.Argument(help="The table's link, its id or its eight-digit code.")],
    seat: Annotated[str, typer.Argument(help="The player's name, or the seat's number from 0.")],
    db: Database = None,
    port: Port = DEFAULT_PORT,
    public_url: PublicUrl = None,
) -> None:
    """Print a new private link to somebody's seat, for when nobody at the table can confirm them."""
    from mexican_train.web.operator import make_seat_link
    from mexican_train.web.settings import CannotStart, Settings

    try:
        print(make_seat_link(Settings(host="0.0.0.0", port=port, db=db, public_url=public_url), table, seat))
    except CannotStart as error:
        raise Failure(str(error)) from None
