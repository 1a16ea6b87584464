"""The stepper as one HTML file, which needs no kernel and makes no request."""

import json
from html import escape

from minimax_edu.figures.slides import step_index
from minimax_edu.tracing.run import View
from minimax_edu.web.assets import script, style
from minimax_edu.web.payload import film_of, pane_of

POLICY = (
    "default-src 'none'; img-src data:; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'"
)


def webpage_of(view: View, step: int) -> str:
    film = {"panes": [pane_of(view, film_of(view))], "start": step_index(view, step)}
    # With no "<" left in it, no name can end the script.
    data = json.dumps(film, ensure_ascii=False).replace("<", "\\u003c")
    title = escape(f"{view.recording.name}, step by step")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style()}</style>
</head>
<body>
<main aria-label="{title}"><noscript>This stepper needs JavaScript.</noscript></main>
<script type="application/json" id="film">{data}</script>
<script type="module">{script("page")}</script>
</body>
</html>
"""
