"""Opens a Python bot to debugpy, at the moment that the plan names. See src/bots/debug/plan.ts.

Until then only built-in modules are imported, and the bot runs at full speed.
"""
import io
import os
import sys

OUT_OF_INPUT = b"[Showdown] The bot reads on, but the recording has no more input.\n"
NOT_THE_BOTS = (os.path.dirname(__file__) + os.sep, os.path.dirname(os.__file__) + os.sep, "<")


def is_own(frame):
    path = frame.f_code.co_filename
    return not path.startswith(NOT_THE_BOTS) and "-packages" + os.sep not in path


def own_caller():
    frame = sys._getframe()
    while frame and not is_own(frame):
        frame = frame.f_back
    return frame


def await_debugger(status, library, frame):
    """With a frame, the bot then stops on its next line there."""

    def report(text):
        with open(status, "a", encoding="utf-8") as file:
            file.write(text + "\n")

    report("reached")
    # A file of the bot's must not hide a module that debugpy needs.
    bots_path = sys.path[:]
    sys.path[:] = ([library] if library else []) + bots_path[1:]
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"
    try:
        import debugpy

        debugpy.configure(subProcess=False)
        _, port = debugpy.listen(("127.0.0.1", 0))
        import pydevd
    except Exception as error:
        report("failed %s: %s" % (type(error).__name__, " ".join(str(error).split())))
        os._exit(1)
    sys.path[:] = bots_path + [entry for entry in sys.path if entry not in bots_path]
    report("port %d" % port)
    debugpy.wait_for_client()
    if frame:
        # debugpy.breakpoint() would stop in this file.
        pydevd.settrace(suspend=True, trace_only_current_thread=True, stop_at_frame=frame)


def on_entry(callback):
    def profile(frame, event, _argument):
        if event == "call" and frame.f_globals.get("__name__") == "__main__" and is_own(frame):
            sys.setprofile(None)
            callback(frame)

    sys.setprofile(profile)


class WatchedInput(io.RawIOBase):
    """Calls `on_turn` as the byte at `offset` is handed to the bot. No read spans it, so all before it has been used."""

    name = "<stdin>"

    def __init__(self, offset, on_turn):
        self.left = offset
        self.on_turn = on_turn

    def readable(self):
        return True

    def fileno(self):
        return 0

    def readinto(self, buffer):
        data = os.read(0, min(len(buffer), self.left) if self.left > 0 else len(buffer))
        if not data:
            os.write(2, OUT_OF_INPUT)
            os._exit(0)
        buffer[: len(data)] = data
        begins = self.left == 0
        self.left -= len(data)
        if begins:
            self.on_turn()
        return len(data)


def start(plan, library):
    stop, offset, lines, status = plan.split(" ", 3)
    if stop == "never":
        return on_entry(lambda _frame: await_debugger(status, library, None))

    due = int(lines)
    write = sys.stdout.buffer.write

    def stop_in(frame):
        if frame:
            await_debugger(status, library, frame)

    def counted_write(data):
        nonlocal due
        written = write(data)
        before, due = due, due - bytes(data).count(b"\n")
        if stop == "output" and due <= 0 < before:
            stop_in(own_caller())
        return written

    def on_turn():
        # A bot that has answered already is past the turn.
        if stop == "input" and due >= 0:
            stop_in(own_caller())

    sys.stdout.buffer.write = counted_write
    watched = io.BufferedReader(WatchedInput(int(offset), on_turn))
    sys.stdin = io.TextIOWrapper(watched, sys.stdin.encoding, sys.stdin.errors)
    if stop == "output" and due == 0:
        on_entry(stop_in)
