"""What Emerald hands out once."""

from ledgehop.core.conditions import EventCondition
from ledgehop.core.story import StoryItem
from ledgehop.games.gen3.givers import Givers

_GIFTS = {
    **{f"HM0{number}": f"got_hm0{number}" for number in range(1, 9)},
    "Go-Goggles": "got_go_goggles",
    "Devon Scope": "got_devon_scope",
}
STORY_ITEMS = {name: StoryItem(given=EventCondition(event)) for name, event in _GIFTS.items()}

GIVERS = Givers()
