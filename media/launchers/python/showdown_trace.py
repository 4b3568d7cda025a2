"""Notes where a Python bot prints, and where it is when it times out. See src/bots/trace/trace-file.ts."""
import _signal
import _thread
import faulthandler
import os
import sys
import time

MAX_BYTES = 16 << 20
MAX_FRAMES = 12


def start(path):
    trace = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT | getattr(os, "O_BINARY", 0))
    room = MAX_BYTES

    def record(kind, data, frame):
        fields = [kind, data.hex()]
        while frame and len(fields) < 2 + 2 * MAX_FRAMES:
            fields += [frame.f_code.co_filename.encode("utf-8", "replace").hex(), str(frame.f_lineno)]
            frame = frame.f_back
        return " ".join(fields) + "\n"

    def note(*records):
        try:
            return os.write(trace, "".join(records).encode())
        except OSError:
            return MAX_BYTES

    modules = 0
    noted = set()
    installed = os.path.dirname(os.__file__)

    def loads():
        """The modules that are new since the last call, and the folders in which more could be found."""
        nonlocal modules
        if modules == len(sys.modules):
            return []
        modules = len(sys.modules)
        # A lazy module must not be woken.
        files = [object.__getattribute__(one, "__dict__").get("__file__") for one in list(sys.modules.values()) if isinstance(one, type(sys))]
        paths = [path for path in files + sys.path if isinstance(path, str) and path not in noted]
        noted.update(paths)
        return [record("load", os.fsencode(os.path.abspath(path)), None) for path in paths if not path.startswith(installed)]

    # Output is unbuffered, so all that is printed comes through here at once, as text or as bytes.
    write = sys.stdout.buffer.write

    def traced_write(data):
        nonlocal room
        if room > 0 and isinstance(data, (bytes, bytearray)):
            room -= note(*loads(), record("print", data, sys._getframe().f_back))
        return write(data)

    sys.stdout.buffer.write = traced_write

    def answer_when_asked(main):
        while not os.path.exists(path + ".ask"):
            time.sleep(0.005)
        frames = sys._current_frames()
        others = [frames[thread] for thread in frames if thread not in (main, _thread.get_ident())]
        note(*[record("at", b"", frame) for frame in [frames.get(main)] + others])

    if hasattr(faulthandler, "register"):
        # This needs no thread, and works even inside a C call that holds Python's lock.
        faulthandler.register(_signal.SIGURG, trace, all_threads=True)
    else:
        _thread.start_new_thread(answer_when_asked, (_thread.get_ident(),))
