import asyncio

from consensus.llm.spacing import Spacing


async def test_calls_answered_together_do_not_go_on_in_lockstep():
    spacing, steps = Spacing(), []

    async def document(n):
        assert await spacing.after(asyncio.sleep(0, n)) == n
        for _ in range(10):
            steps.append(n)
            await asyncio.sleep(0)

    await asyncio.gather(*map(document, range(50)))
    assert steps[:300] == [n for n in range(30) for _ in range(10)]
