"""Bounds far above real books. Past one, the answer is a refusal rather than a hang or a crash."""

LARGEST_INTEGER = 10**15
"""Below 2**53, so that JavaScript's arithmetic is exact too."""
MOST_BOXES = 12
MOST_DICE = 1_000
MOST_SIDES = 1_000_000
LARGEST_PARAGRAPH_NUMBER = 1_000_000
MOST_STEPS = 100_000
"""Operations between two moves of the reader."""
MAX_CHOICES = 1_000
"""Of one random reader, unless a playtest is told otherwise."""
MOST_WORK = 20_000_000
"""On dice and lists between two moves, as `runtime/work.py` counts it."""
MOST_DETOURS = 100
"""Detours that have not yet returned."""
MOST_UNDOS = 10_000
"""Moves that a `Game` remembers."""
DEEPEST_CALL = 40
"""Rules and functions that are running within one another."""
LONGEST_VALUE = 100_000
"""Of a list or a text in the rules."""
MOST_ITEMS_LISTED = 1_000_000
DEEPEST_BLOCK = 50
MOST_CODE_TOKENS = 400
"""Words and signs in one command, which also bounds how deep an expression can be."""
DEEPEST_BRACKET = 40
LARGEST_TEXT = 64 * 2**20
"""In UTF-8. This and the next three hold for one file, and for all of a book's together."""
MOST_LINES = 500_000
MOST_SIGNS = 2_000_000
MOST_PARAGRAPHS = 100_000
LARGEST_FILE = 256 * 2**20
"""A picture, a font or an archive."""
LARGEST_BUNDLE = 128 * 2**20
"""It holds the pictures too, as does a published Twine story, which has the same limit."""
LARGEST_SAVE = 32 * 2**20
MOST_JSON_SIGNS = 12_000_000
"""Opening brackets, commas and colons, each of which may take over 100 bytes of memory."""
MOST_ARCHIVE_FILES = 50_000
LARGEST_ARCHIVE_FILE = 128 * 2**20
"""Once unpacked. It also bounds a piece of XML."""
MOST_UNPACKED = 384 * 2**20
"""All that is read from one archive."""
MOST_XML_NODES = 5_000_000
"""Elements and attributes, each of which takes about 200 bytes of memory."""
DEEPEST_XML = 150
MOST_MANUSCRIPT_LINES = 1_000_000
LARGEST_MANUSCRIPT_TEXT = 64 * 2**20
MOST_PIXELS = 64_000_000
"""Of a picture that is imported."""
