"""Filling in the HTML templates. A page stands alone: no script, and nothing fetched."""

from functools import cache
from typing import TYPE_CHECKING

from cardpeer.reports.hand_layout import suited
from engine import counted

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, /, **values: object) -> str:
    """Every string is written as text, and a name that the template lacks is an error."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> "Environment":
    import jinja2  # Most audits write no page.

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(suited=suited, counted=counted)
    return environment
