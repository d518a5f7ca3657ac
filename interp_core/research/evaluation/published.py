"""Figures quoted from the two papers, to set beside ours."""

METHODS = {
    "dense": "Hellinger, dense",
    "sparse": "Hellinger, sparse",
    "sms": "Sparsity Makes Sense",
    "pca_logreg": "PCA-45 + logistic",
    "logreg": "Logistic regression",
}
# Ficsor and Berend (2021), Table 2: accuracy on ALL-dev, in the order of METHODS.
TABLE_2 = {
    "bert-base-cased": (65.04, 69.53, 65.24, 57.45, 73.96),
    "bert-base-uncased": (62.44, 68.43, 63.00, 54.70, 72.64),
    "bert-large-cased": (63.68, 68.41, 62.00, 55.60, 73.25),
    "bert-large-uncased": (62.51, 64.82, 57.03, 51.05, 71.69),
    "SenseBERT base": (66.13, 74.59, 74.21, 68.57, 79.47),
    "SenseBERT large": (64.62, 74.55, 73.75, 71.44, 78.99),
    "distilbert-base-cased": (62.94, 70.78, 66.31, 59.34, 74.86),
    "distilbert-base-uncased": (64.44, 72.68, 68.03, 61.51, 74.46),
    "roberta-base": (59.47, 65.40, 61.91, 52.25, 69.44),
    "roberta-large": (64.43, 70.27, 65.85, 52.91, 75.16),
    "xlm-roberta-base": (63.31, 70.10, 67.84, 58.43, 76.02),
    "xlm-roberta-large": (62.10, 67.74, 64.63, 57.89, 75.54),
}
# Table 1: BERT base on SemEval-2007, by k and lambda.
TABLE_1 = {
    (1500, 0.05): 63.51,
    (1500, 0.1): 64.83,
    (1500, 0.2): 57.80,
    (3000, 0.05): 65.71,
    (3000, 0.1): 66.59,
    (3000, 0.2): 64.61,
}
# Table 3: mean and standard deviation of the absolute Spearman correlation.
TABLE_3 = {
    "xlm-roberta-base": (0.34, 0.22),
    "bert-base-uncased": (0.32, 0.21),
    "distilbert-base-uncased": (0.33, 0.20),
    "distilbert-base-cased": (0.34, 0.21),
    "bert-base-cased": (0.35, 0.21),
    "bert-large-cased": (0.29, 0.22),
    "bert-large-uncased": (0.28, 0.22),
    "roberta-base": (0.34, 0.22),
    "roberta-large": (0.31, 0.21),
    "xlm-roberta-large": (0.32, 0.22),
}
# Coenen et al. (2019): F1 on ALL with BERT base.
CENTROID_F1 = 71.1
PROBE_F1 = {768: 71.5, 128: 71.2}


def why_not_run(model: str) -> str:
    """Say why a model of the paper's has no figure of ours."""
    if model.startswith("SenseBERT"):
        return "no weights that transformers can load"
    return "it takes over an hour on two cores"
