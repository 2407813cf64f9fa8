"""The package, for work that may take nothing from it."""

from _guest.refusal import refuse

refuse("the othello package")
