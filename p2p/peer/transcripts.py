"""The transcripts of tonight's matches, which a latecomer fetches so as to verify the standings.

A fetched file is only known to be the one that the host named. It is kept apart from the player's
own, and for a day.
"""

import time
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from archive import TRANSCRIPT_SUFFIX
from p2p.common import limits
from p2p.common.evening import PlayedMatch
from p2p.common.limits import now
from p2p.common.messages import FilePart, FileWanted
from p2p.common.updates import Tonight
from p2p.net.link import Link
from p2p.peer.links import Links
from p2p.peer.peer import Peer
from p2p.peer.setup import is_laptop

PATIENCE, PAUSE = 5.0, 3.0
"""Seconds for a part to come, and before everyone is asked again."""
_DAY = 24 * 60 * 60


@dataclass
class _Download:
    played: PlayedMatch
    link: Link
    asked_at: float = 0.0
    data: bytearray = field(default_factory=bytearray)


class Transcripts:
    def __init__(self, peer: Peer, links: Links) -> None:
        self._peer, self._links, self._disk = peer, links, peer.world.disk
        self._folder = peer.setup.home.data / "tonight"
        self._exact: dict[bytes, Path | None] = {}
        self._similar: dict[bytes, Path] = {}
        """Our own copy of a match, where it is not the host's byte for byte."""
        self._download: _Download | None = None
        self._tried: set[tuple[bytes, Link]] = set()
        self._rest_until = 0.0
        self._told = Tonight((), 0)

    async def receive(self, link: Link, message: FileWanted | FilePart) -> None:
        if isinstance(message, FileWanted):
            link.send(FilePart(message.checksum, message.start, await self._part(message)))
            return
        download = self._download
        if not (download and download.link is link):
            return
        if message.checksum != download.played.checksum:
            return
        download.data += message.data
        if message.data and len(download.data) < download.played.size:
            self._ask(download)
            return
        self._download = None
        if sha256(download.data).digest() == message.checksum:
            path = await self._peer.world.offload(lambda: self._keep(bytes(download.data)))
            self._exact[message.checksum] = path

    async def settle(self) -> None:
        """A phone is shown its laptop's standings, and a program none."""
        if not is_laptop(self._peer.setup):
            return
        matches = self._peer.attendee.evening.matches
        lacking = [played for played in matches if await self._find(played) is None]
        paths = (self._exact[each.checksum] or self._similar.get(each.checksum) for each in matches)
        found = tuple(filter(None, paths))
        if (tonight := Tonight(found, len(matches) - len(found))) != self._told:
            self._told = tonight
            self._peer.tell(tonight)
        download = self._download
        if download is None or not download.link.is_open or now() > download.asked_at + PATIENCE:
            self._download = None
            self._start_download([each for each in lacking if each.size <= limits.FILE])

    def _start_download(self, lacking: list[PlayedMatch]) -> None:
        if not lacking or now() < self._rest_until:
            return
        for played in lacking:
            for link in self._links:
                if (played.checksum, link) not in self._tried:
                    self._tried.add((played.checksum, link))
                    self._download = _Download(played, link)
                    self._ask(self._download)
                    return
        self._tried, self._rest_until = set(), now() + PAUSE

    def _ask(self, download: _Download) -> None:
        download.asked_at = now()
        download.link.send(FileWanted(download.played.checksum, len(download.data)))

    async def _part(self, wanted: FileWanted) -> bytes:
        matches = self._peer.attendee.evening.matches
        played = next((each for each in matches if each.checksum == wanted.checksum), None)
        if played is None or (path := await self._find(played)) is None:
            return b""
        end = min(played.size, wanted.start + limits.FILE_PART, limits.FILE)
        return (await self._peer.world.offload(lambda: self._read(path, end)))[wanted.start :]

    async def _find(self, played: PlayedMatch) -> Path | None:
        if played.checksum not in self._exact:
            kept = {each.checksum for each in self._peer.attendee.evening.matches}
            self._exact = {key: path for key, path in self._exact.items() if key in kept}
            self._similar = {key: path for key, path in self._similar.items() if key in kept}
            self._exact[played.checksum] = await self._peer.world.offload(
                lambda: self._look_on_disk(played)
            )
        return self._exact[played.checksum]

    def _look_on_disk(self, played: PlayedMatch) -> Path | None:
        own = self._named(self._peer.setup.home.transcripts, played.match.hex()[:12])
        for path in (*own, *self._named(self._folder, played.checksum.hex()[:16])):
            data = self._read(path, played.size + 1)
            if sha256(data[: played.size]).digest() == played.checksum:
                # Ours may go further than the host's, and all must count the same entries.
                return path if len(data) == played.size else self._keep(data[: played.size])
        if own:
            self._similar[played.checksum] = own[0]
        return None

    def _named(self, folder: Path, part: str) -> list[Path]:
        try:
            files = self._disk.files(folder)
        except OSError:
            return []
        return [path for path in files if path.suffix == TRANSCRIPT_SUFFIX and part in path.name]

    def _read(self, path: Path, size: int) -> bytes:
        try:
            return self._disk.read(path, size)
        except OSError:
            return b""

    def _keep(self, data: bytes) -> Path | None:
        """The standings are not worth stopping a seat for, so a full disk only delays them."""
        date = self._peer.world.date()
        yesterday, today = (
            time.strftime("%Y-%m-%d", time.gmtime(at)) for at in (date - _DAY, date)
        )
        path = self._folder / f"{today}-{sha256(data).hexdigest()[:16]}{TRANSCRIPT_SUFFIX}"
        try:
            kept = self._named(self._folder, "")
            for old in kept:
                if old.name < yesterday or old in kept[: -2 * limits.MATCHES]:
                    self._disk.remove(old)
            self._disk.replace(path, data)
        except OSError:
            return None
        return path
