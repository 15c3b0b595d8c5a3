from ledgehop.goals import BeatTrainerGoal, CarrierGoal, EventCondition, GymGoal, HealGoal, InteractGoal

MISSION_NAME = "beat_winona"

GOALS = [
    InteractGoal("Shelly", "Weather Institute 2F", EventCondition("freed_weather_institute")),
    BeatTrainerGoal("Rival", "Route 119"),
    CarrierGoal("Fly", target_map="Route 119"),
    HealGoal("Fortree"),
    InteractGoal("Steven", "Route 120", EventCondition("got_devon_scope")),
    GymGoal("Fortree"),
]
