"""The Gen 3 adapter, put together from its parts."""

from ledgehop.core.battle import Rules
from ledgehop.core.clock import Clock
from ledgehop.core.exp_share import ExpShare
from ledgehop.core.seeker import Seeker
from ledgehop.games.gen3.actions.computer import Computer
from ledgehop.games.gen3.actions.keyboard import Keyboard
from ledgehop.games.gen3.actions.menus import Menus
from ledgehop.games.gen3.actions.options import Options
from ledgehop.games.gen3.actions.orders import BattleOrders
from ledgehop.games.gen3.actions.pad import Pad
from ledgehop.games.gen3.actions.shop import ShopCounter
from ledgehop.games.gen3.actions.slots import SlotMachine
from ledgehop.games.gen3.actions.start_menu import HeldItem, StartMenu
from ledgehop.games.gen3.actions.walking import Walking
from ledgehop.games.gen3.items import EXP_SHARE
from ledgehop.games.gen3.ram import WORK_RAM
from ledgehop.games.gen3.readings.bag import BagReader
from ledgehop.games.gen3.readings.battle import BattleReader
from ledgehop.games.gen3.readings.field import FieldReader
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.party import PartyReader
from ledgehop.games.gen3.readings.save_lists import SaveLists
from ledgehop.games.gen3.readings.seeker import VsSeeker
from ledgehop.games.gen3.readings.sites import SiteReader
from ledgehop.games.gen3.readings.story import StoryReader
from ledgehop.games.gen3.waiting.prompts import PromptReader
from ledgehop.games.gen3.waiting.watcher import Watcher
from ledgehop.games.gen3.world import World


class Gen3Game:
    """A `Game`. Each of its methods is a part's own, so a call costs no detour. A part uses only those before it."""

    work_ram = WORK_RAM

    def __init__(self, clock: Clock, world: World) -> None:
        self.name, self.dex, self.atlas = world.profile.name, world.by_id.dex, world.atlas
        self.rules: Rules = world.rules
        self.limits = world.limits
        self.from_save, self.same_dice_after_reset = False, world.profile.same_dice_after_reset

        memory = Memory(clock.emulator, world)
        self.started, self.in_battle = memory.started, memory.in_battle

        party = PartyReader(memory, world)
        self.party, self.fighters = party.party, party.fighters
        self.wiped_out, self.boxes = party.wiped_out, party.boxes
        self.box_number, self.owns = party.box_number, party.owns

        bag = BagReader(memory, world)
        self.bag, self.stored_items = bag.bag, bag.stored_items
        self.bag_room, self.stored_room = bag.bag_room, bag.stored_room
        self.money, self.coins = bag.money, bag.coins

        save_lists = SaveLists(memory, world, party, bag)
        self.damaged = save_lists.damaged

        story = StoryReader(memory, world, party, bag)
        self.character_names, self.badges = story.character_names, story.badges
        self.event, self.champion = story.event, story.champion
        self.league_wins, self.milestone = story.league_wins, story.milestone

        field = FieldReader(memory, world, story)
        self.position, self.facing = field.position, field.facing
        self.travel_mode, self.may_use = field.travel_mode, field.may_use
        self.present, self.actors = field.present, field.actors
        self.elevation, self.variable = field.elevation, memory.variable
        """For the conditions and mechanisms of this adapter's own maps."""
        self.cleared, self.strong = field.cleared, field.strong
        self.repel_steps, self.home = field.repel_steps, field.home
        self.fly_targets, self.escape_to = field.fly_targets, field.escape_to

        sites = SiteReader(memory, world)

        battle = BattleReader(memory, world, party, bag, save_lists, sites)
        self.team, self.battle = battle.team, battle.battle

        facts = world.profile.seeker
        self.seeker: Seeker | None = VsSeeker(memory, world, facts, field, battle.team) if facts else None

        watcher = Watcher(clock, memory, world, field, sites)
        self.idle, self.listen, self.listeners = watcher.idle, watcher.listen, watcher.listeners

        prompts = PromptReader(memory, world, party, sites, watcher)
        self.wait, self.prompt = prompts.wait, prompts.prompt

        pad = Pad(memory, world, sites, watcher, prompts)
        self.soft_reset, self.advance = pad.soft_reset, pad.advance

        walking = Walking(memory, world, save_lists, field, watcher, pad)
        self.interact, self.walk = walking.interact, walking.walk
        self.face, self.push = walking.face, walking.push

        menus = Menus(memory, world, party, bag, watcher, prompts, pad)
        self.choose, self.set_quantity = menus.choose, menus.set_quantity

        keyboard = Keyboard(memory, world, watcher, pad, menus)
        self.enter_name, self.keyboard = keyboard.enter_name, "".join(sorted(set(keyboard.keys())))

        options = Options(memory, world, watcher, menus)
        self.options, self.hurry = options.options, options.hurry
        self.set_options, self.start = options.set_options, options.start

        orders = BattleOrders(memory, world, save_lists, sites, battle, watcher, pad, menus)
        self.order, self.send_out = orders.order, orders.send_out
        self.learn = orders.learn

        shop = ShopCounter(save_lists, prompts, menus)
        self.buy, self.sell = shop.buy, shop.sell

        self.play_slots = SlotMachine(bag, pad, walking, menus).play_slots

        start_menu = StartMenu(memory, world, party, save_lists, watcher, pad, menus, lambda: not self.from_save)
        self.use_item, self.toss = start_menu.use_item, start_menu.toss
        self.use_field_move, self.swap = start_menu.use_field_move, start_menu.swap
        self.save = start_menu.save
        share = world.by_id.items.get(EXP_SHARE)
        self.exp_share: ExpShare | None = None if share is None else HeldItem(share, start_menu)

        computer = Computer(memory, world, party, bag, save_lists, watcher, pad, walking, menus, start_menu, self)
        self.store_items, self.fetch_item = computer.store_items, computer.fetch_item
        self.deposit, self.withdraw = computer.deposit, computer.withdraw
        self.change_box, self.cancel = computer.change_box, computer.cancel

        self._world, self._memory, self._watcher = world, memory, watcher

    def frames(self) -> int:
        return self.clock.frame

    @property
    def clock(self) -> Clock:
        """All parts let time pass on the watcher's clock, so setting another one reaches them all."""
        return self._watcher.clock

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self._watcher.clock = clock
