from random import Random

import pytest

from capt_gui.errors import CaptError
from capt_gui.tables.writer import write_table
from capt_gui.workflows.desk.roster import import_roster
from tests.workflows.school import everything


@pytest.fixture
def load(store, tmp_path):
    def load(text, class_id=None):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return import_roster(store, tmp_path / "roster.csv", class_id)

    return load


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Li Li\n", "Li Li"),
        ("Pupils\nLi  Li\n", "Li Li"),
        ("Year 7\n\nSurname;First Name\nLi;Li\n", "Li Li"),
        ("Name,Surname\nLina,Li\n", "Lina Li"),
        ("Name,Surname\nLi,Li\n", "Li Li"),
        ("Full name,First name,Last name\nChen Mei,Mei,Chen\n", "Chen Mei"),
        ("Student,First name,Last name\n1042,Mei,Chen\n", "Mei Chen"),
    ],
)
def test_names_in_any_layout(load, text, name):
    assert [each.name for each in load(text).added] == [name]


def test_twice_adds_nobody_but_two_rows_are_two_people(store, load):
    text = "name,class,L1,accent\nWei,7B,Mandarin,UK\nWei,7B,Cantonese,\nwei,8A,,\nAna,,,\n"
    first = load(text)
    assert (len(first.added), len(first.namesakes)) == (4, 3)
    assert (first.added[0].first_language, first.added[0].accent) == ("mandarin", "british")
    before, (header, *rows) = everything(store), text.splitlines()
    assert load("\n".join([header, *rows[::-1]])).known == first.added[::-1]
    assert everything(store) == before


def test_a_namesake_in_another_class_is_someone_else(store, load):
    (ana,) = load("Ana\n").added
    assert load("Ana\n", store.classes.add("7B").id).known == [ana]
    assert len(load("Ana\n", store.classes.add("8A").id).namesakes) == 1


def test_a_workbook(store, tmp_path):
    write_table(tmp_path / "a.xlsx", ["Name", "Class"], [["=Ana", 7]])
    import_roster(store, tmp_path / "a.xlsx")
    assert [each.name for each in store.classes.members(store.classes.find("7").id)] == ["=Ana"]


def test_errors_name_their_rows_and_nothing_is_added(store, load):
    with pytest.raises(CaptError, match=r'Row 3: "posh" is not(.|\n)*Row 4: A learner needs'):
        load("name,class,accent\nAna,7B,\nBo,7B,posh\n,7B,\n")
    with pytest.raises(CaptError, match='Row 2: "---" is not a name'):
        load("Ana\n---\n")
    assert store.learners.all() == store.classes.all() == []


@pytest.mark.parametrize(
    ("here", "rows"),
    [
        (2, "Wei,7B,\nWei,8A,"),
        (2, "Wei,7B,"),
        (1, "Wei,7B,\nWei,8A,"),
        (2, "Wei,,korean\nWei,,"),
        (3, "Wei,7B,\nWei,7B,"),
    ],
)
def test_namesakes_are_never_paired_by_a_guess(store, load, here, rows):
    learners = [store.learners.add("Wei") for _ in range(here)]
    before = everything(store)
    with pytest.raises(CaptError, match="Nobody was added.*\nRow 3: .*which.*Wei") as refusal:
        load(f"name,class,L1\nAna,7B,\n{rows}\n")
    assert all(str(each.id)[:8] in str(refusal.value) for each in learners)
    assert everything(store) == before


def test_namesakes_are_paired_once_something_tells_them_apart(store, load):
    first, second = store.learners.add("Wei"), store.learners.add("Wei", first_language="korean")
    assert load("name,class,L1\nWei,7B,\nWei,8A,korean\n").known == [first, second]


def test_namesakes_are_paired_if_it_cannot_matter_how(store, load):
    both = {store.learners.add("Wei"), store.learners.add("Wei")}
    assert len(load("Wei\n").known) == 1
    assert set(load("name,class\nWei,7B\nWei,7B\n").known) == both


@pytest.mark.parametrize("seed", range(10))
def test_any_roster_of_namesakes_can_be_imported_again(store, load, seed):
    cells = ("7B", "8A", ""), ("korean", "thai", ""), ("UK", "")
    pick = Random(seed).choice
    rows = (",".join(["Wei", *map(pick, cells)]) for _ in range(8))
    load(text := "\n".join(["name,class,L1,accent", *rows]))
    before = everything(store)
    assert len(load(text).known) == 8 and everything(store) == before
