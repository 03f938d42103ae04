"""How large a companion file, a reply and a request may be."""

COMPANION_BYTES = 2_000_000
REPLY_BYTES = 500_000
MISTAKES = 200  # in one reply
PREMISES = 12  # of one proposal
NOTATIONS = 60  # pieces of notation that one proposal explains
MEANING_CHARACTERS = 100  # of what a piece of notation stands for
REPEATS = 30  # other lines that one mistake lists
FIELD_CHARACTERS = 2_000
PART_CHARACTERS = 8_000  # of the notes: the unit that goes again when a line in it changes
OVERLAP_CHARACTERS = 2_000  # of the notes before a part, which go with it as context
MODEL_CHARACTERS = 30_000  # of the notes in one request to a server, by default
PROMPT_CHARACTERS = 120_000  # of the notes in one printed request, by default
