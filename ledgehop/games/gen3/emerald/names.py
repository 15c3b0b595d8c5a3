"""The names that the cartridge does not hold: maps and figures, in the order of their numbers."""

from ledgehop.core.names import title
from ledgehop.games.gen3.numbering import number_maps

_MAP_GROUPS = """
    petalburg_city slateport_city mauville_city rustboro_city fortree_city lilycove_city mossdeep_city
    sootopolis_city ever_grande_city littleroot_town oldale_town dewford_town lavaridge_town fallarbor_town
    verdanturf_town pacifidlog_town route_101 route_102 route_103 route_104 route_105 route_106 route_107 route_108
    route_109 route_110 route_111 route_112 route_113 route_114 route_115 route_116 route_117 route_118 route_119
    route_120 route_121 route_122 route_123 route_124 route_125 route_126 route_127 route_128 route_129 route_130
    route_131 route_132 route_133 route_134 underwater_route_124 underwater_route_126 underwater_route_127
    underwater_route_128 underwater_route_129 underwater_route_105 underwater_route_125 | brendans_house_1f
    brendans_house_2f mays_house_1f mays_house_2f birchs_lab | oldale_house_1 oldale_house_2 oldale_pokecenter
    oldale_pokecenter_2f oldale_mart | dewford_house_1 dewford_pokecenter dewford_pokecenter_2f dewford_gym
    dewford_hall dewford_house_2 | lavaridge_herb_shop lavaridge_gym_1f lavaridge_gym_b1f lavaridge_house
    lavaridge_mart lavaridge_pokecenter lavaridge_pokecenter_2f | fallarbor_mart fallarbor_battle_tent_lobby
    fallarbor_battle_tent_corridor fallarbor_battle_tent_battle_room fallarbor_pokecenter fallarbor_pokecenter_2f
    fallarbor_cozmos_house fallarbor_move_relearners_house | verdanturf_battle_tent_lobby
    verdanturf_battle_tent_corridor verdanturf_battle_tent_battle_room verdanturf_mart verdanturf_pokecenter
    verdanturf_pokecenter_2f verdanturf_wandas_house verdanturf_friendship_raters_house verdanturf_house |
    pacifidlog_pokecenter pacifidlog_pokecenter_2f pacifidlog_house_1 pacifidlog_house_2 pacifidlog_house_3
    pacifidlog_house_4 pacifidlog_house_5 | petalburg_wallys_house petalburg_gym petalburg_house_1 petalburg_house_2
    petalburg_pokecenter petalburg_pokecenter_2f petalburg_mart | sterns_shipyard_1f sterns_shipyard_2f
    slateport_battle_tent_lobby slateport_battle_tent_corridor slateport_battle_tent_battle_room
    slateport_name_raters_house slateport_pokemon_fan_club oceanic_museum_1f oceanic_museum_2f slateport_harbor
    slateport_house slateport_pokecenter slateport_pokecenter_2f slateport_mart | mauville_gym mauville_bike_shop
    mauville_house_1 mauville_game_corner mauville_house_2 mauville_pokecenter mauville_pokecenter_2f mauville_mart
    | devon_corp_1f devon_corp_2f devon_corp_3f rustboro_gym rustboro_pokemon_school rustboro_pokecenter
    rustboro_pokecenter_2f rustboro_mart rustboro_flat_1_1f rustboro_flat_1_2f rustboro_house_1
    rustboro_cutters_house rustboro_house_2 rustboro_flat_2_1f rustboro_flat_2_2f rustboro_flat_2_3f
    rustboro_house_3 | fortree_house_1 fortree_gym fortree_pokecenter fortree_pokecenter_2f fortree_mart
    fortree_house_2 fortree_house_3 fortree_house_4 fortree_house_5 fortree_decoration_shop |
    lilycove_cove_lily_motel_1f lilycove_cove_lily_motel_2f lilycove_museum_1f lilycove_museum_2f
    lilycove_contest_lobby lilycove_contest_hall lilycove_pokecenter lilycove_pokecenter_2f -
    lilycove_pokemon_trainer_fan_club lilycove_harbor lilycove_move_deleters_house lilycove_house_1 lilycove_house_2
    lilycove_house_3 lilycove_house_4 lilycove_department_store_1f lilycove_department_store_2f
    lilycove_department_store_3f lilycove_department_store_4f lilycove_department_store_5f
    lilycove_department_store_rooftop lilycove_department_store_elevator | mossdeep_gym mossdeep_house_1
    mossdeep_house_2 mossdeep_pokecenter mossdeep_pokecenter_2f mossdeep_mart mossdeep_house_3 stevens_house
    mossdeep_house_4 space_center_1f space_center_2f mossdeep_game_corner_1f mossdeep_game_corner_b1f |
    sootopolis_gym_1f sootopolis_gym_b1f sootopolis_pokecenter sootopolis_pokecenter_2f sootopolis_mart
    sootopolis_house_1 sootopolis_house_2 sootopolis_house_3 sootopolis_house_4 sootopolis_house_5
    sootopolis_house_6 sootopolis_house_7 sootopolis_lotad_and_seedot_house sootopolis_mystery_events_house_1f
    sootopolis_mystery_events_house_b1f | sidneys_room phoebes_room glacias_room drakes_room champions_room hall_1
    hall_2 hall_3 hall_4 hall_5 pokemon_league_1f hall_of_fame ever_grande_pokecenter ever_grande_pokecenter_2f
    pokemon_league_2f | mr_brineys_house route_104_pretty_petal_flower_shop | route_111_winstrate_familys_house
    route_111_old_ladys_rest_stop | route_112_cable_car_station mt_chimney_cable_car_station |
    route_114_fossil_maniacs_house route_114_fossil_maniacs_tunnel route_114_lanettes_house |
    route_116_tunnelers_rest_house | route_117_pokemon_day_care | route_121_safari_zone_entrance |
    meteor_falls_1f_1r meteor_falls_1f_2r meteor_falls_b1f_1r meteor_falls_b1f_2r rusturf_tunnel
    underwater_sootopolis_city desert_ruins granite_cave_1f granite_cave_b1f granite_cave_b2f
    granite_cave_stevens_room petalburg_woods mt_chimney jagged_pass fiery_path mt_pyre_1f mt_pyre_2f mt_pyre_3f
    mt_pyre_4f mt_pyre_5f mt_pyre_6f mt_pyre_exterior mt_pyre_summit aqua_hideout_1f aqua_hideout_b1f
    aqua_hideout_b2f underwater_seafloor_cavern seafloor_cavern_entrance seafloor_cavern_room_1
    seafloor_cavern_room_2 seafloor_cavern_room_3 seafloor_cavern_room_4 seafloor_cavern_room_5
    seafloor_cavern_room_6 seafloor_cavern_room_7 seafloor_cavern_room_8 seafloor_cavern_room_9
    cave_of_origin_entrance cave_of_origin_1f - - - cave_of_origin_b1f victory_road_1f victory_road_b1f
    victory_road_b2f shoal_cave_low_tide_entrance_room shoal_cave_low_tide_inner_room
    shoal_cave_low_tide_stairs_room shoal_cave_low_tide_lower_room shoal_cave_high_tide_entrance_room
    shoal_cave_high_tide_inner_room new_mauville_entrance new_mauville_inside abandoned_ship_deck
    abandoned_ship_corridors_1f abandoned_ship_rooms_1f abandoned_ship_corridors_b1f abandoned_ship_rooms_b1f
    abandoned_ship_rooms_2_b1f abandoned_ship_underwater_1 abandoned_ship_room_b1f abandoned_ship_rooms_2_1f
    abandoned_ship_captains_office abandoned_ship_underwater_2 abandoned_ship_hidden_floor_corridors
    abandoned_ship_hidden_floor_rooms island_cave ancient_tomb underwater_route_134 underwater_sealed_chamber
    sealed_chamber_outer_room sealed_chamber_inner_room scorched_slab - - - sky_pillar_entrance sky_pillar_outside
    sky_pillar_1f sky_pillar_2f sky_pillar_3f sky_pillar_4f shoal_cave_low_tide_ice_room sky_pillar_5f
    sky_pillar_top magma_hideout_1f magma_hideout_2f_1r magma_hideout_2f_2r magma_hideout_3f_1r magma_hideout_3f_2r
    magma_hideout_4f magma_hideout_3f_3r magma_hideout_2f_3r mirage_tower_1f mirage_tower_2f mirage_tower_3f
    mirage_tower_4f desert_underpass artisan_cave_b1f artisan_cave_1f underwater_marine_cave marine_cave_entrance
    marine_cave_end terra_cave_entrance terra_cave_end altering_cave meteor_falls_stevens_cave | - - - - - - - - - -
    - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - inside_of_truck ss_tidal_corridor
    ss_tidal_lower_deck ss_tidal_rooms - - - - - - - - - - - - - - - - - | safari_zone_northwest safari_zone_north
    safari_zone_southwest safari_zone_south battle_frontier_outside_west battle_frontier_battle_tower_lobby
    battle_frontier_battle_tower_elevator battle_frontier_battle_tower_corridor
    battle_frontier_battle_tower_battle_room southern_island_exterior southern_island_interior
    safari_zone_rest_house safari_zone_northeast safari_zone_southeast battle_frontier_outside_east
    battle_frontier_battle_tower_multi_partner_room battle_frontier_battle_tower_multi_corridor
    battle_frontier_battle_tower_multi_battle_room battle_frontier_battle_dome_lobby
    battle_frontier_battle_dome_corridor battle_frontier_battle_dome_pre_battle_room
    battle_frontier_battle_dome_battle_room battle_frontier_battle_palace_lobby
    battle_frontier_battle_palace_corridor battle_frontier_battle_palace_battle_room
    battle_frontier_battle_pyramid_lobby battle_frontier_battle_pyramid_floor battle_frontier_battle_pyramid_top
    battle_frontier_battle_arena_lobby battle_frontier_battle_arena_corridor
    battle_frontier_battle_arena_battle_room battle_frontier_battle_factory_lobby
    battle_frontier_battle_factory_pre_battle_room battle_frontier_battle_factory_battle_room
    battle_frontier_battle_pike_lobby battle_frontier_battle_pike_corridor
    battle_frontier_battle_pike_three_path_room battle_frontier_battle_pike_room_normal
    battle_frontier_battle_pike_room_final battle_frontier_battle_pike_room_wild_mons battle_frontier_ranking_hall
    battle_frontier_lounge_1 battle_frontier_exchange_service_corner battle_frontier_lounge_2
    battle_frontier_lounge_3 battle_frontier_lounge_4 battle_frontier_scotts_house battle_frontier_lounge_5
    battle_frontier_lounge_6 battle_frontier_lounge_7 battle_frontier_reception_gate battle_frontier_lounge_8
    battle_frontier_lounge_9 battle_frontier_pokecenter battle_frontier_pokecenter_2f battle_frontier_mart
    faraway_island_entrance faraway_island_interior birth_island_exterior birth_island_harbor trainer_hill_entrance
    trainer_hill_1f trainer_hill_2f trainer_hill_3f trainer_hill_4f trainer_hill_roof navel_rock_exterior
    navel_rock_harbor navel_rock_entrance navel_rock_b1f navel_rock_fork navel_rock_up_1 navel_rock_up_2
    navel_rock_up_3 navel_rock_up_4 navel_rock_top navel_rock_down_01 navel_rock_down_02 navel_rock_down_03
    navel_rock_down_04 navel_rock_down_05 navel_rock_down_06 navel_rock_down_07 navel_rock_down_08
    navel_rock_down_09 navel_rock_down_10 navel_rock_down_11 navel_rock_bottom trainer_hill_elevator | - - |
    route_109_seashore_house | route_110_trick_house_entrance route_110_trick_house_end
    route_110_trick_house_corridor route_110_trick_house_puzzle_1 route_110_trick_house_puzzle_2
    route_110_trick_house_puzzle_3 route_110_trick_house_puzzle_4 route_110_trick_house_puzzle_5
    route_110_trick_house_puzzle_6 route_110_trick_house_puzzle_7 route_110_trick_house_puzzle_8
    route_110_seaside_cycling_road_north_entrance route_110_seaside_cycling_road_south_entrance |
    route_113_glass_workshop | route_123_berry_masters_house | weather_institute_1f weather_institute_2f
    route_119_house | route_124_diving_treasure_hunters_house
"""
_FIGURES = """
    player player player player quinty_plump ninja_boy twin boy girl boy girl little_boy little_girl boy girl
    rich_boy woman fat_man pokefan man woman expert expert man woman pokefan woman cook link_receptionist old_man
    old_woman camper picnicker man woman youngster bug_catcher psychic school_kid maniac hex_maniac rayquaza swimmer
    swimmer black_belt beauty scientist lass gentleman sailor fisherman triathlete triathlete tuber tuber hiker
    triathlete triathlete nurse ball berry_tree berry_tree berry_tree player birch man man reporter reporter bard
    anabel tucker greta spenser noland lucy doll doll doll doll doll doll tree clerk rooftop_sale_woman teala rock
    boulder boat player player player player player truck vigoroth vigoroth bag zigzagoon artist rival rival rival
    rival rival rival rival rival rival rival cameraman player player moving_box cable_car scientist devon_employee
    grunt grunt grunt grunt sidney phoebe glacia drake roxanne brawly wattson flannery norman winona liza tate
    wallace steven wally little_boy player player hot_springs_old_woman ss_tidal submarine_shadow doll doll doll
    doll doll doll doll doll doll doll doll doll doll doll doll doll doll doll doll doll doll doll doll doll doll
    cushion cushion cushion cushion cushion cushion cushion cushion cushion cushion doll doll doll doll doll doll
    doll doll doll doll latias latios gameboy_kid contest_judge player player player player archie maxie kyogre
    groudon fossil regirock regice registeel skitty kecleon kyogre groudon rayquaza zigzagoon pikachu azumarill
    wingull shadow tuber azurill mom player player juan scott poochyena kyogre groudon mystery_gift_man
    trick_house_statue kirlia dusclops union_room_nurse sudowoodo mew red leaf deoxys deoxys_triangle brandon player
    player lugia ho_oh
"""

MAP_NAMES = number_maps(_MAP_GROUPS)
FIGURE_NAMES = tuple(map(title, _FIGURES.split()))
