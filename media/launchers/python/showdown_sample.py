"""Notes a Python bot's calls at short intervals. See src/bots/sample/samples.ts."""
import _signal
import _thread
import faulthandler
import os
import sys
import time


def start(order):
    interval, _first, _last, path = order.split(" ", 3)
    notes = os.open(path, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))
    if hasattr(faulthandler, "register"):
        # This has the very line, also inside a C call. A thread would see only those at which Python lets it run.
        return faulthandler.register(_signal.SIGURG, notes, all_threads=True)

    def sample():
        while True:
            time.sleep(int(interval) / 1e6)
            for thread, frame in sys._current_frames().items():
                fields = ["sample 1 0"]
                while frame and thread != _thread.get_ident():
                    code = frame.f_code
                    fields += [code.co_filename.encode("utf-8", "replace").hex(), str(frame.f_lineno), code.co_name.encode().hex()]
                    frame = frame.f_back
                os.write(notes, (" ".join(fields) + "\n").encode())

    sys.setswitchinterval(int(interval) / 1e6)
    _thread.start_new_thread(sample, ())
