"""Seeds a Python bot's random numbers, and starts its tracing, debugging or warm interpreter if that is wanted.

Python loads this by its name before the bot starts, so the bot's arguments, module and tracebacks are its
own. Only built-in modules are imported: any other could hide a file of the bot's with the same name.
"""
import os
import sys

# By module, a name that tells the real one from a file of the bot's.
GENERATORS = {"random": "SystemRandom", "numpy.random": "RandomState"}


def seed(name):
    module = sys.modules.get(name)
    if hasattr(module, GENERATORS[name]):
        module.seed(int(os.environ.get("SHOWDOWN_SEED", 0)))


def unless_now(value):
    """A seed that is this second would be the same in many matches, so the match's own stands in for it."""
    is_now = type(value) is int and abs(value - sys.modules["time"].time()) < 5
    return int(os.environ.get("SHOWDOWN_SEED", value)) if is_now else value


def watch_seeds(name):
    module = sys.modules.get(name)
    if not hasattr(module, GENERATORS[name]):
        return
    import time  # noqa: F401

    def watched(function):
        return lambda *values, **options: function(*map(unless_now, values), **options)

    if name == "random":
        module.Random.seed = watched(module.Random.seed)
    elif hasattr(module, "default_rng"):
        module.default_rng = watched(module.default_rng)
    module.seed = watched(module.seed)


class Seeder:
    """An import hook. It seeds each generator as it is loaded, so a bot that uses none pays nothing."""

    def find_spec(self, name, path, target=None):
        if name not in GENERATORS:
            return None
        finders = (finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in finders)), None)
        # A loader that is a class, or an archive's, serves other modules too.
        if spec and getattr(spec.loader, "name", None) == name:
            execute = spec.loader.exec_module

            def exec_module(module):
                execute(module)
                watch_seeds(name)
                seed(name)

            spec.loader.exec_module = exec_module
        return spec


def take_children_along():
    """Windows has no process groups. It ends all that is in a job object once the last handle to that is gone."""
    before = set(sys.modules)
    try:
        import ctypes

        kernel = ctypes.WinDLL("kernel32")
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
        limits[4] = 0x2000  # JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        kernel.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))
    except ImportError:
        pass
    # What ctypes has loaded must not hide a file of the bot's.
    for name in set(sys.modules) - before:
        if "ctypes" not in name:
            del sys.modules[name]


def step_aside():
    """Leaves the environment and the module path as they were, and loads the module that this one hid."""
    here, _, rest = os.environ.pop("PYTHONPATH", "").partition(os.pathsep)
    if rest:
        os.environ["PYTHONPATH"] = rest
    sys.path[:] = [entry for entry in sys.path if entry != here]
    ours = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # noqa: F401
    except ImportError:
        sys.modules["sitecustomize"] = ours


def begin():
    for loaded in GENERATORS:
        seed(loaded)
    os.write(2, b"\0showdown:ready\0")


sys.meta_path.insert(0, Seeder())
for early in GENERATORS:
    watch_seeds(early)
if os.name == "nt":
    take_children_along()
if "SHOWDOWN_MOVED" in os.environ:
    import showdown_moved

    showdown_moved.start(os.environ.pop("SHOWDOWN_MOVED"))
if "SHOWDOWN_PACKAGES" in os.environ:
    import showdown_packages

    showdown_packages.start(os.environ.pop("SHOWDOWN_PACKAGES"))
if "SHOWDOWN_WATCH" in os.environ:
    import showdown_watch

    showdown_watch.start(os.environ.pop("SHOWDOWN_WATCH"))
if "SHOWDOWN_TRACE" in os.environ:
    import showdown_trace

    showdown_trace.start(os.environ.pop("SHOWDOWN_TRACE"))
if "SHOWDOWN_SAMPLE" in os.environ:
    import showdown_sample

    showdown_sample.start(os.environ.pop("SHOWDOWN_SAMPLE"))
if "SHOWDOWN_DEBUG" in os.environ:
    import showdown_debug

    showdown_debug.start(os.environ.pop("SHOWDOWN_DEBUG"), os.environ.pop("SHOWDOWN_DEBUGPY", ""))
if "SHOWDOWN_WARM" in os.environ:
    import showdown_warm
step_aside()
if "SHOWDOWN_WARM" in os.environ:
    showdown_warm.start(os.environ.pop("SHOWDOWN_WARM"), begin)
else:
    begin()
