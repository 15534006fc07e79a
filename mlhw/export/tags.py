"""Tell HTML from text that only looks like it, such as `List<int>` or `0<p and p>1`, which a browser would swallow."""

import re
from collections import defaultdict

MARKUP = re.compile(
    r"""
      (?P<whole> <!--.*?--> | <(?P<foreign>script|style|svg|math)[\s>].*?</(?P=foreign)\s*> )
    | < (?P<end>/?) (?P<name>[a-z][\w:-]*+) (?P<attributes> (?: =\s*"[^"]*" | =\s*'[^']*' | (?!=\s*["'])[^<>] )*+ ) >
    | <
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
# The first attribute tells: in a sentence, the word after `<p` has no value.
ATTRIBUTES = re.compile(
    r"""[\s/]*$ | \s+ (?: [\w:-]{2,}\s*= | data- | (?:allowfullscreen|autoplay|border|checked|controls|disabled|hidden
                                                  |loop|markdown|muted|noshade|nowrap|open|reversed|selected)\b )""",
    re.VERBOSE | re.IGNORECASE,
)
# Elements, by what it takes to believe in one that is never closed.
ALWAYS = re.compile("br|hr|wbr|p|li|dt|dd|div|center")
IN_A_TABLE = re.compile("tr|td|th|thead|tbody|tfoot|col|colgroup")
WITH_ATTRIBUTES = re.compile("a|span|font|img|input|link|meta|source|track|embed|area|param|option")
ONLY_IF_CLOSED = re.compile(
    "abbr|acronym|address|article|aside|audio|b|bdi|bdo|big|blockquote|body|button|canvas|caption|cite|code|del|"
    "details|dfn|dl|em|fieldset|figcaption|figure|footer|form|h[1-6]|head|header|html|i|iframe|ins|kbd|label|left|"
    "legend|main|map|mark|marquee|nav|nobr|object|ol|picture|pre|q|right|rp|rt|ruby|s|samp|section|select|small|"
    r"strike|strong|sub|summary|sup|table|textarea|time|tt|u|ul|var|video|\w+[:-].+"
)
ELEMENT = re.compile("|".join(kind.pattern for kind in (ALWAYS, IN_A_TABLE, WITH_ATTRIBUTES, ONLY_IF_CLOSED)))


def false_tags_as_text(markup: str) -> str:
    """Escapes each `<` that starts neither a whole comment nor a tag that could have been meant as one."""
    real, unclosed = set[int](), defaultdict[str, list[int]](list)
    has_table = "</table" in markup.lower()
    for found in MARKUP.finditer(markup):
        name, attributes = (found["name"] or "").lower(), found["attributes"]
        if found["whole"]:
            real.add(found.start())
        elif not (ELEMENT.fullmatch(name) and ATTRIBUTES.match(attributes)):
            continue
        elif found["end"]:  # with no start, it may close what an earlier cell opened
            real.update([found.start(), *unclosed[name][-1:]])
            del unclosed[name][-1:]
        else:
            unclosed[name].append(found.start())
            if _needs_no_end(name, attributes, has_table):
                real.add(found.start())
    return MARKUP.sub(lambda found: found[0] if found.start() in real else found[0].replace("<", "&lt;"), markup)


def _needs_no_end(name: str, attributes: str, has_table: bool) -> bool:
    if IN_A_TABLE.fullmatch(name):
        return has_table
    return bool(ALWAYS.fullmatch(name) or (WITH_ATTRIBUTES.fullmatch(name) and "=" in attributes))
