from ledgehop.goals import GiftGoal, GymGoal, TeachGoal

MISSION_NAME = "beat_surge"

GOALS = [
    TeachGoal("Bubblebeam", "Nidoking", forget="Water Gun"),
    GiftGoal("Bicycle", "Clerk", "Bike Shop"),
    GymGoal("Vermilion"),
    TeachGoal("Thunderbolt", "Nidoking"),
]
