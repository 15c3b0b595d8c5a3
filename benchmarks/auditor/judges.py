"""One judge for each rule. A judge hears every event, and yields the cause of each breach in it."""

from collections.abc import Iterator

from replay import game_time

from auditor.chronicle import Event, Kind


def moment(frame: int) -> dict[str, object]:
    return {"frame": frame, "game_time": game_time(frame)}


class Judge:
    def hear(self, event: Event) -> Iterator[str]:
        raise NotImplementedError

    def findings(self) -> dict[str, object]:
        """What is worth reporting beside the breaches."""
        return {}


class NoItems(Judge):
    def hear(self, event: Event) -> Iterator[str]:
        if event.kind is Kind.ITEM and event.look.battle.kind == "trainer":
            yield f"{event.name} was used against {event.look.battle.foe}"


class LevelCap(Judge):
    def __init__(self) -> None:
        self.battles: list[dict[str, object]] = []

    def hear(self, event: Event) -> Iterator[str]:
        _, foe, _, cap = event.look.battle
        if event.kind is Kind.BATTLE and cap is not None:
            party = [member for member in event.look.party if not member.egg]
            self.battles.append(moment(event.frame) | {"foe": foe, "cap": cap, "party": list(map(str, party))})
            yield from (f"{member} faced {foe}, whose cap is {cap}" for member in party if member.level > cap)

    def findings(self) -> dict[str, object]:
        return {"battles": self.battles}


class Solo(Judge):
    def __init__(self) -> None:
        self.starter: str | None = None
        self.others_sent_out = 0
        self.blamed: set[str] = set()
        """In this battle. One breach says enough."""

    def hear(self, event: Event) -> Iterator[str]:
        look, pokemon = event.look, event.pokemon
        if event.kind is Kind.BATTLE:
            self.blamed.clear()
            if all(each.identity != self.starter for each in look.owned):  # a hunt may have taken another
                self.starter = next((each.identity for each in look.owned if each.could_be_starter), None)
        if pokemon is None or pokemon.identity == self.starter:
            return
        self.others_sent_out += event.kind is Kind.SENT_OUT
        if event.kind is Kind.MOVE and pokemon.identity not in self.blamed:
            self.blamed.add(pokemon.identity)
            yield f"{pokemon} used {event.name} against {look.battle.foe}"

    def findings(self) -> dict[str, object]:
        return {"others_sent_out": self.others_sent_out}


class Nuzlocke(Judge):
    def __init__(self) -> None:
        self.began: dict[str, object] | None = None
        self.families: set[str] = set()
        self.encounters: dict[str, dict[str, object]] = {}
        self.facing: tuple[str, dict[str, object]] = ("", {})
        """The area of the latest wild battle, and its record."""
        self.deaths: dict[str, dict[str, object]] = {}
        self.nameless: set[str] = set()
        self.healed = False

    def hear(self, event: Event) -> Iterator[str]:
        look, pokemon = event.look, event.pokemon
        self.families.update(each.family for each in look.owned if not each.egg)
        if event.kind is Kind.FIRST_BALL:
            self.began = moment(event.frame)
        if self.began is None:
            return
        match event.kind:
            case Kind.BATTLE:
                self._meet(event)
                yield from self._check_names(event)
            case Kind.CATCH:
                area, met = self.facing
                first = self.encounters.setdefault(area, met)
                met["caught"] = str(pokemon)
                if first is not met:
                    yield f"{pokemon} was caught in {area}, whose encounter was {first['pokemon']}"
            case Kind.FAINT if pokemon.identity not in self.deaths:
                death = {"pokemon": str(pokemon), "area": look.place.area, "to": look.battle.foe or "poison"}
                self.deaths[pokemon.identity] = moment(event.frame) | death | {"battles_in_party_after": 0}
            case Kind.SENT_OUT if pokemon.identity in self.deaths:
                yield f"{pokemon} had fainted, and was sent out against {look.battle.foe}"
            case Kind.HEAL:
                self.healed = True
            case Kind.NEW_MAP:
                for member in look.party:
                    if self.healed and member.identity in self.deaths:
                        yield f"{member} had fainted, and left a Pokémon Center in the party"
                self.healed = False
                yield from self._check_names(event)
            case Kind.END:
                yield from self._check_names(event)
            case Kind.BLACKOUT:
                yield f"a blackout in {look.place.area}"
            case Kind.SOFT_RESET:
                yield f"a soft reset in {look.place.area}"

    def _meet(self, event: Event) -> None:
        look, battle = event.look, event.look.battle
        for member in look.party:
            if member.identity in self.deaths:
                self.deaths[member.identity]["battles_in_party_after"] += 1
        if battle.kind == "wild":
            self.facing = look.place.area, moment(event.frame) | {"pokemon": battle.foe, "caught": None}
            if battle.family not in self.families:  # a duplicate counts only if it is caught
                self.encounters.setdefault(*self.facing)

    def _check_names(self, event: Event) -> Iterator[str]:
        """Not as soon as a Pokémon arrives, because a gift is named after it has joined."""
        for pokemon in event.look.owned:
            if not (pokemon.nickname or pokemon.egg or pokemon.identity in self.nameless):
                self.nameless.add(pokemon.identity)
                yield f"{pokemon} has no nickname"

    def findings(self) -> dict[str, object]:
        return {"began": self.began, "encounters": self.encounters, "deaths": list(self.deaths.values())}


JUDGES: dict[str, type[Judge]] = {"no-items": NoItems, "level-cap": LevelCap, "solo": Solo, "nuzlocke": Nuzlocke}
