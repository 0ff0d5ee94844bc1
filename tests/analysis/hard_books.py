"""Generated books that are too large for their states to be listed."""

import random


def forks(count, is_winnable=True):
    """Each fork gives one of two codewords, and a later gate wants a certain one of them."""
    wanted = right_turns(count)
    lines = [f"! codeword Left{each}" for each in range(count)]
    lines += [f"! codeword Right{each}" for each in range(count)]
    for each in range(count):
        onward = f"fork{each + 1}" if each + 1 < count else "gate0"
        lines.append(f"== fork{each}")
        for side in ("Left", "Right"):
            lines += [f"* Go {side} -> {onward}", f"    ! gain {side}{each}"]
    for each, is_right in enumerate(wanted):
        good, bad = ("Right", "Left") if is_right else ("Left", "Right")
        lines += [f"== gate{each}", f"! if has {bad}{each} -> pit"]
        lines += [f"! if has {good}{each} -> gate{each + 1}", "-> pit"]
    last = "has Left7 or has Right7" if is_winnable else "has Left7 and has Right7"
    lines += [f"== gate{count}", f"! if {last} -> home", "-> pit"]
    return "\n".join([*lines, "== pit", "! end death", "== home", "! end victory", ""])


def right_turns(count):
    chance = random.Random(count)
    return [chance.random() < 0.5 for _ in range(count)]


def adventure(paragraphs, codewords, seed=0, is_winnable=True):
    """Codewords, items, money and loops. Sun and Moon exclude each other, and guard the end."""
    chance = random.Random(seed)
    words = [f"Word{each}" for each in range(codewords)]
    items = [f"thing{each}" for each in range(8)]
    lines = [f"! codeword Sun, Moon, {', '.join(words[:20])}"]
    lines += [f"! codeword {each}" for each in words[20:]]
    lines += [
        *(f"! item {each}" for each in items),
        "! stat gold = 10",
        "! stat LIFE = 20, max = start",
    ]
    lines += [
        "== p0",
        "* Serve the sun -> p1",
        "    ! gain Sun",
        "* Serve the moon -> p1",
        "    ! gain Moon",
    ]
    for number in range(1, paragraphs - 3):

        def near(least=-12, number=number):
            return f"p{min(max(number + chance.randint(least, 12), 1), paragraphs - 3)}"

        lines += [f"== p{number}", *_deeds(chance, words, items, near)]
        lines += [f"* Go on -> {near(1)}" if number % 3 else f"* Go on -> p{number + 1}"]
        lines += [f"* ({_guard(chance, words, items)}) Try the door -> {near()}"]
        lines += [f"* Look about -> p{number + 1}"] if number % 3 else [f"* Go back -> {near()}"]
    needed = " and ".join(f"has {each}" for each in chance.sample(words, 4))
    sky = "has Sun or has Moon" if is_winnable else "has Sun and has Moon"
    lines += [
        f"== p{paragraphs - 3}",
        f"! if {needed} and ({sky}) -> home",
        "* Go back -> p1",
        "* Give up -> pit",
    ]
    return "\n".join([*lines, "== pit", "! end death", "== home", "! end victory", ""])


def _deeds(chance, words, items, near):
    word, item = chance.choice(words), chance.choice(items)
    return chance.choice(
        [
            [f"! gain {word}"],
            [f"! gain {word}"],
            [f"! if has {word}", f"    ! gain {chance.choice(words)}", f"    ! lose {word}"],
            [f"! gain {chance.choice(['3', '5', '1d6'])} gold"],
            [f"* (pay {chance.randint(2, 15)} gold) Buy it", f"    ! gain {item}"],
            [f"! if has {item}", f"    ! lose {item}", "    ! gain 2 LIFE"],
            ["! lose 1d3 LIFE", "! if LIFE = 0 -> pit"],
            ["! roll 2d6", f"    ? 2-4 -> {near()}", "    ? else"],
            [f"! if has {word} and not has {chance.choice(words)} -> {near()}"],
        ]
    )


def _guard(chance, words, items):
    word = chance.choice(words)
    return chance.choice(
        [
            f"if has {word}",
            f"if not has {word}",
            f"if has {chance.choice(items)}",
            f"pay {chance.randint(1, 20)} gold",
            f"if has {word} and has {chance.choice(words)}",
        ]
    )


def open_world(paragraphs, seed=0):
    """With fights and markets. Every hundredth paragraph hides a room that no play can enter."""
    chance = random.Random(seed)
    words = [f"Word{each}" for each in range(paragraphs // 12)]
    items = [f"thing{each}" for each in range(40)]
    lines = [
        "! open",
        "! use fabled_lands",
        "! stat MONEY = 30",
        "! stat STAMINA = 20",
        "! counter Visits",
    ]
    lines += [f"! codeword {each}" for each in (*words, "Sealed")]
    lines += [f"! item {each}, price = {chance.randint(5, 90)}" for each in items]
    towns = paragraphs - paragraphs // 100
    for number in range(towns):

        def near(number=number):
            is_far = chance.random() < 0.03
            step = chance.randrange(towns) if is_far else chance.randint(-25, 25)
            return f"p{(number + step) % towns}"

        word = chance.choice(words)
        lines += [f"== p{number}"]
        lines += chance.choice(
            [
                [f"! gain {word}"],
                [f"! if has {word} -> p{min(number + 1, towns - 1)}"] * (number < towns - 1),
                ["! once", f"    ! gain {chance.randint(5, 50)} MONEY"],
                [
                    "! check AGILITY, difficulty = 10",
                    "    ? success",
                    "    ? failure",
                    "        ! lose 1 STAMINA",
                ],
                ['! fight "Thief", combat = 3, defence = 6, stamina = 5', "    ? win"],
                [f"! market {', '.join(chance.sample(items, 3))}"],
                ["! visit Visits", "! rest"],
                [],
            ]
        )
        if number % 100 == 50 and number // 100 < paragraphs // 100:
            lines += [f"* (if has Sealed) Break the seal -> room{number // 100}"]
        lines += [f"* Go on -> p{(number + 1) % towns}", f"* Turn aside -> {near()}"]
        lines += [f"* (if has {chance.choice(words + items)}) Show it -> {near()}"]
    for room in range(paragraphs // 100):
        lines += [f"== room{room}", "! gain Sealed", "* Leave -> p0"]
    return "\n".join([*lines, ""])
