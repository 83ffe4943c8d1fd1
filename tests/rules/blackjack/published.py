"""Figures from outside the project. T is any ten. With a peek, values are given no dealer's natural."""

from rules.blackjack.house_rules import Rules

# Computed with Eric Farmer's analyser (possibly-wrong/blackjack 7.6): 6 decks, stand on 17, double after
# split, four hands, no resplit of aces, peek. Hand, upcard, and stand, hit, double and, for a pair, split.
SIX_DECKS = [
    ("T T", "8", 0.7904201, -0.8501006, -1.7002013, 0.0549282),
    ("3 3", "4", -0.2030046, -0.0687831, -0.3863119, 0.0495547),
    ("5 5", "T", -0.5410331, 0.0271538, -0.0040706, -0.7289722),
    ("6 6", "5", -0.1569978, -0.1885605, -0.377121, 0.1123938),
    ("9 9", "9", -0.1852347, -0.6130517, -1.2261034, -0.0814159),
    ("4 4", "9", -0.5428654, -0.2098481, -0.7156944, -0.5079386),
    ("8 8", "7", -0.4801806, -0.4084226, -0.8168453, 0.3187186),
    ("4 4", "A", -0.6649585, -0.1987444, -0.8078397, -0.5630504),
    ("T T", "6", 0.702826, -0.8522628, -1.7045257, 0.4489882),
    ("T T", "T", 0.5591451, -0.8471415, -1.694283, -0.3632499),
    ("2 2", "4", -0.2076776, -0.0467737, -0.4153553, 0.0696137),
    ("7 7", "A", -0.6613433, -0.4487003, -0.9474155, -0.6451587),
    ("A A", "3", -0.2487959, 0.1060376, 0.0029891, 0.5331817),
    ("5 5", "2", -0.2871116, 0.1892149, 0.3731798, -0.2781465),
    ("8 8", "5", -0.1665209, -0.4499325, -0.899865, 0.3038436),
    ("3 8", "6", -0.1528932, 0.3373347, 0.6746693),
    ("7 8", "3", -0.2477425, -0.4023999, -0.8047998),
    ("3 6", "5", -0.157036, 0.1700005, 0.2660813),
    ("2 9", "7", -0.4782844, 0.2917411, 0.4618679),
    ("2 3", "2", -0.2924973, -0.1285797, -0.5849946),
    ("5 6", "7", -0.4769771, 0.2934107, 0.4697486),
    ("7 9", "3", -0.2516636, -0.4629695, -0.9259391),
    ("A 8", "A", 0.2796533, -0.007505, -0.1892761),
    ("3 T", "9", -0.5420572, -0.3827119, -0.7989892),
    ("3 T", "3", -0.2542287, -0.2898002, -0.5796003),
    ("5 9", "5", -0.1617727, -0.3203117, -0.6406234),
    ("2 6", "4", -0.2049527, 0.0454361, -0.0523977),
    ("A 7", "3", 0.1511189, 0.0907303, 0.1793302),
    ("7 T", "9", -0.4221644, -0.5494042, -1.0988084),
    ("4 5", "5", -0.1559475, 0.1716389, 0.2693967),
]

# Wizard of Odds, blackjack appendix 9: some read in a mirror, the last three as recorded by hhoppe/blackjack.
# Decks, soft 17, peek, hand, upcard, and stand, hit and double.
HANDS = [
    (1, "stand", True, "2 3", "A", -0.659375, -0.291565, -1.318751),
    (1, "stand", True, "A 7", "A", -0.101015, -0.108386, -0.357778),
    (2, "hit", True, "5 6", "A", -0.587564, 0.121079, 0.16665),
    (5, "stand", True, "5 6", "A", -0.66085, 0.148532, 0.133896),
    (6, "hit", False, "5 6", "A", -0.720879, -0.235772, -0.535879),
    (8, "hit", False, "2 3", "A", -0.721955, -0.528987, -1.443909),
    (1, "stand", True, "6 T", "T", -0.542952, -0.506929, -1.013858),
    (6, "hit", True, "7 8", "T", -0.53622, -0.499763, -0.999525),
    (1, "hit", True, "2 6", "6", -0.10845, 0.119677, 0.111237),
]

# In percent, for best play knowing one's own cards, from a full shoe.
PLAIN = {"double_after_split": False, "surrender": False}
HOUSE_EDGES = [
    # Wizard of Odds, blackjack appendix 9.
    (Rules(decks=1, **PLAIN), -0.0423),
    # Wizard of Odds, blackjack appendix 9 (read in a mirror).
    (Rules(decks=1, soft17="hit", **PLAIN), 0.1513),
    (Rules(decks=2, soft17="hit", **PLAIN), 0.5252),
    (Rules(decks=5, **PLAIN), 0.5225),
    (Rules(decks=5, soft17="hit", **PLAIN), 0.7366),
    (Rules(decks=6, soft17="hit", peek=False, **PLAIN), 0.86975),
    (Rules(decks=8, soft17="hit", peek=False, **PLAIN), 0.89865),
    # Wizard of Odds, as recorded by hhoppe/blackjack.
    (Rules(decks=6, resplit_aces=True), 0.26197),
    (Rules(decks=2, soft17="hit"), 0.314),
    (Rules(decks=6, soft17="hit"), 0.527),
    (Rules(decks=8), 0.355),
    (Rules(decks=8, soft17="hit", double="10-11"), 0.75),
    (Rules(decks=8, soft17="hit", resplit_aces=True), 0.484),
    (Rules(decks=8, soft17="hit", payout="6:5"), 1.911),
]

# Don Schlesinger's Illustrious 18 and Fab 4, for Hi-Lo with several decks and a dealer who stands on soft 17.
# From blackjack.yuchunlab.com/en/content/cardcounting/deviations, which gives no number for surrendering
# 15 v T. For 15 v A the lists give 1 or 2. A move is made at or above its index.
INDICES = {
    "insure": {"any v A": 3},
    "stand": {"16 v T": 0, "15 v T": 4, "16 v 9": 5, "13 v 2": -1, "13 v 3": -2}
    | {"12 v 2": 3, "12 v 3": 2, "12 v 4": 0, "12 v 5": -2, "12 v 6": -1},
    "double": {"11 v A": 1, "10 v T": 4, "10 v A": 4, "9 v 2": 1, "9 v 7": 3},
    "split": {"TT v 5": 5, "TT v 6": 4},
    "surrender": {"14 v T": 3, "15 v T": 0, "15 v 9": 2, "15 v A": 1},
}

# From hhoppe/blackjack, for 4 to 8 decks with double after split, surrender and a peek. Upcards 2 to 10, ace.
STAND_ON_17 = {
    "hard 5": "H H H H H H H H H H",
    "hard 6": "H H H H H H H H H H",
    "hard 7": "H H H H H H H H H H",
    "hard 8": "H H H H H H H H H H",
    "hard 9": "H Dh Dh Dh Dh H H H H H",
    "hard 10": "Dh Dh Dh Dh Dh Dh Dh Dh H H",
    "hard 11": "Dh Dh Dh Dh Dh Dh Dh Dh Dh H",
    "hard 12": "H H S S S H H H H H",
    "hard 13": "S S S S S H H H H H",
    "hard 14": "S S S S S H H H H H",
    "hard 15": "S S S S S H H H Rh H",
    "hard 16": "S S S S S H H Rh Rh Rh",
    "hard 17": "S S S S S S S S S S",
    "hard 18": "S S S S S S S S S S",
    "hard 19": "S S S S S S S S S S",
    "hard 20": "S S S S S S S S S S",
    "hard 21": "S S S S S S S S S S",
    "soft 13": "H H H Dh Dh H H H H H",
    "soft 14": "H H H Dh Dh H H H H H",
    "soft 15": "H H Dh Dh Dh H H H H H",
    "soft 16": "H H Dh Dh Dh H H H H H",
    "soft 17": "H Dh Dh Dh Dh H H H H H",
    "soft 18": "S Ds Ds Ds Ds S S H H H",
    "soft 19": "S S S S S S S S S S",
    "soft 20": "S S S S S S S S S S",
    "soft 21": "S S S S S S S S S S",
    "pair 2": "P P P P P P H H H H",
    "pair 3": "P P P P P P H H H H",
    "pair 4": "H H H P P H H H H H",
    "pair 5": "Dh Dh Dh Dh Dh Dh Dh Dh H H",
    "pair 6": "P P P P P H H H H H",
    "pair 7": "P P P P P P H H H H",
    "pair 8": "P P P P P P P P P P",
    "pair 9": "P P P P P S P P S S",
    "pair 10": "S S S S S S S S S S",
    "pair 1": "P P P P P P P P P P",
}
HIT_SOFT_17 = STAND_ON_17 | {
    "hard 11": "Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh",
    "hard 15": "S S S S S H H H Rh Rh",
    "hard 17": "S S S S S S S S S Rs",
    "soft 18": "Ds Ds Ds Ds Ds S S H H H",
    "soft 19": "S S S S Ds S S S S S",
    "pair 8": "P P P P P P P P P Rp",
}
CHARTS = {"stand": STAND_ON_17, "hit": HIT_SOFT_17}

# Not published: a separate simulator's figures for a billion rounds each at `vegas`, in units a round. The
# ramp, the index plays (those of `INDICES`), the mean, its standard error, the deviation and the average bet.
RAMPS = [
    ((1,), "none", -0.003567, 0.000036, 1.1408, 1.0),
    ((1, 2, 4, 8, 12), "none", 0.010282, 0.000091, 2.8860, 1.6016),
    ((1, 2, 4, 8, 12), "classic", 0.014750, 0.000094, 2.9747, 1.6079),
]
