// Who is ahead tonight.

/** @import { Standing, Standings } from "./types.js" */
import { classes, html } from "./dom.js";

/** @param {Standing} row */
function drawRow({ name, matches, won, points, note, isOurs }) {
  const figures = [matches, won, points.replace("-", "−")];
  return html(
    "tr",
    { class: classes(isOurs && "ours") },
    html("th", { scope: "row" }, html("bdi", {}, name), note && html("small", {}, ` ${note}`)),
    ...figures.map((figure) => html("td", {}, figure)),
  );
}

/** @param {Standings} standings */
export function drawStandings({ headings, rows, note }) {
  const heads = headings.map((heading) => html("th", { scope: "col" }, heading));
  return [
    rows.length > 0 &&
      html(
        "table",
        { class: "sheet standings", "aria-label": "Standings" },
        html("thead", {}, html("tr", {}, ...heads)),
        html("tbody", {}, ...rows.map(drawRow)),
      ),
    note && html("p", { class: "muted" }, note),
  ];
}
