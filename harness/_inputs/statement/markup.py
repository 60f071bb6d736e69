"""From HTML, Markdown, LaTeX or a browser's paste to plain text such as `1 ≤ a_i ≤ 10^9`."""

import html
import re
import unicodedata
from collections.abc import Callable

_TAG = re.compile(r"</(?:p|div|li|h\d|pre|su[bp]|var|span|code|td)>", re.I)
#: What stands before and after the text of some tags.
_AROUND = {
    **dict.fromkeys(["p", "div", "li", "tr", "br", "section"], ("", "\n")),
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5"], ("\n", "\n")),
    **dict.fromkeys(["td", "th"], ("", " ")),
    "sup": ("^{", "}"),
    "sub": ("_{", "}"),
    "code": ('"', '"'),
    "pre": ("\n```\n", "\n```\n"),
}
#: Tags and classes. MathJax and KaTeX draw a formula with some, and keep its source beside them.
_HIDDEN = {"s", "del", "script", "style", "button", "input-output-copier", "btn-copy"}
_HIDDEN |= {"mjx-math", "mjx-assistive-mml", "katex-html", "mrow", "MathJax", "MathJax_Preview"}
_SYMBOLS = {
    **dict.fromkeys(["le", "leq", "leqq", "leqslant"], "≤"),
    **dict.fromkeys(["ge", "geq", "geqq", "geqslant"], "≥"),
    **dict.fromkeys(["dots", "ldots", "cdots", "dotsb", "dotsc", "vdots"], "…"),
    **dict.fromkeys(["lvert", "rvert", "vert", "mid"], "|"),
    "ne": "≠",
    "neq": "≠",
    "lt": "<",
    "gt": ">",
    "times": "·",
    "cdot": "·",
    "in": "∈",
    "lfloor": "floor(",
    "rfloor": ")",
    "lceil": "ceil(",
    "rceil": ")",
    "bmod": " mod ",
    "lbrace": "{",
    "rbrace": "}",
    "ell": "l",
    "implies": " so ",
    "Rightarrow": " so ",
    "item": "\n",
    "quad": " ",
    "qquad": " ",
    **{name: name for name in ("min", "max", "gcd", "sqrt", "sum")},
}
_LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("≦⩽", "≤"),
        **dict.fromkeys("≧⩾", "≥"),
        **dict.fromkeys("×⋅\N{ASTERISK OPERATOR}\N{BULLET OPERATOR}", "·"),
        **dict.fromkeys("⋯⋮", "…"),
        **dict.fromkeys("“”", '"'),
        **dict.fromkeys("\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}", "'"),
        **dict.fromkeys("\u200b\u2060\u2061\ufeff", ""),
        "\N{MINUS SIGN}": "-",
        "\N{DIVIDES}": "|",
        "«": '"',
        "»": '"',
        "∑": "sum",
    }
)
_GROUP = r"\{((?:[^{}]|\{[^{}]{0,80}\}){0,200})\}"
_REWRITES = [
    (r"<s>[^\n]{0,80}?</s>|~~[^~]{1,80}~~", ""),
    # LaTeX
    (r"\\verb(\W)(.{1,80}?)\1", r'"\2"'),
    (r"\\(?:texttt|mathtt)\s*" + _GROUP, r'"\1"'),
    (r"\{\\tt\s+([^{}]{1,80})\}", r'"\1"'),
    (r"\\(?:text)?color\s*\{\w{1,20}\}\s*(?:\{([^{}]{1,80})\})?", r"\1"),
    (r"\{\\(?:rm|bf|it)\s+([^{}]{1,80})\}", r"\1"),
    (r"\^\s*\{?\\(?:text\w*|mathrm)\s*\{(?:th|st|nd|rd)\}\}?|\^\{(?:th|st|nd|rd)\}", "-th"),
    (r"\\(?:[hv]space|begin|end|label|includegraphics(?:\[[^]]*\])?)\*?" + _GROUP, " "),
    (r"\\(?:text\w*|math\w+|emph|operatorname|mbox)\s*" + _GROUP, r"\1"),
    (r"\\[dt]?frac\s*" + _GROUP + rf"\s*(?:{_GROUP}|(\w))", r"((\1)/(\2\3))"),
    (r"\\binom\s*\{(\w)\}\s*\{2\}", r"(\1(\1-1)/2)"),
    (r"\\not\s*=", "≠"),
    (r"(?<=\d)\s*(?:\\[,;! ]|\{,\})\s*(?=\d{3})", ""),
    (r"\\[,;:! \\]|(?<=\S)~(?=[$(])", " "),
    (r"(?<=\$)- +(?=\d)", "-"),  # which would pass for a list's bullet
    (r"\$+|\\[()\[\]]", ""),
    (r"\\([#%&_{}*.-])", r"\1"),
]
_ZEROS = {"천": 3, "만": 4, "억": 8}
_TIDYING: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # Quotes and Markdown
    (r"[`'\"]{1,2}\"([^\"\n]{1,40})\"['\"]{1,2}|\"`([^`'\"\n]{1,9})'\"", r'"\1\2"'),
    (r"``([^`'\n]{1,80})''|`([^`\n]{1,80})`|`([^`'\s]{1,20})'", r'"\1\2\3"'),
    (r"(?<![A-Za-z0-9])'([^'\s]{1,20})'(?![A-Za-z0-9])", r'"\1"'),
    (r'""([^"\n]{1,40})""', r'"\1"'),
    (r"(?<![\d)])\*\*|\*\*(?![\d(])|</?(?:br|[biu])>|(?m:^[ \t]*(?:>|(?:[-*•] +)+))", ""),
    # Numbers and signs
    (r"[ \t]+", " "),
    (r"<=", "≤"),
    (r">=", "≥"),
    (r"!=", "≠"),
    (r"\.{3,}|\. \. \.|···|(?<=[ <,])\.\.(?=[ <,])", "…"),
    (r"(?<![\w.^])\d{1,3}(?:[, ]\d{3}|, 0\d\d)+(?!\d)", lambda found: re.sub(r"\D", "", found[0])),
    (r"(?<=\d) ?x ?(?=10\b)", "·"),
    (r"(?<![A-Za-z_])([A-Z])\(([ij])\)", r"\1_\2"),
    (r" *([_^]) *", r"\1"),
    (r"([_^])\{ *(\w+) *\}", r"\1\2"),
    (r"(?<![\w^])(\d+)(만|억|천)", lambda found: f"{found[1]}{'0' * _ZEROS[found[2]]}"),
]
#: A paste from a browser drops the raising of an exponent, and the lowering of a subscript.
_FLATTENED_POWER = re.compile(
    r"(?<![\w.^])(?:(10)([3-9]|1[0-8])|(2)(3[12]|6[1-4]|[36]0(?= ?- ?1\b)))(?![\d.]\d|\d)"
)
_FLATTENED_INDEX = re.compile(r"(?<![A-Za-z_\"])([A-Za-z])(i, ?j|ij|i|j)(?![A-Za-zÀ-ž0-9_\"])")


def plain_text(text: str) -> str:
    return plain_prose(unwrapped(text))


def unwrapped(text: str) -> str:
    """With each heading and paragraph on its own line, and with samples as they are."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _TAG.search(text):
        text = _from_html(text)
    if re.search(r"\\(?:sub)?section\*?\{|\\begin\{(?:Input|problem)\}", text):
        text = re.sub(r"(?<!\\)%.*", "", text)
        text = re.sub(r"(?<=\S)[ \t]*\n[ \t]*(?=\S)", " ", text)
        text = re.sub(r"\\(?:sub)?section\*?\{([^{}]*)\}", r"\n\1\n", text)
        text = re.sub(r"\\(?:begin\{)?(Input|Output)(?:\}|File)", r"\n\1\n", text)
    return text


def plain_prose(text: str) -> str:
    text = re.sub(r"([ \t]{3}|\n{3})\s+", r"\1", text)
    # KaTeX's subscripts and exponents are pasted on lines of their own.
    text = re.sub(r"(?<=\S) \n(\S{1,12})\n\u200b\s*?\n ", r"_{\1}", text)
    text = re.sub(r"(?<=\d) \n(\S{1,12})\n ", r"^{\1}", text)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", html.unescape(text))
    text = re.sub("[₀-₉ᵢⱼₙₘₖ]+", r"_\g<0>", text)
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"\\([A-Za-z]+)", _symbol, text)
    for pattern, change in _TIDYING:
        text = re.sub(pattern, change, text)
    if "10^" not in text:
        text = _FLATTENED_POWER.sub(lambda found: "^".join(filter(None, found.groups())), text)
    return _FLATTENED_INDEX.sub(lambda found: f"{found[1]}_{found[2][0]}", text)


def _symbol(command: re.Match[str]) -> str:
    """Markdown loses the space in `\\cdots c`."""
    dots = re.fullmatch("[clv]?dots(.)", command[1])
    return _SYMBOLS.get(command[1], f"…{dots[1]}" if dots else "")


def _from_html(text: str) -> str:
    # Imported late, since most texts have no HTML.
    from bs4 import BeautifulSoup, Tag
    from bs4.element import PreformattedString

    soup = BeautifulSoup(text, "html.parser")
    hidden = _HIDDEN | {"lang-ja"} if "lang-en" in text else _HIDDEN
    # Each node comes with whether it is in a <pre>. Tags may nest too deeply for recursion.
    pieces, pending = [], list[tuple[object, bool]]([(soup, False)])
    while pending:
        node, is_verbatim = pending.pop()
        if not isinstance(node, Tag):
            pieces += [] if isinstance(node, PreformattedString) else [str(node)]
            continue
        kinds = {node.name, *node.get_attribute_list("class")}
        is_source = node.name == "mjx-container" or str(node.get("type")).startswith("math/tex")
        if kinds & hidden and not is_source:
            continue
        kind = "code" if kinds & {"tt", "tex-font-style-tt"} else node.name
        before, after = ("", "") if kind == "code" and is_verbatim else _AROUND.get(kind, ("", ""))
        inside = (before, *node.contents, after)
        pending += ((one, is_verbatim or kind == "pre") for one in reversed(inside))
    return "".join(pieces)
