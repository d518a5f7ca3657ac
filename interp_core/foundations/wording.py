"""Numbers as messages and captions give them."""


def counted(count: int, thing: str) -> str:
    """Write "1 use" or "1,200 uses"."""
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"


def percent(share: float, decimals: int = 0) -> str:
    """Write a share, with a decimal where it would else look like none at all."""
    is_tiny = 0 < share < 0.0095
    return f"{share:.{max(decimals, 1) if is_tiny else decimals}%}"


def shortened(text: str, most: int) -> str:
    """Cut a text that is too long, and show that it was cut."""
    return text if len(text) <= most else f"{text[:most]}…"
