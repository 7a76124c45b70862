"""History and completion at line mode's prompt."""

from collections.abc import Callable
from contextlib import suppress

Completer = Callable[[str], list[tuple[int, str]]]


def enable(completions: Completer) -> Callable[[], str]:
    """Gives a way to read the half-typed line, so that it can be shown again after news."""
    with suppress(ImportError):  # Windows has no readline, and its console keeps history
        import readline

        options: list[str] = []

        def complete(_: str, index: int) -> str | None:
            if index == 0:
                line = readline.get_line_buffer()[: readline.get_endidx()]
                word = readline.get_begidx()
                options[:] = [(line[:at] + text)[word:] + " " for at, text in completions(line)]
            return options[index] if index < len(options) else None

        readline.set_completer_delims(" ")
        readline.set_completer(complete)
        is_editline = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if is_editline else "tab: complete")
        return readline.get_line_buffer
    return str
