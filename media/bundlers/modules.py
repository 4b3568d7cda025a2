"""Prints, as JSON, which modules a bot imports. None of them is run. See src/bots/languages/python/bundle.ts.

The argument is a JSON file with the bot's `file`, the `roots` of its path, and the files that it has `loaded`.
"""
import ast
import importlib.util
import json
import os
import sys
import sysconfig
import tokenize
from importlib.machinery import PathFinder

with open(sys.argv[1], encoding="utf-8") as given:
    bot = json.load(given)
homes = [sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"), os.path.join(sys.base_prefix, "DLLs")]
standard = [os.path.realpath(home) + os.sep for home in homes]
sys.path[:1] = bot["roots"]
found = {"modules": [], "libraries": [], "binaries": [], "computed": []}
folders = {}


def find(name):
    parent, _, last = name.rpartition(".")
    if parent:
        return PathFinder.find_spec(last, folders[parent]) if folders.get(parent) else None
    # An editable install has a finder of its own.
    specs = (finder.find_spec(name, None) for finder in sys.meta_path if hasattr(finder, "find_spec"))
    return next(filter(None, specs), None)


def add(name):
    if name in folders or name in ("", "__main__"):
        return
    add(name.rpartition(".")[0])
    if name in folders:
        return
    folders[name] = None
    spec = find(name)
    inside = list(spec.submodule_search_locations or []) if spec else []
    file = spec.origin if spec and spec.has_location else None
    if not file and not inside:
        return
    place = os.path.realpath(file or inside[0])
    if {"site-packages", "dist-packages"} & set(place.split(os.sep)):
        found["libraries"].append(name)
    elif any(place.startswith(folder) for folder in standard):
        pass
    elif file and not file.endswith(".py"):
        found["binaries"].append(file)
    else:
        folders[name] = inside
        module = {"name": name, "file": file, "isPackage": bool(inside), "text": ""}
        found["modules"].append(module)
        if file:
            module.update(scan(file, name if inside else name.rpartition(".")[0]))


def absolute(name, package):
    try:
        return importlib.util.resolve_name(name, package)
    except (ImportError, ValueError):
        return ""


def constant(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def add_all(package):
    """`from package import *` also loads the modules that its `__all__` names."""
    text = next((one["text"] for one in found["modules"] if one["name"] == package and one["isPackage"]), "")
    for node in parse(text).body:
        if any(getattr(name, "id", "") == "__all__" for name in ast.walk(node)):
            for name in filter(None, map(constant, ast.walk(node))):
                add(package + "." + name)


def parse(text):
    try:
        return ast.parse(text)
    except SyntaxError:
        # It fails in the same way if it is ever imported.
        return ast.parse("")


def scan(file, package):
    with tokenize.open(file) as source:
        text = source.read()
    tree = parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                add(alias.name)
        elif isinstance(node, ast.ImportFrom):
            base = absolute("." * node.level + (node.module or ""), package)
            add(base)
            for alias in node.names if base else []:
                if alias.name == "*":
                    add_all(base)
                else:
                    add(base + "." + alias.name)
        elif isinstance(node, ast.Call) and node.args:
            if getattr(node.func, "attr", getattr(node.func, "id", "")) in ("import_module", "__import__"):
                name = constant(node.args[0])
                if name:
                    add(absolute(name, package))
                else:
                    found["computed"].append(file)
    futures = [node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    return {"text": text, "preamble": futures[-1].end_lineno if futures else 0}


add(bot["package"])
found["main"] = scan(bot["file"], bot["package"])
for path in bot["loaded"]:
    known = [bot["file"]] + [one["file"] for one in found["modules"] if one["file"]]
    if not any(os.path.samefile(path, one) for one in known):
        real = os.path.realpath(path)
        roots = [os.path.join(os.path.realpath(root), "") for root in bot["roots"]]
        ways = [real[len(root) : -len(".py")] for root in roots if real.startswith(root)]
        add(".".join(part for part in min(ways, key=len, default="").split(os.sep) if part != "__init__"))
json.dump(found, sys.stdout)
