import pytest

from indexer.compare.three_way import OTHER
from indexer.merging.deciding import Referee
from indexer.merging.texts import merge_text


def document(body, root="Catalog", attributes=""):
    return f'<?xml version="1.0"?>\n<{root}{attributes}>{body}\n</{root}>\n'


def merged(*bodies, root="Catalog", **options):
    referee = Referee(**options)
    text = merge_text([document(body, root) for body in bodies], "xml", referee)
    return text.partition(f"<{root}>")[2].rpartition("\n</")[0], [
        clash.where or clash.what for clash in referee.clashes
    ]


def member(name, uuid=None, rest="", tag="attributes"):
    return f'\n  <{tag} uuid="{uuid or name}"><name>{name}</name>{rest}</{tag}>'


def item(name, number, rest="", tag="items"):
    return f"<{tag}><name>{name}</name><id>{number}</id>{rest}</{tag}>"


def content(*names):
    return "".join(f"\n  <content>Catalog.{name}</content>" for name in names)


def title(**texts):
    return "".join(f"<synonym><key>{code}</key><value>{text}</value></synonym>" for code, text in texts.items())


A, B, C = map(member, "АБВ")
TABLE, FORM = member("Т", tag="tabularSections"), member("Ф", tag="forms")


@pytest.mark.parametrize(
    ("ancestor", "main", "other", "expected"),
    [
        ("<a>1</a><b>1</b>", "<a>2</a><b>1</b>", "<a>1</a>", "<a>2</a>"),
        (A, A + B, A + C, A + B + C),
        (A + FORM, A + TABLE + FORM, A + B + FORM, A + B + TABLE + FORM),
        (A, member("А", rest="<x>1</x>"), member("Я", "А"), member("Я", "А", "<x>1</x>")),
        (A + B, A + C + B, B + A, B + A + C),
        ("<a/>", "<a/>" + content("А"), "<a/>" + content("Б"), "<a/>" + content("А", "Б")),
        (content("А", "Б"), content("Б", "В"), content("А", "В", "Г"), content("В", "Г")),
        (title(ru="а"), title(ru="б"), title(ru="а", en="a"), title(ru="б", en="a")),
        ("<q>1\n2\n3</q>", "<q>0\n2\n3</q>", "<q>1\n2\n4</q>", "<q>0\n2\n4</q>"),
        (
            "<extInfo><group>V</group><w>1</w></extInfo>",
            "<extInfo><group>V</group><w>2</w></extInfo>",
            "<extInfo><group>H</group><w>1</w></extInfo>",
            "<extInfo><group>H</group><w>2</w></extInfo>",
        ),
        (content("А", "А"), content("А", "А", "Б"), content("А", "А", "В"), content("А", "А", "Б", "В")),
        (content(*"АБВ"), content(*"БАВ"), content(*"АВБГ"), content(*"БГАВ")),
        ("<list/>", f"<list>{A}</list>", f"<list>{B}</list>", f"<list>{A}{B}</list>"),
    ],
)
def test_changes_that_add_up(ancestor, main, other, expected):
    assert merged(ancestor, main, other) == (expected, [])


def test_a_clash_costs_one_property():
    sides = [member("А", rest=f"<length>{length}</length>") for length in (1, 2, 3)]
    assert merged(sides[0], sides[1], sides[2] + B) == (sides[1] + B, ["attributes А > length"])
    assert merged(sides[0], sides[1] + B, sides[2], winner=OTHER)[0] == sides[2] + B


@pytest.mark.parametrize(
    ("ancestor", "main", "other"),
    [
        (A, A + member("Б", "1"), A + member("б", "2")),
        (A + B, member("В", "А") + B, A + B + C),
        (A + B, member("А", rest="<x/>") + B, B),
        (A + B + C, B + A + C, A + C + B),
        ("<type><t>S</t><len>1</len></type>", "<type><t>S</t><len>2</len></type>", "<type><t>N</t></type>"),
    ],
    ids=["added twice", "a name taken", "removed", "order", "type"],
)
def test_what_clashes_stays_as_main_has_it(ancestor, main, other):
    text, clashes = merged(ancestor, main, other)
    assert text == main
    assert clashes


def test_a_namespace_stays_while_it_is_used():
    declared = ' xmlns:xsi="x"'
    texts = [
        document('<a xsi:type="T"/><b/>', attributes=declared),
        document('<a xsi:type="T"/><b/><c xsi:type="T"/>', attributes=declared),
        document("<b/>"),
    ]
    assert merge_text(texts, "xml", Referee()) == document('<b/><c xsi:type="T"/>', attributes=declared)


def test_new_form_items_get_ids_of_their_own():
    old, attribute = item("А", 1), item("Р", 2, tag="attributes")
    assert merged(old, old + item("Б", 2), old + item("В", 2) + item("Г", 3) + attribute, root="Form") == (
        old + item("Б", 2) + item("В", 4) + item("Г", 3) + attribute,
        [],
    )
    sides = (
        f'<Items><Field name="А" id="1"/>{new}</Items>' for new in ("", *(f'<Field name="{n}" id="2"/>' for n in "БВ"))
    )
    assert '<Field name="Б" id="2"/><Field name="В" id="3"/>' in merged(*sides, root="Form")[0]


def test_an_id_that_one_side_freed_and_used_again_is_not_doubled():
    old = item("А", 1) + item("Б", 2)
    text, clashes = merged(
        old,
        item("А", 1) + item("Г", 2, "<dataPath><segments>Г</segments></dataPath>"),
        item("А", 1) + item("В", 2, "<dataPath><segments>В</segments></dataPath>"),
        root="Form",
    )
    assert (text.count("<id>2<"), text.count("<id>3<"), clashes) == (1, 1, [])


def test_an_item_that_one_side_moved_and_the_other_changed():
    def form(first, second):
        return item("Г1", 1, first) + item("Г2", 2, second)

    plain, wide = item("А", 3), item("А", 3, "<width>9</width>")
    assert merged(form(plain, ""), form(wide, ""), form("", plain), root="Form") == (form("", wide), [])
    assert merged(form(plain, ""), form("", plain), form(wide, ""), root="Form") == (form("", wide), [])
    ours = form("", plain)
    assert merged(form(plain, ""), ours, form("", "") + plain, root="Form")[0] == ours


def test_spreadsheets_and_broken_files_are_not_merged_in_parts():
    text, [clash] = merged("<a/>", "<a/><b/>", "<c/><a/>", root="document")
    assert (text, "spreadsheet" in clash) == ("<a/><b/>", True)
    text, [clash] = merged("<a/>", "<a/><b/>", "<a>")
    assert (text, "broken" in clash) == ("<a/><b/>", True)
