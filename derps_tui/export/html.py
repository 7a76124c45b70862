"""One page with its own styles, made for printing. It loads nothing and runs nothing."""

from html import escape

from derps_tui.core.documents import Document, Section, Track

MOST_BOXES = 30
# A fuller sheet is set smaller, to stay on one page: the most lines, and the size in points.
TYPE_SIZES, SMALLEST_TYPE = ((38, 12), (52, 10.5), (76, 9), (84, 8)), 7

STYLE = """
@page { margin: 13mm }
* { box-sizing: border-box; margin: 0 }
html { font: 10.5pt/1.38 Charter, "Bitstream Charter", Cambria, Georgia, serif; color: #1d1a17 }
body { display: flex; flex-direction: column; overflow-wrap: anywhere }
@media screen {
  html { background: #e7e2d9; padding: 8mm 0 }
  body { max-width: 210mm; min-height: 270mm; margin: auto; padding: 13mm; background: #fff;
         box-shadow: 0 1mm 5mm #0003 }
}
@media print { body { min-height: 98vh } }
header { display: flex; flex-wrap: wrap; gap: 0 1.5em; align-items: baseline;
         justify-content: space-between; border-bottom: 4px double #7a2418; margin-bottom: 1.2em }
h1 { font-size: 2.7em; line-height: 1.25 }
header p, h2, dt { color: #7a2418; font: bold .8rem/1.5 system-ui, sans-serif;
                          letter-spacing: .09em; text-transform: uppercase }
header p { text-transform: none; font-size: 1rem }
h2 { border-bottom: 1.5px solid; margin-bottom: .25em; break-after: avoid }
.tiles { display: flex; flex-wrap: wrap; gap: .8em; margin-bottom: 1.3em }
.tiles div { flex: 1 1 8em; padding: .5em .8em; border: 1.5px solid; border-radius: .5em;
             text-align: center }
.tiles dd { font-size: 1.9em; font-weight: bold; line-height: 1.3 }
.tiles dd.words { font-size: 1.15em; padding: .4em 0 }
.tiles small { display: block; font-size: .85rem; font-weight: normal }
.tracks { display: flex; flex-wrap: wrap; gap: .4em 2.5em; margin-bottom: 1.3em }
.tracks div { display: flex; gap: .8em; align-items: center }
.tracks dt { white-space: nowrap }
.tracks small { margin-left: .6em; font-style: italic }
.box, .blank { display: inline-block; width: 5mm; height: 5mm; margin: .4mm 1mm .4mm 0;
               border: 1.5px solid; border-radius: .8mm; vertical-align: middle }
.box:nth-child(5n) { margin-right: 2.5mm }
.blank { width: 25mm }
.box.full { background: currentColor; print-color-adjust: exact }
main { columns: 2 17em; column-gap: 2.2em }
main.single { columns: 1 }
section { padding-bottom: 1.1em }
main:not(.full) section.short { break-inside: avoid }
section:not(:has(h2)) { column-span: all; font-style: italic }
section:not(:has(h2)) p { border: 0 }
main.roomy section:first-of-type:last-of-type,
main.roomy section:not(:has(h2)) + section:last-of-type { column-span: all }
section p { padding: .2em 0; border-bottom: 1px solid #ddd6ca; orphans: 4; widows: 4 }
section p.figure { display: flex; gap: 1em; justify-content: space-between; break-inside: avoid }
section p.figure span { text-align: right }
aside { flex: 1; display: flex; flex-direction: column; break-inside: avoid }
aside svg { flex: 1 1 0; width: 100%; min-height: 0 }
"""
# Drawn rather than a background, which browsers leave out when they print.
_RULED = (
    '<aside><h2>At the table</h2><svg aria-hidden="true">'
    '<pattern id="rule" width="40" height="28" patternUnits="userSpaceOnUse">'
    '<path d="M0 27.5h40" stroke="#ddd6ca"/></pattern>'
    '<rect width="100%" height="100%" fill="url(#rule)"/></svg></aside>'
)


def _tile(label: str, value: str) -> str:
    """What follows a figure in brackets is small print."""
    figure, _, aside = value.removesuffix(")").partition(" (") if " (" in value else (value, "", "")
    kind = ' class="words"' * (len(figure) > 8)
    small = f"<small>{escape(aside)}</small>" if aside else ""
    return f"<div><dt>{escape(label)}</dt><dd{kind}>{escape(figure)}{small}</dd></div>"


def _track(track: Track) -> str:
    """Too many for boxes get a line to write on."""
    boxes = f'<i class="blank"></i> of {track.boxes}'
    if track.boxes <= MOST_BOXES:
        kinds = ("box full" if n < track.marked else "box" for n in range(track.boxes))
        boxes = "".join(f'<i class="{kind}"></i>' for kind in kinds)
    marks = f'<span role="img" aria-label="{track.marked} of {track.boxes}">{boxes}</span>'
    note = f"<small>{escape(track.note)}</small>"
    return f"<div><dt>{escape(track.label)}</dt><dd>{marks}{note}</dd></div>"


def _is_tile(label: str, value: str) -> bool:
    return bool(label and value) and len(value) <= 40


def _fact(label: str, value: str, as_figure: bool) -> str:
    text = escape(value or label).replace("\n", "<br>")
    if not (label and value):
        return f"<p>{text}</p>"
    if as_figure:
        return f'<p class="figure"><b>{escape(label)}</b> <span>{text}</span></p>'
    return f"<p><b>{escape(label)}:</b> {text}</p>"


def _section(section: Section, is_sheet: bool) -> str:
    heading = f"<h2>{escape(section.heading)}</h2>" if section.heading else ""
    figures = is_sheet and all(len(value) <= 24 for label, value in section.facts if label)
    facts = "\n".join(_fact(*fact, figures) for fact in section.facts if any(fact))
    kind = ' class="short"' * (_lines_in(section) <= 14)
    return f"<section{kind}>{heading}\n{facts}</section>" if facts else ""


def _lines_in(section: Section) -> int:
    return 2 + sum(1 + (len(label) + len(value)) // 48 for label, value in section.facts)


def as_html(document: Document, is_sheet: bool = False) -> str:
    """A sheet has its main figures in tiles, two columns, and ruled lines to the foot."""
    sections, tiles = list(document.sections), ""
    tracks = "\n".join(_track(track) for track in document.tracks if track.boxes)
    if is_sheet and sections and not sections[0].heading:
        boxed = [(track.label, f"{track.marked} of {track.boxes}") for track in document.tracks]
        figures = [fact for fact in sections[0].facts if _is_tile(*fact) and fact not in boxed]
        tiles = "\n".join(_tile(*fact) for fact in figures)
        sections[0] = Section("", [fact for fact in sections[0].facts if not _is_tile(*fact)])
    lines = sum(map(_lines_in, sections)) + 4 * bool(tracks)
    size = next((size for most, size in TYPE_SIZES if lines <= most), SMALLEST_TYPE)
    is_roomy = is_sheet and size > 10
    title = escape(document.title)
    parts = [
        "<!DOCTYPE html>",
        f'<html lang="en" style="font-size: {size}pt">' if is_sheet else '<html lang="en">',
        '<head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{STYLE}</style></head><body>",
        f"<header><h1>{title}</h1><p>{escape(document.subtitle)}</p></header>",
        f'<dl class="tiles">{tiles}</dl>' if tiles else "",
        f'<dl class="tracks">{tracks}</dl>' if tracks else "",
        f'<main class="{"roomy" if is_roomy else "full" if is_sheet else "single"}">',
        *(_section(section, is_sheet) for section in sections),
        "</main>",
        _RULED if is_roomy else "",
        "</body></html>",
    ]
    return "\n".join(filter(None, parts))
