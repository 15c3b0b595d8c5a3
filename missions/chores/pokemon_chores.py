"""What the forms about Pokémon mean. Each function is named after its rule in chores.lark."""

from ledgehop import goals
from ledgehop.core.dex import ItemKind
from ledgehop.core.errors import BadInput
from ledgehop.missions.chores import chore_goals, offer_chores, pokedex_chores
from ledgehop.missions.chores.grammar import Slots
from ledgehop.missions.chores.item_goals import Fetch
from ledgehop.missions.chores.reader import Chore, Reader, Subject, in_place
from ledgehop.missions.chores.words import ORDINALS

__all__ = ["catch", "deposit", "evolve", "fish", "heal", "level_up", "reorder", "swap", "teach", "train", "withdraw"]


def heal(read: Reader, slots: Slots) -> list[Chore]:
    """A Pokémon Center heals the whole party, whoever is named. To revive a fossil is another matter."""
    if revivals := offer_chores.reviving(read, slots):
        return revivals
    if "what" in slots:
        read.subject(slots["what"])
    city = read.city("center", slots)
    return [Chore(goals.HealGoal(city), f"heal the party{in_place(city)}")]


def catch(read: Reader, slots: Slots, *, with_a_rod: bool = False) -> list[Chore]:
    if "all" in slots:
        raise BadInput("name the species, and how many to catch")
    species, count, ball = read.names.find("species", slots["what"]), read.count(slots, "catch"), _ball(read, slots)
    if not read.can_be_caught(species):
        raise pokedex_chores.not_to_be_caught(read, species)
    catalog, named = read.catalog, read.maps(slots)
    wild = [area for area in named or catalog.wild if species in catalog.wild.get(area, ())]
    posts = [area for area in named or catalog.things if species in catalog.things[area]]
    floors = tuple(wild) if named and len(wild) > 1 else ()
    place = None if floors or not named else (wild or posts or named)[0]
    goal: chore_goals.Catch
    if posts and not wild and not with_a_rod and species not in catalog.names["starter"]:
        if count is not None and (count > 1 or "another" in slots or "more" in slots):
            raise BadInput(f"{species} is not found in the wild, so it is caught only by 'catch {species}'")
        goal, count = chore_goals.CatchStanding(species, place, ball), None
    elif count is None:
        goal = (chore_goals.Fish if with_a_rod else chore_goals.Catch)(species, place, ball, maps=floors)
    else:
        more = chore_goals.FishMore if with_a_rod else chore_goals.CatchMore
        goal = more(species, place, ball, maps=floors, count=count)
    rod = _rod(read, slots)
    if isinstance(goal, goals.FishGoal):
        goal.rod = rod
    words = f"{'fish for' if with_a_rod else 'catch'} {'' if count is None else f'{count} more '}{species}"
    words += in_place(place, *floors)
    words += f" with {' and '.join(filter(None, (rod, ball)))}" * bool(rod or ball)
    words += ", unless you have one" * (count is None)
    return [Chore(goal, words, lambda plan: plan.catch(goal), Subject(species) if count is None else None)]


def fish(read: Reader, slots: Slots) -> list[Chore]:
    return catch(read, slots, with_a_rod=True)


def _rod(read: Reader, slots: Slots) -> str | None:
    any_rod = slots.get("rod", "rod") in ("rod", "fishing rod", "best rod", "any rod")
    return None if any_rod else read.names.find("item", slots["rod"])


def _ball(read: Reader, slots: Slots) -> str | None:
    if "ball" not in slots:
        return None
    ball = read.names.find("item", slots["ball"])
    if not (ball.endswith("Ball") if read.plan is None else read.item_in_save(ball).kind is ItemKind.BALL):
        raise BadInput(f"{ball} is not a ball")
    return None if slots["ball"] in ("ball", "balls") else ball


def train(read: Reader, slots: Slots) -> list[Chore]:
    maps = read.maps(slots)
    place = next((name for name in maps if name in read.catalog.wild), maps[0] if maps else None)
    level = slots.get("level", slots.get("number"))
    if "what" in slots:
        return [_training(read, read.subject(slots["what"]), slots, place)]
    if "them" in slots:
        if not read.them:
            raise BadInput("say which Pokémon 'them' are, or say 'my team'")
        return [_training(read, who, slots, place) for who in read.them]
    if level is None:
        raise BadInput("write it as 'train my team to LEVEL'")
    if "team" not in slots and (read.plan is None or len(read.plan.party) > 1):
        raise BadInput(f"that could mean 'train my lead to {level}' or 'train my team to {level}'")
    words = f"train the whole party to level {level}{in_place(place)}"
    return [Chore(chore_goals.TrainTeam(int(level), place), words, lambda plan: plan.train_party(int(level)))]


def _training(read: Reader, who: Subject, slots: Slots, place: str | None) -> Chore:
    goal: goals.Goal
    if (number := slots.get("number")) is not None and read.plan is not None:
        saved = read.plan.own(who.species, who.identity).as_saved
        if saved is not None and saved.level >= int(number):
            raise BadInput(f"{who} is at level {saved.level}; did you mean 'train {who.species} {number} levels'?")
    if (level := slots.get("level", number)) is not None:
        goal = goals.RaiseGoal(who.species, int(level), place, identity=who.identity)
        words = f"train {who} to level {goal.level}"
    elif "gain" in slots or "a_level" in slots:
        goal = chore_goals.GainLevels(who.species, int(slots.get("gain", 1)), place, identity=who.identity)
        words = f"train {who} by {goal.levels} level{'s' * (goal.levels != 1)}"
    else:
        raise BadInput("write it as 'train SPECIES to LEVEL'")
    to_level = None if level is None else int(level)
    return Chore(goal, words + in_place(place), lambda plan: plan.train(who.species, who.identity, to_level), who)


def level_up(read: Reader, slots: Slots) -> list[Chore]:
    return train(read, {**slots, "a_level": ""})


def evolve(read: Reader, slots: Slots) -> list[Chore]:
    who = read.subject(slots["what"])
    into = read.names.find("species", slots["into"]) if "into" in slots else None
    ways = () if read.plan is None else read.plan.game.dex.species[who.species].evolutions
    if "stone" in slots:
        stone = read.item_in_save(slots["stone"]).name
        if not (ways := tuple(way for way in ways if way.item == stone and into in (None, way.into))):
            raise BadInput(f"{stone} does not evolve {who.species}" + f" into {into}" * bool(into))
        into = ways[0].into
    for way in ways if into is not None and "stone" not in slots else ():
        if any(further.into == into for further in read.save.game.dex.species[way.into].evolutions):
            return [_evolving(who, way.into), _evolving(who._replace(species=way.into), into)]
    return [_evolving(who, into, ways[0].into if len(ways) == 1 else None)]


def _evolving(who: Subject, into: str | None, by_default: str | None = None) -> Chore:
    goal = goals.EvolveGoal(who.species, into, identity=who.identity)
    evolved = into or by_default
    words = f"evolve {who}" + f" into {evolved}" * bool(evolved)
    return Chore(goal, words, lambda plan: plan.evolve(goal), who._replace(species=evolved) if evolved else None)


def teach(read: Reader, slots: Slots) -> list[Chore]:
    move = read.move(read.item_or_it(slots["move"]))
    old = read.names.find("move", slots["old"]) if "old" in slots else None
    named = slots["owner"].removesuffix("s") if "owner" in slots else slots.get("who")
    who = Subject(read.save.only_pupil(move)) if named is None else read.subject(named)
    goal = goals.TeachGoal(move, who.species, old, identity=who.identity)
    words = f"teach {move} to {who}" + f", forgetting {old}" * bool(old)
    return [Chore(goal, words, lambda plan: plan.teach(goal), who)]


def reorder(read: Reader, slots: Slots) -> list[Chore]:
    position = ORDINALS.index(slots["ordinal"]) + 1 if "ordinal" in slots else int(slots.get("slot", 1))
    if "last" in slots:
        position = min(len(read.save.party), read.catalog.party_size)
    if not 1 <= position <= read.catalog.party_size:
        raise BadInput(f"the party's slots are 1 to {read.catalog.party_size}")
    return [_placing(read.subject(slots["what"]), position - 1)]


def _placing(who: Subject, slot: int) -> Chore:
    goal = goals.ReorderGoal(who.species, slot, identity=who.identity)
    words = f"put {who} in slot {slot + 1}" if slot else f"lead with {who}"
    return Chore(goal, words, lambda plan: plan.reorder(goal), who)


def swap(read: Reader, slots: Slots) -> list[Chore]:
    """Two members of the party change places. Otherwise one goes to the PC, and the other comes out."""
    pair = [read.subject(slots["who"]), read.subject(slots["other"])]
    party = read.save.party
    members = [read.save.own(each.species, each.identity) for each in pair]
    if all(each in party for each in members):
        return [_placing(pair[1], party.index(members[0]))]
    if not any(each in party for each in members):
        raise BadInput(f"neither {pair[0]} nor {pair[1]} is in the party")
    leaving, joining = pair if members[0] in party else reversed(pair)
    several = leaving.identity is None and sum(each.species.name == leaving.species for each in party) > 1
    chores = [_depositing(leaving, every=not several), _withdrawing(joining)]
    return chores if sum(each.species.playable for each in party) > 1 else chores[::-1]


def deposit(read: Reader, slots: Slots) -> list[Chore]:
    what, count = read.subject_or_item(slots["what"]), read.count(slots, "deposit")
    if isinstance(what, str):
        partly = count is not None or "one" in slots
        if partly and (count or 1) < read.save.bag[read.item_in_save(what)]:
            raise BadInput(f"all of an item go to the PC together; write it as 'deposit {what}'")
        return [Chore(goals.StoreGoal((what,)), f"put every {what} in the PC", lambda plan: plan.store(what))]
    if count is None and "one" not in slots:
        return [_depositing(what, every=True)]
    if count is not None and not 1 <= count < read.catalog.party_size:
        raise BadInput(f"the number to deposit must be from 1 to {read.catalog.party_size - 1}")
    return [_depositing(what, every=False)] * (count or 1)


def _depositing(who: Subject, *, every: bool) -> Chore:
    goal = (goals.DepositGoal if every else chore_goals.DepositOne)(who.species, identity=who.identity)
    words = f"put {'' if who.identity or who.nickname else 'every ' if every else 'one '}{who} in the PC"
    return Chore(goal, words, lambda plan: plan.deposit(who.species, who.identity, every=every), who)


def withdraw(read: Reader, slots: Slots) -> list[Chore]:
    what, count = read.subject_or_item(slots["what"]), read.count(slots, "withdraw")
    if isinstance(what, str):
        goal = Fetch(what, 1 if "one" in slots else count)
        return [Chore(goal, f"take {goal.count or 'every'} {what} out of the PC", lambda plan: plan.fetch(goal))]
    if count is None and "all" not in slots:
        return [_withdrawing(what)]
    save = read.save
    boxed = [each.as_saved for each in save.alike(save.own(what.species, None).species) if each not in save.party]
    chosen = [what._replace(identity=each.identity) for each in boxed[:count] if each is not None]
    if not chosen or len(chosen) < (count or 0):
        raise BadInput(f"the PC has only {len(chosen)} of {what.species}")
    if len(chosen) > max(read.catalog.party_size - len(save.party), 1):
        raise BadInput(f"the party has no room for {len(chosen)} more; deposit some first")
    return [_withdrawing(each) for each in chosen]


def _withdrawing(who: Subject) -> Chore:
    goal = goals.WithdrawGoal(who.species, identity=who.identity)
    return Chore(goal, f"bring {who} into the party", lambda plan: plan.withdraw(who.species, who.identity), who)
