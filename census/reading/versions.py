"""How reading differs between releases. A saved model reads new data by the rules that read its training table.

A change to what a cell means would change a saved model's answers. So it needs a field here, which the released
versions turn off.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class ReadingRules:
    # Since format version 2.
    extremes: bool = True  # <0.5 and inf are numbers, and not missing
    errors: bool = True  # #N/A and R's bare NA are missing, and not categories
    truths: bool = True  # 1 and 0 stand for true and false, and the other way round
    percent_scale: bool = True  # 20% is 0.2 if training had fractions
    trained_mark: bool = True  # training's decimal mark settles 1,250, whatever separates the cells
    numbers_by_value: bool = True  # a number that is grouped, or typed as a category, is matched by its value
    tidying: bool = True  # full-width letters are ordinary ones, and a terminal's colour codes are dropped
    quoting: bool = True  # single quotes may enclose cells, and a message between tabs may leave a quote open
    merged_cells: bool = True  # a cell that is merged down several rows belongs to each
    arff_comments: bool = True  # a % starts a comment even within a cell
    # Since format version 3.
    folding: bool = True  # a category is matched across Turkish capitals and vowel marks
    typed_point: bool = True  # a typed 1.673 has a decimal point if only that fits the training range
    older_encodings: bool = True  # those of Excel for Mac and DOS are detected
    orange_roles: bool = True  # any role, as in m#name, makes a header Orange's, and C# alone is a name
    trailing_minus: bool = True  # 1.40- is a negative number, and not missing


TODAY = ReadingRules()
_VERSION_2 = replace(
    TODAY, folding=False, typed_point=False, older_encodings=False, orange_roles=False, trailing_minus=False
)
_VERSION_1 = replace(
    _VERSION_2,
    extremes=False,
    errors=False,
    truths=False,
    percent_scale=False,
    trained_mark=False,
    numbers_by_value=False,
    tidying=False,
    quoting=False,
    merged_cells=False,
    arff_comments=False,
)


def rules_of(version: int) -> ReadingRules:
    return {1: _VERSION_1, 2: _VERSION_2}.get(version, TODAY)
