"""The Gen 1 adapter, put together from its parts."""

from string import ascii_letters

from ledgehop.core.battle import Rules
from ledgehop.core.clock import Clock
from ledgehop.core.exp_share import ExpShare
from ledgehop.core.seeker import Seeker
from ledgehop.games.gen1.actions.computer import Computer
from ledgehop.games.gen1.actions.keyboard import Keyboard
from ledgehop.games.gen1.actions.menus import Menus
from ledgehop.games.gen1.actions.options import Options
from ledgehop.games.gen1.actions.orders import BattleOrders
from ledgehop.games.gen1.actions.pad import Pad
from ledgehop.games.gen1.actions.shop import ShopCounter
from ledgehop.games.gen1.actions.slots import SlotMachine
from ledgehop.games.gen1.actions.start_menu import StartMenu
from ledgehop.games.gen1.actions.walking import Walking
from ledgehop.games.gen1.lists import LIMITS
from ledgehop.games.gen1.ram import WORK_RAM
from ledgehop.games.gen1.readings.bag import BagReader
from ledgehop.games.gen1.readings.battle import BattleReader
from ledgehop.games.gen1.readings.field import FieldReader
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.readings.party import PartyReader
from ledgehop.games.gen1.readings.save_lists import SaveLists
from ledgehop.games.gen1.readings.story import StoryReader
from ledgehop.games.gen1.waiting.prompts import PromptReader
from ledgehop.games.gen1.waiting.watcher import Watcher
from ledgehop.games.gen1.world import World


class Gen1Game:
    """A `Game`. Each of its methods is a part's own, so a call costs no detour. A part uses only those before it."""

    limits, work_ram = LIMITS, WORK_RAM
    exp_share: ExpShare | None = None
    seeker: Seeker | None = None

    def __init__(self, clock: Clock, world: World) -> None:
        self.name, self.dex, self.atlas = world.profile.name, world.by_id.dex, world.atlas
        self.rules: Rules = world.rules
        self.keyboard = ascii_letters + world.profile.keyboard_signs
        self.from_save = self.same_dice_after_reset = False

        memory = Memory(clock.emulator, world.profile.ram)
        self.started = memory.started

        save_lists = SaveLists(memory)
        self.box_number, self.damaged = save_lists.box_number, save_lists.damaged

        party = PartyReader(memory, world, save_lists)
        self.party, self.fighters = party.party, party.fighters
        self.boxes, self.owns = party.boxes, party.owns
        self.wiped_out = party.wiped_out

        bag = BagReader(memory, world, save_lists)
        self.bag, self.stored_items = bag.bag, bag.stored_items
        self.bag_room, self.stored_room = bag.bag_room, bag.stored_room
        self.money, self.coins = bag.money, bag.coins

        story = StoryReader(memory, world, save_lists, party)
        self.character_names, self.badges = story.character_names, story.badges
        self.event, self.champion = story.event, story.champion
        self.league_wins, self.milestone = story.league_wins, story.milestone

        field = FieldReader(memory, world)
        self.position, self.facing = field.position, field.facing
        self.travel_mode, self.may_use = field.travel_mode, field.may_use
        self.present, self.actors = field.present, field.actors
        self.cleared, self.strong = field.cleared, field.strong
        self.repel_steps, self.home = field.repel_steps, field.home
        self.fly_targets, self.escape_to = field.fly_targets, field.escape_to

        battle = BattleReader(memory, world, save_lists, party, bag, field)
        self.team, self.in_battle = battle.team, battle.in_battle
        self.battle = battle.battle

        watcher = Watcher(clock, memory, world)
        self.idle, self.listen, self.listeners = watcher.idle, watcher.listen, watcher.listeners

        prompts = PromptReader(memory, world, party, field, watcher)
        self.wait, self.prompt = prompts.wait, prompts.prompt

        pad = Pad(memory, watcher)
        self.advance, self.soft_reset = pad.advance, pad.soft_reset

        walking = Walking(memory, save_lists, field, watcher, pad, world.profile)
        self.walk, self.face = walking.walk, walking.face
        self.interact, self.push = walking.interact, walking.push

        menus = Menus(memory, save_lists, bag, watcher, prompts, pad, self._may_sort_bag)
        self.choose, self.set_quantity = menus.choose, menus.set_quantity

        keyboard = Keyboard(memory, pad, menus)
        self.enter_name = keyboard.enter_name

        options = Options(memory, watcher, pad, menus)
        self.options, self.hurry = options.options, options.hurry
        self.set_options, self.start = options.set_options, options.start

        orders = BattleOrders(memory, save_lists, battle, watcher, pad, menus)
        self.order, self.send_out = orders.order, orders.send_out
        self.learn = orders.learn

        shop = ShopCounter(save_lists, prompts, pad, menus)
        self.buy, self.sell, self.cancel = shop.buy, shop.sell, shop.cancel

        self.play_slots = SlotMachine(watcher, pad, walking, menus).play_slots

        start_menu = StartMenu(save_lists, party, field, pad, menus, world.profile)
        self.use_item, self.toss = start_menu.use_item, start_menu.toss
        self.use_field_move, self.swap = start_menu.use_field_move, start_menu.swap
        self.save = start_menu.save

        computer = Computer(save_lists, bag, walking, menus, self)
        self.store_items, self.fetch_item = computer.store_items, computer.fetch_item
        self.deposit, self.withdraw = computer.deposit, computer.withdraw
        self.change_box = computer.change_box

        self._world, self._watcher, self._menus = world, watcher, menus

    def _may_sort_bag(self) -> bool:
        """A player's own bag keeps its order."""
        return self._world.profile.select_moves_items and not self.from_save and self.clock.can_press("select")

    def frames(self) -> int:
        return self.clock.frame

    @property
    def clock(self) -> Clock:
        """All parts let time pass on the watcher's clock, so setting another one reaches them all."""
        return self._watcher.clock

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self._watcher.clock = clock
