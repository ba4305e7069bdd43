"""Players that wander a world and type at random, which mudload's fixed cycle cannot."""

import asyncio
import random
import re
import socket

from harness import HOST, PATIENCE_SECONDS

PASSWORD = "Low Tide 86"
DIRECTIONS = ["n", "s", "e", "w", "w", "ne", "nw", "se", "sw", "u", "d", "in", "out", "swamp"]
ALONE = ["look", "i", "score", "exits", "get all", "drop all", "back", "flee out", "/map"]
WITH_A_NOUN = ["get", "drop", "open", "close", "examine", "eat", "kill", "follow", "say"]
RARE = ["who", "save", "sleep", "shout anyone about?", "drop treasure", "quit", "/recall"]
TELNET_COMMAND = re.compile(rb"\xff[\xfb-\xfe].|\xff[\xef\xf9]", re.DOTALL)
# The word alone will not do, since players repeat what they read.
WELCOME = re.compile(rb"Welcome(?: back)?, ")
TEXT_KEPT = 2000


class Terminal(asyncio.Protocol):
    """One connection. It keeps the last of what it was sent, and answers no telnet option."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self.received = b""
        self.changed = asyncio.Event()
        self.is_open = True
        self.welcomes = 0

    @classmethod
    async def connect(cls, port: int) -> "Terminal":
        loop = asyncio.get_running_loop()
        transport, terminal = await loop.create_connection(cls, HOST, port)
        terminal.transport = transport
        return terminal

    def data_received(self, data: bytes) -> None:
        self.welcomes += len(WELCOME.findall(data))
        self.received = self.received[-TEXT_KEPT:] + data
        self.changed.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_open = False
        self.changed.set()

    def send(self, line: str) -> None:
        self.received = b""
        if self.is_open:
            self.transport.write(f"{line}\r\n".encode())

    async def wait_for(self, pattern: bytes) -> bytes:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (found := re.search(pattern, self.received)):
                if not self.is_open:
                    raise ConnectionError(f"closed before {pattern!r}: {self.received!r}")
                self.changed.clear()
                await self.changed.wait()
        return found[0]

    async def log_in(self, name: str) -> bool:
        """Makes the persona if it is new, and returns whether it was."""
        await self.wait_for(rb"name\?")
        self.send(name)
        question = await self.wait_for(rb"female\?|password:|As a guest")
        if question == b"female?":
            self.send(f"f\r\n{PASSWORD}\r\n{PASSWORD}")
        elif question == b"password:":
            self.send(PASSWORD)
        await self.wait_for(rb"Welcome|carry on from")
        return question == b"female?"

    def type_at_random(self, dice: random.Random) -> None:
        text = TELNET_COMMAND.sub(b"", self.received[-TEXT_KEPT:]).decode(errors="replace")
        roll = dice.random()
        if "Another go?" in text:
            self.send("yes")
        elif roll < 0.55:
            self.send(dice.choice(DIRECTIONS))
        elif roll < 0.75:
            self.send(dice.choice(ALONE))
        elif roll < 0.995:
            nouns = re.findall(r"[A-Za-z]{3,}", text) or ["all"]
            self.send(f"{dice.choice(WITH_A_NOUN)} {dice.choice(nouns)}")
        else:
            self.send(dice.choice(RARE))

    def stop_reading(self) -> None:
        self.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        self.transport.pause_reading()
