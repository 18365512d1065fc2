"""The process behind an `Adviser`: pickled questions in, pickled answers out."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

Question = Callable[[], object]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)  # The screen and the proofs come first.
    questions: SimpleQueue[Question] = SimpleQueue()
    Thread(target=_listen, args=(_take_input(), questions), daemon=True).start()
    while True:
        question = questions.get()
        try:
            answer = question()
        except Exception as error:
            answer = error
        sys.stdout.buffer.write(pickle.dumps(answer))
        sys.stdout.buffer.flush()


def _take_input() -> BinaryIO:
    """On Windows NumPy looks at standard input as it loads, and hangs if that is being read."""
    pipe = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    return pipe


def _listen(pipe: BinaryIO, questions: SimpleQueue[Question]) -> None:
    """However the parent ends, its pipe closes, and that ends this process even in mid-search."""
    try:
        while True:
            questions.put(pickle.load(pipe))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
