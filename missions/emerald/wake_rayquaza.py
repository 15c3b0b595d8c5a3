from ledgehop.goals import (
    BeatTrainerGoal,
    EventCondition,
    GiftGoal,
    InteractGoal,
    NavigateGoal,
    PickUpGoal,
    SuppliesGoal,
)

MISSION_NAME = "wake_rayquaza"

GOALS = [
    SuppliesGoal({"Max Repel": 10, "Hyper Potion": 6}, "Mossdeep"),
    NavigateGoal("Space Center 1F", until=EventCondition("space_center_raided")),
    InteractGoal("Steven", "Space Center 2F", EventCondition("freed_space_center")),
    NavigateGoal("Steven's House", until=EventCondition("got_hm08")),
    PickUpGoal("TM26", "Seafloor Cavern Room 9", optional=True),
    BeatTrainerGoal("Archie", "Seafloor Cavern Room 9"),
    NavigateGoal("Sootopolis City", until=EventCondition("saw_titans_fight")),
    InteractGoal("Steven", "Sootopolis City", EventCondition("led_to_cave_of_origin")),
    InteractGoal(
        "Wallace", "Cave of Origin B1F", EventCondition("wallace_left_for_sky_pillar"), answers=("SKY PILLAR",)
    ),
    InteractGoal("Sleeping Rayquaza", "Sky Pillar Top", EventCondition("rayquaza_awoke")),
    NavigateGoal("Sootopolis City", until=EventCondition("rayquaza_calmed_titans")),
    InteractGoal("Maxie", "Sootopolis City", EventCondition("met_maxie_in_sootopolis")),
    InteractGoal("Archie", "Sootopolis City", EventCondition("archie_and_maxie_left")),
    GiftGoal("HM07", "Wallace", "Sootopolis City"),
]
