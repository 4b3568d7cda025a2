"""Takes the comments, docstrings and spare white space out of Python. See src/bots/languages/python/bundle.ts.

The argument is a JSON file with a list of texts, which is replaced by the list of the shorter ones. A text stays as it
is unless Python parses the shorter one to the same tree.
"""
import ast
import io
import json
import re
import sys
import tokenize

HAS_DOCSTRING = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def docstrings_in(tree):
    return [node.body[0] for node in ast.walk(tree) if isinstance(node, HAS_DOCSTRING) and ast.get_docstring(node) is not None]


def without_docstrings(text):
    lines = text.encode().split(b"\n")
    for node in sorted(docstrings_in(ast.parse(text)), key=lambda one: -one.lineno):
        first, last = node.lineno - 1, node.end_lineno - 1
        lines[first : last + 1] = [lines[first][: node.col_offset] + b'""' + lines[last][node.end_col_offset :]]
    return b"\n".join(lines).decode()


def squeezed(text):
    lines = text.split("\n")
    pieces, depth, before, opened = [], 0, "\n", []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind, word = tokenize.tok_name[token.type], token.string
        # From Python 3.12 on an f-string is many tokens. It is kept as it is written.
        if kind.endswith("STRING_START"):
            opened.append(token.start)
        if kind.endswith("STRING_END"):
            (row, column), (last_row, last_column) = opened.pop(), token.end
            word = "\n".join(lines[row - 1 : last_row - 1] + [lines[last_row - 1][:last_column]])[column:]
        if opened or kind in ("COMMENT", "NL", "ENDMARKER"):
            continue
        if kind in ("INDENT", "DEDENT"):
            depth += 1 if kind == "INDENT" else -1
            continue
        if kind == "NEWLINE":
            word = "\n"
        elif before == "\n":
            pieces.append(" " * depth)
        elif re.match(r"[\w'\"\x80-\U0010ffff]{2}", before[-1] + word[0]) or (re.match(r"\.?\d", before) and re.match(r"[\w.]", word)):
            pieces.append(" ")
        pieces.append(word)
        before = word
    return "".join(pieces)


def shrunk(text, reads_docstrings):
    try:
        plain = text if reads_docstrings else without_docstrings(text)
        short = squeezed(plain)
        return short if ast.dump(ast.parse(short)) == ast.dump(ast.parse(plain)) else text
    except (SyntaxError, tokenize.TokenError):
        return text


with open(sys.argv[1], encoding="utf-8") as given:
    texts = json.load(given)
reads = any(re.search(r"__doc__|getdoc|doctest", text) for text in texts)
with open(sys.argv[1], "w", encoding="utf-8") as out:
    json.dump([shrunk(text, reads) for text in texts], out)
