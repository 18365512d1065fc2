"""Install the committed tree as people would, away from the checkout, then play and audit a match.

`python -m tools.shipping`, on Linux or macOS. It downloads the dependencies.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.shipping import readme
from tools.shipping.page import check_page

ROOT = Path(__file__).parents[2]
UV = (sys.executable, "-m", "uv", "--quiet", "--no-config")
PLATFORMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin")
ONE_HAND = "--rule hands=1 --auto easy --bot-level easy --json"


def run(*command, cwd, **env):
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=inherited | {key: str(value) for key, value in env.items()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
        check=False,
    )
    assert done.returncode == 0, f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def typed(line, cwd, **env):
    """A line of the README as it stands, with this Python and its uv first on the path."""
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    return run("bash", "-c", line, cwd=cwd, PATH=path, UV_NO_CONFIG=1, **env)


def build_wheel(folder):
    run("git", "clone", "--quiet", ROOT, "clone", cwd=folder)
    typed(readme.BUILD, folder / "clone")
    (wheel,) = folder.glob("clone/dist/*.whl")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    shipped = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert shipped == set(run("git", "ls-files", *packages, cwd=folder / "clone").split())
    assert any(name.endswith(".tcss") for name in shipped)
    return wheel


def with_uv(source, folder):
    places = {"UV_TOOL_DIR": folder / "tools", "UV_TOOL_BIN_DIR": folder / "bin"}
    run(*UV, "tool", "install", "--python", sys.executable, source, cwd=folder, **places)


def with_pip(source, folder):
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    run(folder / "bin" / "pip", "install", "--quiet", source, cwd=folder)


def play_and_audit(folder, game):
    def cardpeer(*arguments):
        output = run(
            folder / "bin" / "cardpeer", *arguments, cwd=folder, CARDPEER_HOME=folder / "home"
        )
        return json.loads(output.splitlines()[-1])

    end = cardpeer("play", game, *ONE_HAND.split())
    report = cardpeer("audit", "--json")
    assert (report["verdict"], report["head"]) == ("valid", end["head"])
    # At a table steady would answer for a strong that could not load its weights.
    trial = cardpeer("arena", game, "strong", "easy", "--matches=1", "--rule=hands=1", "--json")
    assert trial["matches"] == 1


def install_and_play(install, source, game, folder):
    place = Path(tempfile.mkdtemp(dir=folder))
    install(source, place)
    play_and_audit(place, game)
    check_page(place, folder / "clone" / "webui" / "static")


def follow_the_readme(folder):
    """From a copy of the folder with no git in it, as a guest is given."""
    guest = folder / "guest"
    copy = guest / "card night"
    shutil.copytree(folder / "clone", copy, ignore=shutil.ignore_patterns(".git", "dist"))
    places = {"UV_TOOL_DIR": guest / "tools", "UV_TOOL_BIN_DIR": guest / "bin"}
    typed(readme.INSTALL, copy, UV_PYTHON=sys.executable, **places)
    typed(readme.UPDATE_SHELL, copy, HOME=guest, SHELL="/bin/bash", **places)
    found = run("bash", "-c", ". ~/.bashrc && command -v cardpeer", cwd=guest, HOME=guest)
    assert Path(found.strip()) == guest / "bin" / "cardpeer"
    play_and_audit(guest, "500")

    played = typed(f"{readme.PLAY_WITH_PIP} {ONE_HAND}", copy, CARDPEER_HOME=guest / "home")
    assert json.loads(played.splitlines()[-1])["event"] == "end"


def main(folder):
    wheel = build_wheel(folder)
    with ThreadPoolExecutor(3) as pool:
        trials = {"the README's commands, from a folder": pool.submit(follow_the_readme, folder)}
        for install, game in ((with_pip, "500"), (with_uv, "200")):
            for kind, source in (("wheel", wheel), ("git URL", f"git+{ROOT.resolve().as_uri()}")):
                trial = pool.submit(install_and_play, install, source, game, folder)
                trials[f"{install.__name__}, from a {kind}, with the phones' page"] = trial
        for name, trial in trials.items():
            trial.result()
            print(f"{name}: played and audited", flush=True)
    for platform in PLATFORMS:
        options = f"--only-binary :all: --python-platform {platform} --python-version 3.11".split()
        run(*UV, "pip", "compile", *options, "clone/pyproject.toml", cwd=folder)
        print(f"{platform}: every dependency has a wheel", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
