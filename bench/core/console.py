from rich.console import Console


def plain_console(quiet: bool = False) -> Console:
    """Users' names and messages are printed as they are, never read as markup."""
    return Console(quiet=quiet, markup=False, highlight=False, emoji=False)
