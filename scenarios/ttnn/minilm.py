"""Encodes a text with all-MiniLM-L6-v2 in ordinary ttnn, and exits 1 if PyTorch disagrees.

stripesim exec -- build/ttnn/bin/python scenarios/ttnn/minilm.py
"""

import argparse
import sys

import torch
import ttnn
from model_parts import LayerNorm, Linear, agrees, embed, from_hub, tiles
from transformers import BertModel, BertTokenizerFast

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS = 6
TOKENS = range(32, 512 + 1, 32)
TEXT = (
    "A chip of this kind is a grid of small processors, each with a memory of its own, joined by two networks that run"
    " in opposite directions. Weights wait in banks of memory at the edge. For each layer, some cores read them and"
    " pass them along their rows and columns, while the others multiply tiles as soon as they land. Whether the layer"
    " is quick depends less on the arithmetic than on where the data lies, how many links it must cross, and who else"
    " wants those links at the same moment. A simulator shows all of that before any card is bought."
)


class Layer:
    def __init__(self, layer: torch.nn.Module, device: ttnn.Device) -> None:
        def linear(*parts: torch.nn.Linear) -> Linear:
            weight = torch.cat([part.weight for part in parts])
            return Linear(weight.T, torch.cat([part.bias for part in parts]), device)

        attention = layer.attention.self
        self.heads = attention.num_attention_heads
        self.query_key_value = linear(attention.query, attention.key, attention.value)
        self.mix_heads = linear(layer.attention.output.dense)
        self.attention_norm = LayerNorm(layer.attention.output.LayerNorm, device)
        self.widen = linear(layer.intermediate.dense)
        self.narrow = linear(layer.output.dense)
        self.output_norm = LayerNorm(layer.output.LayerNorm, device)

    def __call__(self, x: ttnn.Tensor, mask: ttnn.Tensor) -> ttnn.Tensor:
        query, key, value = ttnn.transformer.split_query_key_value_and_split_heads(
            self.query_key_value(x), num_heads=self.heads, transpose_key=False
        )
        heads = ttnn.transformer.scaled_dot_product_attention(query, key, value, attn_mask=mask, is_causal=False)
        x = self.attention_norm(self.mix_heads(ttnn.transformer.concatenate_heads(heads)), x)
        return self.output_norm(self.narrow(self.widen(x, "gelu")), x)


def encode(model: BertModel, ids: torch.Tensor, is_text: torch.Tensor, device: ttnn.Device) -> torch.Tensor:
    tables, tokens = model.embeddings, ids.shape[1]
    places = tiles(tables.position_embeddings.weight[None, :tokens] + tables.token_type_embeddings.weight[0], device)
    mask = tiles(torch.where(is_text, 0, -1e9).expand(1, 1, tokens, tokens), device)
    layers = [Layer(layer, device) for layer in model.encoder.layer]

    x = LayerNorm(tables.LayerNorm, device)(embed(ids, tables.word_embeddings.weight, device), places)
    for layer in layers:
        x = layer(x, mask)
    return ttnn.to_torch(x)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--layers", type=int, choices=range(1, LAYERS + 1), default=LAYERS, help="stop after this many")
    parser.add_argument("--tokens", type=int, choices=TOKENS, default=128, metavar="N", help="32, 64, ... or 512")
    parser.add_argument("--text", default=TEXT, help="it is cut or padded to that many tokens")
    options = parser.parse_args()

    torch.set_grad_enabled(False)
    model = from_hub(BertModel.from_pretrained, MODEL)
    del model.encoder.layer[options.layers :]
    tokenizer = from_hub(BertTokenizerFast.from_pretrained, MODEL)
    tokens = tokenizer(
        options.text, padding="max_length", truncation=True, max_length=options.tokens, return_tensors="pt"
    )
    is_text = tokens.attention_mask.bool()
    expected = model(**tokens).last_hidden_state

    device = ttnn.open_device(device_id=0)
    found = encode(model, tokens.input_ids, is_text, device)
    ttnn.close_device(device)
    return 0 if agrees("The tokens' embeddings", found[is_text], expected[is_text]) else 1


if __name__ == "__main__":
    sys.exit(main())
