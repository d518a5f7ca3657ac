"""Annotating a new 25-word sentence, beside the encoder's bare float32 forward pass."""

import statistics

import torch
import transformers

from benchmarks.timing import arguments, timed
from interp_core.encoders.runtimes import load_encoder
from interp_core.foundations.passages import Passage
from interp_core.frontends.resolve import annotation_request
from interp_core.labelling.annotator import Annotator

SENTENCES = {
    "English": "On day {} of the long journey the tired cook made soup for the whole crew while a "
    "cold wind blew across the empty deck.",
    "German": "Am Tag {} der langen Reise kochte der müde Koch eine Suppe für die ganze "
    "Mannschaft, während ein kalter Wind über das leere Deck blies.",
}


def main():
    rounds = arguments(__doc__, rounds=30).rounds
    annotator = Annotator(annotation_request())
    model = load_encoder(annotator.request.model).runtime.model
    tokenizer = transformers.AutoTokenizer.from_pretrained(annotator.request.model.folder)
    for language, frame in SENTENCES.items():
        ours, bare = [], []
        for text in map(frame.format, range(rounds)):  # a new number defeats the sentence cache
            ours.append(timed(annotator.annotate, [Passage(text)])[1])
            inputs = tokenizer(text, return_tensors="pt").to(model.device)
            with torch.inference_mode():
                bare.append(timed(model, **inputs)[1])
        ours, bare = statistics.median(ours), statistics.median(bare)
        print(f"{language}: {ours:.3f} s against {bare:.3f} s, {ours / bare:.2f} times")


if __name__ == "__main__":
    main()
