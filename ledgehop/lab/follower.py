"""How the jobs of a bench get on, for whoever wants to show it."""

from ledgehop.lab.jobs import Job, Result

__all__ = ["Follower"]


class Follower:
    """This one does nothing. Its methods are called from several threads."""

    def began(self, job: Job) -> None:
        """It was handed to the crew."""

    def restarted(self, job: Job, cause: str) -> None:
        """Its process died or wedged, and another takes over. A cluster's workers do not say."""

    def ended(self, job: Job, result: Result) -> None:
        """Also for a result that the folder held already."""
