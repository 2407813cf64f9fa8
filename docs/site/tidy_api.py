"""Adjusts what Griffe has read from the source, before it becomes the API reference."""

import re

import griffe

EXAMPLE = re.compile(r"^>>> .*(\n.+)*", re.MULTILINE)


class Tidy(griffe.Extension):
    def on_instance(self, *, obj, **_):
        if obj.docstring:
            # Without a fence, Markdown reads `>>>` as a quotation.
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)

    def on_class_members(self, *, cls, **_):
        """Leave out what tells a reader nothing, such as `self.moves = moves or []`."""
        explained = cls.docstring.value if cls.docstring else ""
        for name, member in list(cls.members.items()):
            if member.is_alias or member.docstring or name in ("__new__", "__init__"):
                continue
            is_bare = member.is_attribute and member.annotation is None
            if member.is_special or (is_bare and f"`{name}`" in explained):
                cls.del_member(name)
            elif is_bare:
                member.value = None

    def on_package(self, *, pkg, loader, **_):
        # The signatures of dataclasses are made from the calls that are about to go.
        griffe.DataclassesExtension().on_package(pkg=pkg, loader=loader)
        _drop_computed_values(pkg)


def _drop_computed_values(owner):
    """Such as `field(default=None, repr=False)`."""
    for member in owner.members.values():
        if member.is_alias:
            continue
        if member.is_attribute and isinstance(member.value, griffe.ExprCall):
            member.value = None
        _drop_computed_values(member)
