"""Notes which files a Python bot uses. See src/bots/manifest/usage.ts."""
import os
import sys


def installed_folders():
    site = sys.modules["site"]
    library = os.path.dirname(os.__file__)
    own = [entry for entry in sys.path if entry.endswith(("lib-dynload", "DLLs", ".zip", "-packages"))]
    return [library, site.getusersitepackages(), *site.getsitepackages(), *own]


def start(order):
    path, *fence = order.split("\n")
    notes = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    installed = [os.path.join(os.path.abspath(folder), "") for folder in installed_folders()]
    noted = set()

    def note(kind, path):
        if not isinstance(path, (str, bytes, os.PathLike)):
            return
        path = os.path.abspath(os.fsdecode(path))
        if (kind, path) in noted or "__pycache__" in path:
            return
        noted.add((kind, path))
        os.write(notes, f"{kind} {os.fsencode(path).hex()}\n".encode())
        if fence and kind in ("write", "create"):
            keep_out, allowed = (os.path.join(folder, "") for folder in fence)
            real = os.path.realpath(path)
            if real.startswith(keep_out) and not real.startswith(allowed):
                os._exit(1)

    def on_event(event, arguments):
        if event == "open":
            path, _mode, flags = arguments
            if flags & os.O_TRUNC:
                return note("create", path)
            if not flags & os.O_WRONLY:
                note("read", path)
            if flags & (os.O_WRONLY | os.O_RDWR):
                note("write", path)
        elif event == "exec" and hasattr(arguments[0], "co_filename") and arguments[0].co_filename[:1] != "<":
            note("load", arguments[0].co_filename)
            for folder in sys.path:
                note("search", folder)
        elif event == "import" and arguments[1]:
            note("load", arguments[1])
        elif event in ("os.listdir", "os.scandir") and not sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
            note("list", arguments[0])
        elif event == "os.rename":
            note("create", arguments[0])
            note("create", arguments[1])
        elif event == "os.remove":
            note("write", arguments[0])
        elif event == "sqlite3.connect":
            note("read", arguments[0])
            note("database", arguments[0])

    # No event tells of `os.path.exists`.
    stat = os.stat

    def watched_stat(path, *rest, **options):
        note("look", path)
        return stat(path, *rest, **options)

    for folder in installed:
        note("installed", folder)
    os.stat = watched_stat
    for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if stat in able:
            able.add(watched_stat)
    if hasattr(sys, "addaudithook"):
        sys.addaudithook(on_event)
