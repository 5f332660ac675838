"""Runs all of an encoder in float32 over a tokenized sentence a line, 32 at a time, and tags nothing."""

import sys
from itertools import islice

import torch
from transformers import AutoModel, AutoTokenizer

tokenizer, model = AutoTokenizer.from_pretrained(sys.argv[1]), AutoModel.from_pretrained(sys.argv[1])
with torch.inference_mode():
    while lines := list(islice(sys.stdin, 32)):
        model(**tokenizer(lines, padding=True, truncation=True, return_tensors="pt"))
