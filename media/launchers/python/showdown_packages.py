"""Lets a bot import no installed package but those that CodinGame has."""
import sys


def is_installed(path):
    return "-packages" in (path or "")


def start(allowed):
    names = allowed.split(",")

    class Guard:
        def find_spec(self, name, path, target=None):
            if path is not None or name in names:
                return None
            importer = sys._getframe(1)
            while importer and "importlib" in importer.f_code.co_filename:
                importer = importer.f_back
            # Those packages need others.
            if importer is None or is_installed(importer.f_code.co_filename):
                return None
            spec = sys.modules["_frozen_importlib_external"].PathFinder.find_spec(name)
            if spec and name != "sitecustomize" and is_installed(spec.origin):
                raise ModuleNotFoundError(f"CodinGame has no package {name}, but only {', '.join(names)}", name=name)
            return None

    sys.meta_path.insert(0, Guard())
