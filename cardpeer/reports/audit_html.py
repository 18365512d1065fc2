"""An audit as one page that stands alone: no script, and nothing fetched."""

from collections.abc import Iterator
from importlib.resources import files

from cardpeer.reports import wording
from cardpeer.reports.chart import score_chart
from cardpeer.reports.hand_html import bid, hand_section
from cardpeer.reports.markup import Child, Markup, tag
from protocol import Copies, Report, Terms, Verdict, explain

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
ONLY_A_PAGE = (
    "This page is a report, and anyone could edit it. The proof is the transcript: "
    "check it yourself with cardpeer audit."
)


def report_html(report: Report, copies: Copies | None = None) -> str:
    terms = report.terms
    if terms:
        title = f"{terms.rules.game}: {' v '.join(wording.side_names(terms))}"
    else:
        title = "A newer transcript" if report.verdict is Verdict.NEWER else "No match"
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Markup(style)),
    )
    body = tag(
        "body",
        tag("header", _scoreboard(report, terms) if terms else tag("h1", title)),
        tag("main", _verdict(report, copies), _details(report, terms) if terms else None),
    )
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _scoreboard(report: Report, terms: Terms) -> Iterator[Child]:
    assert report.totals is not None
    yield tag("h1", f"A match of {terms.rules.game}")
    yield tag(
        "div.scoreboard",
        (
            tag(
                "div",
                tag("div.total", str(total)),
                tag("div", names),
                tag("div.winners", "winners") if side == report.winner else None,
            )
            for side, (names, total) in enumerate(
                zip(wording.side_names(terms), report.totals, strict=True)
            )
        ),
    )


def _verdict(report: Report, copies: Copies | None) -> Iterator[Child]:
    yield tag(
        f"section.verdict.{report.verdict}", tag("h2", report.verdict), tag("p", explain(report))
    )
    for fork in copies.forks if copies else ():
        told = (
            f"Another player's copy differs from this one. {fork.name} (seat {fork.seat}) "
            f"signed both sides, at entry {fork.entry}."
        )
        yield tag("section.verdict.cheated", tag("h2", "fork"), tag("p", told))


def _details(report: Report, terms: Terms) -> Iterator[Child]:
    facts = wording.facts(report, terms)
    yield tag("dl", ((tag("dt", label), tag("dd", fact)) for label, fact in facts))
    if report.hands:
        yield tag("h2", "The score")
        yield tag("div.pair", _chart(report, terms), tag("div", _score_sheet(report, terms)))
    if remarks := list(wording.remarks(report)):
        yield tag("h2", "Worth knowing")
        yield tag("ul", (tag("li", remark) for remark in remarks))
    if report.hands:
        yield tag("h2", "Hand by hand")
        yield (hand_section(record, f"hand-{n}") for n, record in enumerate(report.hands, 1))
    yield tag("h2", "Checked")
    yield tag("p", wording.checked(report))
    yield tag("h2", "What this cannot prove")
    yield tag("p", wording.CANNOT_PROVE)
    assert report.head is not None
    yield tag("p", ONLY_A_PAGE, " Its log ends on the hash ", tag("code", report.head.hex()), ".")


def _chart(report: Report, terms: Terms) -> Markup | None:
    decided = [hand for hand in report.hands if hand.is_decided]
    if not decided:
        return None
    legend = (
        tag(f"span.side{side}", names) for side, names in enumerate(wording.side_names(terms))
    )
    return tag(
        "figure",
        score_chart(decided, terms.rules.target),
        tag("figcaption", legend, tag("span.target", "target")),
    )


def _score_sheet(report: Report, terms: Terms) -> Markup:
    sides = (tag(f"th.side{side}", names) for side, names in enumerate(wording.side_names(terms)))
    rows = (
        tag(
            "tr",
            tag("td", tag("a", line.hand, href=f"#hand-{n}")),
            tag(
                "td",
                tag("bdi", line.declarer),
                " ",
                bid(line.contract),
                " ",
                tag("small", line.result),
            ),
            (tag("td", total) for total in line.totals),
        )
        for n, line in enumerate(map(wording.score_line, report.hands), 1)
    )
    return tag("table.sheet", tag("tr", tag("th", "Hand"), tag("th", "Contract"), sides), rows)
