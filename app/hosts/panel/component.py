"""The Panel component that carries a demo's messages between its page and Python."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import param
from panel.custom import JSComponent

from app.hosts.panel import adapter
from app.hosts.panel.bridge import Bridge
from app.session.protocol import Message


class Component(JSComponent):
    """Passes messages between component.js and a `Bridge`."""

    _esm = Path(__file__).with_name("component.js")

    framed = param.Boolean(True, doc="Whether it shows the demo in an iframe, or the page does.")
    title = param.String(doc="What a screen reader calls the iframe.")
    placeholder = param.String(doc="The id of a picture that stands in until the demo is live.")

    def __init__(self, make_bridge: Callable[..., Bridge], **params: Any) -> None:
        super().__init__(margin=0, **params)  # type: ignore[no-untyped-call]
        self.bridge = make_bridge(send=self._send)

    def _send(self, message: Message) -> None:
        with adapter.sending_in_order():
            self._send_msg(message)

    async def _handle_msg(self, data: Any) -> None:  # type: ignore[override]
        """Pass a message to the bridge.

        This is a coroutine so that Panel runs it on the event loop, where sessions live.
        """
        self.bridge.receive(data)
