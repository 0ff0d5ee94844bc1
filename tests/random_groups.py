"""Random uses of groups, for the writers of random books."""


def declarations(kit="a tool", vow="vow", exclusive=True):
    """Over the names of `random_books`."""
    return [
        f'! group kit "{kit}", repeat: rope, __proto__',
        f'! group vow "{vow}"{", exclusive" * exclusive}: Anchor, constructor, toString',
        "! group hoard: 3 gold, монета, Ёлка",
    ]


def change(chance, groups=("kit", "vow", "hoard"), dice="1d6"):
    own, anyone = chance.choice(groups), chance.choice([*groups, "items"])
    count = chance.choice(["1", "1", "2", dice])
    return chance.choice(
        [
            *[f"gain {count} of {own}"] * 3,
            *[f"lose {count} of {anyone}"] * 2,
            f"lose {count} of {own} at random",
            f"lose all {anyone}",
            f"lose {groups[0]}",
        ]
    )


def condition(chance, groups=("kit", "vow", "hoard")):
    group = chance.choice([*groups, "items"])
    sign = chance.choice(["=", "!=", "<", ">=", ">"])
    return chance.choice([f"has any {group}", f"{group} {sign} {chance.randint(0, 2)}"])


def price(chance, groups=("kit", "vow")):
    return f"{chance.randint(1, 2)} of {chance.choice([*groups, 'items'])}"
