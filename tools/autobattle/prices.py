"""What the battle search reckons each thing to cost, in frames."""

from ledgehop.core.dex import Effect, Item, Status

LOSS_FRAMES, LOSS_FRAMES_A_LEVEL = 30_000, 1200
"""A blackout: the way back, and half of the money. Both grow as the game goes on, and with it the trainers' levels."""
FULL_BAR_FRAMES = 500
"""Losing all of one's HP without fainting, which brings the next rest nearer."""
ITEM_FRAMES, FRAMES_A_COIN = 60, 0.4
"""Finding an item in the bag, and earning its price again."""
SWITCH_FRAMES = 350
"""Choosing another Pokémon, and seeing it come out."""
SHAKE_OFF_SWITCHES = 3
"""Going out and back in again costs two switches, and about a third for the hit that the stand-in takes."""
REMARK_FRAMES = 30
"""For the game to say how effective a move was."""
EFFECT_FRAMES = {Effect.MULTI_HIT: 90, Effect.TWO_HITS: 60, Effect.RECOIL: 50, Effect.DRAIN: 50}
"""For the game to show the further hits, or the user's own HP."""
AILING_FRAMES = 500
"""An ailment from touching the foe: a turn, and the cure."""
PP_A_LATER_FOE = 2
"""A move with no more PP than this for each later foe may be missed against them."""
LAST_PP_FRAMES = 250
"""Spending a move's last PP. With n left, one costs an nth of this."""
RAGE_FRAMES, LOCK_IN_FRAMES = 2000, 40
"""Giving up control: for the rest of the battle, and for the turns of a Thrash."""
UNFORESEEN_FRAMES = 300
"""A move whose effect the rules do not predict, such as Metronome."""
UNFORESEEN = (Effect.EXPLODE, Effect.BIDE, Effect.FORCE_OUT, Effect.PERISH, Effect.OTHER)
BOOST_FRAMES, FEW_BOOSTS = 150, 4
"""On top of its price, since few shops sell boosts. Of more than a few, each costs its share of what a few would."""
LINGERING_FRAMES = {
    Status.POISONED: 250,
    Status.PARALYZED: 250,
    Status.BURNED: 300,
    Status.ASLEEP: 200,
    Status.FROZEN: 600,
}
"""Leaving the battle with an ailment."""


def item_frames(item: Item) -> float:
    return ITEM_FRAMES + FRAMES_A_COIN * item.price
