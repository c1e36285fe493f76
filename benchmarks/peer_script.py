"""What `census train adult.data` does, with pandas and scikit-learn."""

import sys

import pandas as pd
from scipy.special import softmax
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.tree import DecisionTreeClassifier

frame = pd.read_csv(sys.argv[1], header=None, skipinitialspace=True).drop(columns=2)
y = frame.pop(14) == ">50K"
numbers = list(frame.select_dtypes("number"))
categories = [name for name in frame if name not in numbers]
frame[categories] = frame[categories].apply(lambda column: column.astype("category").cat.codes)
x, test_x, y, test_y = train_test_split(frame, y, stratify=y, random_state=0)

gaussian = GaussianNB().fit(x[numbers], y)
categorical = CategoricalNB(min_categories=frame[categories].max() + 1).fit(x[categories], y)
tree = DecisionTreeClassifier(max_depth=8).fit(x, y)


def bayes(rows):
    joint = gaussian.predict_joint_log_proba(rows[numbers]) + categorical.predict_joint_log_proba(rows[categories])
    return softmax(joint - categorical.class_log_prior_, axis=1)


for model in (bayes, tree.predict_proba):
    chances = model(test_x)[:, 1]
    print(((chances > 0.5) == test_y).mean(), ((model(x)[:, 1] > 0.5) == y).mean(), roc_auc_score(test_y, chances))
