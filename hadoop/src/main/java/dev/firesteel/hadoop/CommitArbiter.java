package dev.firesteel.hadoop;

import dev.firesteel.hadoop.CommitMessage.MayICommit;
import dev.firesteel.hadoop.CommitMessage.TurnEnded;
import dev.firesteel.hadoop.CommitMessage.Verdict;
import dev.firesteel.rpc.Peer;
import dev.firesteel.rpc.RpcCallContext;
import dev.firesteel.rpc.RpcEndpoint;
import java.util.HashMap;
import java.util.Map;

/**
 * Lets exactly one attempt commit each partition of a save, on the driver. A committer runs in its
 * task, where it may hold state, so the driver cannot commit the winners itself.
 *
 * <p>The first attempt to ask gets the turn. If it aborts, the next gets it. If its executor is
 * lost, nobody does: a frozen one may wake and finish.
 */
final class CommitArbiter implements RpcEndpoint<CommitMessage> {
  private record Turn(long taskId, Peer executor) {}

  private final Map<Integer, Turn> turns = new HashMap<>();
  private final Map<Integer, Verdict> settled = new HashMap<>();

  @Override
  public void receive(CommitMessage message, RpcCallContext call) {
    if (message instanceof MayICommit ask) {
      call.reply(ask, decide(ask, call.sender()));
    } else if (message instanceof TurnEnded end) {
      Turn turn = turns.get(end.partition());
      if (turn != null && turn.taskId() == end.taskId()) {
        turns.remove(end.partition());
        if (end.committed()) {
          settled.put(end.partition(), Verdict.ALREADY_COMMITTED);
        }
      }
    }
  }

  @Override
  public void onDisconnected(Peer peer) {
    turns.forEach(
        (partition, turn) -> {
          if (turn.executor() == peer) {
            settled.put(partition, Verdict.IN_DOUBT);
          }
        });
  }

  private Verdict decide(MayICommit ask, Peer executor) {
    Verdict verdict = settled.get(ask.partition());
    if (verdict != null) {
      return verdict;
    }
    Turn earlier = turns.putIfAbsent(ask.partition(), new Turn(ask.taskId(), executor));
    return earlier == null ? Verdict.YOUR_TURN : Verdict.WAIT;
  }
}
