package dev.firesteel.hadoop;

import dev.firesteel.rpc.Protocol;
import dev.firesteel.rpc.Request;

/** What the attempts of a save say to its {@link CommitArbiter}. */
sealed interface CommitMessage {
  Protocol<CommitMessage> PROTOCOL = Protocol.of(CommitMessage.class);

  /** Where a partition stands, for the attempt that asks. */
  enum Verdict {
    YOUR_TURN,
    /** Another attempt is committing. Ask again. */
    WAIT,
    ALREADY_COMMITTED,
    /** An attempt was lost while it committed, and may yet finish. */
    IN_DOUBT
  }

  record MayICommit(int partition, long taskId) implements CommitMessage, Request<Verdict> {}

  /** The attempt has committed, or else it has aborted and another may try. */
  record TurnEnded(int partition, long taskId, boolean committed) implements CommitMessage {}
}
