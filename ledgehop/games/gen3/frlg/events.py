"""Story flags and scenes by name. An event that Red and Blue have too goes by the same name."""

from ledgehop.games.gen3.frlg.memory import FLAGS
from ledgehop.games.gen3.frlg.sevii import SEVII_EVENTS
from ledgehop.games.gen3.profile import scene

SILPH_DOORS = {2: 2, 3: 2, 4: 2, 5: 3, 6: 1, 7: 3, 8: 1, 9: 4, 10: 1, 11: 1}
"""How many each floor has."""


def silph_doors(floor: int) -> list[str]:
    count = SILPH_DOORS[floor]
    return [f"silph_co_{floor}_unlocked_door{number if count > 1 else ''}" for number in range(1, count + 1)]


EVENTS = {
    "oak_asked_to_choose_mon": scene(0x4055, 2), "got_starter": 0x828, "battled_rival_in_oaks_lab": 0x258,
    "got_potion_sample": 0x230, "got_oaks_parcel": scene(0x4057, 1), "oak_got_parcel": scene(0x4057, 2),
    "got_pokedex": 0x829, "saw_catching_lesson": scene(0x4051, 2), "beat_route22_rival_1st_battle": scene(0x4054, 2),
    "beat_brock": 0x4B0, "got_tm39": 0x254, "got_running_shoes": 0x82F, "bought_magikarp": 0x249,
    "beat_mt_moon_exit_super_nerd": scene(0x408B, 1), "got_dome_fossil": 0x272, "got_helix_fossil": 0x273,
    "learnt_mega_punch": 0x2C4, "learnt_mega_kick": 0x2C5,
    "got_old_amber": 0x25E, "beat_cerulean_rival": scene(0x4052, 1), "beat_route24_rocket": scene(0x406B, 1),
    "bill_said_use_cell_separator": 0x032, "met_bill": 0x233, "got_ss_ticket": 0x234,
    "beat_cerulean_rocket_thief": scene(0x407D, 1), "beat_misty": 0x4B1, "got_tm03": 0x297, "got_old_rod": 0x240,
    "got_bike_voucher": 0x241, "got_bicycle": 0x271, "got_vs_seeker": 0x292,
    "got_exp_share": 0x256, "beat_ss_anne_rival": scene(0x405B, 1),
    "got_hm01": 0x237, "ss_anne_left": scene(0x407E, 2), "1st_lock_opened": 0x001, "2nd_lock_opened": 0x264,
    "beat_lt_surge": 0x4B2, "got_tm34": 0x231, "got_hm05": 0x23B, "got_itemfinder": 0x252, "got_tea": 0x2A6,
    "got_eevee": 0x263, "got_coin_case": 0x243, "got_hm02": 0x238, "beat_erika": 0x4B3, "got_tm19": 0x293,
    "found_rocket_hideout": 0x26D, "beat_rocket_hideout_1_trainer_4": FLAGS.trainers + 362,
    "beat_rocket_hideout_4_trainer_0": FLAGS.trainers + 366, "beat_rocket_hideout_4_trainer_1": FLAGS.trainers + 367,
    "rocket_dropped_lift_key": FLAGS.trainers + 368, "got_lift_key": 0x2A5,
    "beat_rocket_hideout_giovanni": FLAGS.trainers + 348, "beat_pokemon_tower_rival": scene(0x405D, 1),
    "beat_ghost_marowak": scene(0x4059, 1), "rescued_mr_fuji": 0x23C, "got_poke_flute": 0x23D,
    "beat_route12_snorlax": 0x054, "beat_route16_snorlax": 0x080, "got_good_rod": 0x244, "got_super_rod": 0x255,
    "in_safari_zone": 0x800, "got_hm03": 0x239, "got_hm04": 0x23A, "beat_koga": 0x4B4, "got_tm06": 0x259,
    "gave_saffron_guards_drink": scene(0x4062, 1), "got_tm29": 0x245, "beat_silph_co_rival": scene(0x405C, 1),
    "got_card_key": 0x192,
    "got_lapras": 0x246, "beat_silph_co_giovanni": scene(0x4060, 1), "got_master_ball": 0x250, "beat_sabrina": 0x4B5,
    "got_tm04": 0x29A, "mansion_switch_on": 0x26C, "got_secret_key": 0x1A8, "beat_blaine": 0x4B6, "got_tm38": 0x24E,
    "finished_sevii_detour": 0x2A1, "got_hm06": 0x2EF, "beat_viridian_gym_giovanni": 0x4B7, "got_tm26": 0x298,
    "beat_route22_rival_2nd_battle": scene(0x4054, 4), "victory_road_1_boulder_on_switch": scene(0x4064, 100),
    "victory_road_2_boulder_on_switch1": scene(0x4065, 100), "victory_road_2_boulder_on_switch2": scene(0x4066, 100),
    "victory_road_3_boulder_on_switch1": scene(0x4067, 100), "victory_road_3_boulder_on_switch2": 0x059,
    "beat_loreleis_room_trainer_0": 0x4B8, "beat_brunos_room_trainer_0": 0x4B9, "beat_agathas_room_trainer_0": 0x4BA,
    "beat_lance": 0x4BB, "beat_champion_rival": 0x4BC, "got_national_dex": 0x840,
    "delivered_sapphire": 0x844, "declined_sevii_detour": scene(0x4071, 2), "beat_mewtwo": 0x2BC,
    "got_fossil": 0x232, "beat_karate_master": FLAGS.trainers + 317, "got_dojo_prize": 0x278,
    "beat_moltres": 0x2BD, "beat_articuno": 0x2BE, "beat_zapdos": 0x2BF,
    **{f"cinnabar_gym_gate{n}_unlocked": flag for n, flag in enumerate((0x265, *range(0x267, 0x26C)), 1)},
    **{door: flag for flag, door in enumerate((door for floor in SILPH_DOORS for door in silph_doors(floor)), 0x27A)},
    **SEVII_EVENTS,
}  # fmt: skip
