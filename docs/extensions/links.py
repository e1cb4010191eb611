"""What a writer need not mark up: glossary terms, public names and powers of ten.

The first use of each term on a page, or in an entry of the reference, links to the glossary. A page that uses a term
in another sense lists it in its front matter, as `unlinked: port, path`.
"""

import re
from functools import cache

from docutils import nodes
from sphinx import addnodes
from sphinx.util.nodes import make_refnode

NOT_PROSE = (nodes.title, nodes.reference, nodes.literal, nodes.FixedTextElement, nodes.term, nodes.field_name)
NOT_PROSE += (nodes.thead, nodes.strong, nodes.rubric, nodes.raw, addnodes.desc_signature)


def ancestors(node):
    while node := node.parent:
        yield node


def rewrite(tree, pattern, replacement, skipped=NOT_PROSE):
    """Put `replacement(match, node)` in place of each match in the prose, unless it gives None."""
    for node in list(tree.findall(nodes.Text)):
        if any(isinstance(above, skipped) for above in ancestors(node)):
            continue
        text, parts, done = str(node), [], 0
        for match in pattern.finditer(text):
            if (new := replacement(match, node)) is not None:
                parts += [nodes.Text(text[done : match.start()]), new]
                done = match.end()
        if parts:
            at = next(i for i, child in enumerate(node.parent) if child is node)  # equal texts are equal nodes
            node.parent[at : at + 1] = [*parts, nodes.Text(text[done:])]


@cache
def glossary(env):
    """{term: (anchor, the first sentence of its definition)}"""
    return {
        term.astext().lower(): (term["ids"][0], " ".join(item[-1].astext().split()).split(". ")[0])
        for item in env.get_doctree("glossary").findall(nodes.definition_list_item)
        for term in item[:-1]
    }


def link_terms(app, tree, page):
    terms, seen = glossary(app.env), set()
    unlinked = app.env.metadata[page].get("unlinked", "").lower().split(", ")
    words = (re.escape(term).replace(r"\ ", r"\s+") for term in sorted(terms, key=len, reverse=True))
    pattern = re.compile(rf"(?<![\w-])({'|'.join(words)})(?:e?s)?(?![\w-])", re.IGNORECASE)

    def link(match, node):
        term = " ".join(match[1].lower().split())
        anchor, meaning = terms[term]
        entries = [above for above in ancestors(node) if isinstance(above, addnodes.desc | nodes.definition_list_item)]
        entry = entries[-1] if entries and (page == "glossary" or isinstance(entries[-1], addnodes.desc)) else tree
        if term in unlinked or (id(entry), meaning) in seen or (page == "glossary" and defines(entry, term)):
            return None
        seen.add((id(entry), meaning))
        text = nodes.inline("", match[0], classes=["term"])
        return make_refnode(app.builder, page, "glossary", anchor, text, meaning)

    rewrite(tree, pattern, link)


def defines(entry, term):
    return any(name.astext().lower() == term for name in entry.findall(nodes.term))


def is_result_type(node):
    return isinstance(node, nodes.emphasis) and any(isinstance(above, nodes.field_body) for above in ancestors(node))


def link_names(app, tree, page):
    objects = app.env.domains["py"].objects
    for code in list(tree.findall(lambda node: isinstance(node, nodes.literal) or is_result_type(node))):
        call = re.fullmatch(r"(?:tl\.)?([\w.]+)(\(.*\))?", code.astext())
        found = call and objects.get(f"tsurolab.{call[1]}")
        if found and not any(isinstance(above, NOT_PROSE) for above in ancestors(code)):
            code.replace_self(make_refnode(app.builder, page, found.docname, found.node_id, code.deepcopy()))


def raise_exponents(tree):
    power = re.compile(r"(?<=\w)\^(-?\d+(?:[.,]\d+)*|[a-z]\b)")
    rewrite(tree, power, lambda match, _: nodes.superscript("", match[1]), (nodes.literal, nodes.FixedTextElement))


def mark_up(app, tree, page):
    link_terms(app, tree, page)
    link_names(app, tree, page)
    raise_exponents(tree)


def setup(app):
    app.connect("doctree-resolved", mark_up)
    return {"parallel_read_safe": True}
