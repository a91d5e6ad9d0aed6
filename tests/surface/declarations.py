"""Lists what a header declares in public. It knows only as much C++ as ours use."""

import re

COMMENTS_AND_DIRECTIVES = re.compile(r"//.*|^#.*|\[\[\w+\]\]", re.MULTILINE)
SCOPE = re.compile(r"(?:template <[^>]*> )?(namespace|enum class|enum|struct|class) ([\w:]+)(?: : .*)?")
ACCESS = re.compile(r"(public|protected|private): ")
PARAMETER_NAME = re.compile(r"(?<=[\w>&*])(?<!const)(?<!class) [a-z_]+(?=[,)]| = )")


def closing_brace(text, opening):
    depth = 0
    for at in range(opening, len(text)):
        depth += {"{": 1, "}": -1}.get(text[at], 0)
        if depth == 0:
            return at
    raise ValueError(f"a brace is not closed: {text[opening:]}")


def statements(text):
    """Each one's head, and what is between its braces if it has a body."""
    start = at = depth = 0
    while at < len(text):
        depth += {"(": 1, ")": -1}.get(text[at], 0)
        if depth == 0 and text[at] in ";{":
            head = text[start:at].strip()
            end = at if text[at] == ";" else closing_brace(text, at)
            is_initialiser = text[at] == "{" and (text[at - 1] != " " or head.endswith("="))
            if not is_initialiser:
                yield head, text[at + 1 : end] if text[at] == "{" else None
                start = end + 1
            at = end
        at += 1


def public_statements(text, is_public):
    for head, body in statements(text):
        while label := ACCESS.match(head):
            is_public, head = label[1] != "private", head[label.end() :]  # noqa: PLW2901
        if head and is_public:
            yield head, body


def is_field(head):
    return "(" not in head.partition(" = ")[0] and not re.match(r"(static|using|friend|template) ", head)


def without_details(head):
    """Callers see neither a constructor's initialisers nor the names of parameters."""
    if "(" not in head:
        return head
    return PARAMETER_NAME.sub("", re.sub(r"\) : .*", ")", head))


def entries_in(text, scope="", kind="namespace"):
    """Enumerators and fields are numbered, since values and initialisers depend on their order."""
    if kind.startswith("enum"):
        names = filter(None, map(str.strip, text.split(",")))
        yield from (f"{scope}: enumerator {place}: {name}" for place, name in enumerate(names))
        return
    fields = 0
    for head, body in public_statements(text, is_public=kind != "class"):
        if inner := SCOPE.fullmatch(head):
            name = f"{scope}::{inner[2]}".removeprefix("::")
            if body is not None and "internal" not in name.split("::"):
                yield f"{name}: {head}"
                yield from entries_in(body, name, inner[1])
        elif kind != "namespace" and is_field(head):
            yield f"{scope}: field {fields}: {head}"
            fields += 1
        else:
            yield f"{scope}: {without_details(head)}"


def declarations_in(header):
    return list(entries_in(" ".join(COMMENTS_AND_DIRECTIVES.sub("", header).split())))
