"""The one loop that answers the game's prompts, the policy that steers it, and the context that carries both."""
