"""Text in many scripts, and what a reader expects of it."""

CHARACTERS = {
    "flag": "🇸🇪",
    "skin": "👍🏽",
    "family": "👩\u200d👩\u200d👧",
    "keycap": "1\ufe0f\u20e3",
    "accent": "e\u0301",
    "thai": "กี่",
    "hindi": "कि",
}
"""Each is one character, of several code points."""

WRAPPED = [
    (12, "Price is|100\xa0kr", " "),
    (12, "Price is|100\u202fkr", " "),
    (8, "a well-|known", ""),
    (8, "aaa bbb|ccc", "   "),
    (8, "Ah,|salut !", " "),
    (8, "see|( this )", " "),
    (8, "it is|3.14159", " "),
    (8, "it is|$1,000", " "),
    (8, "pay|aa-\u2060bbbb", " "),
    (6, "aaaa|bbbb", "\u200b"),
    (4, "abcd|efgh|ij", ""),
    (4, "今日は晴|れです。", ""),
    (4, "今日はは|れ", ""),
    (4, "今日は|雨。明日", ""),
    (4, "彼は言|「はい」", ""),
    (4, "これは|チョコ", ""),
    (9, "ภาษาไทย|ง่ายมาก", ""),
    (2, "🇸🇪🇳🇴|👩\u200d🚀👍🏽", ""),
    (1, "e\u0301|e\u0301", ""),
]
"""Columns, the lines that they hold, and what stands in the text at each break."""

WRAP = """async ([text, columns]) => {
  const { graphemes, wrap } = await import(new URL("src/render/wrap.js", location.href));
  const width = (line) => graphemes(line.replace(/[\\xad\\u200b\\u2060]/g, "")).length;
  return wrap(text, (line) => width(line) <= columns).join("|");
}"""
"""Wraps as if each character were one column wide, so that no font is needed."""


def wrap_all(page):
    """What a page makes of each case of `WRAPPED`, and what it should."""
    got = [page.evaluate(WRAP, [lines.replace("|", gap), n]) for n, lines, gap in WRAPPED]
    return got, [lines for _, lines, _ in WRAPPED]
