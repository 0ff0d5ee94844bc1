"""Random steps for making a hero, for the writers of random books."""


def hero(chance, words, stats, things, group=None, die="1d6", most=3):
    """`words` gives a different word each time."""

    def gifts():
        given = [f"{x} = {chance.randint(1, 1 + 3 * most)}" for x in stats if chance.random() < 0.6]
        if given and chance.random() < 0.2:
            given[0] += f" + {die}"
        given += chance.sample(things, chance.randint(0 if given else 1, 2))
        return ", ".join([*given, *[f"2 of {group}"] * bool(group and chance.random() < 0.2)])

    def ready_made():
        return [words(), *(f"* {words()}: {gifts()}" for _ in range(chance.randint(2, most)))]

    def rolled():
        return [f"! roll {die}", f"    ? 1: {gifts()}", f"    ? else: {gifts()}"]

    def points():
        first, second = chance.sample(stats, 2)
        more = [f"    {chance.choice(things)}, cost = 2, times = 1"] * (chance.random() < 0.5)
        return [f"! spend {chance.randint(1, most)}: {first}, 2 {second}", *more]

    def change():
        stat = chance.choice(stats)
        lines = [f"! gain {die} {stat}", f"! lose 1 {stat}", f"! set {stat} = {most}"]
        return [chance.choice([*lines, f"! gain 1 of {group}" if group else lines[0]])]

    def branch():
        return [f"! if has {chance.choice(things)}", *(f"    {each}" for each in change())]

    steps = chance.choices([ready_made, ready_made, rolled, points, change, branch], k=most)
    return [f'! hero "{words()}"', *(f"    {line}" for step in steps for line in step())]
