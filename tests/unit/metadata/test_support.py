import pytest

from indexer.metadata.support import Support, SupportError, read_support

A, B, C, OWN = (f"0000000{n}-aaaa-4000-8000-000000000000" for n in range(4))
TAIL = "0,1,0,0,0,1,0,1,0,1,1,1,1"


def vendor(rules, locked=0, name="Склад"):
    entries = "".join(f"{rule},0,{uuid},{OWN}," for uuid, rule in rules.items())
    return f'{A},{locked},{B},"1.0.2","Артель ""Ёж"", ООО","{name}",{len(rules)},{entries}0,0,'


def listed(*vendors, locked=0):
    return f"\ufeff{{6,{locked},{len(vendors)},{''.join(vendors)}{TAIL}}}"


def distr(root="", parent="", mode="Cancelled"):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<d:DistributionSupport xmlns:d="http://g5.1c.ru/v8/dt/distribution/model" version="6" {root}>
  <parentConfigurationInfos {parent} configRelease="1.0.2" providerName="Артель &quot;Ёж&quot;, ООО" configName="Склад">
    <items userId="{A}" parentId="{OWN}" used="true"/>
    <items userId="{B}" parentId="{OWN}" userMode="ChangesAllowed"/>
    <items userId="{C}" parentId="{OWN}" userMode="{mode}"/>
  </parentConfigurationInfos>
</d:DistributionSupport>"""


WHOLE = listed(vendor({A: 0, B: 1, C: 2}))


@pytest.mark.parametrize("text", [WHOLE, WHOLE.replace("0,", "0,\r\n"), distr()])
def test_each_spelling_gives_the_same_rules(text):
    support = read_support(text)
    assert support.changes_enabled
    assert [support.rule(uuid) for uuid in (A.upper(), B, C, OWN)] == ["locked", "editable", "removed", None]
    assert [(each.name, each.provider, each.release) for each in support.vendors] == [
        ("Склад", 'Артель "Ёж", ООО', "1.0.2")
    ]


@pytest.mark.parametrize(
    "text",
    [
        listed(vendor({B: 1}), locked=1),
        listed(vendor({B: 1}, locked=1)),
        distr(root='fileState="Distributive"'),
        distr(parent='storeMode="Self"'),
    ],
)
def test_either_flag_locks_everything(text):
    support = read_support(text)
    assert not support.changes_enabled
    assert support.rule(B) == support.rule(OWN) == "locked"


def test_the_strictest_vendor_wins():
    support = read_support(listed(vendor({A: 2, B: 1}), vendor({A: 0, B: 2, C: 2}, name="Доставка")))
    assert [support.rule(uuid) for uuid in (A, B, C)] == ["locked", "editable", "removed"]


def test_a_file_without_vendors_locks_nothing():
    assert read_support("{6,0,0,0,1,0}") == Support()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not one list"),
        (WHOLE[:200], "not one list"),
        (WHOLE[:200] + "}", "ends too soon"),
        (WHOLE.replace("{6", "{7"), "format is '7'"),
        (WHOLE.replace('",3,', '",2,'), "counts do not fit"),
        (WHOLE.replace('",3,', '",-3,'), "where a count should"),
        (WHOLE.replace('"1.0.2"', '"1.0"2"'), "quotes"),
        (listed(vendor({A: 5})), "'5' is not a rule"),
        (distr(mode="Maybe"), "'Maybe' at line 6"),
        (distr()[:-9], "broken at line"),
        ("<Form/>", "<Form>"),
    ],
)
def test_unreadable_data_is_an_error(text, reason):
    with pytest.raises(SupportError, match=reason):
        read_support(text)
