"""A class's answers go in as a spreadsheet saves them, and every row comes out."""

import csv

import pytest

import minimax_edu as mm

VARIANTS = [mm.read_tree([[5, 6], [4, 9]]), mm.read_tree([[2.5, 3], [1, 0, 7]])]
CLEAN = 'student,variant,A,B,C,pruned\n007,1,5,5,4,t4\n008,2,2.5,2.5,<=1,"t4, t5"\n'
CLEAN += "009,1,5,5,4,\n"


@pytest.fixture
def graded(tmp_path):
    def run(text, encoding="utf-8", trees=VARIANTS, **options):
        (tmp_path / "in.csv").write_bytes(text.encode(encoding))
        summary = mm.gradebook(
            trees, tmp_path / "in.csv", tmp_path / "out.csv", **options
        )
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file)), summary

    return run


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", "\t").replace("t4\t", "t4,"), "utf-16"),
        (CLEAN.replace(",", ";").replace("2.5", "2,5"), "cp1252"),
        ("Résultats, week 3\n\n" + CLEAN.replace("\n", "\n,,,,,\n"), "cp1252"),
        (CLEAN.swapcase(), "utf-8"),
        (CLEAN.replace('"', "").replace(",", ", "), "utf-8"),
        (CLEAN.replace("student", "Student ID").replace(",1,", ",1.0,"), "utf-8"),
    ],
)
def test_a_file_reads_as_spreadsheets_save_it(graded, text, encoding):
    rows, summary = graded(text, encoding)
    scores = [(row["student"], row["score"]) for row in rows]
    assert scores == [("007", "1"), ("008", "1"), ("009", "0.75")]
    assert (rows[2]["cuts"], rows[2]["cuts_possible"]) == ("0", "1")
    assert summary.mistakes["missed a cut"] == 1 and summary.problems == []


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("010,3,5,5,4,t4", "variant is '3'"),
        ("010,1,five,5,4,t4", "'five', which is not a number"),
        ("010,1,5,5,4,t9", "no node 't9'"),
        ("010,2,2,5,2.5,1,t4", "no node '1'"),
        (",1,5,5,4,t4", "no student"),
    ],
)
def test_a_row_that_cannot_be_marked_is_kept_with_its_cause(graded, row, cause):
    rows, summary = graded(f"{CLEAN}{row}\n")
    assert [each["score"] for each in rows] == ["1", "1", "0.75", ""]
    assert cause in rows[3]["feedback"] and cause in repr(summary)


def test_the_same_student_twice_is_pointed_out(graded):
    rows, summary = graded(CLEAN + "007,1,5,5,4,\n")
    assert [row["student"] for row in rows if "twice" in row["feedback"]] == ["007"] * 2
    assert "lines 2 and 5" in repr(summary) and len(summary.scores) == 4


def test_names_stay_text_and_other_columns_go_through(graded):
    text = "Name,student,variant,A,B,C,pruned\n@x,=1+1,1,5,5,4,t4\n"
    [row], summary = graded(text)
    assert (row["student"], row["Name"]) == ("'=1+1", "'@x")
    assert "not marked: 'Name'" in repr(summary)


def test_the_options_of_mark(graded):
    rows, _ = graded(CLEAN, weights={"values": 1, "cuts": 1})
    assert rows[2]["score"] == "0.5"
    text = "student,A,B,C,pruned\n1,5,5,4,\n"
    assert graded(text, trees=[[5, 6], [4, 9]], order="reversed")[1].scores == [1]
    text = "student,A,A alpha,β A,pruned\n1,6,6,inf,\n2,6,-inf,inf,\n"
    assert graded(text, trees=[5, 6], alpha_beta=True)[1].scores == [1, 0.5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header with a student column"),
        ("student,variant,A,B,C,pruned\n", "no answers"),
        ("student,A,B,C,pruned\n1,5,5,4,t4", "no column for variant"),
        ("student,variant,A,B,C\n1,1,5,5,4", "no column for pruned"),
        ("student,variant,Q1,Q2,pruned\n1,1,0,0,t4", "no column for any node"),
        (
            'student,variant,A,B,C,pruned,note\n1,1,5,5,4,t4,"\n2,1,5,5,4,t4,"',
            "never closed",
        ),
        ("student,variant,A,a,pruned\n1,1,5,5,", "'A' and 'a' say the same"),
        (CLEAN.replace("007,1", '007,"1').replace('"t4, t5"', "t4"), "never closed"),
    ],
)
def test_a_file_that_cannot_be_read_writes_nothing(graded, tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        graded(text)
    assert not (tmp_path / "out.csv").exists()


def test_a_missing_column_is_not_the_students_fault(graded):
    [row], _ = graded("student,variant,A,B,pruned\n1,1,5,5,t4")
    assert row["score"] == "" and "no column 'C'" in row["feedback"]


def test_the_answers_are_never_overwritten(tmp_path):
    (path := tmp_path / "in.csv").write_text(CLEAN)
    with pytest.raises(ValueError, match="overwrite"):
        mm.gradebook(VARIANTS, path, path)


def test_a_quiz_forms_columns(graded):
    header = "Student number:,Variant,Value of node A,B:,C,Pruned,Comment,Score\n"
    comment = '"Hi,\nI cut t4, as 4<5, so, yes, ok, bye"'
    rows, _ = graded(f"{header}1,1,5,5,4,t4,{comment},7\n2,2,2.5,2.5,1,t4,t5")
    assert (rows[0]["score"], rows[0]["Score (given)"]) == ("1", "7")
    assert rows[1]["score"] == "" and "next column" in rows[1]["feedback"]


def test_a_nodes_name_after_the_branches_gets_both_readings(graded):
    rows, _ = graded("student,variant,A,B,C,pruned,group\n1,1,5,5,4,t4,B")
    assert rows[0]["score"] == "" and "belong under 'group'" in rows[0]["feedback"]
    assert "make pruned the last column" in rows[0]["feedback"]
    rows, _ = graded("student,variant,A,B,C,group,pruned\n1,1,5,5,4,B,t4")
    assert rows[0]["score"] == "1"
