"""What one call cost."""

from typing import Any

from consensus.core.panel import Model
from consensus.core.result import StepSpend
from consensus.llm import prices
from consensus.llm.ask import Ask
from consensus.llm.backend import Completion


def spend_of(ask: Ask[Any], model: Model, completion: Completion | None) -> StepSpend:
    """`completion` is None for a call that failed."""
    used = completion or Completion(None)
    # A server's counts may not add up, and must not make a call cost less than nothing.
    read = max(0, min(used.cache_read_tokens, used.input_tokens))
    written = max(0, min(used.cache_write_tokens, used.input_tokens - read))
    price = prices.price(model, used.input_tokens)
    cost, saving = None, 0.0
    if price is not None and not (completion and not used.input_tokens and any(price)):
        share = prices.cache_shares(model, used.input_tokens)
        saving = (read * (1 - share.read) + written * (1 - share.write)) * price.input
        cost = used.input_tokens * price.input + used.output_tokens * price.output - saving
    return StepSpend(
        step=ask.step,
        seat=ask.seat,
        model=model.id,
        calls=1,
        input_tokens=used.input_tokens,
        output_tokens=used.output_tokens,
        cache_read_tokens=read,
        cache_write_tokens=written,
        cost_usd=cost,
        cache_saving_usd=saving,
    )
