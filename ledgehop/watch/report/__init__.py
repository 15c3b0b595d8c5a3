"""A run's report: one page that explains it."""

from ledgehop.watch.report.page import write_report

__all__ = ["write_report"]
