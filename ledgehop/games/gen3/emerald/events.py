"""Story flags and scenes by name."""

from ledgehop.games.gen3.emerald.offers import OFFER_EVENTS
from ledgehop.games.gen3.emerald.puzzles import PUZZLE_EVENTS
from ledgehop.games.gen3.profile import scene

EVENTS = {
    "moved_in": scene(0x4092, 4), "set_wall_clock": scene(0x4092, 6), "watched_gym_report": scene(0x4092, 7),
    "met_rival": scene(0x4050, 1), "heard_birch_call_for_help": scene(0x4060, 2), "got_starter": 0x860,
    "beat_route103_rival": 0x082, "got_pokedex": 0x074, "got_running_shoes": 0x8C0,
    "saw_catching_lesson": scene(0x4085, 2), "beat_petalburg_woods_grunt": scene(0x4098, 1), "got_hm01": 0x089,
    "beat_roxanne": 0x4F0, "devon_goods_stolen": 0x08E, "asked_to_recover_devon_goods": scene(0x405A, 3),
    "recovered_devon_goods": 0x08F, "returned_devon_goods": 0x090, "got_pokenav": 0x0BC,
    "got_match_call": scene(0x405A, 7), "met_rustboro_rival": scene(0x405A, 8), "beat_route104_rival": 0x07D,
    "beat_brawly": 0x4F1, "got_hm05": 0x06D, "delivered_stevens_letter": 0x0BD, "got_exp_share": 0x110,
    "met_dock": 0x094, "delivered_devon_goods": 0x095, "beat_route110_rival": scene(0x4069, 1),
    "beat_mauville_wally": 0x0BE, "got_bicycle": 0x05A, "got_hm06": 0x06B, "beat_wattson": 0x4F2, "got_hm04": 0x06A,
    "meteorite_stolen": scene(0x40BF, 1), "beat_mt_chimney_maxie": 0x08B, "beat_flannery": 0x4F3,
    "got_go_goggles": 0x0DD, "norman_accepts_challenge": scene(0x4085, 6), "beat_norman": 0x4F4, "got_hm03": 0x07A,
    "freed_weather_institute": scene(0x40B3, 1), "got_castform": 0x097, "beat_route119_rival": scene(0x4072, 1),
    "got_hm02": 0x06E, "got_devon_scope": 0x11D, "kecleon_fled_fortree": 0x127, "beat_winona": 0x4F5,
    "beat_lilycove_rival": 0x124, "got_magma_emblem": 0x0D4, "opened_magma_hideout": scene(0x40C8, 2),
    "groudon_awoke": 0x06F, "submarine_stolen": 0x061, "team_aqua_escaped": 0x070, "beat_tate_and_liza": 0x4F6,
    "space_center_raided": scene(0x405D, 2), "freed_space_center": scene(0x409F, 3), "got_hm08": 0x07B,
    "kyogre_awoke": 0x081,
    "saw_titans_fight": scene(0x405E, 2), "led_to_cave_of_origin": 0x133, "wallace_left_for_sky_pillar": 0x137,
    "rayquaza_awoke": scene(0x405E, 5), "rayquaza_calmed_titans": scene(0x40CA, 2), "met_maxie_in_sootopolis": 0x135,
    "archie_and_maxie_left": 0x09E, "got_hm07": 0x138, "beat_juan": 0x4F7, "beat_rayquaza": 0x1C0,
    "beat_victory_road_wally": 0x07E, "reached_pokemon_league": 0x8B4, "admitted_to_league": 0x107,
    "beat_sidney": 0x4FB, "beat_phoebe": 0x4FC, "beat_glacia": 0x4FD, "beat_drake": 0x4FE, "beat_wallace": 0x64F,
    "got_national_dex": 0x896, "opened_regi_tombs": 0x0E4,
    "met_stern_at_harbor": scene(0x4058, 2), "woke_up_a_champion": scene(0x4082, 3),
    "chose_latias_or_latios": scene(0x4082, 4),
    **PUZZLE_EVENTS,
    **OFFER_EVENTS,
}  # fmt: skip
