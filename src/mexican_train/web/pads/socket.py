"""What a score pad's socket sends and reads."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

from mexican_train.books.live import LiveBook
from mexican_train.hosting.pads import LivePad
from mexican_train.pads.commands import decide
from mexican_train.pads.rights import Writer
from mexican_train.pads.views import pad_view
from mexican_train.web.shell.context import RequestContext
from mexican_train.web.sockets.messages import Ack, Ping, Pong, Reply, read_for_pad
from mexican_train.web.sockets.session import SocketSession


class PadSession(SocketSession):
    def __init__(self, context: RequestContext, pad: LivePad, book: LiveBook | None) -> None:
        """A pad's record book has a say in who writes on it."""
        super().__init__(context, pad)
        self._pad, self._book = pad, book

    @property
    def _writer(self) -> Writer:
        return self._book.writer(self._watcher.person) if self._book else Writer(self._watcher.person)

    def _also_watched(self) -> AbstractContextManager[None]:
        return self._book.followed(self._watcher) if self._book else nullcontext()

    def _news(self) -> Iterator[str]:
        yield pad_view(self._pad.state, self._writer).model_dump_json()

    async def _carry_out(self, data: bytes) -> Reply:
        command = read_for_pad(data)
        if isinstance(command, Ping):
            return Pong()
        if self._book:  # Another server may just have replaced its link.
            await self._book.refresh()
        today = self._context.today
        await self._pad.change(lambda pad: decide(pad, self._writer, command, today), command.keys_for(self._sender))
        return Ack(id=command.id)
