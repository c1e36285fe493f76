"""Step 4: ways to take the work elsewhere."""

import re
from collections.abc import Collection

import htpy as h

from census.experiment.run import Run
from census.page.controls import button
from census.page.data import PASTED, Data
from census.page.links import PARTS
from census.topics.recipes import command_line, python_code
from census.topics.topic import Focus

RESIZER = """<script>
addEventListener("message", (event) => {
  for (const frame of document.querySelectorAll("iframe"))
    if (frame.contentWindow === event.source && event.data?.type === "census:height")
      frame.style.height = event.data.height + "px";
});
</script>"""


def choices(parts: Collection[str]) -> h.Node:
    ticks = (
        h.label(".check")[
            h.input(
                id=f"part-{name}",
                type="checkbox",
                name="part",
                value=name,
                checked=name in parts,
                form="extra",
                data_action="share",
            ),
            title,
        ]
        for name, title in PARTS.items()
    )
    return h.fieldset[h.legend["Parts that a link or a copy shows"], h.div(".fields.ticks")[ticks]]


def _copyable(label: str, id: str, text: str) -> h.Node:
    rows = min(8, 1 + text.count("\n") + len(text) // 90)
    return [
        h.div(".row.spread")[h.label(for_=id)[label], h.button(".link", type="button", data_copy=id)["Copy"]],
        h.textarea(id=id, readonly=True, rows=rows, spellcheck="false")[text],
    ]


def share(address: str, fragment: str | None) -> h.Node:
    """`fragment` is None for the user's own data, of which nothing goes into a link."""
    if fragment is None:
        return h.p(".note")[
            "A link can only open a sample, or a table that is part of the page. To share this table, choose "
            "Download this page, include the data, and put that file where your readers can get it."
        ]
    url = f"{address.partition('?')[0]}#{fragment}"  # a host's query string can hold an access token
    frame = h.iframe(src=url, title="Census", loading="lazy", style="width:100%;height:800px;border:0")
    return [
        not re.match(r"https?://(?!localhost|127\.)", address)
        and h.p(".caution")["This address works only on this machine. Host the page to share it."],
        _copyable("Link to the models as last trained", "share-link", url),
        _copyable(
            "Snippet for a course page (the script is optional: it fits the frame's height)",
            "share-snippet",
            f"{frame}\n{RESIZER}",
        ),
    ]


def code(run: Run, focus: Focus) -> h.Node:
    return [
        run.task.table.name == PASTED and h.p(".caution")[f"First save your pasted cells as {PASTED}."],
        h.p(".note")[
            "With Census installed, either of these gives the same numbers. Run it in the folder that has your file."
        ],
        _copyable("Python", "code-python", python_code(run)),
        _copyable("Command line", "code-command", command_line(run, focus)),
    ]


def copy_options(data: Data) -> h.Node:
    """A table of the user's own goes into the file only if they say so."""
    names = " and ".join(source.name for source in (data.source, data.test) if source)
    return [
        h.p[
            "The copy is one HTML file that works with no network. It can open with your data and settings, but then "
            f"anyone who has it can read all of {names}, including columns and sheets that the models do not use."
        ],
        h.div(".row")[
            button("Download without my data", "copy_without_data"),
            button("Download with my data", "copy_with_data"),
        ],
    ]
