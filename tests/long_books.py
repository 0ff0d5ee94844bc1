"""Generated books of a realistic shape, for numbering and typesetting."""

import random

_WORDS = "rain lamp rope tide bell door old cold the a of and under stone harbour quietly".split()  # noqa: SIM905


def long_book(paragraphs, seed=0, words=(10, 140), chapters=1):
    """Two or three links from each paragraph, and an ending in every twelfth."""
    chance, lines = random.Random(seed), ["! language en"]
    for number in range(paragraphs):
        if chapters > 1 and number % (paragraphs // chapters) == 0:
            lines += [f"= Part {number}", "It begins."]
        lines += [f"== p{number}", " ".join(chance.choices(_WORDS, k=chance.randint(*words))) + "."]
        if number % 12 == 11 or number == paragraphs - 1:
            lines.append("! end death" if number < paragraphs - 1 else "! end victory")
            continue
        others = [min(max(number + chance.randint(-9, 12), 0), paragraphs - 1) for _ in range(2)]
        onward = [number + 1, min(number + 2, paragraphs - 1), *others[: chance.randint(0, 1)]]
        lines += [f"* Go this way -> p{each}" for each in dict.fromkeys(onward) if each != number]
    return "\n".join(lines) + "\n"
