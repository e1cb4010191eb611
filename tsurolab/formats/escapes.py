"""Text that stays text: each function writes a name so that its language will not read it as a command."""

import html
import re
import unicodedata

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_NUMBER = re.compile(r"[-+]?(?:[0-9][0-9,]*(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?%?|-inf|-")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_GREEK_NAMES = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon
    varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"""
GREEK = dict(zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK_NAMES.split(), strict=True))  # as LaTeX names them
_MATHS = {
    **{letter: "\\" + name for letter, name in GREEK.items()},
    **{"×": r"\times", "±": r"\pm", "≤": r"\le", "≥": r"\ge", "≈": r"\approx", "≠": r"\ne", "−": "-"},
    **{"∞": r"\infty", "→": r"\to", "√": r"\surd", "·": r"\cdot", "⋅": r"\cdot", "★": r"\star"},
}
_LATEX = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    **{sign: "{" + sign + "}" for sign in "[]*"},  # else \\ takes one at the start of a row as its own
    **{sign: f"\\ensuremath{{{command}}}" for sign, command in _MATHS.items()},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
}


def one_line(text: object) -> str:
    """Text without line breaks or the codes that steer a terminal."""
    return _CONTROL.sub(" ", str(text).encode(errors="replace").decode())


def latex_text(text: object) -> str:
    written = "".join(_LATEX.get(sign, sign) for sign in unicodedata.normalize("NFC", one_line(text)))
    written = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda run: f"\\ensuremath{{^{{{run[0].translate(_SUPERSCRIPTS)}}}}}", written)
    return re.sub(r"([-'])(?=\1)", r"\1{}", written)  # no ligatures


def typst_text(text: object) -> str:
    """A Typst string, quotes included."""
    return '"' + one_line(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def markdown_text(text: object) -> str:
    escaped = re.sub(r"([\\`*\[\]|~]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", html_text(text))
    return escaped.replace("$", "<span>$</span>")  # a notebook reads even \$ ... \$ as mathematics


def html_text(text: object) -> str:
    return html.escape(one_line(text), quote=False)


def csv_text(text: str) -> str:
    """A cell that a spreadsheet would run as a formula gets the apostrophe that marks text."""
    text = text.encode(errors="replace").decode().replace("\0", " ")
    formula = text[:1] in ("\t", "\r") or text.lstrip()[:1] in ("=", "+", "-", "@")
    return "'" + text if formula and not _NUMBER.fullmatch(text) else text
