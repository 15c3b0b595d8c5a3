"""A person's presses, and the answers that back out of wherever they lead."""

from collections import Counter

from ledgehop.core.battle import Run
from ledgehop.core.prompts import BattleTurn, Choice, Free, LearnMove, Naming, Text, Title, Topic, Unknown

_BUTTONS = ("a",) * 5 + ("down",) * 4 + ("up", "left", "right", "select", "start", "b")
_MENUS = (Topic.MENU, Topic.PRESET_NAME)


def press(game, *buttons):
    """Each once the game asks for something."""
    for button in buttons:
        game.wait()
        game.clock.tick(4)
        game.clock.tick(4, (button,))
        game.clock.tick(8)


def mash(game, rng, presses):
    for _ in range(presses):
        game.clock.tick(4, (rng.choice(_BUTTONS),))
        game.clock.tick(rng.choice((4, 12, 30)))


def belongings(game):
    """Wherever they are kept."""
    everyone = [*game.party(), *(pokemon for box in game.boxes() for pokemon in box)]
    held = [pokemon.traits.held for pokemon in everyone if pokemon.traits.held]
    items = Counter(game.bag()) + Counter(game.stored_items()) + Counter(held)
    pokemon = Counter((each.identity, each.nickname, frozenset(move for move, _ in each.moves)) for each in everyone)
    return items + pokemon + Counter(money=game.money())


def back_out(game):
    """Say no to everything, and return the prompts on the way."""
    prompts = []
    while not isinstance(prompt := game.wait(), Free):
        prompts.append(prompt)
        assert len(prompts) < 200 and not isinstance(prompt, Unknown), prompts[-6:]
        match prompt:
            case Text() | Title():
                game.advance()
            case Choice(topic) if topic not in _MENUS:
                game.choose(1)
            case Naming():
                game.enter_name("")
            case LearnMove():
                game.learn(None)
            case BattleTurn():
                game.order(Run())
            case _:
                game.cancel()
    return prompts


def topics(prompts):
    return [prompt.topic for prompt in prompts if isinstance(prompt, Choice)]
