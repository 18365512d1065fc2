"""A LAN made of network namespaces, with no way out to this machine's network.

The namespaces have no names. Each lasts as long as a process that holds it, which ends when its
standard input does, so not even a test run that is killed leaves a network behind.
"""

import asyncio
import functools
import shutil
import subprocess
import sys

from tests.support.processes import CODE, COMMAND, PATIENCE, Player, Players, environment

PORT = 25500
SHORT_MATCH = ("200", "--rule", "hands=1", "--bot-level", "easy")

_TRIAL = """
ip link add name trial type bridge
ip link add name near type veth peer name far
ip address add fe80::1/64 dev near nodad
nft 'add table inet t; add chain inet t c; add rule inet t c tcp dport 1 reject with tcp reset'
"""


@functools.cache
def why_not():
    """Why no LAN can be made here, or None if one can."""
    tools = ("unshare", "nsenter", "prlimit", "ip", "ss", "nft")
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        return f"needs Linux with util-linux, iproute2 and nftables: no {', '.join(missing)}"
    command = ["unshare", "--net", "sh", "-ec", _TRIAL]
    trial = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return f"cannot make a network namespace: {trial.stderr.strip()}" if trial.returncode else None


class Namespace:
    def __init__(self):
        self._holder = subprocess.Popen(
            ["unshare", "--net", "sh", "-c", "echo ready; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        # Until it has spoken, its namespace may still be this machine's own.
        assert self._holder.stdout.readline() == b"ready\n"
        self.pid = self._holder.pid
        self.prefix = ("nsenter", f"--net=/proc/{self.pid}/ns/net")

    def run(self, *command, stdin=""):
        options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE}
        done = subprocess.run([*self.prefix, *command], input=stdin, check=False, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def ip(self, *commands):
        self.run("ip", "-batch", "-", stdin="\n".join(commands) + "\n")

    def close(self):
        self._holder.communicate()


class Lan:
    """Machines, and the switches between them, which have a namespace to themselves."""

    def __init__(self, folder):
        self.players = Players()
        self.others = []
        self._folder = folder
        self._switch_namespace = Namespace()
        self._machines = []
        self._switches = set()
        self._cables = 0

    def machine(self, name, *addresses, switch="home"):
        """With these addresses on `eth0`, and no others."""
        self._machines.append(machine := Machine(self, name, self._folder / name))
        if addresses:
            machine.plug_in("eth0", switch, *addresses)
        return machine

    def lay_cable(self, machine, interface):
        self._cables += 1
        cable = f"cable{self._cables}"
        self._switch_namespace.ip(
            f"link add name {cable} type veth peer name {interface} netns {machine.pid}"
        )
        return cable

    def patch(self, cable, switch):
        if switch not in self._switches:
            self._switches.add(switch)
            self._switch_namespace.ip(f"link add name {switch} up type bridge mcast_snooping 0")
        self._switch_namespace.ip(f"link set dev {cable} master {switch} up")

    async def close(self):
        try:
            await self.players.close()
            for other in self.others:
                await other.kill()
        finally:
            for namespace in (*self._machines, self._switch_namespace):
                namespace.close()


class Machine(Namespace):
    def __init__(self, lan, name, home):
        super().__init__()
        self.name = name
        self._lan = lan
        self._cables = {}
        self._env = {"CARDPEER_HOME": home, "CARDPEER_BIND": None}
        self.ip("link set dev lo up")

    # Its network

    def plug_in(self, interface, switch, *addresses):
        self._cables[interface] = self._lan.lay_cable(self, interface)
        self.ip(f"link set dev {interface} addrgenmode none", f"link set dev {interface} up")
        self.move_to(switch, interface)
        self.readdress(*addresses, interface=interface)

    def move_to(self, switch, interface="eth0"):
        """The machine notices nothing: its link stays up, and its addresses stay."""
        self._lan.patch(self._cables[interface], switch)

    def readdress(self, *addresses, interface="eth0"):
        added = (f"{each}/64 nodad" if ":" in each else f"{each}/24" for each in addresses)
        self.ip(
            f"address flush dev {interface}",
            *(f"address add dev {interface} {each}" for each in added),
        )

    def add_dead_ends(self, addresses):
        """By name, interfaces that are up and lead to nobody, each with one address."""
        for n, (name, address) in enumerate(addresses.items()):
            prefix = "64 nodad" if ":" in address else "24"
            self.ip(
                f"link add name {name} type veth peer name end{n}",
                *(f"link set dev {each} addrgenmode none" for each in (name, f"end{n}")),
                *(f"link set dev {each} up" for each in (name, f"end{n}")),
                f"address add dev {name} {address}/{prefix}",
            )

    def limit_descriptors(self, most):
        self.prefix = (*self.prefix, "prlimit", f"--nofile={most}")

    def firewall(self, *rules):
        """Replace the rules for what comes in. With none, everything does."""
        chain = "\n".join(("type filter hook input priority 0;", *rules))
        script = f"flush ruleset\ntable inet wall {{\nchain incoming {{\n{chain}\n}}\n}}\n"
        self.run("nft", "-f", "-", stdin=script)

    def connected_to(self):
        """The far ends of its TCP connections, without their ports."""
        lines = self.run("ss", "-Htn", "state", "established").splitlines()
        far_ends = (line.split()[-1].rpartition(":")[0] for line in lines)
        return {end.strip("[]").removeprefix("::ffff:") for end in far_ends}

    def listening_on(self):
        lines = self.run("ss", "-Htln").splitlines()
        return {int(line.split()[3].rpartition(":")[2]) for line in lines}

    # Its programs

    async def start(self, *arguments):
        command = (*self.prefix, *COMMAND)
        return await self._lan.players.start(*arguments, command=command, **self._env)

    async def host(self, *arguments, code=CODE):
        """Returns once the table is open."""
        options = ("--code", code, "--name", self.name)
        host = await self.start("host", *SHORT_MATCH, *options, *arguments)
        await host.next("listening")
        return host

    async def join(self, *arguments, code=CODE):
        return await self.start("join", code, "--name", self.name, *arguments)

    async def browse(self):
        """What the join screen would list, as `tables` events."""
        return await self._spawn(sys.executable, "-m", "tests.lan.browse")

    async def phone(self, url):
        return await self._spawn(sys.executable, "-m", "tests.lan.phone", url, self.name)

    async def watching_phones(self, url, count):
        return await self._spawn(sys.executable, "-m", "tests.lan.watching_phones", url, str(count))

    async def python(self, source):
        return await self._spawn(sys.executable, "-c", source)

    async def doctor(self, *arguments):
        """The exit status, and the report with each run of white space as one space."""
        process = (await self._spawn(*COMMAND, "doctor", *arguments)).process
        report, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
        return process.returncode, " ".join(report.decode().split())

    async def _spawn(self, *command):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = await asyncio.create_subprocess_exec(
            *self.prefix, *command, env=environment(**self._env), **pipes
        )
        self._lan.others.append(other := Player(process))
        return other
