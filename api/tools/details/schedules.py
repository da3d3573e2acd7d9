"""A job's schedule in words."""

from indexer.metadata.bodies.schedule import MONTHS, WEEK_DAYS, Schedule


def schedule_text(schedule: Schedule) -> str:
    days, weeks = schedule.days_repeat_period, schedule.weeks_period
    parts = [
        {0: "one day only", 1: "every day"}.get(days, f"every {days} days"),
        f"every {weeks} weeks" if weeks > 1 else "",
        _among("on", schedule.week_days, WEEK_DAYS),
        _place("day", schedule.day_in_month),
        _place("week", schedule.week_day_in_month),
        _among("in", schedule.months, MONTHS),
        schedule.begin_date and f"starting {schedule.begin_date}",
        schedule.end_date and f"ending {schedule.end_date}",
        _times(schedule),
        *(f"daily part: {_times(part) or 'all day'}" for part in schedule.daily),
    ]
    return "; ".join(filter(None, parts))


def _times(schedule: Schedule) -> str:
    phrases = {
        "from {}": schedule.begin_time,
        "until {}": schedule.end_time,
        "every {} s": schedule.repeat_period_in_day,
        "with a pause of {} s": schedule.repeat_pause,
        "stopped at {}": schedule.completion_time,
        "stopped after {} s": schedule.completion_interval,
    }
    return ", ".join(phrase.format(value) for phrase, value in phrases.items() if value)


def _among(word: str, numbers: tuple[int, ...], names: tuple[str, ...]) -> str:
    return f"{word} {', '.join(names[number - 1] for number in numbers)}" if 0 < len(numbers) < len(names) else ""


def _place(unit: str, number: int) -> str:
    return f"{unit} {abs(number)} from the month's {'start' if number > 0 else 'end'}" if number else ""
