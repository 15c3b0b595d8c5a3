"""The benchmarks' audit of a save, on made-up bytes."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"
with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(BENCHMARKS)
    audit, savefile, save_editor = map(import_module, ("audit", "savefile", "save_editor"))

Blueprint, Terms = save_editor.Blueprint, audit.Terms
BIRD = Blueprint(16, 10, {33: 35, 28: 15})
MASTER_BALL, BALL, SNORLAX = 1, 4, 143
NAMES = audit.Names({16: "Bird", 17: "Big Bird"}, {28: "Dust"}, {MASTER_BALL: "Master Ball", BALL: "Ball"})


def blank_gen1():
    cartridge = bytearray(0x42000)
    cartridge[0x41024 : 0x41024 + 151] = range(1, 152)
    cartridge[0x41024 + 0x1E] = savefile.GLITCH
    return save_editor.Gen1Editor(bytes(0x8000), bytes(cartridge))


def blank_firered():
    data = bytearray(0x20000)
    for number in range(14):
        at = 0x1000 * number + 0xFF4
        data[at : at + 8] = number.to_bytes(4, "little") + (0x08012025).to_bytes(4, "little")
    return save_editor.FireRedEditor(bytes(data), bytes(0xAC) + b"BPRE" + bytes(0x20))


def saved(blank, *, party=(BIRD, BIRD), box=(BIRD,), bag=((MASTER_BALL, 1), (BALL, 5)), pc=(), edit=None):
    """Every Pokémon in it has the same hidden values, as clones do."""
    save = blank()
    save.set_party([save.make(plan, Random(1)) for plan in party])
    save.set_box(7, [save.make(plan, Random(1)) for plan in box])
    save.set_stacks("items", bag)
    save.set_stacks("pc", pc)
    if edit is not None:
        edit(save)
    return savefile.SaveFile(save.battery(), save.cartridge)


def findings(blank, terms=audit.NO_TERMS, **changes):
    return list(audit.audit(saved(blank), saved(blank, **changes), terms, NAMES))


def poke(gen1, firered):
    """Sets one byte, given as its place and value in each game."""

    def edit(save):
        block, at, value = gen1 if isinstance(save, savefile.Gen1Save) else firered
        getattr(save, block)[at] = value

    return edit


def enter_league(save):
    if isinstance(save, savefile.Gen1Save):
        save.data[save.MAP] = 0xF5
    else:
        save.world[4:6] = 1, 75


CLEAR_SNORLAX = poke(("data", 0x2852 + 3, 0x20), ("world", 0xEE0 + 10, 0x10))
EVOLVED, FORGETFUL = BIRD._replace(species=17), BIRD._replace(moves={33: 35, 98: 30})
both_games = pytest.mark.parametrize("blank", [blank_gen1, blank_firered])


@both_games
def test_growing_moving_and_spending_supplies_lose_nothing(blank):
    grown = BIRD._replace(level=12, moves={**BIRD.moves, 98: 30})
    assert findings(blank, party=[grown], box=[BIRD, BIRD], bag=[(BALL, 1)], pc=[(MASTER_BALL, 1)]) == []


@both_games
@pytest.mark.parametrize(
    ("changes", "finding"),
    [
        ({"box": []}, "Bird L10 is gone"),
        ({"box": [EVOLVED]}, "Bird L10 became Big Bird"),
        ({"box": [FORGETFUL]}, "Bird L10 forgot Dust"),
        ({"box": [BIRD._replace(level=9)]}, "Bird L10 lost 271 experience"),
        ({"box": [BIRD._replace(nicknamed=True)]}, "Bird L10 has another name"),
        ({"bag": [(BALL, 5)]}, "1 × Master Ball gone"),
        ({"edit": CLEAR_SNORLAX}, "a standing species #143 is gone"),
        ({"edit": poke(("data", 0x2601, 1), ("trainer", 0x14, 1))}, "the options were"),
        ({"edit": enter_league}, "the player is shut in the league"),
    ],
)
def test_each_kind_of_loss_is_found(blank, changes, finding):
    (found,) = findings(blank, **changes)
    assert found.startswith(finding)


@both_games
def test_a_chore_covers_one_subject_and_what_it_spends(blank):
    evolving, teaching = Terms(16, evolves=True), Terms(16, forgets=28, spends={MASTER_BALL: 1})
    assert findings(blank, evolving, party=[EVOLVED, BIRD]) == []
    assert findings(blank, Terms(16), party=[EVOLVED, BIRD]) == ["Bird L10 became Big Bird"]
    assert findings(blank, evolving, party=[FORGETFUL, BIRD]) == ["Bird L10 forgot Dust"]
    assert findings(blank, teaching, party=[FORGETFUL, BIRD], bag=[]) == []
    assert findings(blank, Terms(16, forgets=33), party=[FORGETFUL, BIRD]) == ["Bird L10 forgot Dust"]


@both_games
def test_a_standing_pokemon_may_be_caught(blank):
    assert findings(blank, box=[BIRD, Blueprint(SNORLAX, 30, {29: 15})], edit=CLEAR_SNORLAX) == []


def test_emerald_has_its_own_numbers_for_species_and_its_own_ordinary_balls():
    def blank():
        cartridge = bytearray(0x330000)
        cartridge[0xAC:0xB0] = b"BPEE"
        cartridge[0x31DC82 + 2 * 276 : 0x31DC82 + 2 * 277] = (252).to_bytes(2, "little")
        return save_editor.editor_of(blank_firered().data, bytes(cartridge))

    nest, luxury, gecko = 8, 11, [Blueprint(252, 5, {1: 35})]
    before, after = (saved(blank, party=gecko, box=[], bag=bag) for bag in ([(nest, 2), (luxury, 2)], [(luxury, 1)]))
    assert [(each.species, each.level) for each in before.party] == [(252, 5)]
    assert list(audit.audit(before, after)) == ["1 × items #11 gone"]


def test_a_held_item_must_stay():
    before = saved(blank_firered, box=[BIRD._replace(held=MASTER_BALL)])
    assert list(audit.audit(before, saved(blank_firered), names=NAMES)) == ["Bird L10 no longer holds Master Ball"]


def test_a_damaged_list_must_be_untouched():
    one, two = (saved(blank_gen1, pc=[(BALL, n)], edit=save_editor.Gen1Editor.underflow_pc) for n in (1, 2))
    assert list(audit.audit(one, one)) == []
    assert list(audit.audit(one, two)) == ["the damaged list 'pc' was touched"]
    assert list(audit.audit(saved(blank_gen1), one)) == ["'pc' is damaged now"]


def test_a_glitch_pokemon_must_be_left_alone():
    before = saved(blank_gen1, edit=lambda save: save.set_party([*save.party_entries(), save.missingno(Random(2))]))
    after = saved(blank_gen1, edit=lambda save: save.set_box(3, [save.missingno(Random(2))]))
    assert list(audit.audit(before, after)) == ["a glitch Pokémon was moved to the boxes"]


@both_games
def test_a_bad_checksum_is_found(blank):
    before = saved(blank)
    data = bytes(byte ^ (at == 0x2600) for at, byte in enumerate(before.data))
    assert list(audit.audit(before, savefile.SaveFile(data, before.cartridge))) == ["the save has a bad checksum"]


@both_games
def test_an_account_has_to_name_each_difference(blank):
    before, after = saved(blank), saved(blank, party=[BIRD._replace(level=12), BIRD], bag=[(MASTER_BALL, 1)])
    assert list(audit.unreported(before, after, ["Bird: level 10 → 12", "Bag: Ball 5 → 0"], NAMES)) == []
    assert list(audit.unreported(before, after, ["Big Bird: level 10 → 12", "Bag: Master Ball"], NAMES)) == [
        "'What changed' omits: Bird L10: 12",
        "'What changed' omits: Ball in the bag, 5 → 0",
    ]


def test_the_audit_imports_nothing_of_ledgehop():
    program = "import sys, audit; print([name for name in sys.modules if name.startswith('ledgehop')])"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=BENCHMARKS, text=True) == "[]\n"
