"""The rules of one table, for someone who has never played."""

from rules.blackjack.house_rules import Rules
from tui.games.blackjack import _, ngettext
from tui.text.layout import Row, dotted, heading
from tui.text.notation import amount


def in_brief(rules: Rules) -> str:
    if not rules.casino:
        return table_words(rules.table)[0]
    decks = ngettext("{count} deck", "{count} decks", rules.decks).format(count=rules.decks)
    dealer = _("hits soft 17") if rules.soft17 == "hit" else _("stands on 17")
    return dotted(table_words(rules.table)[0], decks, dealer)


def felt_print(rules: Rules) -> tuple[str, str]:
    """The two lines that are printed on the felt."""
    if rules.banker:
        return _("BET AFTER THE DEAL"), _("Dealer draws until ahead · five cards at most")
    dealer = _("Dealer hits soft 17") if rules.soft17 == "hit" else _("Dealer stands on every 17")
    if not rules.casino:
        return _("WINS PAY 1:1"), dealer
    return _("BLACKJACK PAYS {payout}").format(payout=rules.payout), dealer


def table_words(table: str) -> tuple[str, str]:
    return {
        "vegas": (
            _("Vegas"),
            _("The classic casino game, with generous rules: six decks and late surrender."),
        ),
        "downtown": (
            _("Downtown"),
            _("Two decks, so every card seen matters more. The dealer hits soft 17."),
        ),
        "european": (
            _("European"),
            _("The dealer's second card comes last. A blackjack then wins your doubles and splits too."),
        ),
        "simple": (_("Simple"), _("Just hit or stand, with one deck. A good place to learn.")),
        "banker": (
            _("Banker"),
            _("A Taiwanese home game. You bet after the deal, but the dealer draws until ahead of you."),
        ),
    }[table]


def rule_words(key: str) -> tuple[str, str]:
    return {
        "decks": (_("Decks"), _("Fewer decks are a little better for you.")),
        "soft17": (
            _("Dealer on soft 17"),
            _("A soft 17 counts an ace as 11. A dealer who hits it wins more."),
        ),
        "payout": (_("Blackjack pays"), _("What an ace and a ten-value card win as your first two cards.")),
        "double": (
            _("Double on"),
            _("The two-card totals on which you may double your bet for one last card."),
        ),
        "double_after_split": (
            _("Double after split"),
            _("Whether a hand made by splitting may be doubled."),
        ),
        "split_hands": (_("Hands by splitting"), _("The most hands that splitting may make.")),
        "resplit_aces": (
            _("Split aces again"),
            _("Whether a split ace that draws another ace may be split."),
        ),
        "surrender": (
            _("Surrender"),
            _("Give up your first two cards for half the bet, after the dealer peeks."),
        ),
        "peek": (
            _("Dealer peeks"),
            _("Under an ace or a ten, the dealer checks for blackjack before you play."),
        ),
        "penetration": (_("Shuffle after"), _("How much of the shoe is dealt before it is shuffled.")),
        "chips": (_("Chips"), _("What you start with, and start again with if you lose it all.")),
        "min_bet": (_("Smallest bet"), _("The least that you may bet on a spot. It is what most bots bet.")),
        "max_bet": (_("Largest bet"), _("The most that you may bet on a spot.")),
    }[key]


def player_words(kind: str) -> tuple[str, str]:
    return {
        "basic": (_("Steady"), _("A bot that bets the least, plays by the chart, and never insures.")),
        "counter": (_("Counter"), _("A bot that counts the cards, and bets more when the count is high.")),
        "perfect": (
            _("Perfect"),
            _("A bot that bets the least, and makes the best move for the cards left."),
        ),
    }[kind]


def rules_help(rules: Rules) -> list[Row]:
    aim = _(
        "Get nearer to 21 than the dealer without going over. An ace is 1 or 11, and pictures are 10. "
        "A total is soft while an ace in it counts 11. Over 21 you bust and lose at once; "
        "21 stands by itself."
    )
    course = _(
        "You get two cards, and see one of the dealer's. You play first, and "
        "the dealer then draws by a fixed rule. A tie is called a push, and you keep your bet."
    )
    moves = [Row(_("Take a card."), lead=_("Hit")), Row(_("Take no more."), lead=_("Stand"))]
    limits = _("Bets are from {least} to {most}. If your chips run out, you may start again with {chips}.")
    house = _casino(rules) if rules.casino else _banker() if rules.banker else _simple()
    house.append(
        limits.format(least=amount(rules.min_bet), most=amount(rules.max_bet), chips=amount(rules.chips))
    )
    company = _(
        "Up to five can sit here. Each plays against the dealer, from the left, and all cards come from one "
        "shoe. You may bet on two or three spots, each a hand of its own, or in company sit a round out."
    )
    return [
        *(heading(_("The aim")), Row(aim), Row(course), Row()),
        *(heading(_("Your moves")), *moves, *(_casino_moves(rules) if rules.casino else ()), Row()),
        heading(_("This table: {table}").format(table=table_words(rules.table)[0])),
        *(Row(line, lead="•") for line in house),
        *(() if rules.banker else (Row(company, lead="•"),)),
    ]


def _casino_moves(rules: Rules) -> list[Row]:
    double = _("Double the bet and take just one more card, on any two cards.")
    if rules.double != "any":
        double = _("Double the bet and take just one more card, on two cards that make {totals}.")
    split = _("Make two hands of two cards of equal value, for a second bet; up to {count} hands.")
    rows = [
        Row(double.format(totals=rules.double), lead=_("Double")),
        Row(split.format(count=rules.split_hands), lead=_("Split")),
        Row(
            _("Under an ace, stake half your bet on a dealer blackjack. It pays 2:1."),
            lead=_("Insure"),
        ),
    ]
    if rules.surrender:
        rows.append(Row(_("Give up your first two cards, and get half the bet back."), lead=_("Surrender")))
    return rows


def _casino(rules: Rules) -> list[str]:
    pays = _("Wins pay 1:1 and ties push. Blackjack, 21 in your first two cards, pays {payout}.")
    shoe = ngettext(
        "{count} deck, shuffled when {share} is dealt.",
        "{count} decks, shuffled when {share} is dealt.",
        rules.decks,
    )
    if not rules.penetration:
        shoe = ngettext(
            "{count} deck, shuffled every round.", "{count} decks, shuffled every round.", rules.decks
        )
    return [
        pays.format(payout=rules.payout),
        _("The dealer draws on 16 or less, and also on a soft 17.")
        if rules.soft17 == "hit"
        else _("The dealer draws on 16 or less, and stands on every 17."),
        _("Under an ace or a ten, the dealer checks for blackjack before you play.")
        if rules.peek
        else _("The dealer's second card comes last. A blackjack then wins your doubles and splits too."),
        _("You may double after a split.")
        if rules.double_after_split
        else _("You may not double after a split."),
        _("Split aces get one card each, and may be split again.")
        if rules.resplit_aces
        else _("Split aces get one card each, and may not be split again."),
        _("A 21 after a split is no blackjack."),
        shoe.format(count=rules.decks, share=f"{rules.penetration:.0%}"),
    ]


def _simple() -> list[str]:
    return [
        _("One deck, shuffled every round."),
        _("The dealer draws on 16 or less, and stands on every 17."),
        _("Wins pay 1:1 and ties push. A 21 in two cards is an ordinary 21."),
    ]


def _banker() -> list[str]:
    return [
        _("One deck, shuffled every round. Each side gets one card down and one up; your total counts both."),
        _("You bet after the deal. That gives a careful player the edge, and is this table's charm."),
        _("Neither side holds more than five cards."),
        _("The dealer draws on 16 or less, and also whenever not ahead of you, unless on 21."),
        _("The dealer wins if ahead and not bust. Only 21 against 21 is a tie. All else pays you 1:1."),
    ]
