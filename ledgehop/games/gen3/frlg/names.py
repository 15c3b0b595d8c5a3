"""The names that the cartridge does not hold: maps and figures, in the order of their numbers.

A map that Red and Blue have too goes by the same name, so that one mission serves all three.
"""

from ledgehop.core.names import title
from ledgehop.games.gen3.numbering import number_maps

_MAP_GROUPS = """
    - - - - - | viridian_forest mt_moon_1f mt_moon_b1f mt_moon_b2f vermilion_dock ss_anne_1f ss_anne_2f ss_anne_3f
    ss_anne_b1f ss_anne_bow ss_anne_kitchen ss_anne_captains_room ss_anne_1f_room_1 ss_anne_1f_room_2
    ss_anne_1f_room_3 ss_anne_1f_room_4 ss_anne_1f_room_5 ss_anne_1f_room_7 ss_anne_2f_room_1 ss_anne_2f_room_2
    ss_anne_2f_room_3 ss_anne_2f_room_4 ss_anne_2f_room_5 ss_anne_2f_room_6 ss_anne_b1f_room_1 ss_anne_b1f_room_2
    ss_anne_b1f_room_3 ss_anne_b1f_room_4 ss_anne_b1f_room_5 ss_anne_1f_room_6 underground_path_route_5
    underground_path_north_south underground_path_route_6 underground_path_route_7 underground_path_west_east
    underground_path_route_8 digletts_cave_route_2 digletts_cave digletts_cave_route_11 victory_road_1f
    victory_road_2f victory_road_3f rocket_hideout_b1f rocket_hideout_b2f rocket_hideout_b3f rocket_hideout_b4f
    rocket_hideout_elevator silph_co_1f silph_co_2f silph_co_3f silph_co_4f silph_co_5f silph_co_6f silph_co_7f
    silph_co_8f silph_co_9f silph_co_10f silph_co_11f silph_co_elevator pokemon_mansion_1f pokemon_mansion_2f
    pokemon_mansion_3f pokemon_mansion_b1f safari_zone_center safari_zone_east safari_zone_north safari_zone_west
    safari_zone_center_rest_house safari_zone_east_rest_house safari_zone_north_rest_house
    safari_zone_west_rest_house safari_zone_secret_house cerulean_cave_1f cerulean_cave_2f cerulean_cave_b1f
    loreleis_room brunos_room agathas_room lances_room champions_room hall_of_fame rock_tunnel_1f rock_tunnel_b1f
    seafoam_islands_1f seafoam_islands_b1f seafoam_islands_b2f seafoam_islands_b3f seafoam_islands_b4f
    pokemon_tower_1f pokemon_tower_2f pokemon_tower_3f pokemon_tower_4f pokemon_tower_5f pokemon_tower_6f
    pokemon_tower_7f power_plant mt_ember_ruby_path_b4f mt_ember_exterior mt_ember_summit_path_1f
    mt_ember_summit_path_2f mt_ember_summit_path_3f mt_ember_summit mt_ember_ruby_path_b5f mt_ember_ruby_path_1f
    mt_ember_ruby_path_b1f mt_ember_ruby_path_b2f mt_ember_ruby_path_b3f mt_ember_ruby_path_b1f_stairs
    mt_ember_ruby_path_b2f_stairs berry_forest icefall_cave_entrance icefall_cave_1f icefall_cave_b1f
    icefall_cave_back rocket_warehouse dotted_hole_1f dotted_hole_b1f dotted_hole_b2f dotted_hole_b3f
    dotted_hole_b4f dotted_hole_sapphire_room pattern_bush altering_cave | navel_rock_exterior trainer_tower_1f
    trainer_tower_2f trainer_tower_3f trainer_tower_4f trainer_tower_5f trainer_tower_6f trainer_tower_7f
    trainer_tower_8f trainer_tower_roof trainer_tower_lobby trainer_tower_elevator lost_cave_entrance
    lost_cave_room_1 lost_cave_room_2 lost_cave_room_3 lost_cave_room_4 lost_cave_room_5 lost_cave_room_6
    lost_cave_room_7 lost_cave_room_8 lost_cave_room_9 lost_cave_room_10 lost_cave_room_11 lost_cave_room_12
    lost_cave_room_13 lost_cave_room_14 tanoby_ruins_monean_chamber tanoby_ruins_liptoo_chamber
    tanoby_ruins_weepth_chamber tanoby_ruins_dilford_chamber tanoby_ruins_scufib_chamber tanoby_ruins_rixy_chamber
    tanoby_ruins_viapois_chamber dunsparce_tunnel sevault_canyon_tanoby_key navel_rock_1f navel_rock_summit
    navel_rock_base navel_rock_summit_path_2f navel_rock_summit_path_3f navel_rock_summit_path_4f
    navel_rock_summit_path_5f navel_rock_base_path_b1f navel_rock_base_path_b2f navel_rock_base_path_b3f
    navel_rock_base_path_b4f navel_rock_base_path_b5f navel_rock_base_path_b6f navel_rock_base_path_b7f
    navel_rock_base_path_b8f navel_rock_base_path_b9f navel_rock_base_path_b10f navel_rock_base_path_b11f
    navel_rock_b1f navel_rock_fork birth_island_exterior kindle_road_ember_spa birth_island_harbor navel_rock_harbor
    | pallet_town viridian_city pewter_city cerulean_city lavender_town vermilion_city celadon_city fuchsia_city
    cinnabar_island indigo_plateau saffron_city - one_island two_island three_island four_island five_island
    seven_island six_island route_1 route_2 route_3 route_4 route_5 route_6 route_7 route_8 route_9 route_10
    route_11 route_12 route_13 route_14 route_15 route_16 route_17 route_18 route_19 route_20 route_21
    route_21_south route_22 route_23 route_24 route_25 kindle_road treasure_beach cape_brink bond_bridge
    three_island_port - - - - resort_gorgeous water_labyrinth five_island_meadow memorial_pillar outcast_island
    green_path water_path ruin_valley trainer_tower sevault_canyon_entrance sevault_canyon tanoby_ruins |
    reds_house_1f reds_house_2f blues_house oaks_lab | viridian_nickname_house viridian_gym viridian_school_house
    viridian_mart viridian_pokecenter viridian_pokecenter_2f | museum_1f museum_2f pewter_gym pewter_mart
    pewter_nidoran_house pewter_pokecenter pewter_pokecenter_2f pewter_speech_house | cerulean_badge_house
    cerulean_trashed_house cerulean_trade_house cerulean_pokecenter cerulean_pokecenter_2f cerulean_gym bike_shop
    cerulean_mart cerulean_house_4 cerulean_house_5 | lavender_pokecenter lavender_pokecenter_2f mr_fujis_house
    lavender_cubone_house name_raters_house lavender_mart | vermilion_old_rod_house vermilion_pokecenter
    vermilion_pokecenter_2f pokemon_fan_club vermilion_trade_house vermilion_mart vermilion_gym
    vermilion_pidgey_house | celadon_mart_1f celadon_mart_2f celadon_mart_3f celadon_mart_4f celadon_mart_5f
    celadon_mart_roof celadon_mart_elevator celadon_mansion_1f celadon_mansion_2f celadon_mansion_3f
    celadon_mansion_roof celadon_mansion_roof_house celadon_pokecenter celadon_pokecenter_2f game_corner
    game_corner_prize_room celadon_gym celadon_diner celadon_chief_house celadon_hotel | safari_zone_gate
    fuchsia_mart fuchsia_meeting_room fuchsia_gym fuchsia_bills_grandpas_house fuchsia_pokecenter
    fuchsia_pokecenter_2f wardens_house fuchsia_good_rod_house fuchsia_house_3 | cinnabar_gym cinnabar_lab
    cinnabar_lab_trade_room cinnabar_lab_metronome_room cinnabar_lab_fossil_room cinnabar_pokecenter
    cinnabar_pokecenter_2f cinnabar_mart | indigo_plateau_lobby indigo_plateau_lobby_2f | copycats_house_1f
    copycats_house_2f fighting_dojo saffron_gym saffron_pidgey_house saffron_mart saffron_pokecenter
    saffron_pokecenter_2f mr_psychics_house trainer_fan_club | viridian_forest_south_gate route_2_trade_house
    route_2_gate viridian_forest_north_gate | mt_moon_pokecenter mt_moon_pokecenter_2f | daycare route_5_gate |
    route_6_gate - | route_7_gate | route_8_gate | rock_tunnel_pokecenter rock_tunnel_pokecenter_2f |
    route_11_gate_1f route_11_gate_2f | route_12_gate_1f route_12_gate_2f route_12_super_rod_house |
    route_15_gate_1f route_15_gate_2f | route_16_fly_house route_16_gate_1f route_16_gate_2f | route_18_gate_1f
    route_18_gate_2f | - | route_22_gate | - | bills_house | seven_island_house_room_1 seven_island_house_room_2
    seven_island_mart seven_island_pokecenter seven_island_pokecenter_2f - seven_island_harbor |
    one_island_pokecenter one_island_pokecenter_2f one_island_house_1 one_island_house_2 one_island_harbor |
    two_island_joyful_game_corner two_island_house two_island_pokecenter two_island_pokecenter_2f two_island_harbor
    | three_island_house_1 three_island_pokecenter three_island_pokecenter_2f three_island_mart three_island_house_2
    three_island_house_3 three_island_house_4 three_island_house_5 | four_island_pokemon_day_care
    four_island_pokecenter four_island_pokecenter_2f four_island_house_1 four_island_loreleis_house
    four_island_harbor four_island_house_2 four_island_mart | five_island_pokecenter five_island_pokecenter_2f
    five_island_harbor five_island_house_1 five_island_house_2 | six_island_pokecenter six_island_pokecenter_2f
    six_island_harbor six_island_house six_island_mart | three_island_harbor | resort_gorgeous_house |
    cape_brink_house | water_path_house_1 water_path_house_2 | sevault_canyon_house
"""
_FIGURES = """
    player player player player player player player player player player player player player player player player
    little_boy little_girl youngster boy bug_catcher sitting_boy lass woman crush_girl man rocker fat_man woman
    beauty balding_man woman old_man old_man old_man old_woman tuber tuber tuber camper picnicker cooltrainer
    cooltrainer swimmer swimmer swimmer swimmer worker worker rocket rocket gameboy_kid poke_maniac biker black_belt
    scientist hiker fisher channeler chef policeman gentleman sailor captain nurse link_receptionist
    link_receptionist receptionist clerk deliveryman attendant oak rival bill lance agatha daisy lorelei mr_fuji
    bruno brock misty lt_surge erika koga sabrina blaine giovanni mom celio host gym_guide ball town_map pokedex
    tree rock boulder fossil ruby sapphire old_amber gym_sign sign trainer_tips clipboard meteorite lapras_doll
    seagallop snorlax spearow cubone poliwrath clefairy pidgeot jigglypuff pidgey chansey omanyte kangaskhan pikachu
    psyduck nidoran nidoran nidorino meowth seel voltorb slowpoke slowbro machop wigglytuff doduo fearow machoke
    lapras zapdos moltres articuno mewtwo mew entei suicune raikou lugia ho_oh celebi kabuto deoxys deoxys deoxys
    ss_anne
"""

MAP_NAMES = number_maps(_MAP_GROUPS)
FIGURE_NAMES = tuple(map(title, _FIGURES.split()))
