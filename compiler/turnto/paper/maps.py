"""A map that the rules draw, as signs on squared paper."""

from turnto.paper.document import Map
from turnto.runtime.processor import Event


def print_map(drawn: Event) -> Map:
    """The legend is whole, since the reader will draw the rest."""
    signs = {each["key"]: each["sign"].strip() for each in drawn["legend"]}
    rows = [[signs.get(value, "") for value in row] for row in drawn["rows"]]
    legend = [(each["sign"].strip(), each["label"]) for each in drawn["legend"]]
    for piece in drawn["pieces"]:
        left, top, size = piece["x"] - 1, piece["y"] - 1, piece["size"]
        for row in rows[max(top, 0) : max(top + size, 0)]:
            for column in range(max(left, 0), min(left + size, len(row))):
                row[column] = piece["sign"]
        legend.append((piece["sign"], piece["label"]))
    return Map(rows, [(sign, label) for sign, label in dict.fromkeys(legend) if label])
