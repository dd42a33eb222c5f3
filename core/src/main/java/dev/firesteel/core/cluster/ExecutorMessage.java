package dev.firesteel.core.cluster;

import dev.firesteel.core.scheduler.Order;
import dev.firesteel.rpc.Protocol;
import dev.firesteel.rpc.Request;
import java.util.List;

/** What a driver says to an executor's process. */
sealed interface ExecutorMessage {
  String ENDPOINT = "Executor";
  Protocol<ExecutorMessage> PROTOCOL = Protocol.of(ExecutorMessage.class);

  record Orders(List<Order> orders) implements ExecutorMessage {}

  /** Comes before the first task that needs them. */
  record UseTokens(SealedTokens tokens) implements ExecutorMessage {}

  /** Answered once the orders before it have been carried out. */
  record Sync() implements ExecutorMessage, Request<Boolean> {}
}
