"""Loading and saving the settings. Trouble with their file is reported, and never fatal."""

import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from archive import Home, when_released
from client.settings.file_format import MAX_SIZE, Newer, SavedRulesFault, read, written
from client.settings.saved_rules import SavedRules, as_name, with_saved, without
from client.settings.values import Settings
from engine import Rules, RulesError

_FILE = "settings.json"
_FAULTS_TOLD = 3


class Preferences:
    """The settings of one `Home`."""

    def __init__(self, home: Home) -> None:
        self.home, self.path = home, home.settings / _FILE
        self.trouble: str | None = None
        """A sentence or two for the player, if the file could not be read or written."""
        self._may_save, self._is_unsaved = True, False
        self.now = self._load() or Settings()

    def change(self, **changes: Any) -> None:
        """Save these changes, keeping whatever another window has changed meanwhile."""
        self.now = replace(self.now, **changes)
        saved = replace(self._load() or self.now, **changes)
        if not self._may_save:
            return
        try:
            _write(self.path, saved)
        except OSError as error:
            self._is_unsaved = True
            self.trouble = f"Your settings could not be saved in {self.path}: {error.strerror}."

    def remember(self, rules: Rules) -> None:
        self.change(game=rules.game, rules={**self.now.rules, rules.game: rules})

    def save_rules(self, name: str, rules: Rules) -> str:
        """In place of any under that name. Returns the name as it is kept.

        Raises `RulesError`, with a sentence for the player, for a bad name or one too many.
        """
        self.change(saved_rules=with_saved(self._saved_rules(), as_name(name), rules))
        return as_name(name)

    def delete_rules(self, name: str) -> None:
        self.change(saved_rules=without(self._saved_rules(), name))

    def _saved_rules(self) -> SavedRules:
        """With whatever another window has saved meanwhile."""
        is_stored = self._may_save and not self._is_unsaved
        return ((self._load() if is_stored else None) or self.now).saved_rules

    def take_trouble(self) -> str | None:
        trouble, self.trouble = self.trouble, None
        return trouble

    def _load(self) -> Settings | None:
        try:
            settings, faults = _read(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            self._leave_alone(f"could not be read ({error.strerror}).")
            return None
        except Newer:
            self._leave_alone("were saved by a newer cardpeer.")
            return None
        if faults and self._may_save:
            told = faults[:_FAULTS_TOLD]
            if told != faults:
                told.append(f"That is {len(told)} of {len(faults)} faults.")
            self._mend(settings, " ".join(told))
        return settings

    def _leave_alone(self, why: str) -> None:
        if self._may_save:
            self.trouble = f"The settings in {self.path} {why} Changes will last until you quit."
        self._may_save = False

    def _mend(self, readable: Settings, faults: str) -> None:
        names = (self.path.with_name(f"settings.damaged-{number}.json") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            shutil.copyfile(self.path, aside)
            _write(self.path, readable)
        except OSError:
            self._leave_alone(f"are damaged. {faults}")
        else:
            self.trouble = (
                f"Settings that could not be read are reset. {faults} The old file is {aside}."
            )


def glance_at(home: Home) -> Settings:
    """Leaves any trouble with the file for `Preferences` to mend and report."""
    try:
        return _read(home.settings / _FILE)[0]
    except (OSError, Newer):
        return Settings()


def check_saved_rules(home: Home, name: str) -> None:
    """Raises `RulesError` if `glance_at` had to leave something out of the rules of that name."""
    path = home.settings / _FILE
    try:
        settings, faults = _read(path)
    except (OSError, Newer):
        return
    for fault in (each for each in faults if isinstance(each, SavedRulesFault)):
        if settings.saved_as(fault.name) == name:
            raise RulesError(f"{fault} Mend that in {path}.")


def _read(path: Path) -> tuple[Settings, list[str]]:
    with when_released(lambda: path.open("rb")) as file:
        return read(file.read(MAX_SIZE + 1))


def _write(path: Path, settings: Settings) -> None:
    """All or nothing, so that a full disk or a second window leaves a whole file."""
    path = path.resolve()  # A link into someone's dotfiles stays a link.
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, suffix=".tmp", delete=False) as file:
        draft = Path(file.name)
    try:
        draft.write_bytes(written(settings))
        when_released(lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)
