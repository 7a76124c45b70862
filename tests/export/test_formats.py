"""People's text stays text. Markdown is read back by markdown-it, and HTML by html.parser."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from derps_tui.core.documents import Document, Section
from derps_tui.core.text import clean
from derps_tui.export.html import as_html
from derps_tui.export.markdown import as_markdown, as_messages, plain

PIECES = [*"\\`*_[]()<>&~|#-+=!.:@ 1a", "**", "1. ", "<b>", "&amp;", "http://x.y", "---", "李"]
texts = (
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).map(clean).filter(bool)
)


def everywhere(text):
    return Document(text, text, [Section(text, [(text, text), ("", text)])])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@settings(max_examples=300)
@given(texts)
@example("**x**")
@example("1) one")
def test_markup_in_a_name_is_read_back_as_typed(text):
    reader = MarkdownIt("commonmark").enable(["strikethrough", "table"])
    for source in (as_markdown(everywhere(text)), *as_messages(everywhere(text))):
        page = Page(reader.render(source))
        assert [tag[0] for tag in page.tags] == list("hphulsl")
        words = page.text.replace("\N{ZERO WIDTH SPACE}", "")
        assert list(filter(None, words.split("\n"))) == [*[text] * 3, f"{text}: {text}", text]


@pytest.mark.parametrize("is_sheet", [False, True])
def test_html_gains_no_tags_from_a_name(is_sheet):
    def page(text):
        tiles = Section("", [(text, text), (text, f"1 ({text})")])
        return Page(as_html(Document(text, text, [tiles, *everywhere(text).sections]), is_sheet))

    hostile = page('</title><img a=">&lt;')
    assert hostile.tags == page("x" * 21).tags
    assert hostile.text.count('</title><img a=">&lt;') == 11


@pytest.mark.parametrize(
    "text", ["@everyone", "@here", "<@123>", "<@&1>", "<#1>", "||x||", ":skull:", "https://x.y/z"]
)
def test_nothing_is_live_in_discord(text):
    assert not re.search(r"@[\w&!]|(?<!\\)(<|\|\||:\w+:|://)", plain(text))


def test_messages_break_between_lines_and_keep_a_heading_with_its_first():
    sections = [
        Section(f"Part {n}", [("", f"{n} {m} " + "x" * 90) for m in range(7)]) for n in range(30)
    ]
    messages = as_messages(Document("Title", "Game", sections))
    lines = [line for message in messages for line in message.split("\n")]
    assert [line[2:] for line in lines if line[0] == "-"] == [
        v for s in sections for _, v in s.facts
    ]
    assert all(1800 < len(message) <= 2000 for message in messages[:-1])
    assert not any(message.split("\n")[-1].startswith("#") for message in messages)


@pytest.mark.parametrize("unit", ["*", "@", "🐉", "word "])
def test_one_long_line_is_split_and_nothing_is_lost(unit):
    messages = as_messages(Document("T", "G", [Section("*" * 500, [("Label", unit * 3000)])]))
    assert all(len(message.encode("utf-16-le")) <= 4000 for message in messages)
    body = "\n".join(line for m in messages for line in m.split("\n") if line[0] == "-")
    assert body.count(unit.strip()) == 3000
