"""The tree as one SQL statement. Names and values are always quoted, and never go into a comment."""

from collections.abc import Iterator

from census.models.node import Node
from census.models.questions import Question
from census.models.walking import walk
from census.predicting.schema import Schema
from census.scoring.decision import Decision
from census.topics.rules.sql_columns import SqlColumn, literal, sql_column
from census.topics.rules.sql_words import SqlWord

OPENING = """-- A decision tree from Census. The first WHEN that holds gives the answer.
-- It is NULL for a row with a number, a date or a text that this statement cannot read.
"""


def sql_of(root: Node, decision: Decision, schema: Schema) -> str:
    """Each cell is tidied and read once, below the rules, so that they stay as short as the tree's questions."""
    asked = {_subject(node.question): node.question for node in walk(root) if node.question}
    columns = {subject: _column(asked[subject], schema) for subject in sorted(asked)}
    *cases, (_, otherwise) = _cases(root, [], columns)

    def answer(leaf: Node) -> str:
        return literal(schema.target.values[decision.of_counts(leaf.counts)])

    if not cases:
        return f"{OPENING}SELECT data.*, {answer(otherwise)} AS tree\nFROM data;\n"
    readable = dict.fromkeys(filter(None, (column.is_readable for column in columns.values())))
    lines = [
        "SELECT data.*, (",
        "  SELECT CASE",
        *(f"    WHEN {' AND '.join(tests)} THEN {answer(leaf)}" for tests, leaf in cases),
        f"    ELSE {answer(otherwise)}",
        "  END",
        "  FROM (SELECT",
        ",\n".join(f"    {column.value} AS {column.name}" for column in columns.values()),
        "    FROM (SELECT",
        ",\n".join(dict.fromkeys(f"      {column.tidied} AS {column.cell}" for column in columns.values())),
        "    ) AS tidied",
        *(f"    {'  AND' if place else 'WHERE'} {test}" for place, test in enumerate(readable)),
        "  ) AS record",
        ") AS tree",
        "FROM data;",
    ]
    return OPENING + "\n".join(lines) + "\n"


def _subject(question: Question) -> tuple[int, str]:
    return question.feature, question.word or ""


def _column(question: Question, schema: Schema) -> SqlColumn:
    feature = schema.features[question.feature]
    if question.word is None:
        return sql_column(feature, schema.also_missing)
    return SqlWord(feature, schema.also_missing, question.word, question.tokens)


def _cases(node: Node, tests: list[str], columns: dict[tuple[int, str], SqlColumn]) -> Iterator[tuple[list[str], Node]]:
    """Each leaf with its tests. The branch for everything else comes last, and so needs no test of its own."""
    if (question := node.question) is None:
        yield tests, node
        return
    for branch, child in enumerate(node.children):
        if branch != question.largest:
            yield from _cases(child, [*tests, _takes(columns[_subject(question)], question, branch)], columns)
    yield from _cases(node.children[question.largest], tests, columns)


def _takes(column: SqlColumn, question: Question, branch: int) -> str:
    if question.word is not None:
        return f"{'' if branch else 'NOT '}{column.name}"
    if question.groups is not None:
        known = (column.is_in_ranges if column.preparation.ranges else column.is_one_of)(question.groups[branch])
    elif question.threshold is None:
        return f"{column.name} IS {'' if branch else 'NOT '}NULL"
    else:
        known = f"{column.name} {'>' if branch else '<='} {column.bound(question.threshold)}"
    return (
        f"({known} OR {column.name} IS NULL)" if question.branch(column.preparation.of_value(None)) == branch else known
    )
