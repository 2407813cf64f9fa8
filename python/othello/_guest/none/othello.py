"""Stands in for the package when an assignment forbids it, so that importing it fails."""

from _guest.refusal import refuse

refuse("the othello package")
