"""Keeps an interpreter warm, and forks it for each match. See src/bots/languages/python/warm.ts.

Python starts the bot as ever, and is held when it has compiled the first of the bot's files and run none of it. Each
fork goes on from there. Every page of memory that a fork then touches is copied, which is most of what it costs.
"""
import gc
import os
import sys

import showdown_scratch

# Importing these reads nothing that differs between matches, and starts nothing.
STANDARD = set(
    """__future__ abc argparse array base64 bisect cmath collections contextlib copy dataclasses datetime decimal enum
    fractions functools hashlib heapq itertools json math numbers operator pathlib pickle pprint queue random re statistics
    string struct textwrap threading time traceback types typing warnings weakref zlib""".split()
)
NUMERIC = {"numpy", "scipy", "pandas"}
# The numeric libraries read these as they are imported, so a bot that names one may be setting it first.
THEIR_VARIABLES = (b"_THREADS", b"NPY_", b"OPENBLAS", b"MKL_", b"OMP_")

NOT_THE_BOTS = (os.path.dirname(os.__file__) + os.sep, os.path.dirname(__file__) + os.sep, "<")


class NotTheBots:
    """An import hook, which refuses a module that a file of the bot's would hide."""

    def __init__(self, folders):
        self.folders = folders

    def find_spec(self, name, path, target=None):
        if path is None and sys.modules["_frozen_importlib_external"].PathFinder.find_spec(name, self.folders):
            os._exit(1)


def imports_of(files):
    import ast

    names, safe = [], STANDARD | NUMERIC
    for path in filter(os.path.isfile, files):
        with open(path, "rb") as file:
            text = file.read()
        if any(variable in text for variable in THEIR_VARIABLES):
            safe = STANDARD
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.append(node.module)
    return [name for name in names + ["numpy.random"] * ("numpy" in names) if name.partition(".")[0] in safe]


def is_forkable():
    """A fork has only the thread that made it. A library that knows of forks stops its own before the first."""
    if os.fork() == 0:
        os._exit(0)
    os.wait()
    return len(os.listdir("/proc/self/task")) == 1


def safe_imports(files):
    """Tries them in a fork. Unless all load there in silence, and leave it forkable, the bot imports its own."""
    heard, said = os.pipe()
    if os.fork() == 0:
        try:
            os.dup2(said, 1)
            os.dup2(said, 2)
            folders = [os.path.dirname(path) for path in files] + os.environ.get("PYTHONPATH", "").split(os.pathsep)
            sys.meta_path.insert(0, NotTheBots([os.getcwd()] + [folder for folder in folders if folder]))
            names = imports_of(files)
            for name in names:
                __import__(name)
            if is_forkable():
                os.write(1, ("\0" + " ".join(names)).encode())
        finally:
            os._exit(0)
    os.close(said)
    with open(heard, "rb") as stream:
        report = stream.read()
    os.wait()
    return report[1:].decode().split() if report.startswith(b"\0") else []


def quickest_fork():
    """With one thread and nothing drawn yet, Python's tidying after a fork changes nothing, and costs a third of it."""
    before = set(sys.modules)
    try:
        import ctypes

        return ctypes.PyDLL(None).fork
    except (ImportError, AttributeError):
        return os.fork
    finally:
        # What ctypes has loaded must not hide a file of the bot's.
        for name in set(sys.modules) - before:
            if "ctypes" not in name:
                del sys.modules[name]


def pipe_at(stream, end):
    """Returns the pipe's other end."""
    ends = os.pipe()
    os.dup2(ends[end], stream)
    os.close(ends[end])
    return ends[1 - end]


def serve(count, fork, is_confined):
    """Returns only in a fork, once that has been given a match."""
    if not is_forkable():
        os._exit(1)
    scratch = showdown_scratch.Scratch() if is_confined else None
    # A collection would look at every page.
    gc.freeze()
    news = os.dup(1)
    ended = b""
    while True:
        # The referee opens the other ends of these through /proc.
        held = pipe_at(0, 0)
        os.close(pipe_at(1, 1))
        os.close(pipe_at(2, 1))
        pid = fork()
        if pid == 0:
            break
        if pid < 0:
            os._exit(1)
        os.close(held)
        for stream in (0, 1, 2):
            os.dup2(news, stream)
        os.write(news, b"%bspare %d\n" % (ended, pid))
        count -= 1
        if count <= 0:
            ended = b"ended %d %d\n" % os.wait()
            if scratch and not scratch.put_back():
                ended += b"soiled\n"
    os.close(news)
    # The match's variables come first, in one write of a fixed length.
    words = os.read(0, 4096).rstrip(b"\0").split(b"\0")
    os.setsid()
    os.close(held)
    while len(words) > 1:
        value, name = words.pop(), words.pop()
        os.environb[name] = value


def start(order, begin):
    """Each fork calls `begin` before the bot's first line."""
    count, walls, *files = order.split("\n")
    fork = quickest_fork()
    for name in safe_imports(files):
        __import__(name)
    # What the compiler warns of belongs in every match.
    warnings = pipe_at(2, 1)

    def on_event(frame, event, _argument):
        path = frame.f_code.co_filename
        if event == "call" and (frame.f_globals.get("__name__") == "__main__" or not (path.startswith(NOT_THE_BOTS) or "-packages" + os.sep in path)):
            sys.setprofile(None)
            os.dup2(1, 2)
            with open(warnings, "rb") as stream:
                said = stream.read()
            serve(int(count), fork, walls == "confined")
            begin()
            if said:
                os.write(2, said)

    sys.setprofile(on_event)
