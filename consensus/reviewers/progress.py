"""The few words in which a progress display sums up a reply."""

from consensus.core.replies import CheckReply, ReviewReply


def describe_review(reply: ReviewReply) -> str:
    return counted(len(reply.objections), "objection")


def describe_check(reply: CheckReply, asked: int) -> str:
    return f"{sum(ruling.holds for ruling in reply.rulings)} of {asked} hold"


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
