"""Prints, as JSON, which modules a bot may import. None of them is run. See src/bots/languages/python/bundle.ts.

The argument is a JSON file with the bot's `file`, its `package`, the `roots` of its path as it starts, the files that it
is known to have `loaded`, and the folders that it may add to its path: those that it was seen to or `named`, and the
`others` of its project.
"""
import ast
import importlib.util
import json
import os
import pkgutil
import re
import sys
import sysconfig
import tokenize
from importlib.machinery import PathFinder

with open(sys.argv[1], encoding="utf-8") as given:
    bot = json.load(given)
homes = [sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"), os.path.join(sys.base_prefix, "DLLs")]
standard = [os.path.realpath(home) + os.sep for home in homes]
sys.path[:1] = bot["roots"]

# A bot that has none of these words finds its modules by their names alone.
BY_PATH = {"__file__", "__path__", "__spec__", "pkgutil", "runpy", "importlib", "__import__", "addsitedir", "chdir"}
IMPORTERS = {"import_module", "__import__", "run_module"}
CODING = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?coding)[:=]")

found = {"modules": [], "libraries": [], "binaries": [], "computed": [], "lost": [], "strings": []}
# By file, its text and the number of its lines that must stay first.
sources = {}
# By name and root, the folders of a module that has been looked for. Empty for a plain one, and None if there is none.
folders = {}
# Each import as its name and its place, and each computed one as the start of its name and its place.
imports, computed = [], []
# The names in its code. Any use of `sys.path` counts as `addsitedir`.
words = set()
# Names of modules: those that are installed, all that it may import, and those of them that only a string suggests.
installed, wanted, hinted = set(), set(), set()


def find(name, root):
    parent, _, last = name.rpartition(".")
    if parent:
        return PathFinder.find_spec(last, folders[parent, root]) if folders.get((parent, root)) else None
    if root:
        return PathFinder.find_spec(name, [root])
    # An editable install has a finder of its own.
    specs = (finder.find_spec(name, None) for finder in sys.meta_path if hasattr(finder, "find_spec"))
    return next(filter(None, specs), None)


def add(name, root=None):
    """Takes a module from the usual path, or from that one folder. Returns whether there is such a module."""
    if name in ("", "__main__"):
        return True
    add(name.rpartition(".")[0], root)
    if (name, root) in folders:
        return folders[name, root] is not None
    spec = find(name, root)
    folders[name, root] = [] if spec else None
    inside = list(spec.submodule_search_locations or []) if spec else []
    file = spec.origin if spec and spec.has_location else None
    if not file and not inside:
        return spec is not None
    place = os.path.realpath(file or inside[0])
    if {"site-packages", "dist-packages"} & set(place.split(os.sep)):
        installed.add(name)
    elif any(place.startswith(folder) for folder in standard):
        pass
    elif file and not file.endswith(".py"):
        found["binaries"].append(file)
    else:
        folders[name, root] = inside
        found["modules"].append({"name": name, "file": file, "folders": inside, "root": root})
        if file:
            scan(file, name if inside else name.rpartition(".")[0], root)
    return True


def absolute(name, package):
    try:
        return importlib.util.resolve_name(name, package)
    except (ImportError, ValueError):
        return ""


def constant(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def start_of(node, package):
    """The part of a computed name that is known, as `plans.` of `f"plans.{name}"`."""
    if constant(node) is not None:
        return re.split(r"[%{]", constant(node))[0]
    if isinstance(node, ast.Name) and node.id in ("__package__", "__name__"):
        return package + "."
    if isinstance(node, ast.JoinedStr) and node.values:
        return start_of(node.values[0], package)
    if isinstance(node, ast.FormattedValue):
        return start_of(node.value, package)
    if isinstance(node, ast.BinOp):
        return start_of(node.left, package)
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "format":
        return start_of(node.func.value, package)
    return ""


def parse(text):
    try:
        return ast.parse(text)
    except SyntaxError:
        # It fails in the same way if it is ever imported.
        return ast.parse("")


def walk(node, is_main, is_tried=False):
    """Each node that may run, and whether a `try` catches its failure to import."""
    yield node, is_tried
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.If):
        test = ast.dump(node.test)
        is_self_test = isinstance(node.test, ast.Compare) and re.search(r"'__name__'.*\[Eq\(\)\].*'__main__'", test)
        is_for_types = isinstance(node.test, (ast.Name, ast.Attribute)) and "'TYPE_CHECKING'" in test
        if is_for_types or (is_self_test and not is_main):
            children = node.orelse
    catches = isinstance(node, ast.Try) and any(
        one.type is None or re.search("ImportError|ModuleNotFoundError|Exception'", ast.dump(one.type)) for one in node.handlers
    )
    for child in children:
        yield from walk(child, is_main, is_tried or (catches and child in node.body))


def scan(file, package, root=None, is_main=False):
    with tokenize.open(file) as source:
        # It is UTF-8 from here on.
        text = CODING.sub(r"\1 ", source.read())
    tree = parse(text)
    first = [node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    first = first or (tree.body[:1] if ast.get_docstring(tree) is not None else [])
    sources[file] = {"text": text, "preamble": first[-1].end_lineno if first else 0}

    def wants(name, is_needed=True):
        if is_needed and name:
            imports.append((name, {"file": file, "line": node.lineno, "isTried": is_tried}))
        add(name)
        if root:
            add(name, root)
        wanted.add(name)

    for node, is_tried in walk(tree, is_main or "run_module" in words or "run_path" in words):
        words.update([getattr(node, "attr", ""), getattr(node, "id", "")])
        if constant(node) is not None and len(constant(node)) < 260:
            found["strings"].append(constant(node))
        if isinstance(node, ast.Attribute) and node.attr == "path" and getattr(node.value, "id", "") == "sys":
            words.add("addsitedir")
        elif isinstance(node, ast.Import):
            for alias in node.names:
                words.add(alias.name.partition(".")[0])
                wants(alias.name)
        elif isinstance(node, ast.ImportFrom):
            base = absolute("." * node.level + (node.module or ""), package)
            words.add(base.partition(".")[0])
            wants(base)
            for alias in node.names if base else []:
                if (base, alias.name) == ("sys", "path"):
                    words.add("addsitedir")
                for name in exported_by(base) if alias.name == "*" else [alias.name]:
                    wants(base + "." + name, is_needed=False)
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", "")) in IMPORTERS:
            arguments = node.args + [keyword.value for keyword in node.keywords]
            anchor = (constant(arguments[1]) if len(arguments) > 1 else None) or package
            if arguments and constant(arguments[0]):
                wants(absolute(constant(arguments[0]), anchor))
                # The `fromlist` of `__import__`.
                for name in filter(None, (constant(one) for argument in arguments[1:] for one in ast.walk(argument))):
                    wants(constant(arguments[0]) + "." + name, is_needed=False)
            elif arguments:
                start = start_of(arguments[0], package)
                computed.append((absolute(start + "_", anchor)[:-1], {"file": file, "line": node.lineno}))


def exported_by(package):
    """`from package import *` also loads the modules that its `__all__` names, which may be any if that is worked out."""
    for module in found["modules"]:
        if module["name"] != package or not module["folders"] or module["file"] not in sources:
            continue
        for node in parse(sources[module["file"]]["text"]).body:
            if any(getattr(name, "id", "") == "__all__" for name in ast.walk(node)):
                is_plain = isinstance(getattr(node, "value", None), (ast.List, ast.Tuple))
                yield from filter(None, map(constant, ast.walk(node))) if is_plain else names_in(module["folders"])


def names_in(paths):
    return [one.name for one in pkgutil.iter_modules(paths)]


def add_starting_with(start, roots):
    package, _, first = start.rpartition(".")
    for root in roots:
        add(package, root)
        paths = folders.get((package, root)) if package else [root] if root else bot["roots"]
        for name in names_in(paths or []):
            if name.startswith(first) and name != "__main__":
                wanted.add(start[: len(start) - len(first)] + name)


def add_file(path):
    """One that is loaded by its path may import what lies beside it, as a member of a package."""
    if not any(os.path.samefile(path, one) for one in sources):
        words.add("__file__")
        folder = os.path.dirname(path)
        scan(path, os.path.basename(folder), os.path.dirname(folder))


def add_late():
    """What only a changed path or a computed name reaches."""
    roots = [None] + (bot["named"] if "addsitedir" in words else [])
    for start, _ in list(computed):
        if start:
            add_starting_with(start, roots)
    names = [one for one in found["strings"] if re.fullmatch(r"\w+(\.\w+)*", one)]
    for name in names if not all(start for start, _ in computed) else []:
        if any(is_own(name, root) for root in roots):
            wanted.add(name)
            hinted.add(name)
    for name in sorted(wanted):
        top = name.partition(".")[0]
        is_known = any([add(top, root) for root in roots])
        for root in roots + (bot["others"] if "addsitedir" in words and not is_known else []):
            add(name, root)


def add_all_late():
    count = 0
    while count < len(sources) + len(wanted):
        count = len(sources) + len(wanted)
        add_late()


def is_own(name, root):
    paths = [root] if root else bot["roots"]
    return any(os.path.exists(os.path.join(path, *name.split(".")) + end) for path in paths for end in (".py", "/__init__.py"))


add(bot["package"])
scan(bot["file"], bot["package"], is_main=True)
add_all_late()
known = len(sources)
for path in bot["loaded"]:
    add_file(path)
has_seen_more = len(sources) > known
add_all_late()

own = {module["name"] for module in found["modules"]}
for name, place in imports:
    top = name.partition(".")[0]
    if top in installed and top not in own:
        found["libraries"].append({"name": top, **place})
    elif "addsitedir" in words and top not in getattr(sys, "stdlib_module_names", ()):
        # With its path as it is, the project would fail there too.
        if not any(key[0] == top and value is not None for key, value in folders.items()):
            found["lost"].append({"name": top, **place})
found["computed"] = [place for start, place in computed if not start]
found["hasHints"] = bool(hinted) or has_seen_more
found["isByPath"] = bool(words & BY_PATH)
found["sources"] = sources
json.dump(found, sys.stdout)
