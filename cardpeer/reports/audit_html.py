"""An audit as one page."""

from collections.abc import Sequence

from archive import Summary, local_time
from cardpeer.reports import wording
from cardpeer.reports.carriers import fork_signed_where, who_carried
from cardpeer.reports.chart import score_chart
from cardpeer.reports.hand_layout import lay_out
from cardpeer.reports.pages import render
from cardpeer.reports.turning_points import how_it_went, side_names, turning_points
from protocol import Report, Verdict, compare_copies, explain


def report_html(report: Report, copies: Sequence[Report] = ()) -> str:
    """A fork among `copies`, which are of the same match, is told too."""
    terms = report.terms
    forks = [
        (fork, fork_signed_where(copies, fork.copies, fork.seat))
        for group in compare_copies(copies)
        for fork in group.forks
    ]
    verdict = {"report": report, "explanation": explain(report), "forks": forks}
    if terms is None:
        title = "A newer transcript" if report.verdict is Verdict.NEWER else "No match"
        return render("audit.html", **verdict, title=title)
    summary = Summary.of(report)
    sides, started = side_names(summary), local_time(summary.started)
    return render(
        "audit.html",
        **verdict,
        title=f"{terms.rules.game}: {' v '.join(sides)}",
        summary=summary,
        date=f"{started.day} {started:%B %Y}",
        sides=sides,
        story=how_it_went(summary),
        points=turning_points(summary),
        facts=list(wording.facts(report)),
        phones=list(who_carried(report)),
        chart=score_chart(summary.sheet, summary.target),
        remarks=list(wording.remarks(report)),
        hands=[lay_out(report, hand) for hand in report.hands],
        checked=wording.checked(report),
        cannot_prove=wording.cannot_prove([report]),
    )
