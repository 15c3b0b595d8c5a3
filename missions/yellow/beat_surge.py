from ledgehop.goals import GiftGoal, GymGoal, TeachGoal

MISSION_NAME = "beat_surge"

GOALS = [
    TeachGoal("Bubblebeam", "Nidoking"),
    GiftGoal("Bicycle", "Clerk", "Bike Shop"),
    GymGoal("Vermilion"),
    TeachGoal("Thunderbolt", "Nidoking", forget="Double Kick"),
]
