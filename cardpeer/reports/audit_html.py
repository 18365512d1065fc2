"""An audit as one page."""

from cardpeer.reports import wording
from cardpeer.reports.chart import score_chart
from cardpeer.reports.hand_layout import lay_out
from cardpeer.reports.pages import render
from protocol import Copies, Report, Verdict, explain


def report_html(report: Report, copies: Copies | None = None) -> str:
    terms = report.terms
    verdict = {
        "report": report,
        "explanation": explain(report),
        "forks": copies.forks if copies else (),
    }
    if terms is None:
        title = "A newer transcript" if report.verdict is Verdict.NEWER else "No match"
        return render("audit.html", **verdict, title=title)
    sides = wording.side_names(terms)
    decided = [hand for hand in report.hands if hand.is_decided]
    return render(
        "audit.html",
        **verdict,
        title=f"{terms.rules.game}: {' v '.join(sides)}",
        sides=sides,
        facts=list(wording.facts(report, terms)),
        chart=score_chart(decided, terms.rules.target) if decided else None,
        remarks=list(wording.remarks(report)),
        hands=[lay_out(hand) for hand in report.hands],
        checked=wording.checked(report),
        cannot_prove=[wording.CANNOT_PROVE],
    )
