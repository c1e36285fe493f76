"""What scikit-learn's tools ask of any estimator. Its parameters are its dataclass fields."""

from dataclasses import dataclass, fields
from typing import Any, Self

from census.base.errors import CensusError
from census.base.words import listing


@dataclass(eq=False, repr=False)
class Conventions:
    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params():
            raise CensusError(
                f"{type(self).__name__} takes {listing(list(self.get_params()))}, not {listing(sorted(unknown))}."
            )
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags  # only scikit-learn calls this

        inputs = InputTags(allow_nan=True, string=True, categorical=True)
        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags(), input_tags=inputs)

    def __repr__(self) -> str:
        changed = [
            f"{field.name}={value!r}" for field in fields(self) if (value := getattr(self, field.name)) != field.default
        ]
        return f"{type(self).__name__}({', '.join(changed)})"
