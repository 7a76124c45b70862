"""The errors that people are meant to read."""


class Refusal(Exception):
    """Something was not done, and nothing changed. The message names the cause."""


class AgainstRules(Refusal):
    """A refusal that the referee can overrule with `anyway`."""
