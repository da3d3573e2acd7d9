"""The fields of the tables that the platform derives from an object: slices, balances, turnovers, changes."""

from collections.abc import Callable
from typing import NamedTuple

from indexer.metadata.objects import MetadataObject
from indexer.query.fields import Field, Lookup, full_name, linked, listed, own_field, own_fields, setting, suffixed
from indexer.query.standard_fields import holds, standard_fields


class Owner(NamedTuple):
    obj: MetadataObject
    main: list[Field]  # the fields of its main table
    common: list[Field]  # of those, the common attributes
    lookup: Lookup


_SIDES = "Dr/Дт Cr/Кт"
_PERIODS = """
    Second/Секунда Minute/Минута Hour/Час Day/День Week/Неделя TenDays/Декада Month/Месяц Quarter/Квартал
    HalfYear/Полугодие Year/Год"""
_SCHEDULE_PERIODS = """
    ActionPeriod/ПериодДействия ActualActionPeriod/ФактическийПериодДействия BasePeriod/БазовыйПериод
    RegistrationPeriod/ПериодРегистрации"""
_EDGES = (("Opening", "Начальный"), ("Closing", "Конечный"))


def _keys(owner: Owner) -> list[Field]:
    return own_fields(owner.obj, "Dimension") + owner.common


def _resources(owner: Owner, suffixes: str) -> list[Field]:
    return suffixed(own_fields(owner.obj, "Resource"), suffixes)


def _periods(owner: Owner) -> list[Field]:
    period, *record = standard_fields(owner.obj, "Period Recorder LineNumber")
    units = (pair.split("/") for pair in _PERIODS.split())
    return [period, *record, *(period._replace(name=f"{en}Period", russian=f"Период{ru}") for en, ru in units)]


def _changes(owner: Owner) -> list[Field]:
    obj = owner.obj
    if any(known.name == "Ref" for known in owner.main):
        keys = standard_fields(obj, "Ref")
    elif obj.kind != "Constant" and holds(obj, "recorded"):
        keys = standard_fields(obj, "Recorder")
    else:
        keys = [known for known in owner.main if known.name == "Period"] + own_fields(obj, "Dimension")
    return standard_fields(obj, "Node MessageNo") + keys + owner.common


def _turnovers(owner: Owner) -> list[Field]:
    flows = "Turnover/Оборот Receipt/Приход Expense/Расход" if holds(owner.obj, "balances") else "Turnover/Оборот"
    return _periods(owner) + _keys(owner) + _resources(owner, flows)


def _balance_and_turnovers(owner: Owner) -> list[Field]:
    return _turnovers(owner) + _resources(owner, "OpeningBalance/НачальныйОстаток ClosingBalance/КонечныйОстаток")


def accounting_records(obj: MetadataObject) -> list[Field]:
    """With correspondence, the account and all that is not on balance comes once for each side."""
    account = standard_fields(obj, "Account")
    members = [child for child in obj.children if child.kind in ("Dimension", "Resource")]
    if not setting(obj, "correspondence") and not obj.adopted:
        return account + [own_field(member, full_name(obj)) for member in members]
    fields = suffixed(account, _SIDES)
    for member in members:
        plain = [own_field(member, full_name(obj))]
        fields += plain if setting(member, "balance") else suffixed(plain, _SIDES)
    return fields


def _ext_dimensions(owner: Owner, pattern: str, russian: str, of_types: bool = False) -> list[Field]:
    """Numbered fields, as many as the chart of accounts allows."""
    fields = []
    for chart in linked(owner.obj, "chartOfAccounts", owner.lookup):
        count = setting(chart, "maxExtDimensionCount")
        word = "ChartOfCharacteristicTypesRef" if of_types else "Characteristic"
        types = tuple(f"{word}.{name.partition('.')[2]}" for name in listed(chart, "extDimensionTypes"))
        for number in range(1, min(count, 50) + 1 if isinstance(count, int) else 0):
            member = f"{full_name(owner.obj)}.StandardAttribute.ExtDimension{'Type' if of_types else ''}{number}"
            fields.append(Field(f"{pattern}{number}", f"{russian}{number}", types, member))
    return fields


def _accounts(owner: Owner) -> list[Field]:
    return standard_fields(owner.obj, "Account") + _ext_dimensions(owner, "ExtDimension", "Субконто") + _keys(owner)


def _sided(*suffixes: str) -> str:
    pairs = (suffix.split("/") for suffix in suffixes)
    return " ".join(f"{en}/{ru} {en}Dr/{ru}Дт {en}Cr/{ru}Кт" for en, ru in pairs)


def _account_balance(owner: Owner) -> list[Field]:
    return _accounts(owner) + _resources(owner, _sided("Balance/Остаток", "SplittedBalance/РазвернутыйОстаток"))


def _account_turnovers(owner: Owner) -> list[Field]:
    fields = _periods(owner) + _accounts(owner) + _resources(owner, _sided("Turnover/Оборот"))
    if holds(owner.obj, "correspondence"):
        fields += [
            account._replace(name="BalancedAccount", russian="КорСчет")
            for account in standard_fields(owner.obj, "Account")
        ]
        fields += _ext_dimensions(owner, "BalancedExtDimension", "КорСубконто")
        fields += suffixed(own_fields(owner.obj, "Dimension"), "Balanced/Кор")
        fields += _resources(owner, _sided("BalancedTurnover/КорОборот"))
    return fields


def _account_balance_and_turnovers(owner: Owner) -> list[Field]:
    suffixes = ["Turnover/Оборот"]
    for english, russian in _EDGES:
        suffixes += [f"{english}Balance/{russian}Остаток", f"{english}SplittedBalance/{russian}РазвернутыйОстаток"]
    return _periods(owner) + _accounts(owner) + _resources(owner, _sided(*suffixes))


def _both_sides(owner: Owner) -> list[Field]:
    """With the fields of no side, which the conditions of these tables use."""
    fields = _accounts(owner) + _ext_dimensions(owner, "ExtDimensionType", "ВидСубконто", of_types=True)
    for english, russian in (side.split("/") for side in _SIDES.split() if holds(owner.obj, "correspondence")):
        fields += _ext_dimensions(owner, f"ExtDimension{english}", f"Субконто{russian}")
        fields += _ext_dimensions(owner, f"ExtDimensionType{english}", f"ВидСубконто{russian}", of_types=True)
    return fields


def _dr_cr_turnovers(owner: Owner) -> list[Field]:
    keys = [known for known in accounting_records(owner.obj) if ".Resource." not in known.member]
    return _periods(owner) + keys + _both_sides(owner) + _resources(owner, _sided("Turnover/Оборот"))


def _ext_dimension_values(owner: Owner) -> list[Field]:
    fields = standard_fields(owner.obj, "Period Recorder LineNumber PointInTime RecordType") + owner.common
    fields += [first._replace(name="Value", russian="Значение") for first in _ext_dimensions(owner, "", "")[:1]]
    kinds = _ext_dimensions(owner, "", "", of_types=True)
    return fields + [first._replace(name="Type", russian="Вид") for first in kinds[:1]]


def _schedule_data(owner: Owner) -> list[Field]:
    schedules = linked(owner.obj, "schedule", owner.lookup)
    values = [value for schedule in schedules for value in own_fields(schedule, "Resource")]
    return owner.main + suffixed(values, _SCHEDULE_PERIODS)


def calculation_base(owner: Owner, base: MetadataObject) -> list[Field]:
    """The table that is called Base and the name of the base register."""
    cuts = standard_fields(base) + own_fields(base, "Dimension", "Attribute")
    return owner.main + suffixed(own_fields(base, "Resource"), "Base/База") + suffixed(cuts, "Dimension/Разрез")


def _points(owner: Owner) -> list[Field]:
    ref, order = standard_fields(owner.obj, "Ref Order")
    return [ref._replace(types=(f"BusinessProcessRoutePointRef.{owner.obj.name}",)), order]


def _main(owner: Owner) -> list[Field]:
    return owner.main


# By name, or by kind and name: what the object must be to have the table, and its fields.
BUILDERS: dict[str, tuple[str, Callable[[Owner], list[Field]]]] = {
    "Changes": ("", _changes),
    "Boundaries": ("", _main),
    "TasksByExecutive": ("", _main),
    "Points": ("", _points),
    "SliceLast": ("periodic", _main),
    "SliceFirst": ("periodic", _main),
    "Balance": ("balances", lambda owner: _keys(owner) + _resources(owner, "Balance/Остаток")),
    "Turnovers": ("", _turnovers),
    "BalanceAndTurnovers": ("balances", _balance_and_turnovers),
    "AccountingRegister.Balance": ("", _account_balance),
    "AccountingRegister.Turnovers": ("", _account_turnovers),
    "AccountingRegister.BalanceAndTurnovers": ("", _account_balance_and_turnovers),
    "DrCrTurnovers": ("correspondence", _dr_cr_turnovers),
    "RecordsWithExtDimensions": ("", lambda owner: owner.main + _both_sides(owner)),
    "ExtDimensions": ("", _ext_dimension_values),
    "ScheduleData": ("actionPeriod", _schedule_data),
    "ActualActionPeriod": ("actionPeriod", _main),
}
