package dev.firesteel.hadoop;

import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.hadoop.CommitMessage.MayICommit;
import dev.firesteel.hadoop.CommitMessage.TurnEnded;
import dev.firesteel.hadoop.CommitMessage.Verdict;
import dev.firesteel.rpc.RpcEndpointRef;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's dealings with the {@link CommitArbiter}. Closing it ends the turn, if it got one.
 */
final class CommitTurn implements AutoCloseable {
  private static final long POLL_MILLIS = 100;

  private final CommitTicket ticket;
  private final Computation computation;
  private @Nullable RpcEndpointRef<CommitMessage> arbiter;
  private boolean committed;

  CommitTurn(CommitTicket ticket, Computation computation) {
    this.ticket = ticket;
    this.computation = computation;
  }

  /** Returns whether this attempt is to commit. If not, another one has. */
  boolean await() throws IOException, InterruptedException {
    Verdict verdict;
    while ((verdict = ask()) == Verdict.WAIT) {
      Thread.sleep(POLL_MILLIS);
    }
    if (verdict == Verdict.IN_DOUBT) {
      throw new PermanentFailure(
          "An executor was lost while it committed partition "
              + computation.partition()
              + ", and a second commit could write its records twice. Remove what the save left,"
              + " and run it again.");
    }
    return verdict == Verdict.YOUR_TURN;
  }

  void committed() {
    committed = true;
  }

  /** Also after an interrupted ask, which may have been granted. */
  @Override
  public void close() {
    if (arbiter != null) {
      arbiter.send(new TurnEnded(computation.partition(), computation.task().taskId(), committed));
    }
  }

  private Verdict ask() throws IOException, InterruptedException {
    computation.task().throwIfKilled();
    try {
      if (arbiter == null) {
        arbiter =
            computation
                .services()
                .rpc()
                .connect(ticket.address(), ticket.endpoint(), CommitMessage.PROTOCOL)
                .get();
      }
      return arbiter
          .ask(new MayICommit(computation.partition(), computation.task().taskId()))
          .get();
    } catch (ExecutionException e) {
      throw new IOException(
          "The driver gave no leave to commit. The save may be over.", e.getCause());
    }
  }
}
