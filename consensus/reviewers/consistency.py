"""The seat that reads a document beside its siblings."""

from dataclasses import replace

from consensus.core.objection import digest
from consensus.core.replies import CitingReview, ObjectionReply, ReviewReply
from consensus.core.siblings import Sibling, verified
from consensus.llm.ask import Answer
from consensus.prompts.messages import messages
from consensus.reviewers.model import ModelReviewer
from consensus.reviewers.progress import describe_review
from consensus.reviewers.protocol import Draft


class ConsistencyReviewer(ModelReviewer):
    """In the document's own review it reads only the revisions: it has compared the submitted text."""

    async def review(self, draft: Draft) -> Answer[ReviewReply]:
        done, siblings = self.job.comparison, self.job.siblings
        assert done
        if not siblings or done.text_digest == digest(draft.text):
            reply = None if done.error else ReviewReply(objections=[])
            return Answer(reply=reply, error=done.error, served_model=done.served_model)
        answer = await self.ask(
            CitingReview,
            self.name,
            self.seat.models,
            messages("review", self.job, draft.text, "consistency"),
            round=self.round,
            text=draft.text,
            may_close=self.unchecked,
            describe=describe_review,
        )
        own = Sibling.of(draft.name, draft.text)
        stated = answer.reply.objections if answer.reply else answer.salvaged
        found: list[ObjectionReply] = [verified(each, own, siblings) for each in stated]
        if answer.reply:
            return replace(answer, reply=ReviewReply(objections=found))
        return replace(answer, salvaged=found)
