"""The random numbers behind dice and shuffles, which are the same on every computer."""

WORD = 0xFFFFFFFF


def draw(seed: int, index: int, bound: int) -> int:
    """The generator's number at `index` (from 0), scaled to 0 … bound - 1. This is Mulberry32."""
    mixed = (seed + (index + 1) * 0x6D2B79F5) & WORD
    mixed = ((mixed ^ (mixed >> 15)) * (mixed | 1)) & WORD
    mixed ^= (mixed + (mixed ^ (mixed >> 7)) * (mixed | 61)) & WORD
    return ((mixed ^ (mixed >> 14)) * bound) >> 32
