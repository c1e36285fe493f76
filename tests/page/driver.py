"""The page without a browser: sends what the page's glue would, and keeps the HTML that comes back."""

import json
from html.parser import HTMLParser

from census.page.session import Session


class _Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.fields, self._open = [], "", [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        own = dict(attributes)
        self.tags.append((tag, own))
        if tag in ("select", "textarea", "input") and "name" in own and "form" not in own and "disabled" not in own:
            if own.get("type") != "checkbox" or "checked" in own:
                self.fields.append([own["name"], own.get("value", "on" if own.get("type") == "checkbox" else "")])
            self._open = tag
        if tag == "option" and "selected" in own and self._open == "select":
            self.fields[-1][1] = own["value"]

    def handle_endtag(self, tag):
        self.text += " "
        self._open = None if tag == self._open else self._open

    def handle_data(self, data):
        self.text += data
        if self._open == "textarea":
            self.fields[-1][1] += data


class Page:
    def __init__(self, **start):
        self.session, self.html, self.forms = Session(), {}, {"settings": [], "record": []}
        self.error = self.file = None
        self.send("start", **start)

    def send(self, action, attachment=b"", **message):
        text, file = self.session.handle(json.dumps({"action": action, **self.forms, **message}), attachment)
        while "job" in (reply := json.loads(text)):
            text, file = self.session.handle(json.dumps({"action": "resume", "job": reply["job"]}))
        self.error, self.fixes, self.file = reply.get("error"), reply.get("fixes"), file or self.file
        assert "fault of its own" not in (self.error or "")
        self.html |= reply.get("html", {})
        self.forms |= {id: _Markup(reply["html"][id]).fields for id in self.forms if id in reply.get("html", {})}
        error = self.error
        for following in reply.get("then", []):
            error = self.send(following).error or error
        self.error = error
        return self

    def open(self, contents, name="table.csv", action="open_file"):
        return self.send(action, contents.encode() if isinstance(contents, str) else contents, name=name)

    def fill(self, form="settings", **values):
        for name, value in values.items():
            others = [pair for pair in self.forms[form] if pair[0] != name]
            self.forms[form] = others + [[name, each] for each in (value if isinstance(value, list) else [value])]
        return self

    def value(self, name):
        return [value for own, value in self.forms["settings"] if own == name]

    def text(self, id):
        return " ".join(_Markup(self.html[id]).text.split())

    def tags(self):
        return [tag for html in self.html.values() for tag in _Markup(html).tags]
