from indexer.metadata.bodies.schedule import read_schedule

EDT = """<schedule:Schedule xmlns:schedule="http://g5.1c.ru/v8/dt/schedule" beginDate="0001-01-01"
  endDate="2031-04-09" daysRepeatPeriod="1" beginTime="02:30:00" endTime="00:00:00" weeksPeriod="1" dayInMonth="-1">
<weekDays>Mon</weekDays><weekDays>Sun</weekDays><months>Dec</months>
<dailySchedules beginTime="14:00:00" repeatPeriodInDay="600"/>
</schedule:Schedule>"""

DESIGNER = """<JobSchedule xmlns="http://v8.1c.ru/8.3/xcf/extrnprops" xmlns:ent="http://v8.1c.ru/8.1/data/enterprise">
<Schedule BeginDate="0001-01-01" EndDate="2031-04-09" BeginTime="02:30:00" EndTime="00:00:00" RepeatPause="0"
  DayInMonth="-1" WeeksPeriod="1" DaysRepeatPeriod="1">
<ent:WeekDays>1 7</ent:WeekDays><ent:Months>12</ent:Months>
<ent:DetailedDailySchedules BeginTime="14:00:00" RepeatPeriodInDay="600" WeeksPeriod="1"><ent:WeekDays/>
</ent:DetailedDailySchedules></Schedule></JobSchedule>"""


def test_the_formats_give_one_schedule():
    schedule = read_schedule(EDT)
    assert schedule == read_schedule(DESIGNER)
    assert (schedule.begin_date, schedule.end_date) == ("", "2031-04-09")
    assert (schedule.begin_time, schedule.end_time) == ("02:30:00", "")
    assert (schedule.week_days, schedule.months, schedule.day_in_month) == ((1, 7), (12,), -1)
    assert [(part.begin_time, part.repeat_period_in_day) for part in schedule.daily] == [("14:00:00", 600)]
