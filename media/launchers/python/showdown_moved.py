"""Has a bot that runs in a copy of its project import from that copy, though an editable install points at the project."""
import os
import sys

PathFinder = sys.modules["_frozen_importlib_external"].PathFinder


def start(order):
    project, copy = order.split("\n")
    installed = (os.path.realpath(os.path.dirname(os.__file__)), os.path.realpath(os.path.dirname(__file__)))

    def moved(path):
        real = os.path.realpath(path)
        is_own = not real.startswith((copy, *installed)) and "-packages" not in real[len(project) :]
        if is_own and os.path.join(real, "").startswith(os.path.join(project, "")):
            return copy + real[len(project) :]
        return path

    class Mover:
        """Stands in front of the finders that an install has added."""

        def __init__(self, finders):
            self.finders = finders

        def find_spec(self, name, path, target=None):
            spec = next(filter(None, (finder.find_spec(name, path, target) for finder in self.finders)), None)
            if not spec or not spec.has_location or moved(spec.origin) == spec.origin:
                return spec
            origin = moved(spec.origin)
            if not os.path.exists(origin):
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            return sys.modules["_frozen_importlib_external"].spec_from_file_location(name, origin)

    sys.path[:] = [moved(entry) if os.path.isdir(entry) else entry for entry in sys.path]
    after = sys.meta_path.index(PathFinder) + 1
    sys.meta_path.insert(after, Mover([finder for finder in sys.meta_path[after:] if hasattr(finder, "find_spec")]))
