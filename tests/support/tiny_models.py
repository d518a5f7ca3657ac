"""Tiny random transformers with real tokenizers of the three common kinds."""

from tests.support.texts import bank_sentences

KINDS = ("wordpiece", "bpe", "unigram")
_SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]


def _tokenizer(kind):
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

    options = {"vocab_size": 330, "special_tokens": _SPECIAL, "show_progress": False}
    if kind == "wordpiece":
        tokenizer = Tokenizer(models.WordPiece(unk_token="<unk>"))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        trainer = trainers.WordPieceTrainer(**options)
    elif kind == "bpe":
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        trainer = trainers.BpeTrainer(
            initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), **options
        )
    else:
        tokenizer = Tokenizer(models.Unigram())
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
        trainer = trainers.UnigramTrainer(unk_token="<unk>", **options)
    tokenizer.train_from_iterator([text for text, _ in bank_sentences()], trainer)
    frame = [("<s>", 0), ("</s>", 2)]
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=frame)
    return tokenizer


def build_all(root):
    import torch
    import transformers

    folders = {}
    for seed, (kind, family) in enumerate(
        zip(KINDS, ("bert", "roberta", "xlm-roberta"), strict=True)
    ):
        torch.manual_seed(seed)
        config = transformers.AutoConfig.for_model(
            family,
            vocab_size=400,
            hidden_size=32,
            intermediate_size=64,
            pad_token_id=1,
            num_hidden_layers=3,
            num_attention_heads=2,
            max_position_embeddings=66,
            initializer_range=0.1,
        )
        folders[kind] = str(root / f"tiny-{kind}")
        transformers.AutoModel.from_config(config).save_pretrained(folders[kind])
        wrapped = transformers.PreTrainedTokenizerFast(
            tokenizer_object=_tokenizer(kind), pad_token="<pad>", unk_token="<unk>"
        )
        wrapped.save_pretrained(folders[kind])
    return folders
