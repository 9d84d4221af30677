format: 1
title: Logits in PyTorch
summary: The output layer of a language model in bf16, for 1,024 tokens of width 768. Shapes are named by the vocabulary.
python:
  inputs: head.py:inputs

shapes:
  v50257: {vocabulary: 50257}
  v50272: {vocabulary: 50272}
labels:
  shape: "a vocabulary of {vocabulary}"

kernels:
  head: {language: pytorch, source: head.py, function: head, setup: true, params: {padded: false}}
