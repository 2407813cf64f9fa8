"""Adjusts what Griffe has read from the source, before it becomes the API reference."""

import re

import griffe

EXAMPLE = re.compile(r"^>>> .*(\n.+)*", re.MULTILINE)


class Tidy(griffe.Extension):
    def on_instance(self, *, obj, **_):
        if obj.docstring:
            # Without a fence, Markdown reads `>>>` as a quotation.
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)
        elif obj.is_special and obj.name != "__new__":
            obj.public = False
