"""Runs one decode step of DistilGPT2 in ordinary ttnn, and exits 1 if PyTorch disagrees.

    stripesim exec -- build/ttnn/bin/python scenarios/ttnn/distilgpt2.py

PyTorch fills the KV cache from the prompt, all but its last token. The card takes that one and predicts the next.
"""

import argparse
import sys

import torch
import torch.nn.functional as F
import ttnn
from model_parts import LayerNorm, Linear, agrees, embed, from_hub, tiles
from transformers import GPT2LMHeadModel, GPT2TokenizerFast

MODEL = "distilbert/distilgpt2"
PROMPT = "The first man to walk on the Moon was the American astronaut Neil"
# Attention reads the cache in chunks of this many tokens.
CHUNK = 128


class Block:
    def __init__(self, block: torch.nn.Module, past: tuple[torch.Tensor, torch.Tensor], device: ttnn.Device) -> None:
        def linear(part: torch.nn.Module) -> Linear:
            return Linear(part.weight, part.bias, device)

        self.heads = block.attn.num_heads
        self.attention_norm = LayerNorm(block.ln_1, device)
        self.query_key_value = linear(block.attn.c_attn)
        self.mix_heads = linear(block.attn.c_proj)
        self.mlp_norm = LayerNorm(block.ln_2, device)
        self.widen = linear(block.mlp.c_fc)
        self.narrow = linear(block.mlp.c_proj)
        room = CHUNK - past[0].shape[2] % CHUNK
        self.keys, self.values = (tiles(F.pad(part, (0, 0, 0, room)), device) for part in past)
        self.attention_config = ttnn.SDPAProgramConfig(
            compute_with_storage_grid_size=(8, 3), q_chunk_size=CHUNK, k_chunk_size=CHUNK, exp_approx_mode=False
        )

    def attend(self, x: ttnn.Tensor, position: int) -> ttnn.Tensor:
        query, key, value = ttnn.experimental.nlp_create_qkv_heads_decode(
            ttnn.to_memory_config(self.query_key_value(x), ttnn.L1_MEMORY_CONFIG),
            num_heads=self.heads,
            num_kv_heads=self.heads,
            memory_config=ttnn.L1_HEIGHT_SHARDED_MEMORY_CONFIG,
        )
        ttnn.experimental.paged_update_cache(self.keys, key, update_idxs=[position])
        ttnn.experimental.paged_update_cache(self.values, value, update_idxs=[position])
        heads = ttnn.transformer.scaled_dot_product_attention_decode(
            query,
            self.keys,
            self.values,
            cur_pos=[position],
            program_config=self.attention_config,
            memory_config=ttnn.DRAM_MEMORY_CONFIG,
        )
        return self.mix_heads(ttnn.reshape(heads, x.shape))

    def __call__(self, x: ttnn.Tensor, position: int) -> ttnn.Tensor:
        x = x + self.attend(self.attention_norm(x), position)
        return x + self.narrow(self.widen(self.mlp_norm(x), "gelu"))


def decode(model: GPT2LMHeadModel, ids: torch.Tensor, device: ttnn.Device) -> torch.Tensor:
    """Returns the logits of the token that follows."""
    body, position = model.transformer, ids.shape[1] - 1
    cache = body(ids[:, :position], use_cache=True).past_key_values
    blocks = [Block(block, past, device) for block, past in zip(body.h, cache, strict=True)]
    norm = LayerNorm(body.ln_f, device)
    head = Linear(model.lm_head.weight.T, None, device)
    place = tiles(body.wpe.weight[position].reshape(1, 1, 1, -1), device)

    x = ttnn.unsqueeze_to_4D(embed(ids[:, position:], body.wte.weight, device)) + place
    for block in blocks:
        x = block(x, position)
    return ttnn.to_torch(head(norm(x))).flatten()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--prompt", default=PROMPT)
    options = parser.parse_args()

    torch.set_grad_enabled(False)
    model = from_hub(GPT2LMHeadModel.from_pretrained, MODEL)
    tokenizer = from_hub(GPT2TokenizerFast.from_pretrained, MODEL)
    ids = tokenizer(options.prompt, return_tensors="pt").input_ids
    if not 2 <= ids.shape[1] <= model.config.n_positions:
        parser.error(f"the prompt must have 2 to {model.config.n_positions} tokens, and has {ids.shape[1]}")
    expected = model(ids).logits[0, -1]

    device = ttnn.open_device(device_id=0)
    found = decode(model, ids, device)
    ttnn.close_device(device)
    ours, theirs = (tokenizer.decode(logits.argmax()) for logits in (found, expected))
    print(f"The next token is {ours!r}; PyTorch's is {theirs!r}")
    return 0 if agrees("The logits", found, expected) else 1


if __name__ == "__main__":
    sys.exit(main())
